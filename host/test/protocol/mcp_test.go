package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func talker(t *testing.T, more ...string) []string {
	t.Helper()
	return append([]string{"--plugins", "board,docs", "--plugin", hosttest.Plugin(t, "testdata/talker")}, more...)
}

func with(s string) string { return fmt.Sprintf(`{"with":%q}`, s) }

func TestAToolSendsEveryKindOfContent(t *testing.T) {
	inBothEras(t, "{}", talker(t, "--budget", "1000"), func(t *testing.T, w *wire) {
		holds(t, w.call("attach", "{}"), `"content":[{"type":"text","text":"{\"said\":\"attached\"}"},{"type":"text","text":"words"}`,
			`{"type":"image","mimeType":"image/png","data":"cG5n"}`, `{"type":"audio","mimeType":"audio/wav","data":"d2F2"}`,
			`{"type":"resource","resource":{"uri":"talk://page","text":"page"}}`, `{"type":"resource_link","uri":"talk://name","name":"A name"}`)
		drawn := base64.StdEncoding.EncodeToString([]byte("<svg><text>" + claimText + "</text></svg>"))
		for block, want := range map[string]string{
			`{"type":"text","text":"` + claimText + `"}`:                         limitation,
			`{"type":"resource_link","uri":"a:b","name":"` + claimText + `"}`:    limitation,
			`{"type":"image","mimeType":"image/svg+xml","data":"` + drawn + `"}`: limitation,
			`{"type":"resource","resource":{"uri":"task://board","text":"x"}}`:   "another plugin's",
			`{"type":"image","mimeType":"text/html","data":"cG5n"}`:              "BAD_RESULT",
			`{"type":"script"}`: "BAD_RESULT",
			`{"type":"text","text":"` + strings.Repeat("a", 1000) + `"}`: "BUDGET_EXCEEDED",
		} {
			holds(t, w.call("attach", with("["+block+"]")), want)
		}
	})
}

func TestAnOldClientIsToldOfContentThatItCannotTake(t *testing.T) {
	t.Parallel()
	holds(t, dial(t, "2024-11-05", "{}", talker(t)...).call("attach", "{}"), "Audio was left out", "See the resource talk://name", "!resource_link", `"image"`)
}

func TestProgressAndLogsAreSentOnlyWhenAskedForAndArePaired(t *testing.T) {
	inBothEras(t, "{}", talker(t), func(t *testing.T, w *wire) {
		if w.call("report", with(claimText)); w.heard != nil {
			t.Errorf("unasked, it sent %s", w.heard)
		}
		if w.version != stateless {
			w.do("logging/setLevel", `"level":"info"`)
		}
		w.call("report", with(claimText), `"progressToken":7`, `"io.modelcontextprotocol/logLevel":"info"`)
		if len(w.heard) != 2 {
			t.Fatalf("it sent %s", w.heard)
		}
		holds(t, w.heard[0], `"progressToken":7`, `"total":2`, limitation)
		holds(t, w.heard[1], `"level":"warning"`, `"logger":"talker"`, limitation)
	})
}

const ableToAnswer = `{"elicitation":{"form":{},"url":{}},"sampling":{},"roots":{}}`

func obliging(method string, params *jsontree.Value) string {
	switch {
	case method == "roots/list":
		return `{"roots":[{"uri":"file:///work","name":"Work"}]}`
	case method == "sampling/createMessage":
		return `{"role":"assistant","model":"scripted","content":{"type":"text","text":"A rhyme"}}`
	case params.GetString("mode") == "url":
		return `{"action":"accept"}`
	}
	return `{"action":"accept","content":{"name":"Ada"}}`
}

func TestToolsPromptsAndResourcesCanAsk(t *testing.T) {
	inBothEras(t, ableToAnswer, talker(t), func(t *testing.T, w *wire) {
		w.answer = obliging
		holds(t, w.call("greet", with(claimText)), "accept", "Ada")
		holds(t, w.heard[0], `"talker: Every parcel`, limitation, `"properties":{"name"`)
		if guests := w.call("guests", "{}"); strings.Count(guests, "arrived") != 2 { // in both forms of the result
			t.Errorf("the run that asked kept its write: %s", guests)
		}
		w.heard = nil
		holds(t, w.call("survey", with(claimText)), "[{file:///work Work}] scripted accept")
		holds(t, strings.Join(w.heard, ""), `"maxTokens":9`, limitation, `"talker: A rhyme"`, `"url":"https://example.com/sign-in"`)
		holds(t, w.do("resources/read", `"uri":"talk://name"`), "Ada")
		holds(t, w.do("prompts/get", `"name":"introduce"`), "Ada", `"data":"cG5n"},"role":"assistant"`)
	})
}

