package sandbox

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/meter"
)

// asVector hides code from a reader that takes 0x8c 0x00 for the number 12, which is v128.const.
// wazero takes it for a shift and an unreachable, and the next 16 bytes for instructions.
func asVector(code string) string {
	hidden := "\x0b" + code + "\x02\x40"
	return zero + "\x04\x40\x00\xfd\x8c\x00" + hidden + strings.Repeat("\x01", 16-len(hidden)) + "\x0b"
}

func FuzzMeteredCode(f *testing.F) {
	f.Add(loop+again+zero, "")
	f.Add(callSelf, "")
	f.Add("\x41\x09"+callHelper+zero+"\x28\x02\x00", "\x02\x40\x20\x00\x0e\x01\x01\x00\x0b"+zero+"\x20\x00\x36\x02\x00\x0f")
	f.Add(zero+one+"\x41\x20\xfc\x0b\x00"+zero+"\xfd\x00\x04\x00\xfd\xa0\x01\xfd\x1b\x01", "")
	f.Add("\x02\x00"+one+zero+one+"\x1c\x01\x7f\x0f\x0b", "\xd0\x70\xd1\x1a"+zero+"\x11\x00\x00\x1a")
	f.Add(asVector(loop+again)+zero, "")
	f.Add(asVector(megabyte+"\x24\x00")+zero, "")
	// 0xe3 0x7f is a long way to write a block's type 0x63, after which wazero reads another number.
	f.Add("\x02\xe3\x7f\x02"+loop+again+"\x00\x0b"+drop+zero, "")
	r := newReferee(f)
	f.Fuzz(func(t *testing.T, run, helper string) { r.judge(t, module(run, helper)) })
}

func FuzzMeteredModule(f *testing.F) {
	f.Add(module(loop+zero+callHelper+again+zero, "\x02\x40\x0f\x0b"))
	f.Add([]byte("\x00asm\x01\x00\x00\x00" +
		section(1, "\x60\x00\x01\x7f", "\x60\x00\x00", "\x60\x00\x02\x7f\x7e") + section(3, "\x00", "\x01", "\x02") +
		section(4, "\x70\x01\x02\x04") + section(5, "\x01\x01\x02") + section(6, "\x7f\x01\x41\x07\x0b", "\x70\x00\xd2\x01\x0b") +
		section(7, sized("run")+"\x00\x00", sized("g")+"\x03\x00") + "\x08\x01\x01" +
		section(9, "\x00\x41\x00\x0b\x02\x01\x02", "\x05\x70\x01\xd2\x00\x0b") + "\x0c\x01\x02" +
		section(10, sized("\x01\x02\x7e"+one+"\x11\x02\x00\x1a\x0b"), sized("\x00"+one+"\x24\x00\x0b"), sized("\x00\x23\x00"+zero64+"\x0f\x0b")) +
		section(11, "\x00\x41\x00\x0b\x02hi", "\x01\x01x") + "\x00" + sized(sized("note"))))
	r := newReferee(f)
	f.Fuzz(r.judge)
}

// referee runs modules in a wazero that can interrupt a loop by itself.
type referee struct {
	wazero.Runtime
	visits int
}

var errMetered = errors.New("the meter stopped it")

func newReferee(f *testing.F) *referee {
	ctx := context.Background()
	r := &referee{Runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCloseOnContextDone(true).WithMemoryLimitPages(32))}
	f.Cleanup(func() { _ = r.Close(ctx) })
	visit := func(stack int32) int32 {
		if r.visits++; r.visits > 1 || stack < 0 {
			panic(errMetered)
		}
		return 1000
	}
	unary, dyadic := func(n int64) int64 { return n }, func(a, _ int64) int64 { return a }
	for name, functions := range map[string]map[string]any{
		meter.ImportModule:       {meter.ImportName: visit},
		"wasi_snapshot_preview1": {"random_get": func(_, _ int32) int32 { return 0 }},
		meter.ExtismModule:       {"alloc": unary, "http_request": dyadic},
		meter.GuardModule:        {"alloc": unary, "http_request": dyadic},
		userModule:               {"anything": unary},
	} {
		builder := r.NewHostModuleBuilder(name)
		for export, function := range functions {
			builder.NewFunctionBuilder().WithFunc(function).Export(export)
		}
		if _, err := builder.Instantiate(ctx); err != nil {
			f.Fatal(err)
		}
	}
	return r
}

var namesTooMuch = regexp.MustCompile(`invalid (global index|index for global|function index)|(global|function) .*out of range|unknown (global|function)`)

// judge holds that a rewritten module is valid if the original is, names nothing
// that the original could not, stops, and otherwise computes the same.
func (r *referee) judge(t *testing.T, original []byte) {
	metered, err := meter.Rewrite(original)
	if err != nil {
		return
	}
	before, invalid := r.compile(t, withoutCustomSections(original))
	after, err := r.compile(t, metered.Binary)
	switch {
	case err != nil && invalid == nil:
		t.Fatalf("rewriting made it invalid: %v", err)
	case err != nil:
		return
	case invalid != nil && namesTooMuch.MatchString(invalid.Error()):
		t.Fatalf("it names something of the meter's: %v", invalid)
	}
	got, err := r.run(t, after, metered.HasStart)
	if invalid != nil || errors.Is(err, errMetered) || bytes.Contains(original, []byte("\xfc\x0f")) { // table.grow is capped
		return
	}
	if want, failure := r.run(t, before, false); !slices.Equal(got, want) || (err == nil) != (failure == nil) {
		t.Fatalf("it gave %v, %v, and once rewritten %v, %v", want, failure, got, err)
	}
}

func (r *referee) compile(t *testing.T, binary []byte) (code wazero.CompiledModule, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("the compiler failed: %v", recovered)
		}
	}()
	if code, err = r.CompileModule(t.Context(), binary); err == nil {
		t.Cleanup(func() { _ = code.Close(context.Background()) })
	}
	return code, err
}

// run returns the result of the export "run", if that is one i32.
func (r *referee) run(t *testing.T, code wazero.CompiledModule, callStart bool) ([]uint64, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	defer func() {
		if ctx.Err() != nil {
			t.Error("it ran on without visiting the host")
		}
	}()
	r.visits = 0
	instance, err := r.InstantiateModule(ctx, code, wazero.NewModuleConfig().WithName("").WithStartFunctions())
	if err != nil {
		return nil, err
	}
	defer instance.Close(ctx)
	if callStart {
		if _, err := instance.ExportedFunction(meter.StartExport).Call(ctx); err != nil {
			return nil, err
		}
	}
	export := instance.ExportedFunction("run")
	if export == nil || !slices.Equal(export.Definition().ResultTypes(), types{i32}) {
		return nil, nil
	}
	results, err := export.Call(ctx)
	for i, result := range results {
		results[i] = uint64(api.DecodeU32(result))
	}
	return results, err
}

// withoutCustomSections drops what the rewriter does. wazero believes the counts in a section of names.
func withoutCustomSections(module []byte) []byte {
	kept, rest := slices.Clone(module[:8]), module[8:]
	for len(rest) > 0 {
		size, n := binary.Uvarint(rest[1:])
		end := 1 + n + int(size)
		if rest[0] != 0 {
			kept = append(kept, rest[:end]...)
		}
		rest = rest[end:]
	}
	return kept
}
