package dist

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// The rules are those of the registry's schema of 2025-12-11, and of its checks on a bundle's address.
func TestTheRegistryEntryListsEachBundleWithItsChecksum(t *testing.T) {
	r := Release{Source: Source{Dir: hosttest.Repo(), Stamp: version.Stamp{Version: "1.2.3"}}, Out: t.TempDir()}
	var all []Artifact
	for _, target := range Targets[:2] {
		artifacts, err := r.Pack(target, []byte(target.String()), nil)
		hosttest.Must(t, err)
		all = append(all, artifacts...)
	}
	hosttest.Must(t, r.writeListings(all))
	var entry struct {
		Name, Description, Version string
		Packages                   []struct{ RegistryType, Identifier, FileSHA256 string }
	}
	hosttest.Must(t, json.Unmarshal(read(t, r.Out, RegistryFile), &entry))
	if !regexp.MustCompile(`^[a-zA-Z0-9.-]+/[a-zA-Z0-9._-]+$`).MatchString(entry.Name) ||
		entry.Description == "" || len(entry.Description) > 100 || entry.Version != "1.2.3" || len(entry.Packages) != 2 {
		t.Fatalf("got %+v", entry)
	}
	for _, p := range entry.Packages {
		sum := fmt.Sprintf("%x", sha256.Sum256(read(t, r.Out, path.Base(p.Identifier))))
		if p.RegistryType != "mcpb" || p.FileSHA256 != sum || !strings.Contains(p.Identifier, "/releases/download/v1.2.3/") {
			t.Errorf("got %+v for a file with the checksum %s", p, sum)
		}
	}
}
