package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// These tests run the modules that Extism's SDK tests itself with, built by several languages' kits.

var sdkDir = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/extism/go-sdk").Output()
})

func openSample(t *testing.T, name string) *Module {
	if testing.Short() {
		t.Skip("skipped with -short: it compiles modules of up to 2 MB")
	}
	dir, err := sdkDir()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(strings.TrimSpace(string(dir)), "wasm", name+".wasm")
	limits := Limits{Memory: 64 << 20, Output: 1 << 20, Log: 64 << 10, Instances: 1}
	m := New(Source{Read: func() ([]byte, error) { return os.ReadFile(path) }}, limits, "")
	t.Cleanup(m.Close)
	return m
}

func TestExtismsOwnModules(t *testing.T) {
	config := map[string]string{"greeting": "Howdy", "thing": "tide", "path": "/etc/hostname", "duration": "3600"}
	for _, c := range []struct {
		module, export, input string
		output, failure, log  string
		fault                 string
	}{
		{module: "hello_haskell", export: "testing", input: "Ada", output: "Howdy, Ada"},
		{module: "hello", export: "run_test", output: "Hello, world!"},
		{module: "alloc", export: "run_test"},
		{module: "noop", export: "run_test"},
		{module: "input_offset", export: "input_offset_length", input: "tide", output: "\x04"},
		{module: "count_vowels", export: "count_vowels", input: "high tide", output: `"count":3`},
		{module: "config", export: "run_test", output: `{"config": "tide"}`},
		{module: "var", export: "run_test"},
		{module: "log", export: "run_test", log: "warn: this is a warning log\n"},
		{module: "println", export: "run_test", log: "this was printed"},
		{module: "fail", export: "run_test", failure: "Some error message"},
		{module: "read_write", export: "try_read", failure: "/etc/hostname"},
		{module: "http", export: "run_test", fault: fault.Denied},
		{module: "sleep", export: "run_test", fault: fault.Timeout},
	} {
		t.Run(c.module, func(t *testing.T) {
			t.Parallel()
			m := openSample(t, c.module)
			call := Invocation{Export: c.export, Input: []byte(c.input), Config: config, Time: time.Hour}
			if c.fault == fault.Timeout {
				call.Time = 50 * time.Millisecond
			}
			for range 2 {
				result, err := m.Call(t.Context(), call)
				if c.fault != "" {
					wantFault(t, err, c.fault, "")
				} else if err != nil || !strings.Contains(string(result.Output), c.output) ||
					!strings.Contains(result.Log, c.log) || !strings.Contains(result.Failure, c.failure) ||
					c.failure == "" && result.Failure != "" {
					t.Errorf("got %q, %v (%v)", result, err, errors.Unwrap(err))
				}
			}
		})
	}
}

func TestAKitsHTTPRequestGoesToTheCall(t *testing.T) {
	const url = "http://tides.invalid/today"
	result, err := openSample(t, "http_headers").Call(t.Context(), Invocation{
		Export: "http_get", Input: []byte(`{"url":"` + url + `"}`), Time: time.Hour,
		HTTP: func(_ context.Context, request, _ []byte) (Response, error) {
			if !strings.Contains(string(request), url) {
				t.Errorf("the request is %s", request)
			}
			return Response{Status: 200, Headers: []byte(`{"x-tide":"high"}`), Body: []byte("6.1")}, nil
		},
	})
	wantOutput(t, result, err, `{"x-tide":"high"}`)
}
