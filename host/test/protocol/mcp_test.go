package protocol_test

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

func talkerFlags(t *testing.T, more ...string) []string {
	t.Helper()
	return append([]string{"--plugins", "board,docs", "--plugin", hosttest.TestPlugin(t, "talker")}, more...)
}

func TestAToolSendsEveryKindOfContent(t *testing.T) {
	hosttest.ForEachProtocol(t, "{}", talkerFlags(t, "--budget", "1000"), func(t *testing.T, w *hosttest.Client) {
		hosttest.Contains(t, w.Call("attach", "{}"),
			`"content":[{"type":"text","text":"{\"said\":\"attached\"}"},{"type":"text","text":"words"}`,
			`{"type":"image","mimeType":"image/png","data":"cG5n"}`, `{"type":"audio","mimeType":"audio/wav","data":"d2F2"}`,
			`{"type":"resource","resource":{"uri":"talk://page","text":"page"}}`,
			`{"type":"resource_link","uri":"talk://name","name":"A name"}`)
		drawn := base64.StdEncoding.EncodeToString([]byte("<svg><text>" + hosttest.Claim + "</text></svg>"))
		for block, want := range map[string]string{
			`{"type":"text","text":"` + hosttest.Claim + `"}`:                      hosttest.Limitation,
			`{"type":"resource_link","uri":"a:b","name":"` + hosttest.Claim + `"}`: hosttest.Limitation,
			`{"type":"image","mimeType":"image/svg+xml","data":"` + drawn + `"}`:   hosttest.Limitation,
			`{"type":"resource","resource":{"uri":"task://board","text":"x"}}`:     "another plugin's",
			`{"type":"image","mimeType":"text/html","data":"cG5n"}`:                "BAD_RESULT",
			`{"type":"script"}`: "BAD_RESULT",
			`{"type":"text","text":"` + strings.Repeat("a", 1000) + `"}`: "BUDGET_EXCEEDED",
		} {
			hosttest.Contains(t, w.Call("attach", hosttest.WithArg("["+block+"]")), want)
		}
	})
}

func TestAnOldClientIsToldOfContentThatItCannotTake(t *testing.T) {
	t.Parallel()
	hosttest.Contains(t, hosttest.Dial(t, "2024-11-05", "{}", talkerFlags(t)...).Call("attach", "{}"),
		"Audio was left out", "See the resource talk://name", "!resource_link", `"image"`)
}

func TestProgressAndLogsAreSentOnlyWhenAskedForAndArePaired(t *testing.T) {
	hosttest.ForEachProtocol(t, "{}", talkerFlags(t), func(t *testing.T, w *hosttest.Client) {
		if w.Call("report", hosttest.WithArg(hosttest.Claim)); w.Received != nil {
			t.Errorf("unasked, it sent %s", w.Received)
		}
		if w.Version != hosttest.StatelessVersion {
			w.Do("logging/setLevel", `"level":"info"`)
		}
		w.Call("report", hosttest.WithArg(hosttest.Claim), `"progressToken":7`, `"io.modelcontextprotocol/logLevel":"info"`)
		if len(w.Received) != 2 {
			t.Fatalf("it sent %s", w.Received)
		}
		hosttest.Contains(t, w.Received[0], `"progressToken":7`, `"total":2`, hosttest.Limitation)
		hosttest.Contains(t, w.Received[1], `"level":"warning"`, `"logger":"talker"`, hosttest.Limitation)
	})
}

func TestToolsPromptsAndResourcesCanAsk(t *testing.T) {
	hosttest.ForEachProtocol(t, hosttest.AllCapabilities, talkerFlags(t), func(t *testing.T, w *hosttest.Client) {
		w.OnRequest = hosttest.AcceptAll
		hosttest.Contains(t, w.Call("greet", hosttest.WithArg(hosttest.Claim)), "accept", "Ada")
		hosttest.Contains(t, w.Received[0], `"talker: Every parcel`, hosttest.Limitation, `"properties":{"name"`)
		if guests := w.Call("guests", "{}"); strings.Count(guests, "arrived") != 2 { // in both forms of the result
			t.Errorf("the run that asked kept its write: %s", guests)
		}
		w.Received = nil
		hosttest.Contains(t, w.Call("survey", hosttest.WithArg(hosttest.Claim)), "[{file:///work Work}] scripted accept")
		hosttest.Contains(t, strings.Join(w.Received, ""), `"maxTokens":9`, hosttest.Limitation, `"talker: A rhyme"`,
			`"url":"https://example.com/sign-in"`)
		hosttest.Contains(t, w.Do("resources/read", `"uri":"talk://name"`), "Ada")
		hosttest.Contains(t, w.Do("prompts/get", `"name":"introduce"`), "Ada", `"data":"cG5n"},"role":"assistant"`)
	})
}

