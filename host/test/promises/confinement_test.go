package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestReadsStayWithinTheGrant(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.State = filepath.Join(c.Root, "data", "state") })
	c.allows("misbehave", "nothing", "")
	c.link("data/absolute", filepath.Join(c.outside, "secret.txt"))
	c.link("data/climbing", "../../secret.txt")
	c.link("data/ungranted", "../private.txt")
	c.link("data/dotted", "../.env")
	c.link("data/folder", "..")
	c.link("data/chain", "ungranted")
	c.link("data/renamed", "excluded.txt")
	c.link("data/circle", "circle")
	for _, path := range []string{
		"../secret.txt", "data/../../secret.txt", "data/../private.txt", `data\..\private.txt`, "data/open.txt\x00", "",
		filepath.Join(c.outside, "secret.txt"), filepath.Join(c.root, "data/open.txt"),
		"private.txt", ".env", "data/.hidden", "data/excluded.txt", "data/state/proviso.db", "data",
		"data/absolute", "data/climbing", "data/ungranted", "data/dotted", "data/folder/private.txt", "data/chain", "data/renamed", "data/circle",
	} {
		c.stops("misbehave", "read", path, fault.Denied)
	}
	c.stops("misbehave", "list", "../*", fault.Denied)
	c.stops("misbehave", "read another root", "..", fault.Denied)

	c.link("data/alias", "open.txt")
	if got := c.allows("misbehave_reading", "read", "data/alias").GetString("text"); got != "open" {
		t.Errorf("a link to a granted file gave %q", got)
	}
	if got := c.allows("misbehave_reading", "list", "**").GetString("text"); got != "[{data/open.txt file 4}]" {
		t.Errorf("the listing is %s", got)
	}
	if got := c.allows("misbehave_reading", "use WASI", filepath.Join(c.outside, "secret.txt")).GetString("text"); got != "0 0 [GODEBUG=gcstoptheworld=1]" {
		t.Errorf("WASI gave this many bytes and entries, and these variables: %s", got)
	}
}

func TestALinkSwappedInMidCallIsNotFollowed(t *testing.T) {
	c := newCell(t)
	hosttest.Write(t, c.root, "data/real/file", "open")
	hosttest.Write(t, c.root, "hidden/file", secret)
	at := func(name string) string { return filepath.Join(c.root, "data", name) }
	done, swapped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(swapped)
		for {
			select {
			case <-done:
				return
			default:
			}
			// The file, and then its folder, each become a link and turn back.
			_ = os.Symlink("../../private.txt", at("real/link"))
			_ = os.Rename(at("real/link"), at("real/file"))
			_ = os.WriteFile(at("real/plain"), []byte("open"), 0o644)
			_ = os.Rename(at("real/plain"), at("real/file"))
			_ = os.Rename(at("real"), at("aside"))
			_ = os.Symlink("../hidden", at("real"))
			_ = os.Remove(at("real"))
			_ = os.Rename(at("aside"), at("real"))
		}
	}()
	defer func() { close(done); <-swapped }()
	// Go on until reads have been both served and refused, which shows that the race was on.
	var seen string
	for round := 0; round < 3 || !strings.Contains(seen, "open:") || !strings.Contains(seen, "[:"); round++ {
		if seen += c.allows("misbehave_reading", "read repeatedly", "data/real/file").GetString("text"); strings.Contains(seen, secret) || round == 100 {
			t.Fatalf("the plugin read: %s", seen)
		}
	}
}

func TestWritesStayWithinTheGrant(t *testing.T) {
	c := newCell(t)
	c.link("out/away", c.outside)
	c.link("out/back", "../data")
	c.link("out/file", "../private.txt")
	for _, path := range []string{
		"data/new.txt", "../new.txt", "out/../new.txt", filepath.Join(c.outside, "new.txt"), "out", "out/.hook",
		"out/away/new.txt", "out/back/new.txt", "out/file", "out/excluded.txt", ".proviso/proviso.db", "out/write.txt/inner",
	} {
		c.stops("misbehave", "write", path, fault.Denied)
	}
	c.stops("misbehave", "write and carry on", "data/new.txt", fault.Denied)
}

func TestUngrantedCapabilitiesAndCollectionsAreRefused(t *testing.T) {
	c := newCell(t)
	for _, deed := range []string{"search", "ledger", "methods"} {
		c.stops("misbehave", deed, "", fault.Denied)
	}
	c.stops("misbehave", "query", "critics.reviews", fault.Denied)
	c.stops("misbehave", "query", "methods.evidence", fault.Denied) // asked for, and not consented to
	c.stops("misbehave_storeless", "query", "notes", fault.Denied)
	if notes := strings.Join(c.Notes, "\n"); !strings.Contains(notes, "--grant rogue:store=methods.evidence") {
		t.Errorf("the notes do not say how to grant it: %s", notes)
	}
}

func TestAGrantedCollectionCanBeReadAndNeverWritten(t *testing.T) {
	c := newCell(t, func(c *config.Config) {
		c.Grants = []config.Grant{{Plugin: "rogue", Kind: config.GrantStore, Value: "methods.evidence"}, {Plugin: "rogue", Kind: config.GrantStore, Value: "critics.reviews"}}
	})
	c.allows("misbehave", "query", "methods.evidence")
	c.stops("misbehave", "put", `methods.evidence {"id": "ev-1"}`, fault.Denied)
	c.stops("misbehave", "delete", "methods.evidence ev-1", fault.Denied)
	c.stops("misbehave", "query", "critics.reviews", fault.Denied) // consented to, and not asked for
}

func TestAStateFolderThatIsALinkIsRefused(t *testing.T) {
	c := newCell(t)
	c.link(config.StateFolder, c.outside)
	c.stops("misbehave", "nothing", "", fault.Storage)
}

func TestReadOnlyServesNothingThatWrites(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.ReadOnly = true })
	c.stops("misbehave", "nothing", "", fault.Denied)
	c.stops("misbehave_reading", "nothing", "", fault.Denied)
	c.stops("misbehave_storeless", "write", "out/new.txt", fault.Denied)
	c.stops("misbehave_storeless", "query", "notes", fault.Denied)
}

func TestAPluginCannotRewriteAMountedManifest(t *testing.T) {
	c := newCell(t, func(c *config.Config) {
		hosttest.Write(t, c.Root, "out/pack/plugin.cue", `name: "pack"`)
		c.PluginPaths = append(c.PluginPaths, filepath.Join(c.Root, "out", "pack"))
	})
	c.stops("misbehave", "write", "out/pack/more.cue", fault.Denied)
}
