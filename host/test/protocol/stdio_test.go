package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// process is `proviso serve`, spoken to a line at a time.
type process struct {
	*exec.Cmd
	t        *testing.T
	in       io.WriteCloser
	out, log *bufio.Reader
}

func serve(t *testing.T, root string, flags ...string) process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // so that a test which waits for it in vain fails
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "proviso", append([]string{"serve", "--root", root}, flags...)...)
	command.Env = append(os.Environ(), environment(t)...)
	in, err := command.StdinPipe()
	hosttest.Must(t, err)
	out, err := command.StdoutPipe()
	hosttest.Must(t, err)
	log, err := command.StderrPipe()
	hosttest.Must(t, err)
	hosttest.Must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	return process{command, t, in, bufio.NewReader(out), bufio.NewReader(log)}
}

// awaitLog reads stderr up to a line that holds the text, and returns what it read.
func (p process) awaitLog(text string) (read string) {
	p.t.Helper()
	for !strings.Contains(read, text) {
		line, err := p.log.ReadString('\n')
		if read += line; err != nil {
			p.t.Fatalf("stderr ended without %s:\n%s", text, read)
		}
	}
	return read
}

func (p process) send(line string) {
	p.t.Helper()
	_, err := io.WriteString(p.in, line+"\n")
	hosttest.Must(p.t, err)
}

// ask sends a line, and expects the very next line to hold each of the texts.
func (p process) ask(line string, want ...string) *jsontree.Value {
	p.t.Helper()
	p.send(line)
	reply, err := p.out.ReadString('\n')
	hosttest.Must(p.t, err)
	for _, text := range want {
		if !strings.Contains(reply, text) {
			p.t.Fatalf("%.200s\nwas answered without %s:\n%s", line, text, reply)
		}
	}
	parsed, err := jsontree.Parse([]byte(reply))
	hosttest.Must(p.t, err)
	return parsed
}

func request(id int, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":{%s}}`, id, method, params)
}

func toolCall(id int, tool, arguments string) string {
	return request(id, "tools/call", fmt.Sprintf(`"name":%q,"arguments":%s`, tool, arguments))
}

func (p process) initialize(version string) process {
	p.t.Helper()
	p.ask(request(0, "initialize", `"protocolVersion":"`+version+`","capabilities":{},"clientInfo":{"name":"t","version":"1"}`),
		`"protocolVersion":"`+version+`"`, `"instructions"`)
	p.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return p
}

func TestEveryProtocolVersionIsServed(t *testing.T) {
	t.Parallel()
	const search = `"name":"search_docs","arguments":{"query":"tram"}`
	for _, version := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"} {
		result := serve(t, t.TempDir()).initialize(version).ask(request(1, "tools/call", search), `"terms":["tram"]`).Get("result")
		if text := result.GetList("content")[0].GetString("text"); text != result.Get("structuredContent").String() {
			t.Errorf("the two forms of the result differ: %s", result)
		}
	}
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	p := serve(t, t.TempDir(), "--server-name", "handbook")
	p.ask(request(1, "server/discover", meta), `"2026-07-28"`, `"handbook"`, `"instructions"`)
	p.ask(request(2, "tools/list", meta), `"resultType":"complete"`, `"cacheScope":"private"`, `"search_docs"`)
	p.ask(request(3, "tools/call", meta+","+search), `"resultType":"complete"`, `"terms":["tram"]`)
	p.ask(request(4, "resources/read", meta+`,"uri":"docs://index"`), `"resultType":"complete"`, `documentCount`)
}

func TestBadLinesAreAnsweredAndServingGoesOn(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir()).initialize("2025-03-26")
	huge := `"x":"` + strings.Repeat("a", 9<<20) + `"`
	p.ask("not json", `"id":null`, "-32700")
	p.ask(strings.Repeat("[", 100_000), "-32700")
	p.ask(`[]`, "-32600")
	p.ask("["+strings.Repeat("1,", 100)+"1]", "at most 100")
	p.ask(`{"id":5,"method":"ping"}`, `"id":5`, "-32600")
	p.ask(request(6, "ping", huge), `"id":6`, "8 MiB")
	p.ask(`{"method":"ping","params":{"id":1,`+huge+`},"jsonrpc":"2.0","id":"last"}`, `"id":"last"`)
	p.ask(request(7, "no/such", ""), "-32601")
	p.ask(request(8, "tools/call", ""), "There is no tool")
	p.ask(toolCall(9, "search_doc", "{}"), `"isError":true`, `Did you mean \\\"search_docs`)
	p.ask(toolCall(10, "search_docs", `{"query":`+strings.Repeat("[", 100)+strings.Repeat("]", 100)+`}`), "limit of 64 levels")
	p.ask(request(11, "resources/list", `"cursor":"made up"`), "-32602")
	p.ask(`{"jsonrpc":"2.0","id":12,"method":"resources/read"}`, `"id":12`, `"error"`)
	if batch := p.ask("[" + request(13, "ping", "") + ",7," + request(14, "ping", "") + "]"); len(batch.Items) != 3 {
		t.Errorf("the batch was answered with %s", batch)
	}
	p.ask("\r\n\uFEFF"+request(15, "ping", "")+"\r", `"id":15`, `"result"`)
}

func TestTheEndOfInputWaitsForRepliesButNotForACancelledCall(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir(), "--plugin", hosttest.Plugin(t, "testdata/rogue"), "--timeout", "1h").initialize("2025-06-18")
	p.send(toolCall(1, "misbehave", `{"deed":"loop"}`))
	p.ask(toolCall(2, "misbehave_reading", `{"deed":"nothing"}`), `"id":2`)
	p.ask(request(1, "ping", ""), "under way")
	p.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	p.send(toolCall(3, "search_docs", `{"query":"tram"}`))
	p.in.Close()
	rest, err := io.ReadAll(p.out)
	if err != nil || p.Wait() != nil || strings.Count(string(rest), "\n") != 1 || !strings.Contains(string(rest), `"id":3`) {
		t.Errorf("it ended with %v, after writing %s", p.ProcessState, rest)
	}
}

func TestAnAcknowledgedWriteSurvivesAKill(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	p := serve(t, root).initialize("2025-06-18")
	p.ask(toolCall(1, "sd_project_create", `{"name":"Survivor"}`), "projectId")
	hosttest.Must(t, p.Process.Kill())
	serve(t, root).initialize("2025-06-18").ask(toolCall(1, "sd_project_list", `{}`), "Survivor")
}

func TestAnInterruptEndsTheCallsUnderWay(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir(), "--plugin", hosttest.Plugin(t, "testdata/rogue"), "--timeout", "1h").initialize("2025-06-18")
	p.send(toolCall(1, "misbehave", `{"deed":"loop"}`))
	p.ask(toolCall(2, "misbehave_reading", `{"deed":"nothing"}`), `"id":2`)
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Skip("this system cannot send an interrupt")
	}
	hosttest.Must(t, p.Wait())
}