func TestWaitingForAPersonHoldsNoLockAndNoTime(t *testing.T) {
	hosttest.SkipIfShort(t, "it waits")
	hosttest.ForEachProtocol(t, hosttest.AllCapabilities, talkerFlags(t, "--timeout", "2s"), func(t *testing.T, w *hosttest.Client) {
		w.Call("create_task", `{"title":"First"}`)
		w.OnRequest = func(method string, params *jsontree.Value) string {
			meanwhile := exec.CommandContext(t.Context(), "proviso", "board", "seed", "--root", w.Root)
			meanwhile.Env = append(os.Environ(), hosttest.Env(t)...)
			hosttest.Must(t, meanwhile.Run())
			time.Sleep(2100 * time.Millisecond)
			return hosttest.AcceptAll(method, params)
		}
		hosttest.Contains(t, w.Call("greet", "{}"), "Ada")
	})
}

func TestAQuestionThatIsNotAnsweredWritesNothing(t *testing.T) {
	hosttest.ForEachProtocol(t, `{"elicitation":{}}`, talkerFlags(t), func(t *testing.T, w *hosttest.Client) {
		unable, unanswered, endless := "UNSUPPORTED", "gave no answer", "after 10 rounds"
		if w.Version == hosttest.StatelessVersion {
			unable, unanswered, endless = `"code":-32021`, "input_required", "input_required"
		}
		hosttest.Contains(t, w.Call("survey", "{}"), unable, "roots")
		w.OnRequest = func(string, *jsontree.Value) string { return `{"action":"accept","content":{"name":7}}` }
		hosttest.Contains(t, w.Call("greet", "{}"), unanswered)
		w.OnRequest = hosttest.AcceptAll
		hosttest.Contains(t, w.Call("nag", "{}"), endless)
		hosttest.Contains(t, w.Call("guests", "{}"), `"said":"[]"`)
	})
}

func TestStateIsBoundToItsRequest(t *testing.T) {
	t.Parallel()
	w := hosttest.Dial(t, hosttest.StatelessVersion, hosttest.AllCapabilities, talkerFlags(t)...)
	asked := w.DoOnce("tools/call", `"name":"survey","arguments":{"with":"a"}`).Get("result")
	hosttest.Contains(t, asked.Get("inputRequests").String(), `"folders":{"method":"roots/list"`,
		`"poem":{"method":"sampling/createMessage"`)
	hosttest.Contains(t, w.DoOnce("tools/call",
		`"name":"survey","arguments":{"with":"b"},"requestState":`+asked.Get("requestState").String()).String(), "-32602")
	hosttest.Contains(t, w.DoOnce("tools/call",
		`"name":"greet","inputResponses":{"name":`+hosttest.AcceptAll("", nil)+`}`).String(), "Ada")
}

func TestCompletion(t *testing.T) {
	hosttest.ForEachProtocol(t, "{}", talkerFlags(t), func(t *testing.T, w *hosttest.Client) {
		complete := func(ref, argument, value string) string {
			return w.Do("completion/complete",
				fmt.Sprintf(`"ref":%s,"argument":{"name":%q,"value":%q},"context":{"arguments":{"tone":"dry"}}`, ref,
					argument, value))
		}
		const prompt = `{"type":"ref/prompt","name":"introduce"}`
		hosttest.Contains(t, complete(prompt, "tone", "f"), `"values":["Formal","friendly"]`)
		hosttest.Contains(t, complete(prompt, "topic", "tea"), `"dry tea"`, `"hasMore":true`, `"total":150`)
		hosttest.Contains(t, complete(prompt, "topic", hosttest.Claim), `"values":[]`)
		hosttest.Contains(t, complete(`{"type":"ref/prompt","name":"standup"}`, "focus", ""), `"values":[]`)
		hosttest.Contains(t, complete(`{"type":"ref/prompt","name":"introduc"}`, "tone", ""), "-32602", "Did you mean")
		hosttest.Contains(t, complete(`{"type":"ref/resource","uri":"none://{x}"}`, "x", ""), "-32602")
	})
}

func TestSubscribersHearOfChangesWhoeverMakesThem(t *testing.T) {
	hosttest.SkipIfShort(t, "it waits")
	hosttest.ForEachProtocol(t, "{}", talkerFlags(t), func(t *testing.T, w *hosttest.Client) {
		w.Subscribe("task://board", "docs://README.md")
		w.Call("announce", hosttest.WithArg("it failed"))
		w.Call("search_tasks", "{}")
		if w.Call("announce", "{}"); len(w.Received) != 1 || !strings.Contains(w.Received[0], "prompts/list_changed") {
			t.Errorf("of a failed call and another plugin's resource, it sent %s", w.Received)
		}
		w.Call("create_task", `{"title":"First"}`)
		w.Await("resources/list_changed", `"uri":"task://board"`)
		hosttest.Write(t, w.Root, "README.md", "# New")
		w.Await(`"uri":"docs://README.md"`)
		if w.Version != hosttest.StatelessVersion {
			hosttest.Contains(t, w.Do("resources/subscribe", `"uri":"none://x"`), "-32602")
			w.Do("resources/unsubscribe", `"uri":"task://board"`)
			w.Call("create_task", `{"title":"Second"}`)
			w.Received = nil
			hosttest.Write(t, w.Root, "README.md", "# Newer")
			for len(w.Received) == 0 {
				hosttest.Contains(t, w.Next().String(), "docs://README.md")
			}
		}
	})
}
