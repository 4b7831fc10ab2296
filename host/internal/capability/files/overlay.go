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

// A read under the served root tries the tenant's stored files first, then the disk. The same globs apply to both.

// content returns a granted file's bytes, stored or on disk.
func (c *Call) content(ctx context.Context, root, name string) ([]byte, error) {
	data, disk, err := c.locate(ctx, root, name)
	if disk != nil {
		data, _, err = disk.Read(name, MaxBytes)
	}
	return data, err
}

// locate returns the bytes of a file that was given or stored, or else the view to read it from.
func (c *Call) locate(ctx context.Context, root, name string) (data []byte, disk *confine.View, err error) {
	if data, given := c.given(root); given && name == "." {
		return data, nil, nil
	}
	views, err := c.views(root)
	if err != nil {
		return nil, nil, err
	}
	if c.Tenant != nil && root == "" && views.Read.Allows(name) {
		switch file, err := c.Tenant.Find(ctx, path.Clean(name)); {
		case err != nil:
			return nil, nil, err
		case file != nil && file.Bytes > MaxBytes:
			return nil, nil, fault.Limit("file", "The file %q is larger than the limit of %d MiB.", name, MaxBytes>>20)
		case file != nil:
			data, err = c.Tenant.Read(ctx, *file)
			return data, nil, err
		}
	}
	return nil, &views.Read, nil
}

// storedFiles returns the tenant's files by path, or none for an extra root.
func (c *Call) storedFiles(ctx context.Context, root string) (_ []Stored, err error) {
	if c.Tenant == nil || root != "" {
		return nil, nil
	}
	if c.listed == nil {
		c.listed, err = c.Tenant.List(ctx)
	}
	return c.listed, err
}

// statIn describes a path that is one of the stored files, or a folder of them.
func statIn(stored []Stored, name string) (abi.FileInfo, bool) {
	clean, byPath := path.Clean(name), func(file Stored, name string) int { return strings.Compare(file.Path, name) }
	if i, found := slices.BinarySearchFunc(stored, clean, byPath); found {
		return fileInfo(name, int64(stored[i].Bytes)), true
	}
	i, _ := slices.BinarySearchFunc(stored, clean+"/", byPath)
	return abi.FileInfo{Path: name, Kind: abi.KindFolder}, i < len(stored) && strings.HasPrefix(stored[i].Path, clean+"/")
}

// listOver adds to what a walk found the granted stored files that match its glob.
func listOver(found []abi.FileInfo, stored []Stored, granted confine.View, glob string) []abi.FileInfo {
	var over []abi.FileInfo
	matching := new(confine.Root).View(confine.Grant{Include: []string{glob}})
	for _, file := range stored {
		if granted.Allows(file.Path) && matching.Allows(file.Path) {
			over = append(over, fileInfo(file.Path, int64(file.Bytes)))
		}
	}
	if over == nil {
		return found
	}
	all := slices.Concat(over, found) // the stored one stays
	slices.SortStableFunc(all, func(a, b abi.FileInfo) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(all, func(a, b abi.FileInfo) bool { return a.Path == b.Path })
}
