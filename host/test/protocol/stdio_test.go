package protocol_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestEveryProtocolVersionIsServed(t *testing.T) {
	t.Parallel()
	const search = `"name":"search_docs","arguments":{"query":"tram"}`
	for _, version := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"} {
		result := hosttest.Serve(t, t.TempDir()).Initialize(version).Exchange(hosttest.Request(1, "tools/call", search),
			`"terms":["tram"]`).Get("result")
		if text := result.GetList("content")[0].GetString("text"); text != result.Get("structuredContent").String() {
			t.Errorf("the two forms of the result differ: %s", result)
		}
	}
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	p := hosttest.Serve(t, t.TempDir(), "--server-name", "handbook")
	p.Exchange(hosttest.Request(1, "server/discover", meta), `"2026-07-28"`, `"handbook"`, `"instructions"`)
	p.Exchange(hosttest.Request(2, "tools/list", meta), `"resultType":"complete"`, `"cacheScope":"private"`, `"search_docs"`)
	p.Exchange(hosttest.Request(3, "tools/call", meta+","+search), `"resultType":"complete"`, `"terms":["tram"]`)
	p.Exchange(hosttest.Request(4, "resources/read", meta+`,"uri":"docs://index"`), `"resultType":"complete"`, `documentCount`)
}

func TestBadLinesAreAnsweredAndServingGoesOn(t *testing.T) {
	t.Parallel()
	p := hosttest.Serve(t, t.TempDir()).Initialize("2025-03-26")
	huge := `"x":"` + strings.Repeat("a", 9<<20) + `"`
	p.Exchange("not json", `{"jsonrpc":"2.0","error":{"code":-32700`)
	p.Exchange(strings.Repeat("[", 100_000), "-32700")
	p.Exchange(`[]`, "-32600")
	p.Exchange("["+strings.Repeat("1,", 100)+"1]", "at most 100")
	p.Exchange(`{"id":5,"method":"ping"}`, `"id":5`, "-32600")
	p.Exchange(hosttest.Request(6, "ping", huge), `"id":6`, "8 MiB")
	p.Exchange(`{"method":"ping","params":{"id":1,`+huge+`},"jsonrpc":"2.0","id":"last"}`, `"id":"last"`)
	p.Exchange(hosttest.Request(7, "no/such", ""), "-32601")
	p.Exchange(hosttest.Request(8, "tools/call", ""), "There is no tool")
	p.Exchange(hosttest.ToolCall(9, "search_doc", "{}"), `"isError":true`, `Did you mean \\\"search_docs`)
	p.Exchange(hosttest.ToolCall(10, "search_docs", `{"query":`+strings.Repeat("[", 100)+strings.Repeat("]", 100)+`}`),
		"limit of 64 levels")
	p.Exchange(hosttest.Request(11, "resources/list", `"cursor":"made up"`), "-32602")
	p.Exchange(`{"jsonrpc":"2.0","id":12,"method":"resources/read"}`, `"id":12`, `"error"`)
	if batch := p.Exchange("[" + hosttest.Request(13, "ping", "") + ",7," + hosttest.Request(14, "ping", "") + "]"); len(batch.Items) != 3 {
		t.Errorf("the batch was answered with %s", batch)
	}
	p.Exchange("\r\n\uFEFF"+hosttest.Request(15, "ping", "")+"\r", `"id":15`, `"result"`)
}

func TestTheEndOfInputWaitsForRepliesButNotForACancelledCall(t *testing.T) {
	t.Parallel()
	p := hosttest.Serve(t, t.TempDir(), "--plugin", hosttest.TestPlugin(t, "rogue"), "--timeout", "1h").Initialize("2025-06-18")
	p.Send(hosttest.ToolCall(1, "misbehave", `{"deed":"loop"}`))
	p.Exchange(hosttest.ToolCall(2, "misbehave_reading", `{"deed":"nothing"}`), `"id":2`)
	p.Exchange(hosttest.Request(1, "ping", ""), "under way")
	p.Send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	p.Send(hosttest.ToolCall(3, "search_docs", `{"query":"tram"}`))
	p.In.Close()
	rest, err := io.ReadAll(p.Out)
	if err != nil || p.Wait() != nil || strings.Count(string(rest), "\n") != 1 || !strings.Contains(string(rest), `"id":3`) {
		t.Errorf("it ended with %v, after writing %s", p.ProcessState, rest)
	}
}

func TestAnAcknowledgedWriteSurvivesAKill(t *testing.T) {
	hosttest.SkipIfShort(t, "it starts many processes")
	t.Parallel()
	root := t.TempDir()
	p := hosttest.Serve(t, root).Initialize("2025-06-18")
	p.Exchange(hosttest.ToolCall(1, "sd_project_create", `{"name":"Survivor"}`), "projectId")
	hosttest.Must(t, p.Process.Kill())
	hosttest.Serve(t, root).Initialize("2025-06-18").Exchange(hosttest.ToolCall(1, "sd_project_list", `{}`), "Survivor")
}

func TestAnInterruptEndsTheCallsUnderWay(t *testing.T) {
	t.Parallel()
	p := hosttest.Serve(t, t.TempDir(), "--plugin", hosttest.TestPlugin(t, "rogue"), "--timeout", "1h").Initialize("2025-06-18")
	p.Send(hosttest.ToolCall(1, "misbehave", `{"deed":"loop"}`))
	p.Exchange(hosttest.ToolCall(2, "misbehave_reading", `{"deed":"nothing"}`), `"id":2`)
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Skip("this system cannot send an interrupt")
	}
	hosttest.Must(t, p.Wait())
}
