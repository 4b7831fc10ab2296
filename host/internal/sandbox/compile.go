package sandbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"

	extism "github.com/extism/go-sdk"
	"github.com/tetratelabs/wazero"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/meter"
)

const largeModuleBytes = 2 << 20

// Source is where a module's code comes from.
type Source struct {
	// Name is the plugin's. Modules with one name and digest share their code, unless it is empty.
	Name string
	// Digest, if set, is trusted to be the "sha256:" digest of what Read returns.
	Digest string
	Read   func() ([]byte, error)
}

// program is a compiled module, in an Extism runtime of its own.
// It holds no state of any instance, and the collector frees its code.
type program struct {
	compiled *extism.CompiledPlugin
	exports  []string
	memory   uint64 // the bytes that an instance starts with
	hasStart bool
	script   []byte // if the module is an interpreter
}

// latest holds the program last loaded for each plugin, so that a host which
// replaces another, after an edit or for the next transcript, loads only what changed.
var latest = struct {
	sync.Mutex
	of map[[2]string]version // by name and cache folder
}{of: map[[2]string]version{}}

type version struct {
	digest  string
	program func() (*program, error)
}

func load(source Source, cacheDir string) (*program, error) {
	if source.Digest == "" {
		binary, err := source.Read()
		if err != nil {
			return nil, err
		}
		source.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256(binary))
		source.Read = func() ([]byte, error) { return binary, nil }
	}
	if source.Name == "" {
		return compile(source, cacheDir)
	}
	key := [2]string{source.Name, cacheDir}
	latest.Lock()
	v := latest.of[key]
	if v.digest != source.Digest {
		v = version{source.Digest, sync.OnceValues(func() (*program, error) { return compile(source, cacheDir) })}
		latest.of[key] = v
	}
	latest.Unlock()
	return v.program()
}

func compile(source Source, cacheDir string) (*program, error) {
	binary, err := source.Read()
	if err != nil {
		return nil, err
	}
	if code, script, found := meter.CutScript(binary); found {
		return compileInterpreter(code, script, cacheDir)
	}
	metered, err := meter.Rewrite(binary)
	if err != nil {
		return nil, err
	}
	functions, err := hostFunctions(metered.Imports)
	if err != nil {
		return nil, err
	}
	if len(metered.Binary) > largeModuleBytes {
		// Garbage would otherwise add to the peak: that of rewriting to the machine code's, and that of compiling to the first call's.
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
	}
	if cacheDir != "" {
		// The checksum gives the output of another rewriter an entry of its own, so that the old one expires.
		name := fmt.Sprintf("%s%08x", entryPrefix(source.Digest), crc32.ChecksumIEEE(metered.Binary))
		entry := filepath.Join(cacheDir, name)
		// A damaged entry fails every compile until it is removed.
		for range 2 {
			if p, err := compileCached(metered, functions, entry); err == nil {
				return p, nil
			}
			_ = os.RemoveAll(entry)
		}
	}
	return compileWith(metered, functions, nil)
}

func compileWith(
	metered meter.Module, functions []extism.HostFunction, cache wazero.CompilationCache,
) (_ *program, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("the compiler failed: %v", recovered)
		}
	}()
	// The manifest sets none of Extism's own limits. Timeout turns on wazero's slow interruption,
	// AllowedPaths follows links out of a folder, and AllowedHosts follows redirects to any host.
	manifest := extism.Manifest{Wasm: []extism.Wasm{extism.WasmData{Data: metered.Binary}}}
	config := extism.PluginConfig{
		EnableWasi:    true,
		RuntimeConfig: wazero.NewRuntimeConfig().WithDebugInfoEnabled(false).WithCompilationCache(cache),
	}
	// The context asks for no compiler workers, because a panic in one could not be recovered.
	compiled, err := extism.NewCompiledPlugin(withWASIGuard(context.Background()), manifest, config, functions)
	if err != nil {
		return nil, err
	}
	return &program{compiled, slices.Sorted(slices.Values(metered.Exports)), metered.Memory, metered.HasStart, nil}, nil
}
