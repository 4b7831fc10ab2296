package protocol_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// printWhen names a file. The server under test is this binary, so it has a
// stand-in for a careless library, which prints that file once it is written.
const printWhen = "TEST_PRINT_WHEN_WRITTEN"

func init() {
	path := os.Getenv(printWhen)
	if path == "" {
		return
	}
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			if text, _ := os.ReadFile(path); len(text) > 0 {
				fmt.Println(string(text))
				return
			}
		}
	}()
}

func TestNeitherAPluginNorALibraryPrintsOnTheProtocolsStream(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(printWhen, filepath.Join(dir, "noise"))
	t.Setenv("EXTISM_ENABLE_WASI_OUTPUT", "1")
	p := hosttest.Serve(t, t.TempDir(), "--plugin", hosttest.TestPlugin(t, "rogue")).Initialize("2025-06-18")
	p.Exchange(hosttest.ToolCall(1, "misbehave", `{"deed":"flood the log"}`), `"id":1`, "LIMIT_EXCEEDED")
	hosttest.Write(t, dir, "noise", "a library's complaint")
	p.AwaitLog("a library's complaint")
	p.Exchange(hosttest.Request(2, "ping", ""), `"id":2`)
}
