package hosttest

import (
	"database/sql"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// RunScript opens a host, and runs the steps of a transcript on it through MCP.
func RunScript(t *testing.T, c Options, source string) {
	t.Helper()
	runner := script.Runner{Session: Connect(t, Open(t, c), nil), Root: c.Root, Out: io.Discard}
	Must(t, runner.Run(t.Context(), t.Name(), source))
}

// MustCall calls a tool that must succeed, and returns its result.
func MustCall(t testing.TB, host *Host, tool, arguments string) *jsontree.Value {
	t.Helper()
	reply, err := host.CallTool(t.Context(), tool, []byte(arguments))
	Must(t, err)
	return reply
}

// Call returns a call's result or its refusal.
func Call(t *testing.T, host *Host, tool, arguments string) string {
	t.Helper()
	result, err := host.CallTool(t.Context(), tool, []byte(arguments))
	if err != nil {
		return call.AsRefusal(err).Body.String()
	}
	return result.String()
}

// Contains asserts that got contains each of the texts. One that begins with ! must be absent instead.
func Contains(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(got, bare) == absent {
			t.Errorf("want %s in %.2000s", text, got)
		}
	}
}

// DumpRecords returns, as one text, every record in a state folder and the length of its journal.
func DumpRecords(t *testing.T, state string) (all string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(state, store.FileName))
	Must(t, err)
	defer db.Close()
	Must(t, db.QueryRowContext(t.Context(), `SELECT json_group_array(collection || body) || (SELECT count(*) FROM journal) FROM records`).Scan(&all))
	return all
}

// ParseJSON parses a text that must be JSON.
func ParseJSON(t testing.TB, text string) *jsontree.Value {
	t.Helper()
	value, err := jsontree.Parse([]byte(text))
	Must(t, err)
	return value
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
