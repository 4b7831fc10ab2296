package dist

import (
	"context"
	"os"
	"path/filepath"
	"slices"
)

const mainPackage = "./host/cmd/proviso"

// Compiler is a way to run the go command. The zero value has this machine's
// settings, and so shares the build cache with every other build.
type Compiler struct{ Flags, Env []string }

// Portable makes a program that needs no C library and holds no path of this
// machine. It overrides the settings that developers commonly change.
var Portable = Compiler{
	Flags: []string{"-trimpath"},
	Env:   []string{"CGO_ENABLED=0", "GOFLAGS=-mod=readonly", "GOWORK=off", "GOAMD64=v1", "GOARM64=v8.0"},
}

// Compile returns the program for a target, stamped with its source.
func (c Compiler) Compile(ctx context.Context, source Source, target Target) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "proviso-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, target.Program())
	linker := "-ldflags=-s -w " + source.Stamp.LinkerFlags()
	if _, err := c.run(ctx, source.Dir, target, "build", linker, "-o", program, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

func (c Compiler) run(ctx context.Context, repo string, target Target, verb string, args ...string) (string, error) {
	env := append([]string{"GOOS=" + target.OS, "GOARCH=" + target.Arch}, c.Env...)
	return run(ctx, repo, env, "go", slices.Concat([]string{verb, "-buildvcs=false"}, c.Flags, args)...)
}
