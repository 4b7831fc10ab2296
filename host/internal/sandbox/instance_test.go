package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/meter"
)

func TestLimitsHoldInCallsAndInInitialization(t *testing.T) {
	overOutput := newBlock(int64(testLimits.Output) + 1)
	for name, c := range map[string]struct{ code, fault, message string }{
		"a loop":              {loop + again, fault.Timeout, ""},
		"a long list to walk": {loop + newBlock(1) + drop + use("free", newBlock(1)) + again, fault.Timeout, ""},
		"a large output":      {overOutput + setA + outputBlock(getA), fault.LimitExceeded, "sending"},
		"a large error":       {use("error_set", overOutput), fault.LimitExceeded, "sending"},
		"a long log":          {loop + use("log_trace", newBlock(1)) + again, fault.LimitExceeded, "logging"},
		"large variables":     {tideInA() + use("var_set", getA, newBlock(maxVariableBytes)), fault.LimitExceeded, "1 MiB"},
		"a large block":       {newBlock(1<<30) + drop, fault.LimitExceeded, "memory"},
		"the network":         {use("http_request", const64(0), const64(0)) + drop, fault.Denied, "network"},
		"an exit":             {use("proc_exit", const32(0)), fault.Crashed, ""},
	} {
		limit := time.Hour
		if c.fault == fault.Timeout {
			limit = 20 * time.Millisecond
		}
		readMemory := zero + "\x28\x02\x00" + drop
		for where, g := range map[string]guest{
			"a call":            {"run": c.code},
			"the start section": {"run": "", startSection: c.code},
			"_initialize":       {"run": "", "_initialize": c.code},
			"Haskell's start":   {"run": "", "_initialize": c.code, "hs_init": readMemory},
		} {
			t.Run(name+" in "+where, func(t *testing.T) {
				_, err := g.call(t, Invocation{Time: limit})
				wantFault(t, err, c.fault, c.message)
			})
		}
	}
}

func TestRequestsAreWithinTheOutputLimit(t *testing.T) {
	size := int64(testLimits.Output) + 1
	call := Invocation{Host: echo, HTTP: func(context.Context, []byte, []byte) (Response, error) { return Response{}, nil }}
	for _, request := range []string{
		use("echo", newBlock(size)), use("echo", const64(-1<<63|size<<32)), use("http_request", const64(0), newBlock(size)),
	} {
		_, err := guest{"run": request + drop}.call(t, call)
		wantFault(t, err, fault.LimitExceeded, "sending")
	}
}

func TestInitializationRunsOnceInOrderWithoutTheCall(t *testing.T) {
	setting := tideInA() + use("config_get", getA)
	m := open(t, guest{
		startSection:  use("log_trace", setting),
		"_initialize": use("log_debug", use("input_offset")),
		"_start":      use("log_error", setting),
		"run":         use("log_info", use("input_offset")),
	}.binary(), "")
	call := Invocation{Export: "run", Input: []byte("input"), Config: map[string]string{"tide": "high"}, Time: time.Hour}
	for _, want := range []string{"trace: high\ndebug: \ninfo: input\n", "info: input\n"} {
		if result, err := m.Call(t.Context(), call); result.Log != want || err != nil {
			t.Errorf("it logged %q, %v, want %q", result.Log, err, want)
		}
	}
	_, err := guest{"run": "", "_initialize": use("echo", const64(0)) + drop}.call(t, Invocation{Host: echo})
	wantFault(t, err, fault.Denied, "outside a call")
	wantFault(t, run(t, m, meter.InitExport, time.Hour), fault.Unsupported, "")
}

func TestAModuleReachesNothingElseInExtismsRuntime(t *testing.T) {
	good := string(module(zero, ""))
	imports := func(module, name string) string {
		return section(2, sized(module)+sized(name)+"\x00\x02", sized(userModule)+sized("a")+"\x00\x02",
			sized(userModule)+sized("b")+"\x00\x02", sized(userModule)+sized("c")+"\x00\x02")
	}
	before, _, _ := strings.Cut(good, "\x04"+sized("wasi_snapshot_preview1"))
	_, after, _ := strings.Cut(good, sized("anything")+"\x00\x02")
	with := func(module, name string) []byte {
		return []byte(before[:len(before)-2] + imports(module, name) + after)
	}
	if _, err := open(t, with(meter.ExtismModule, "length"), "").Exports(t.Context()); err != nil {
		t.Fatal(errors.Unwrap(err))
	}
	for _, name := range [][2]string{
		{meter.ExtismModule, "reset"}, {meter.ExtismModule, "input_set"}, {meter.ExtismModule, "memory_bytes"},
		{meter.GuardModule, "alloc"}, {"env", "alloc"}, {"", "alloc"}, {"extism", "alloc"}, {"main", "run"},
		{"main_1", "run"}, // the first instance, which may be another tenant's
	} {
		_, err := open(t, with(name[0], name[1]), "").Exports(t.Context())
		if err == nil || !strings.Contains(errors.Unwrap(err).Error(), "import") {
			t.Errorf("importing %q gave %v", name, errors.Unwrap(err))
		}
	}
}

