package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A rig holds what one run shares: its folders, its corpora, and the servers of the table under way.
type rig struct {
	options
	ctx     context.Context
	scratch string
	folders int
	// installed is a copy of the binary. Linux may count all of a file that the linker has just written as resident.
	installed string

	product, records corpus
	material         *material
	plain, tenfold   workspace

	servers  map[string]*client
	projects map[int]*project
	cleanups []func()
}

// A workspace is a folder with both corpora.
type workspace string

func (w workspace) product() string { return filepath.Join(string(w), "product") }
func (w workspace) records() string { return filepath.Join(string(w), "records") }

// flags serve both corpora from one root.
func (w workspace) flags() []string {
	return []string{
		"--root", string(w), "--docs", "product/**/*.md", "--decisions", "records/**/*.md",
		"--ledger", "product/" + ledgerPath, "--jobs", "product/" + jobsPath,
	}
}

func newRig(ctx context.Context, o options) (r *rig, err error) {
	r = &rig{options: o, ctx: ctx, servers: map[string]*client{}, projects: map[int]*project{}}
	if r.binary, err = filepath.Abs(o.binary); err != nil {
		return nil, err
	}
	if _, err := os.Stat(r.binary); err != nil {
		return nil, fmt.Errorf("%w; run task build, or pass -binary", err)
	}
	if r.product, err = readOr(o.docs, servedAsDocs, newFiction(o.seed).product); err != nil {
		return nil, err
	}
	if r.records, err = readOr(o.decisions, isMarkdown, newFiction(o.seed).records); err != nil {
		return nil, err
	}
	if r.material, err = gather(r.product, r.records); err != nil {
		return nil, err
	}
	if r.scratch, err = os.MkdirTemp("", "proviso-bench"); err != nil {
		return nil, err
	}
	if r.home, err = filepath.Abs(cmp.Or(o.home, r.newPath())); err == nil {
		r.plain, err = r.layOut(r.product, r.records)
	}
	if err = cmp.Or(err, r.install()); err != nil {
		os.RemoveAll(r.scratch)
		return nil, err
	}
	return r, nil
}

func (r *rig) install() error {
	from, err := os.Open(r.binary)
	if err != nil {
		return err
	}
	defer from.Close()
	r.installed = filepath.Join(r.scratch, filepath.Base(r.binary))
	to, err := os.OpenFile(r.installed, os.O_CREATE|os.O_WRONLY, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Close())
}

func (r *rig) layOut(product, records corpus) (workspace, error) {
	w := workspace(r.newPath())
	if err := product.write(w.product()); err != nil {
		return "", err
	}
	return w, records.write(w.records())
}

// large is the workspace with ten times the data, written at first use.
func (r *rig) large() (workspace, error) {
	if r.tenfold != "" {
		return r.tenfold, nil
	}
	product, err := tenfoldProduct(r.product)
	if err == nil {
		r.tenfold, err = r.layOut(product, tenfoldRecords(r.records))
	}
	return r.tenfold, err
}

// newPath returns a path in the scratch folder at which there is nothing yet.
func (r *rig) newPath() string {
	r.folders++
	return filepath.Join(r.scratch, fmt.Sprint(r.folders))
}

// proviso prepares the binary to run with its caches under home, and with none of the user's own settings.
func (r *rig) proviso(home string, args ...string) *exec.Cmd {
	command := exec.CommandContext(r.ctx, r.installed, args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		prefix, _, _ := strings.Cut(variable, "_")
		return slices.Contains([]string{"PROVISO", "DECIDED", "ASD", "XDG"}, prefix)
	})
	command.Env = append(command.Env, "HOME="+home)
	return command
}

// serve returns the server with these flags, which runs until the table is done.
func (r *rig) serve(flags ...string) (*client, error) {
	key := strings.Join(flags, "\x00")
	if c := r.servers[key]; c != nil {
		return c, nil
	}
	c, err := connect(r.proviso(r.home, append([]string{"serve"}, flags...)...))
	if err == nil {
		r.servers[key] = c
		r.onRelease(c.close)
	}
	return c, err
}

func (r *rig) onRelease(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

// release stops what a table started, so that no server is asked the same thing in two tables.
func (r *rig) release() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
	r.cleanups = nil
	clear(r.servers)
	clear(r.projects)
}

// output runs a command to its end, and returns what it printed.
func output(command *exec.Cmd) (string, error) {
	var complaint strings.Builder
	command.Stderr = &complaint
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", filepath.Base(command.Path), err, &complaint)
	}
	return strings.TrimSpace(string(printed)), nil
}
