package cli

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/authoring"
	"github.com/proviso-mcp/proviso/host/internal/authoring/gogen"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
	"github.com/proviso-mcp/proviso/host/internal/workspace/watch"
	"github.com/proviso-mcp/proviso/registry"
)

// watch mounts everything afresh after each edit, until ctx ends. It returns a function that waits for that.
func (a *app) watch(ctx context.Context, served *server.Server, first *workspace.Workspace) (wait func()) {
	var made []string // by reloading, which must not set off another
	for _, dir := range a.buildable() {
		made = append(made, filepath.Join(dir, registry.ModuleFile), filepath.Join(dir, gogen.File))
	}
	edits := watch.Edits(ctx, append(slices.Clone(a.config.PluginPaths),
		filepath.Join(a.config.Root, config.FileName), filepath.Join(a.config.Root, registry.LockFile)), made)
	if err := compile(ctx, first); err != nil {
		a.log.Print(err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		for range edits {
			host, err := a.reload(ctx)
			if err == nil {
				running.Go(served.Replace(host).Close)
				a.log.Print("reloaded")
			} else if ctx.Err() == nil {
				a.log.Printf("still serving what was mounted before:\n%v", err)
			}
		}
	})
	return running.Wait
}

// buildable returns the mounted folders that hold Go, if there is a compiler for it.
func (a *app) buildable() []string {
	if _, err := exec.LookPath("go"); err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.config.PluginPaths), func(dir string) bool { return len(gogen.Sources(dir)) == 0 })
}

func (a *app) reload(ctx context.Context) (*workspace.Workspace, error) {
	for _, dir := range a.buildable() {
		if _, err := (authoring.Workshop{Archive: a.archive, Config: a.config, Log: a.log}).Build(ctx, dir); err != nil {
			return nil, err
		}
	}
	next := *a
	next.loadErr = next.load(ctx)
	host, err := next.openAndWarn(ctx)
	if err != nil {
		return nil, err
	}
	if err = compile(ctx, host); err == nil {
		err = host.Upgrade(ctx, false)
	}
	if err != nil {
		host.Close()
		return nil, err
	}
	return host, nil
}

// compile loads each module that can be edited, so that a host does not depend on its file any more.
func compile(ctx context.Context, host *workspace.Workspace) error {
	for _, p := range host.Plugins {
		if p.Package.Builtin() {
			continue
		}
		if err := host.Examine(ctx, p.Name).Err; err != nil {
			return fmt.Errorf("%s: the module cannot run: %w", p.At("name"), err)
		}
	}
	return nil
}
