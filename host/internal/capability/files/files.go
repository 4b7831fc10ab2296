// Package files lets a plugin read granted files, and stage writes for its commit.
package files

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const (
	// MaxBytes is the most bytes that a plugin can read as one file.
	MaxBytes  = 32 << 20
	maxListed = 50_000
)

// Views is what a plugin may do under a root. Stat includes Read.
type Views struct {
	Read, Stat, Write confine.View
	decoder           capability.Decoder // nil unless the root has an encoding of its own
}

// Session is the capability for the length of one call.
type Session struct {
	Views
	// Tenant, if set, holds the caller's own files. Unless the caller is local, it takes what is written in place of the root.
	Tenant *TenantFiles
	local  bool
	// Staged holds what to write at commit, by path.
	Staged map[string][]byte

	// named is Stat before it is narrowed to what is shared. A caller with no tenant has the workspace's own
	// records, so it may learn whether a file that they name is still there.
	named confine.View

	provider *provider
	call     *capability.Call
	opened   map[string]*confine.Root // extra roots
	listed   []Stored
	private  map[string]bool // among the tenant's files
	object   *object
}

// Funcs returns the host functions.
func (c *Session) Funcs() capability.Set {
	return capability.NewSet(
		capability.Bind(abi.FilesReadFunc, c.read),
		capability.Bind(abi.FilesReadObjectFunc, c.readObject),
		capability.Bind(abi.FilesListFunc, c.list),
		capability.Bind(abi.FilesStatFunc, c.stat),
		capability.Bind(abi.FilesCopyFunc, c.copy),
		capability.Bind(abi.FilesWriteFunc, c.write),
		capability.Bind(abi.FilesOwedFunc, c.owed),
	)
}

// knows reports whether the plugin has the content with this hash, or wants none.
func knows(r abi.FilesReadRequest, hash string) bool {
	return hash != "" && (r.Known == hash || r.Known == "*")
}

func (c *Session) read(ctx context.Context, r abi.FilesReadRequest) (abi.FilesReadResult, error) {
	var file abi.FilesReadResult
	data, disk, err := c.locate(ctx, r.Root, r.Path, r.Known == "*")
	if disk != nil {
		file.Hash, data, err = c.provider.hashes.read(*disk, r)
	} else {
		file.Hash = hashOf(data)
	}
	switch {
	case err != nil:
		return abi.FilesReadResult{}, err
	case knows(r, file.Hash):
	case len(data) > MaxBytes:
		return abi.FilesReadResult{}, fault.Limit("file", "The given file is larger than the limit of %d MiB.", MaxBytes>>20)
	case r.Binary:
		file.Data = data
	default:
		file.Text, file.Encoding, err = c.decode(r, data)
	}
	return file, err
}

// decode returns a file's text, and the name of the requested encoding if the file needed it.
func (c *Session) decode(r abi.FilesReadRequest, data []byte) (content, used string, err error) {
	if views, _ := c.views(r.Root); views.decoder != nil && r.Encoding == "" {
		content, err = views.decoder.Decode(r.Path, data)
		return content, "", err
	}
	encoding, err := text.ParseEncoding(r.Encoding)
	if err != nil {
		return "", "", fault.New(fault.Invalid, "%v.", err)
	}
	if content, err = encoding.Decode(data); err != nil {
		name := fmt.Sprintf("The file %.200q", r.Path)
		if r.Path == "." { // what a person gave to a command
			name = "The given file or standard input"
		}
		return "", "", fault.New(fault.BadEncoding, "%s cannot be read: %v.", name, err)
	}
	if encoding.Needed(data) {
		used = encoding.String()
	}
	return content, used, nil
}

func fileInfo(path string, size int64) abi.FileInfo {
	return abi.FileInfo{Path: path, Kind: abi.KindFile, Size: size}
}

func (c *Session) list(ctx context.Context, r abi.FilesListRequest) ([]abi.FileInfo, error) {
	views, err := c.views(r.Root)
	if err != nil {
		return nil, err
	}
	if err := confine.CheckGlob(r.Glob); err != nil {
		return nil, fault.New(fault.Denied, "The glob %v.", err)
	}
	entries, err := views.Stat.Walk(ctx, maxListed, r.Glob)
	if err != nil {
		return nil, err
	}
	found := make([]abi.FileInfo, len(entries))
	for i, entry := range entries {
		found[i] = fileInfo(entry.Path, entry.Info.Size())
	}
	stored, err := c.storedFiles(ctx, r.Root)
	return c.listOver(found, stored, r.Glob), err
}

func (c *Session) stat(ctx context.Context, r abi.FilesStatRequest) ([]abi.FileInfo, error) {
	if data, given := c.given(r.Root); given && slices.Equal(r.Paths, []string{"."}) {
		return []abi.FileInfo{fileInfo(".", int64(len(data)))}, nil
	}
	views, err := c.views(r.Root)
	if err != nil {
		return nil, err
	}
	stored, err := c.storedFiles(ctx, r.Root)
	if err != nil {
		return nil, err
	}
	if r.Root == "" && c.Tenant != nil && c.call.Caller.Tenant == "" {
		views.Stat = c.named
	}
	found, survey := make([]abi.FileInfo, len(r.Paths)), views.Stat.Survey()
	defer survey.Close()
	for i, path := range r.Paths {
		path = relative(views.Stat.Dir(), path)
		over, isStored := statIn(stored, path)
		if isStored && !c.local {
			found[i] = over
			continue
		}
		unshared := c.unshared(r.Root, path)
		switch file, err := survey.Stat(path); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case isStored && file == nil:
			found[i] = over
		case err != nil && !unshared:
			found[i] = abi.FileInfo{Path: path, Kind: abi.KindDenied}
		case file == nil, file.IsDir() && unshared:
			found[i] = abi.FileInfo{Path: path, Kind: abi.KindMissing}
		case unshared:
			found[i] = abi.FileInfo{Path: path, Kind: abi.KindMissing, Size: file.Size(), Unshared: true}
		case file.IsDir():
			found[i] = abi.FileInfo{Path: path, Kind: abi.KindFolder}
		default:
			found[i] = fileInfo(path, file.Size())
			found[i].Stored, found[i].Shadowed = over.Stored, over.Stored
		}
	}
	return found, nil
}

// relative returns where an absolute path lies under dir, and any other path as it is.
// It goes by name alone: following links would tell the plugin about files outside the root.
func relative(dir, path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	target, _ := filepath.EvalSymlinks(dir)
	for _, root := range []string{dir, target} {
		if rel, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(rel) {
			return filepath.ToSlash(rel)
		}
	}
	return path
}