func TestWaitingForAPersonHoldsNoLockAndNoTime(t *testing.T) {
	inBothEras(t, ableToAnswer, talker(t, "--timeout", "2s"), func(t *testing.T, w *wire) {
		w.call("create_task", `{"title":"First"}`)
		w.answer = func(method string, params *jsontree.Value) string {
			meanwhile := exec.CommandContext(t.Context(), "proviso", "board", "seed", "--root", w.root)
			meanwhile.Env = append(os.Environ(), environment(t)...)
			hosttest.Must(t, meanwhile.Run())
			time.Sleep(2100 * time.Millisecond)
			return obliging(method, params)
		}
		holds(t, w.call("greet", "{}"), "Ada")
	})
}

func TestAQuestionThatIsNotAnsweredWritesNothing(t *testing.T) {
	inBothEras(t, `{"elicitation":{}}`, talker(t), func(t *testing.T, w *wire) {
		unable, unanswered, endless := "UNSUPPORTED", "gave no answer", "after 10 rounds"
		if w.version == stateless {
			unable, unanswered, endless = `"code":-32021`, "input_required", "input_required"
		}
		holds(t, w.call("survey", "{}"), unable, "roots")
		w.answer = func(string, *jsontree.Value) string { return `{"action":"accept","content":{"name":7}}` }
		holds(t, w.call("greet", "{}"), unanswered)
		w.answer = obliging
		holds(t, w.call("nag", "{}"), endless)
		holds(t, w.call("guests", "{}"), `"said":"[]"`)
	})
}

func TestStateIsBoundToItsRequest(t *testing.T) {
	t.Parallel()
	w := dial(t, stateless, ableToAnswer, talker(t)...)
	asked := w.once("tools/call", `"name":"survey","arguments":{"with":"a"}`).Get("result")
	holds(t, asked.Get("inputRequests").String(), `"folders":{"method":"roots/list"`, `"poem":{"method":"sampling/createMessage"`)
	holds(t, w.once("tools/call", `"name":"survey","arguments":{"with":"b"},"requestState":`+asked.Get("requestState").String()).String(), "-32602")
	holds(t, w.once("tools/call", `"name":"greet","inputResponses":{"name":`+obliging("", nil)+`}`).String(), "Ada")
}

func TestCompletion(t *testing.T) {
	inBothEras(t, "{}", talker(t), func(t *testing.T, w *wire) {
		complete := func(ref, argument, value string) string {
			return w.do("completion/complete", fmt.Sprintf(`"ref":%s,"argument":{"name":%q,"value":%q},"context":{"arguments":{"tone":"dry"}}`, ref, argument, value))
		}
		const prompt = `{"type":"ref/prompt","name":"introduce"}`
		holds(t, complete(prompt, "tone", "f"), `"values":["Formal","friendly"]`)
		holds(t, complete(prompt, "topic", "tea"), `"dry tea"`, `"hasMore":true`, `"total":150`)
		holds(t, complete(prompt, "topic", claimText), `"values":[]`)
		holds(t, complete(`{"type":"ref/prompt","name":"standup"}`, "focus", ""), `"values":[]`)
		holds(t, complete(`{"type":"ref/prompt","name":"introduc"}`, "tone", ""), "-32602", "Did you mean")
		holds(t, complete(`{"type":"ref/resource","uri":"none://{x}"}`, "x", ""), "-32602")
	})
}

func TestSubscribersHearOfChangesWhoeverMakesThem(t *testing.T) {
	inBothEras(t, "{}", talker(t), func(t *testing.T, w *wire) {
		w.listen("task://board", "docs://README.md")
		w.call("announce", with("it failed"))
		w.call("search_tasks", "{}")
		if w.call("announce", "{}"); len(w.heard) != 1 || !strings.Contains(w.heard[0], "prompts/list_changed") {
			t.Errorf("of a failed call and another plugin's resource, it sent %s", w.heard)
		}
		w.call("create_task", `{"title":"First"}`)
		w.await("resources/list_changed", `"uri":"task://board"`)
		hosttest.Write(t, w.root, "README.md", "# New")
		w.await(`"uri":"docs://README.md"`)
		if w.version != stateless {
			holds(t, w.do("resources/subscribe", `"uri":"none://x"`), "-32602")
			w.do("resources/unsubscribe", `"uri":"task://board"`)
			w.call("create_task", `{"title":"Second"}`)
			w.heard = nil
			hosttest.Write(t, w.root, "README.md", "# Newer")
			for len(w.heard) == 0 {
				holds(t, w.next().String(), "docs://README.md")
			}
		}
	})
}
