package sandbox

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/meter"
)

// The modules that a plugin imports from.
const (
	kernelModule = "extism:host/env"
	hostModule   = "extism:host/user"
	blockModule  = "proviso:block"
)

var (
	i32 = []api.ValueType{api.ValueTypeI32}
	i64 = []api.ValueType{api.ValueTypeI64}
)

// linker adds functions to one host module. A function's arguments arrive in
// stack, and it leaves its result in stack[0].
type linker struct{ wazero.HostModuleBuilder }

func (l linker) add(name string, params, results []api.ValueType, fn func(in *instance, stack []uint64)) {
	l.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(ctx context.Context, stack []uint64) {
		in := instanceOf(ctx)
		in.checkDeadline()
		fn(in, stack)
	}), params, results).Export(name)
}

func (l linker) link(ctx context.Context) error {
	_, err := l.Instantiate(ctx)
	return err
}

// linkWASI checks the deadline before each call, because one such as
// random_get can do far more work than the meter charged for it.
func linkWASI(ctx context.Context, runtime wazero.Runtime) error {
	listener := experimental.FunctionListenerFunc(
		func(ctx context.Context, _ api.Module, _ api.FunctionDefinition, _ []uint64, _ experimental.StackIterator) {
			instanceOf(ctx).checkDeadline()
		})
	everywhere := experimental.FunctionListenerFactoryFunc(func(api.FunctionDefinition) experimental.FunctionListener { return listener })
	_, err := wasi.Instantiate(experimental.WithFunctionListenerFactory(ctx, everywhere), runtime)
	return err
}

func linkMeter(ctx context.Context, runtime wazero.Runtime) error {
	l := linker{runtime.NewHostModuleBuilder(meter.ImportModule)}
	l.add(meter.ImportName, i32, i32, func(_ *instance, stack []uint64) {
		if api.DecodeI32(stack[0]) < 0 {
			panic(fault.Limit("stack", "The plugin was stopped for nesting its calls too deeply."))
		}
		stack[0] = meter.Work
	})
	return l.link(ctx)
}

// linkHost links every host function that the module imports, known or not:
// an import proves nothing, so the call's Host decides at each use.
func linkHost(ctx context.Context, runtime wazero.Runtime, code wazero.CompiledModule) error {
	l := linker{runtime.NewHostModuleBuilder(hostModule)}
	for _, imported := range code.ImportedFunctions() {
		module, name, _ := imported.Import()
		if !slices.Contains([]string{hostModule, kernelModule, blockModule, wasi.ModuleName, meter.ImportModule}, module) {
			return fmt.Errorf("the module imports %q from %q, which the host does not provide", name, module)
		}
		if module != hostModule {
			continue
		}
		// A function takes one handle or none, and returns one or none.
		params, results := i64[:min(1, len(imported.ParamTypes()))], i64[:min(1, len(imported.ResultTypes()))]
		l.add(name, params, results, func(in *instance, stack []uint64) {
			var request []byte
			if len(params) > 0 {
				request = in.kernel.read(stack[0])
			}
			if reply := in.callHost(name, request); len(results) > 0 {
				stack[0] = in.kernel.write(reply)
			}
		})
	}
	return l.link(ctx)
}

func (in *instance) callHost(name string, request []byte) (reply []byte) {
	if in.call.Host == nil {
		panic(fault.New(fault.Denied, "The plugin used a capability outside a call."))
	}
	request = in.outgoing(request)
	in.clock.paused(func(ctx context.Context) { reply = in.call.Host(ctx, name, request) })
	return reply
}

// fetch stops the module if the request fails, as Extism does.
func (in *instance) fetch(request, body []byte) []byte {
	var err error = fault.New(fault.Denied, "The plugin tried to use the network, which it was not granted.")
	if in.call.HTTP != nil {
		request, body = in.outgoing(request), in.outgoing(body)
		in.clock.paused(func(ctx context.Context) { in.response, err = in.call.HTTP(ctx, request, body) })
	}
	if err != nil {
		panic(err)
	}
	return in.response.Body
}

func (in *instance) outgoing(data []byte) []byte {
	if len(data) > in.limits.Output {
		panic(fault.Limit("output", "The plugin was stopped for sending more than %d MiB at once.", in.limits.Output>>20))
	}
	return slices.Clone(data)
}

