package reshape_test

import (
	"bytes"
	"crypto/rand"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
	"github.com/proviso-mcp/proviso/host/internal/release/reshape"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// link runs a go command that writes a module.
func link(t testing.TB, command ...string) []byte {
	t.Helper()
	file := filepath.Join(t.TempDir(), "module.wasm")
	build := exec.CommandContext(t.Context(), "go", append([]string{command[0], "-trimpath", "-o", file}, command[1:]...)...)
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return must(os.ReadFile(file))
}

// run returns what a module prints, and the size of its machine code.
func run(t testing.TB, module []byte, config wazero.ModuleConfig) (printed string, codeBytes int64) {
	t.Helper()
	dir := t.TempDir()
	engine := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfig().WithCompilationCache(must(wazero.NewCompilationCacheWithDir(dir))))
	defer engine.Close(t.Context())
	wasi.MustInstantiate(t.Context(), engine)
	var output bytes.Buffer
	config = config.WithStdout(&output).WithStderr(&output).WithSysNanotime().WithSysNanosleep().WithSysWalltime().WithRandSource(rand.Reader)
	if _, err := engine.InstantiateWithConfig(t.Context(), module, config); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}
	for _, file := range must(fs.Glob(os.DirFS(dir), "*/*")) {
		codeBytes += must(os.Stat(filepath.Join(dir, file))).Size()
	}
	return output.String(), codeBytes
}

func TestAProgramDoesTheSameWithMuchLessCode(t *testing.T) {
	t.Parallel()
	module := link(t, "build", "./testdata/control")
	want, before := run(t, module, wazero.NewModuleConfig())
	got, after := run(t, must(reshape.Module(module)), wazero.NewModuleConfig())
	if got != want || !strings.Contains(got, "recovered asked always [0 1 2]") {
		t.Errorf("reshaped, it prints\n%s\nand as linked\n%s", got, want)
	}
	// A version of Go that writes functions differently would leave them all as they are.
	if after > before*2/3 {
		t.Errorf("the machine code has %d bytes, and had %d", after, before)
	}
}

func TestTheTestsOfGosRuntimePass(t *testing.T) {
	if os.Getenv("STRESS") == "" {
		t.Skip("it takes minutes; set STRESS=1, as task stress does")
	}
	for _, name := range []string{"runtime", "reflect", "sync", "iter", "math"} {
		t.Run(name, func(t *testing.T) {
			module := must(reshape.Module(link(t, "test", "-c", name)))
			if printed, _ := run(t, module, asTestOf(t, name, "-test.short")); !strings.HasSuffix(printed, "PASS\n") {
				t.Error(printed)
			}
		})
	}
}

// asTestOf runs a module as go test would run the tests of a standard package.
func asTestOf(t testing.TB, name string, flags ...string) wazero.ModuleConfig {
	root := strings.TrimSpace(string(must(exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output())))
	files := wazero.NewFSConfig().WithReadOnlyDirMount(filepath.Join(root, "src"), "/go/src").WithDirMount(t.TempDir(), "/tmp")
	return wazero.NewModuleConfig().WithArgs(append([]string{name}, flags...)...).WithFSConfig(files).
		WithEnv("GOROOT", "/go").WithEnv("PWD", "/go/src/"+name)
}

func TestWhatGoDidNotWriteIsLeftOrRefused(t *testing.T) {
	t.Parallel()
	// One function that switches on its parameter, as a C compiler might write it.
	body := []byte{0, wasm.OpBlock, wasm.TypeEmpty, wasm.OpLocalGet, 0, wasm.OpBrTable, 0, 0, wasm.OpEnd, wasm.OpEnd}
	module := wasm.AppendSized(append([]byte(wasm.Header), wasm.SectionCode), wasm.AppendSized([]byte{1}, body))
	if got, err := reshape.Module(module); err != nil || !bytes.Equal(got, module) {
		t.Errorf("got %x, %v; want %x", got, err, module)
	}
	for _, damaged := range [][]byte{[]byte("#!/bin/sh"), module[:len(module)-1]} {
		if _, err := reshape.Module(damaged); err == nil {
			t.Errorf("%q was taken for a module", damaged)
		}
	}
}

// BenchmarkJSON reports two of encoding/json's own benchmarks, and the size of its tests' machine code.
func BenchmarkJSON(b *testing.B) {
	linked := link(b, "test", "-c", "encoding/json")
	config := asTestOf(b, "encoding/json", "-test.run=^$", "-test.bench=^BenchmarkCode(En|De)coder$")
	for name, module := range map[string][]byte{"linked": linked, "reshaped": must(reshape.Module(linked))} {
		b.Run(name, func(b *testing.B) {
			printed, codeBytes := run(b, module, config)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(codeBytes)/1e6, "MB-of-code")
			for _, found := range regexp.MustCompile(`BenchmarkCode(\w+)\s+\d+\s+(\d+) ns`).FindAllStringSubmatch(printed, -1) {
				b.ReportMetric(must(strconv.ParseFloat(found[2], 64))/1e6, "ms/"+found[1])
			}
		})
	}
}
