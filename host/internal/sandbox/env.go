package sandbox

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// envFunctions are what a module gets when it imports from extism:host/env.
// They follow Extism's, within this package's limits and under the call's own HTTP policy.
var envFunctions = map[string]hostFunction{
	"alloc":         {types{i64}, types{i64}, func(in *instance, s []uint64) { s[0] = in.blocks.alloc(s[0]) }},
	"free":          {types{i64}, nil, func(in *instance, s []uint64) { in.blocks.free(s[0]) }},
	"length":        blockLength,
	"length_unsafe": blockLength,

	"load_u8": {types{i64}, types{i32}, func(in *instance, s []uint64) { s[0] = uint64(in.blocks.peek(s[0], 1)[0]) }},
	"load_u64": {types{i64}, types{i64}, func(in *instance, s []uint64) {
		s[0] = binary.LittleEndian.Uint64(in.blocks.peek(s[0], 8))
	}},
	"store_u8": {types{i64, i32}, nil, func(in *instance, s []uint64) { in.blocks.slice(s[0], 1)[0] = byte(s[1]) }},
	"store_u64": {types{i64, i64}, nil, func(in *instance, s []uint64) {
		binary.LittleEndian.PutUint64(in.blocks.slice(s[0], 8), s[1])
	}},

	"input_length": {nil, types{i64}, func(in *instance, s []uint64) { s[0] = uint64(len(in.call.Input)) }},
	"input_offset": {nil, types{i64}, func(in *instance, s []uint64) { s[0] = in.blocks.claimInput(in.call.Input) }},
	"input_load_u8": {types{i64}, types{i32}, func(in *instance, s []uint64) {
		s[0] = uint64(span(in.call.Input, s[0], 1)[0])
	}},
	"input_load_u64": {types{i64}, types{i64}, func(in *instance, s []uint64) {
		s[0] = binary.LittleEndian.Uint64(span(in.call.Input, s[0], 8))
	}},
	"output_set": {types{i64, i64}, nil, func(in *instance, s []uint64) {
		in.checkOutputSize(s[1])
		in.blocks.setOutput(s[0], s[1])
	}},
	// The text stays out of the kernel, because Extism would return it as an error that looks like a trap.
	"error_set": {types{i64}, nil, func(in *instance, s []uint64) { in.failure = string(in.copyOut(in.blocks.read(s[0]))) }},

	"config_get": {types{i64}, types{i64}, func(in *instance, s []uint64) {
		s[0] = in.blocks.write([]byte(in.call.Config[string(in.blocks.read(s[0]))]))
	}},
	"var_get": {types{i64}, types{i64}, func(in *instance, s []uint64) {
		s[0] = in.blocks.write(in.vars.values[string(in.blocks.read(s[0]))])
	}},
	"var_set": {types{i64, i64}, nil, func(in *instance, s []uint64) {
		if !in.vars.set(in.blocks.read(s[0]), in.blocks.read(s[1])) {
			in.abort(memoryLimitError(maxVariableBytes))
		}
	}},

	"get_log_level": {nil, types{i32}, func(_ *instance, s []uint64) { s[0] = 0 }}, // trace: everything is logged
	"log_trace":     logFunction("trace"),
	"log_debug":     logFunction("debug"),
	"log_info":      logFunction("info"),
	"log_warn":      logFunction("warn"),
	"log_error":     logFunction("error"),

	"http_request": {types{i64, i64}, types{i64}, func(in *instance, s []uint64) {
		s[0] = in.blocks.write(in.fetch(in.blocks.read(s[0]), in.blocks.read(s[1])))
	}},
	"http_status_code": {nil, types{i32}, func(in *instance, s []uint64) { s[0] = uint64(in.response.Status) }},
	"http_headers":     {nil, types{i64}, func(in *instance, s []uint64) { s[0] = in.blocks.write(in.response.Headers) }},
}

var blockLength = hostFunction{types{i64}, types{i64}, func(in *instance, s []uint64) {
	s[0] = uint64(len(in.blocks.read(s[0])))
}}

// logFunction logs a block and frees it, as Extism does.
func logFunction(level string) hostFunction {
	return hostFunction{types{i64}, nil, func(in *instance, s []uint64) {
		for _, part := range [][]byte{[]byte(level + ": "), in.blocks.read(s[0]), {'\n'}} {
			_, _ = logWriter{in}.Write(part) // it aborts the call rather than fail
		}
		in.blocks.free(s[0])
	}}
}

// fetch stops the module if the request fails, as Extism does.
func (in *instance) fetch(request, body []byte) []byte {
	var err error = fault.New(fault.Denied, "The plugin tried to use the network, which it was not granted.")
	if in.call.HTTP != nil {
		request, body = in.copyOut(request), in.copyOut(body)
		in.clock.paused(func(ctx context.Context) { in.response, err = in.call.HTTP(ctx, request, body) })
	}
	if err != nil {
		in.abort(err)
	}
	return in.response.Body
}

const (
	maxVariableBytes = 1 << 20
	variableOverhead = 32 // makes tiny variables count towards the limit
)

// variables are Extism's, which last as long as the instance.
type variables struct {
	values map[string][]byte
	bytes  int
}

// set reports whether there is room for the value. An empty one deletes the variable.
func (v *variables) set(name, value []byte) bool {
	if old, ok := v.values[string(name)]; ok {
		v.bytes -= variableOverhead + len(name) + len(old)
		delete(v.values, string(name))
	}
	if len(value) == 0 {
		return true
	}
	if v.bytes += variableOverhead + len(name) + len(value); v.bytes > maxVariableBytes {
		return false
	}
	if v.values == nil {
		v.values = map[string][]byte{}
	}
	v.values[string(name)] = slices.Clone(value)
	return true
}
