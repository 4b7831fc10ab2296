package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// instance is one copy of a module. It serves one call at a time.
type instance struct {
	program *program
	limits  Limits
	tenant  string
	module  api.Module
	exports map[string]api.Function // each has a stack of its own, which is costly to make
	memory  linearMemory
	kernel  kernel

	// These belong to the call under way.
	call     Call
	response Response
	clock    *clock
	log      strings.Builder
}

type instanceKey struct{}

func instanceOf(ctx context.Context) *instance { return ctx.Value(instanceKey{}).(*instance) }

func (in *instance) run(ctx context.Context, call Call) (Result, error) {
	in.clock, in.log = startClock(ctx, call.Time), strings.Builder{}
	in.clock.hostLeft += call.Wait
	defer in.clock.stop()
	err := in.invoke(context.WithValue(in.clock.ctx, instanceKey{}, in), call)
	in.call, in.response = Call{}, Response{}
	result := Result{Log: in.log.String()}
	if err != nil {
		return result, in.explain(err)
	}
	result.Output, result.Failure = in.kernel.output, in.kernel.failure
	return result, nil
}

func (in *instance) invoke(ctx context.Context, call Call) error {
	in.memory.refused = false
	if in.module == nil {
		in.call.Config = call.Config
		if err := in.instantiate(ctx); err != nil {
			return err
		}
	}
	if in.exports[call.Export] == nil {
		in.exports[call.Export] = in.module.ExportedFunction(call.Export)
	}
	export := in.exports[call.Export]
	if export == nil {
		return fault.New(fault.Unsupported, "The plugin's module does not export %s.", call.Export)
	}
	in.call = call
	in.kernel.reset(call.Input)
	status, err := export.Call(ctx)
	if err == nil && in.kernel.failure == "" && len(status) > 0 && api.DecodeI32(status[0]) != 0 {
		err = fmt.Errorf("%s returned %v", call.Export, status)
	}
	return err
}

// instantiate starts the module with no host functions: they come with a call.
func (in *instance) instantiate(ctx context.Context) (err error) {
	in.memory.limit, in.kernel.limit = in.limits.Memory, in.limits.Memory
	start := "_initialize"
	if !slices.Contains(in.program.exports, start) {
		start = "__wasm_call_ctors" // as Extism does, and only if there is one
	}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions(start).
		// Nothing preempts a handler written in Go, so a concurrent collection can stall while garbage fills the memory.
		WithEnv("GODEBUG", "gcstoptheworld=1").
		WithStdout(logWriter{in}).WithStderr(logWriter{in}).
		WithRandSource(rand.Reader).WithSysWalltime().WithSysNanotime().WithNanosleep(in.sleep)
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return &in.memory })
	module, err := in.program.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, allocator), in.program.code, config)
	if err == nil {
		in.module, in.exports = module, map[string]api.Function{}
	}
	return err
}

func (in *instance) explain(err error) error {
	if cause := context.Cause(in.clock.ctx); cause != nil {
		return cause
	}
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	if in.memory.refused {
		return memoryLimitError(in.limits.Memory)
	}
	return fault.New(fault.Crashed, "The plugin crashed. Nothing was written.").Because(err)
}

func memoryLimitError(limit int) error {
	return fault.Limit("memory", "The plugin was stopped at its memory limit of %d MiB.", limit>>20)
}

// checkDeadline unwinds the module, as any panic in a host function does.
func (in *instance) checkDeadline() {
	if err := in.clock.ctx.Err(); err != nil {
		panic(err)
	}
}

func (in *instance) sleep(nanoseconds int64) {
	select {
	case <-time.After(time.Duration(nanoseconds)):
	case <-in.clock.ctx.Done():
		in.checkDeadline()
	}
}

func (in *instance) close() {
	if in.module != nil {
		_ = in.module.Close(context.Background())
	}
	in.memory.Free() // in case it failed to start
}

type logWriter struct{ in *instance }

func (w logWriter) Write(p []byte) (int, error) {
	if w.in.log.Len()+len(p) > w.in.limits.Log {
		panic(fault.Limit("log", "The plugin was stopped for logging more than %d KiB in one call.", w.in.limits.Log>>10))
	}
	return w.in.log.Write(p)
}
