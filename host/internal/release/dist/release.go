// Package dist makes a release: it compiles the program for each target, packs
// it for each way of installing it, and proves what can run on this machine.
package dist

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Release says what to make a release from, and where.
type Release struct {
	Source   Source
	Compiler Compiler
	// Out is the folder for the artifacts. Those of an earlier release are removed from it.
	Out string
	// Cache is the cache folder of the servers that are proved. By default each starts with an empty one.
	Cache string
}

// Make writes every artifact of the targets, and says of each whether it was proved or only built.
func (r Release) Make(ctx context.Context, targets []Target, report io.Writer) error {
	// A missing licence should not come to light after minutes of compiling.
	notices := map[Target][]byte{}
	for _, target := range targets {
		var err error
		if notices[target], err = r.Compiler.Notices(ctx, r.Source.Dir, target); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	if err := r.clearOut(); err != nil {
		return err
	}
	fmt.Fprintln(report, "proviso", r.Source.Stamp)
	var all []Artifact
	for _, target := range targets {
		fmt.Fprintln(report, target)
		artifacts, err := r.makeFor(ctx, target, notices[target], report)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		all = append(all, artifacts...)
	}
	now, err := Describe(ctx, r.Source.Dir)
	if err != nil {
		return err
	}
	if now.Stamp != r.Source.Stamp {
		return fmt.Errorf("the source changed to %s during the build, so the artifacts may name the wrong one: run it again", now.Stamp)
	}
	return r.writeListings(all)
}

func (r Release) makeFor(ctx context.Context, target Target, notices []byte, report io.Writer) ([]Artifact, error) {
	program, err := r.Compiler.Compile(ctx, r.Source, target)
	if err != nil {
		return nil, err
	}
	artifacts, err := r.Pack(target, program, notices)
	if err != nil {
		return nil, err
	}
	for _, artifact := range artifacts {
		status := "only built"
		if target == Native {
			if err := r.Prove(ctx, artifact); err != nil {
				return nil, fmt.Errorf("proving %s: %w", artifact.Path, err)
			}
			status = "proved"
		}
		fmt.Fprintf(report, "  %-10s  %s\n", status, artifact.Path)
	}
	return artifacts, nil
}

func (r Release) clearOut() error {
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(r.Out)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.Type().IsRegular() && (name == ChecksumsFile || name == RegistryFile || strings.HasPrefix(name, namePrefix)) {
			if err := os.Remove(filepath.Join(r.Out, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
