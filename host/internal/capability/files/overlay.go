package files

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// A read under the served root tries the tenant's stored files first, then the disk. The same globs apply to both,
// and for a remote caller the disk may be narrowed to what the operator shares. For a local caller the disk
// comes first, so that no upload can stand in for one of the operator's files.

// Content returns a granted file's bytes, stored or on disk.
func (c *Session) Content(ctx context.Context, root, name string) ([]byte, error) {
	data, disk, err := c.locate(ctx, root, name, false)
	if disk != nil {
		data, _, err = disk.Read(name, MaxBytes)
	}
	return data, err
}

// locate returns the bytes of a file that was given or stored, or else the view to read it from.
// With hashOnly it also finds one that is private to another plugin, since a hash shows nothing of it.
func (c *Session) locate(ctx context.Context, root, name string, hashOnly bool) (data []byte, disk *confine.View, err error) {
	if data, given := c.given(root); given && name == "." {
		return data, nil, nil
	}
	views, err := c.views(root)
	if err != nil {
		return nil, nil, err
	}
	granted := c.provider.views.Read
	if hashOnly {
		granted, views.Read = granted.Unveiled(), views.Read.Unveiled()
	}
	if c.Tenant == nil || root != "" || !granted.Allows(name) {
		return nil, &views.Read, nil
	}
	if c.local {
		if _, err := views.Read.Stat(name); !fault.Is(err, fault.NotFound) {
			return nil, &views.Read, nil
		}
	}
	switch file, err := c.Tenant.Find(ctx, path.Clean(name)); {
	case err != nil:
		return nil, nil, err
	case file != nil:
		data, err = c.readStored(ctx, *file, hashOnly)
		return data, nil, err
	case !views.Read.Allows(name):
		return nil, nil, fault.Missing("file", name, "There is no file %.200q among your uploads, or in a folder that the operator shares.", name)
	}
	return nil, &views.Read, nil
}

// unshared reports whether a path is granted, but is on a part of the disk that this caller must take for empty.
func (c *Session) unshared(root, name string) bool {
	return root == "" && c.call.Caller.Remote && c.provider.views.Stat.Allows(name) && !c.Stat.Allows(name)
}

func (c *Session) readStored(ctx context.Context, file Stored, hashOnly bool) ([]byte, error) {
	if file.Bytes > MaxBytes {
		return nil, fault.Limit("file", "The file %q is larger than the limit of %d MiB.", file.Path, MaxBytes>>20)
	}
	if !hashOnly {
		if private, err := c.privateUploads(ctx); err != nil {
			return nil, err
		} else if private[file.Path] {
			return nil, fault.New(fault.Denied, "The path %q is private to another plugin.", file.Path)
		}
	}
	return c.Tenant.Read(ctx, file)
}

func (c *Session) privateUploads(ctx context.Context) (_ map[string]bool, err error) {
	if c.private == nil {
		c.private, err = c.provider.env.PrivateUploads(ctx, c.Tenant.Tx)
	}
	return c.private, err
}

// storedFiles returns by path the tenant's files that the plugin may know of, or none for an extra root.
func (c *Session) storedFiles(ctx context.Context, root string) ([]Stored, error) {
	if c.Tenant == nil || root != "" {
		return nil, nil
	}
	if c.listed != nil {
		return c.listed, nil
	}
	all, err := c.Tenant.List(ctx)
	if err != nil {
		return nil, err
	} else if len(all) == 0 {
		c.listed = []Stored{}
		return nil, nil
	}
	private, err := c.privateUploads(ctx)
	if err != nil {
		return nil, err
	}
	c.listed = slices.DeleteFunc(all, func(file Stored) bool { return private[file.Path] || !c.provider.views.Stat.Allows(file.Path) })
	return c.listed, nil
}

func storedInfo(name string, file Stored) abi.FileInfo {
	return abi.FileInfo{Path: name, Kind: abi.KindFile, Size: int64(file.Bytes), Stored: true}
}

// statIn describes a path that is one of the stored files, or a folder of them.
func statIn(stored []Stored, name string) (abi.FileInfo, bool) {
	clean, byPath := path.Clean(name), func(file Stored, name string) int { return strings.Compare(file.Path, name) }
	if i, found := slices.BinarySearchFunc(stored, clean, byPath); found {
		return storedInfo(name, stored[i]), true
	}
	i, _ := slices.BinarySearchFunc(stored, clean+"/", byPath)
	return abi.FileInfo{Path: name, Kind: abi.KindFolder}, i < len(stored) && strings.HasPrefix(stored[i].Path, clean+"/")
}

// listOver adds to what a walk found the stored files that match its glob.
func (c *Session) listOver(found []abi.FileInfo, stored []Stored, glob string) []abi.FileInfo {
	onDisk, matching := len(found), new(confine.Root).View(confine.Grant{Include: []string{glob}})
	for _, file := range stored {
		i, both := slices.BinarySearchFunc(found[:onDisk], file.Path, func(f abi.FileInfo, name string) int { return strings.Compare(f.Path, name) })
		switch {
		case both && c.local:
			found[i].Stored, found[i].Shadowed = true, true
		case both:
			found[i] = storedInfo(file.Path, file)
		case matching.Allows(file.Path):
			found = append(found, storedInfo(file.Path, file))
		}
	}
	if len(found) > onDisk {
		slices.SortFunc(found, func(a, b abi.FileInfo) int { return strings.Compare(a.Path, b.Path) })
	}
	return found
}