func linkKernel(ctx context.Context, runtime wazero.Runtime) error {
	l, order := linker{runtime.NewHostModuleBuilder(kernelModule)}, binary.LittleEndian
	two := slices.Concat(i64, i64)
	length := func(in *instance, s []uint64) { s[0] = in.kernel.find(s[0]).size }

	l.add("alloc", i64, i64, func(in *instance, s []uint64) { s[0] = in.kernel.alloc(s[0]) })
	l.add("free", i64, nil, func(in *instance, s []uint64) { in.kernel.free(s[0]) })
	l.add("length", i64, i64, length)
	l.add("length_unsafe", i64, i64, length)
	l.add("load_u8", i64, i32, func(in *instance, s []uint64) { s[0] = uint64(span(in.kernel.arena, s[0], 1)[0]) })
	l.add("load_u64", i64, i64, func(in *instance, s []uint64) { s[0] = order.Uint64(span(in.kernel.arena, s[0], 8)) })
	l.add("store_u8", slices.Concat(i64, i32), nil, func(in *instance, s []uint64) { span(in.kernel.arena, s[0], 1)[0] = byte(s[1]) })
	l.add("store_u64", two, nil, func(in *instance, s []uint64) { order.PutUint64(span(in.kernel.arena, s[0], 8), s[1]) })

	l.add("input_length", nil, i64, func(in *instance, s []uint64) { s[0] = uint64(len(in.kernel.input)) })
	l.add("input_offset", nil, i64, func(in *instance, s []uint64) { s[0] = in.kernel.write(in.kernel.input) })
	l.add("input_load_u8", i64, i32, func(in *instance, s []uint64) { s[0] = uint64(span(in.kernel.input, s[0], 1)[0]) })
	l.add("input_load_u64", i64, i64, func(in *instance, s []uint64) { s[0] = order.Uint64(span(in.kernel.input, s[0], 8)) })
	l.add("output_set", two, nil, func(in *instance, s []uint64) { in.kernel.output = in.outgoing(span(in.kernel.arena, s[0], s[1])) })
	l.add("error_set", i64, nil, func(in *instance, s []uint64) { in.kernel.failure = string(in.outgoing(in.kernel.read(s[0]))) })

	l.add("var_get", i64, i64, func(in *instance, s []uint64) { s[0] = in.kernel.write(in.kernel.vars[string(in.kernel.read(s[0]))]) })
	l.add("var_set", two, nil, func(in *instance, s []uint64) { in.kernel.setVar(string(in.kernel.read(s[0])), in.kernel.read(s[1])) })

	l.add("config_get", i64, i64, func(in *instance, s []uint64) {
		s[0] = in.kernel.write([]byte(in.call.Config[string(in.kernel.read(s[0]))]))
	})
	l.add("get_log_level", nil, i32, func(_ *instance, s []uint64) { s[0] = 0 })
	for _, level := range []string{"trace", "debug", "info", "warn", "error"} {
		l.add("log_"+level, i64, nil, func(in *instance, s []uint64) {
			fmt.Fprintf(logWriter{in}, "%s: %s\n", level, in.kernel.read(s[0]))
			in.kernel.free(s[0])
		})
	}

	l.add("http_status_code", nil, i32, func(in *instance, s []uint64) { s[0] = uint64(in.response.Status) })
	l.add("http_headers", nil, i64, func(in *instance, s []uint64) { s[0] = in.kernel.write(in.response.Headers) })
	l.add("http_request", two, i64, func(in *instance, s []uint64) {
		s[0] = in.kernel.write(in.fetch(in.kernel.read(s[0]), in.kernel.read(s[1])))
	})
	return errors.Join(l.link(ctx), linkBlock(ctx, runtime))
}

// linkBlock adds to Extism's functions two that copy any number of bytes between a block and the module's memory.
// The memory limit bounds each copy, and the deadline is checked before it.
func linkBlock(ctx context.Context, runtime wazero.Runtime) error {
	l, params := linker{runtime.NewHostModuleBuilder(blockModule)}, slices.Concat(i64, i32, i32)
	shared := func(in *instance, s []uint64) []byte { return span(in.kernel.arena, s[0], uint64(uint32(s[2]))) }
	own := func(in *instance, s []uint64) []byte {
		return span(in.memory.data, uint64(uint32(s[1])), uint64(uint32(s[2])))
	}
	l.add("load", params, nil, func(in *instance, s []uint64) { copy(own(in, s), shared(in, s)) })
	l.add("store", params, nil, func(in *instance, s []uint64) { copy(shared(in, s), own(in, s)) })
	return l.link(ctx)
}
