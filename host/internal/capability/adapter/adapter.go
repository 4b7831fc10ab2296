// Package adapter runs for a plugin the programs that the operator named.
package adapter

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Failed is the code of a program that did not start, or did not end well.
const Failed = "ADAPTER_ERROR"

const maxOutputBytes = 1 << 20

// Program is an absolute executable and its fixed arguments.
type Program []string

// Session is the capability for the length of one call.
type Session struct {
	// Programs has nil for an adapter that is granted, and that the operator has not named.
	Programs map[string]Program
	// Root is the served folder.
	Root string
	// Acted is set once a program has run.
	Acted *bool

	scratch *confine.Root
}

// Funcs returns the host functions.
func (c *Session) Funcs() capability.Set {
	return capability.NewSet(
		capability.Bind(abi.AdapterRunFunc, c.run),
		capability.Bind(abi.AdapterFoldersFunc, c.folders),
	)
}

func (c *Session) run(call context.Context, r abi.AdapterJob) ([]byte, error) {
	program, granted := c.Programs[r.Name]
	if !granted {
		return nil, fault.New(fault.Denied, "The adapter %.64q is not granted to this plugin.", r.Name)
	} else if program == nil {
		return nil, fault.Missing("adapter", r.Name, "The operator has named no program for the adapter %q.", r.Name)
	}
	ctx, cancel := capability.WithTimeout(call, r.TimeoutMs)
	defer cancel()
	output := bounded{full: cancel}
	command := exec.CommandContext(ctx, program[0], program[1:]...)
	command.Stdin, command.Stdout = bytes.NewReader(r.Input), &output
	command.WaitDelay = time.Second // a daemon that it started may hold its output open
	killAsGroup(command)
	*c.Acted = true
	err := command.Run()
	if command.Process != nil {
		_ = command.Cancel() // ends the children that it left, and fails if there are none
	}
	if unstarted, ok := errors.AsType[*fs.PathError](err); ok {
		err = unstarted.Err // without the path
	}
	switch {
	case output.over:
		return nil, fault.Limit("output", "The adapter %q printed more than %d MiB.", r.Name, maxOutputBytes>>20)
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return output.data, nil
	case ctx.Err() != nil:
		return nil, fault.New(fault.Timeout, "The adapter %q was stopped: %v.", r.Name, context.Cause(ctx))
	}
	return nil, fault.New(Failed, "The adapter %q failed: %v.", r.Name, err)
}

// bounded collects output, and calls full when there is too much.
type bounded struct {
	data []byte
	over bool
	full func()
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.over = b.over || len(b.data)+len(p) > maxOutputBytes; b.over {
		b.full()
	} else {
		b.data = append(b.data, p...)
	}
	return len(p), nil
}
