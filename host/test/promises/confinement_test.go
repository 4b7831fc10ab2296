package promises_test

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
	c := hosttest.NewRogue(t, func(c *config.Config) { c.State = filepath.Join(c.Root, "data", "state") })
	c.Allows("misbehave", "nothing", "")
	c.Symlink("data/absolute", filepath.Join(c.Outside, "secret.txt"))
	c.Symlink("data/climbing", "../../secret.txt")
	c.Symlink("data/ungranted", "../private.txt")
	c.Symlink("data/dotted", "../.env")
	c.Symlink("data/folder", "..")
	c.Symlink("data/chain", "ungranted")
	c.Symlink("data/renamed", "excluded.txt")
	c.Symlink("data/circle", "circle")
	for _, path := range []string{
		"../secret.txt", "data/../../secret.txt", "data/../private.txt", `data\..\private.txt`, "data/open.txt\x00", "",
		filepath.Join(c.Outside, "secret.txt"), filepath.Join(c.Root, "data/open.txt"),
		"private.txt", ".env", "data/.hidden", "data/excluded.txt", "data/state/proviso.db", "data",
		"data/absolute", "data/climbing", "data/ungranted", "data/dotted", "data/folder/private.txt", "data/chain",
		"data/renamed", "data/circle",
	} {
		c.Refuses("misbehave", "read", path, fault.Denied)
	}
	c.Refuses("misbehave", "list", "../*", fault.Denied)
	c.Refuses("misbehave", "read another root", "..", fault.Denied)

	c.Symlink("data/alias", "open.txt")
	if got := c.Allows("misbehave_reading", "read", "data/alias").GetString("text"); got != "open" {
		t.Errorf("a link to a granted file gave %q", got)
	}
	if got := c.Allows("misbehave_reading", "list", "**").GetString("text"); !strings.HasPrefix(got, "[{data/open.txt file 4 ") ||
		strings.Count(got, "{") != 1 {
		t.Errorf("the listing is %s", got)
	}
	if got := c.Allows("misbehave_reading", "use WASI", filepath.Join(c.Outside, "secret.txt")).GetString("text"); got != "0 0 [GODEBUG=gcstoptheworld=1 GOMEMLIMIT=50331648]" {
		t.Errorf("WASI gave this many bytes and entries, and these variables: %s", got)
	}
}

func TestALinkSwappedInMidCallIsNotFollowed(t *testing.T) {
	c := hosttest.NewRogue(t)
	hosttest.Write(t, c.Root, "data/real/file", "open")
	hosttest.Write(t, c.Root, "hidden/file", hosttest.Secret)
	at := func(name string) string { return filepath.Join(c.Root, "data", name) }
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
		if seen += c.Allows("misbehave_reading", "read repeatedly", "data/real/file").GetString("text"); strings.Contains(seen, hosttest.Secret) || round == 100 {
			t.Fatalf("the plugin read: %s", seen)
		}
	}
}

func TestWritesStayWithinTheGrant(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Symlink("out/away", c.Outside)
	c.Symlink("out/back", "../data")
	c.Symlink("out/file", "../private.txt")
	for _, path := range []string{
		"data/new.txt", "../new.txt", "out/../new.txt", filepath.Join(c.Outside, "new.txt"), "out", "out/.hook",
		"out/away/new.txt", "out/back/new.txt", "out/file", "out/excluded.txt", ".proviso/proviso.db", "out/write.txt/inner",
	} {
		c.Refuses("misbehave", "write", path, fault.Denied)
	}
	c.Refuses("misbehave", "write and carry on", "data/new.txt", fault.Denied)
}

func TestUngrantedCapabilitiesAndCollectionsAreRefused(t *testing.T) {
	c := hosttest.NewRogue(t)
	for _, deed := range []string{"search", "ledger", "methods"} {
		c.Refuses("misbehave", deed, "", fault.Denied)
	}
	c.Refuses("misbehave", "query", "critics.reviews", fault.Denied)
	c.Refuses("misbehave", "query", "methods.evidence", fault.Denied) // asked for, and not consented to
	c.Refuses("misbehave_storeless", "query", "notes", fault.Denied)
	if notes := strings.Join(c.Notes, "\n"); !strings.Contains(notes, "--grant rogue:store=methods.evidence") {
		t.Errorf("the notes do not say how to grant it: %s", notes)
	}
}

func TestAGrantedCollectionCanBeReadAndNeverWritten(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) {
		c.Grants = []config.Grant{{Plugin: "rogue", Kind: "store", Value: "methods.evidence"},
			{Plugin: "rogue", Kind: "store", Value: "critics.reviews"}}
	})
	c.Allows("misbehave", "query", "methods.evidence")
	c.Refuses("misbehave", "put", `methods.evidence {"id": "ev-1"}`, fault.Denied)
	c.Refuses("misbehave", "delete", "methods.evidence ev-1", fault.Denied)
	c.Refuses("misbehave", "query", "critics.reviews", fault.Denied) // consented to, and not asked for
}

func TestAStateFolderThatIsALinkIsRefused(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Symlink(config.StateFolder, c.Outside)
	c.Refuses("misbehave", "nothing", "", fault.Storage)
}

func TestReadOnlyServesNothingThatWrites(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) { c.ReadOnly = true })
	c.Refuses("misbehave", "nothing", "", fault.Denied)
	c.Refuses("misbehave_reading", "nothing", "", fault.Denied)
	c.Refuses("misbehave_storeless", "write", "out/new.txt", fault.Denied)
	c.Refuses("misbehave_storeless", "query", "notes", fault.Denied)
}

func TestAPluginCannotRewriteAMountedManifest(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) {
		hosttest.Write(t, c.Root, "out/pack/plugin.cue", `name: "pack"`)
		c.PluginPaths = append(c.PluginPaths, filepath.Join(c.Root, "out", "pack"))
	})
	c.Refuses("misbehave", "write", "out/pack/more.cue", fault.Denied)
}