func TestAHostFunctionExportedAsTheModulesOwnOnlyCrashesIt(t *testing.T) {
	// Function 0 is WASI's random_get, which has the signature of hs_init.
	binary := strings.Replace(string(module(zero, "")),
		section(7, sized("run")+"\x00\x04", sized("ok")+"\x00\x06", sized("memory")+"\x02\x00"),
		section(7, sized("run")+"\x00\x04", sized("hs_init")+"\x00\x00"), 1)
	wantFault(t, run(t, open(t, []byte(binary), ""), "run", time.Hour), fault.Crashed, "")
}

func TestPrintingGoesToTheLogWhateverTheEnvironment(t *testing.T) {
	t.Setenv("EXTISM_ENABLE_WASI_OUTPUT", "1")
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(stdout, stderr *os.File) { os.Stdout, os.Stderr = stdout, stderr }(os.Stdout, os.Stderr)
	os.Stdout, os.Stderr = file, file
	vector := const32(12) + const32(4) + "\x36\x02\x00" // at 8: four bytes from address 0
	printTo := func(fd int32) string { return use("fd_write", const32(fd), const32(8), const32(1), const32(16)) + drop }
	result, err := guest{"run": vector + printTo(1) + printTo(2)}.call(t, Invocation{})
	if printed, _ := os.ReadFile(file.Name()); err != nil || result.Log != "tidetide" || len(printed) > 0 {
		t.Errorf("it logged %q and printed %q: %v", result.Log, printed, err)
	}
}

func TestAnInstanceKeepsVariablesForOneTenantAndNothingElse(t *testing.T) {
	m := open(t, guest{
		"set":   tideInA() + use("var_set", getA, use("input_offset")) + use("error_set", getA) + outputBlock(getA),
		"get":   tideInA() + outputBlock(use("var_get", getA)),
		"empty": "",
	}.binary(), "")
	for _, step := range []struct{ tenant, export, output, failure string }{
		{"ada", "set", "tide", "tide"}, {"ada", "empty", "", ""}, {"bo", "get", "", ""}, {"ada", "get", "secret", ""},
	} {
		result, err := m.Call(t.Context(), Invocation{Export: step.export, Tenant: step.tenant, Input: []byte("secret"), Time: time.Hour})
		if wantOutput(t, result, err, step.output); result.Failure != step.failure {
			t.Errorf("%v failed with %q", step, result.Failure)
		}
	}
}

func TestANestedCallHasItsOwnInstanceAndBlocks(t *testing.T) {
	m := open(t, guest{
		"outer": tideInA() + use("echo", getA) + setB + outputBlock(getB),
		"inner": use("input_offset") + setA + use("store_u8", getA, const32('r')) + outputBlock(getA),
	}.binary(), "")
	nested := func(ctx context.Context, _ string, request []byte) []byte {
		result, err := m.Call(ctx, Invocation{Export: "inner", Input: request, Time: time.Hour, Nested: true})
		wantOutput(t, result, err, "ride")
		return result.Output
	}
	result, err := m.Call(t.Context(), Invocation{Export: "outer", Time: time.Hour, Host: nested})
	wantOutput(t, result, err, "ride")
}

func TestCancellingStopsAModule(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := open(t, guest{"run": use("echo", const64(0)) + drop + loop + again}.binary(), "")
	_, err := m.Call(ctx, Invocation{Export: "run", Time: time.Hour, Host: func(context.Context, string, []byte) []byte {
		cancel()
		return nil
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCallsLeaveNothingBehind(t *testing.T) {
	working := open(t, guest{"run": tideInA() + outputBlock(use("echo", getA)), "trap": tideInA() + "\x00"}.binary(), "")
	broken := open(t, guest{"run": "", "_initialize": "\x00"}.binary(), "")
	measure := func(rounds int) (heap int64, goroutines, mapped int) {
		for range rounds {
			result, err := working.Call(t.Context(), Invocation{Export: "run", Time: time.Hour, Host: echo})
			wantOutput(t, result, err, "tide")
			wantFault(t, run(t, working, "trap", time.Hour), fault.Crashed, "")
			wantFault(t, run(t, broken, "run", time.Hour), fault.Crashed, "")
		}
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		sizes, _ := os.ReadFile("/proc/self/statm") // only Linux has it; the first number is the pages mapped
		pages, _ := strconv.Atoi(strings.SplitN(string(sizes), " ", 2)[0])
		return int64(stats.HeapAlloc), runtime.NumGoroutine(), pages * os.Getpagesize()
	}
	heap, goroutines, mapped := measure(10)
	// An instance takes over 10 KB of the heap, and maps two memories of 8 MiB.
	if h, g, m := measure(500); h > heap+1<<20 || g > goroutines+10 || m > mapped+1<<30 {
		t.Errorf("the heap grew by %d bytes, the goroutines by %d and the mappings by %d bytes", h-heap, g-goroutines, m-mapped)
	}
}
