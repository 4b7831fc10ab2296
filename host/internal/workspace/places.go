package workspace

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/landlock"
)

// Places returns all that the workspace's calls read and write. It makes the folders that a later call would.
func (w *Workspace) Places() landlock.Places {
	c := w.Config
	places := landlock.Places{Read: append(databaseFiles(c.Store), c.Root), Write: []string{c.Cache, c.Derived}}
	if !c.ReadOnly && !stateIsLink(c) {
		places.Write = append(places.Write, c.State)
	}
	if w.stores != nil && w.stores.options.Untrusted != nil && c.Store == "" {
		w.stores.options.Untrusted.Prepare()
	}
	if c.Audit != "" {
		places.Write = append(places.Write, filepath.Dir(c.Audit)) // in which a rotated log is made anew
	}
	for _, dir := range places.Write {
		_ = os.MkdirAll(dir, 0o700) // the call that needs it will say why not
	}
	for _, p := range w.Plugins {
		places.Read = append(places.Read, p.Package.Folder)
		for _, provider := range w.Loaded[p.Name].Providers {
			if provider.Places != nil {
				provider.Places(&places)
			}
		}
	}
	return places
}

// stateIsLink reports whether the root has put a link where its state goes. The store refuses it.
func stateIsLink(c config.Config) bool {
	_, err := os.Readlink(c.State)
	return err == nil && c.State == filepath.Join(c.Root, config.StateFolder)
}

// databaseFiles returns the certificates and password files that PostgreSQL's conventions name.
func databaseFiles(store string) []string {
	address, err := url.Parse(store)
	if store == "" || err != nil {
		return nil
	}
	home, _ := os.UserHomeDir()
	var files []string
	for _, name := range []string{"sslrootcert", "sslcert", "sslkey", "passfile", "servicefile"} {
		files = append(files, cmp.Or(address.Query().Get(name), os.Getenv("PG"+strings.ToUpper(name))))
	}
	return append(files, filepath.Join(home, ".pgpass"), filepath.Join(home, ".pg_service.conf"), filepath.Join(home, ".postgresql"))
}
