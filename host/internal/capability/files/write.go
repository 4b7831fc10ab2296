package files

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// bytesForFile is charged for each write, which holds a call to some thousands of files.
const bytesForFile = 64 << 10

func (c *Session) write(_ context.Context, r abi.FilesWriteRequest) (capability.Nothing, error) {
	if err := c.call.Writes.Admit(bytesForFile + len(r.Data)); err != nil {
		return capability.Nothing{}, err
	}
	file, err := c.Write.CheckWrite(r.Path)
	if err == nil {
		if c.Staged == nil {
			c.Staged = map[string][]byte{}
		}
		if r.More {
			r.Data = append(c.Staged[file], r.Data...)
		}
		c.Staged[file] = r.Data
	}
	return capability.Nothing{}, c.call.Writes.Refuse(err)
}

// Stage writes for the plugin a file that another capability made, under the same grant and limits.
func (c *Session) Stage(file string, data []byte) error {
	_, err := c.write(context.Background(), abi.FilesWriteRequest{Path: file, Data: data})
	return err
}

func (c *Session) copy(ctx context.Context, r abi.FilesCopyRequest) (capability.Nothing, error) {
	data, err := c.Content(ctx, r.Root, r.Path)
	if err == nil {
		err = c.Stage(r.To, slices.Clip(data)) // a later write may add to it
	}
	return capability.Nothing{}, err
}

func (c *Session) owed(_ context.Context, r abi.FilesOwedRequest) ([]abi.OwedLimitation, error) {
	owed := []abi.OwedLimitation{}
	for _, l := range c.call.Guard.OwedByFile(c.Staged[path.Clean(r.Path)]) {
		owed = append(owed, abi.OwedLimitation(l))
	}
	return owed, nil
}

// Prepare gives each staged file the limitations that it owes, and returns an error unless it can be put in place now.
// For a tenant, it moves them into the transaction, and none is left for the disk.
func (c *Session) Prepare(ctx context.Context) (err error) {
	for file, data := range c.Staged {
		if c.Staged[file], err = c.call.Guard.PairFile(file, data); err != nil {
			return err
		}
	}
	if c.Tenant != nil && !c.local {
		staged := c.Staged
		c.Staged = nil
		return c.Tenant.Put(ctx, staged)
	}
	for file := range c.Staged {
		if err := c.Write.TryWrite(file); err != nil {
			return err
		}
	}
	return checkFolders(c.Staged)
}

func checkFolders[V any](files map[string]V) error {
	for folder := range files {
		for strings.Contains(folder, "/") {
			folder = folder[:strings.LastIndex(folder, "/")]
			if _, alsoFile := files[folder]; alsoFile {
				return fault.New(fault.Denied, "The path %q cannot be both a file and a folder.", folder)
			}
		}
	}
	return nil
}
