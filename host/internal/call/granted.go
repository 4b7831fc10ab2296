package call

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/records"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// hostFunction runs one for the module. Most calls use few capabilities, so each is set up at its first use.
func (s *session) hostFunction(ctx context.Context, name string, request []byte) ([]byte, error) {
	kind, _, _ := strings.Cut(name, "_")
	funcs, known := s.funcs[kind]
	if !known {
		funcs = s.granted(kind)
		s.funcs[kind] = funcs
	}
	return funcs.Call(ctx, name, request)
}

// granted returns a capability's host functions, whose names start with its own, or none if this call may not use it.
// The file and store functions check their own, narrower, grants at each use.
func (s *session) granted(kind string) capability.Set {
	p, stores := s.op.plugin, s.tx != nil && s.op.UsesStore
	acts := !s.writes.ReadOnly // a page or a program can do anything
	switch {
	case kind == "files":
		return s.files.Funcs()
	case kind == "corpus" && len(p.Grants.Corpus.Include) > 0:
		return p.corpus.Funcs(s.caller.Tenant)
	case kind == "git" && p.Granted.Git:
		return p.git.Funcs()
	case kind == "store" && stores:
		return records.Funcs(s.tx, s.op.export == manifest.RunCommand)
	case kind == "approval" && stores && p.Granted.Approval:
		asHost := s.tx.As(manifest.Host, nil, &s.writes)
		return approval.Call{Plugin: p.Name, Tx: asHost, Client: &s.client, Caller: s.caller, Command: s.approveCommand}.Funcs()
	case kind == "client" && p.Granted.Client:
		return s.client.Funcs()
	case kind == "ledger" && p.Granted.Ledger && !s.host.ledgerHidden():
		return s.ledger.Funcs()
	case kind == "contributions" && p.Granted.Contributions:
		return s.host.catalogue.Funcs(s.runCheck)
	case kind == "http" && p.Grants.HTTP != nil:
		return s.outside.network.Funcs()
	case kind == "browser" && acts && p.Granted.Browser:
		return s.outside.browser.Funcs()
	case kind == "adapter" && acts && len(p.Granted.Adapters) > 0:
		return s.outside.adapter.Funcs()
	}
	return nil
}

// The extra roots that other capabilities bring. No manifest can declare their names.
const (
	corpusRoot  = "@corpus"
	scratchRoot = "@scratch"
)

func (s *session) extraRoot(name string) (files.Views, error) {
	switch p := s.op.plugin; {
	case name == corpusRoot:
		return files.Views{Read: p.corpus.View(), Stat: p.corpus.View()}, nil
	case name == scratchRoot && len(p.Granted.Adapters) > 0 && !s.writes.ReadOnly:
		scratch, err := s.outside.adapter.Scratch()
		return files.Views{Read: scratch, Stat: scratch}, err
	}
	root, granted := s.op.roots[name]
	if !granted {
		root, granted = s.op.plugin.Granted.Roots[name]
	}
	if !granted {
		return files.Views{}, fault.New(fault.Denied, "The root %.64q is not granted to this plugin.", name)
	}
	if s.extra[name] == nil {
		if root.Nearest != "" {
			root.Dir = nearest(s.files.Read.Dir(), root.Nearest)
		}
		opened, err := s.host.openRoot(root.Dir)
		if root.Dir == "" || errors.Is(err, fs.ErrNotExist) {
			return files.Views{}, fault.Missing("root", name, "The root %q is not set, or does not exist.", name)
		} else if err != nil {
			return files.Views{}, err
		}
		s.extra[name] = opened
	}
	return viewsOf(s.extra[name], root.Read, root.Stat), nil
}

// nearest returns the first folder at or above start that holds a file, or else start.
func nearest(start, file string) string {
	for dir := range confine.Upwards(start) {
		if _, err := os.Lstat(filepath.Join(dir, file)); err == nil {
			return dir
		}
	}
	return start
}
