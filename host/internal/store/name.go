package store

import (
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// nameFile repeats a tenant's name beside its database, so that a damaged one can still be named.
const nameFile = "tenant.txt"

// keepName is only a help to the operator, so it fails no call.
func (f *folder) keepName() {
	if filepath.Base(f.Dir) == TenantID(f.Tenant) && nameIn(f.Dir) == "" {
		file := filepath.Join(f.Dir, nameFile)
		_ = os.Remove(file) // it may be a link
		_ = os.WriteFile(file, []byte(f.Tenant), 0o600)
	}
}

// nameIn returns the name that a tenant's folder holds, if its ID is the folder's.
func nameIn(dir string) string {
	const maxBytes = 4 << 10
	file := filepath.Join(dir, nameFile)
	if info, err := os.Lstat(file); err != nil || !confine.IsFile(info.Mode()) || info.Size() > maxBytes {
		return ""
	}
	if name, _ := os.ReadFile(file); TenantID(string(name)) == filepath.Base(dir) {
		return string(name)
	}
	return ""
}

// name returns the tenant's name, if that can be known without reading the database.
func (s *Store) name() string {
	if TenantID(s.Tenant) == s.id {
		return s.Tenant
	} else if s.URL != "" {
		return ""
	}
	return nameIn(s.Dir)
}
