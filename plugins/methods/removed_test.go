package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestARetractionReachesTheRecordsOfAPluginThatWasRemoved(t *testing.T) {
	t.Parallel()
	const words = "the " + secret + " was far too loud"
	c := hosttest.Config(t.TempDir())
	bare := hosttest.Open(t, c)
	c.PluginPaths = []string{hosttest.Plugin(t, "testdata/shelf")}
	c.Grants = []config.Grant{{Plugin: "shelf", Kind: config.GrantStore, Value: "methods.evidence"}}
	edit(t, c.PluginPaths[0], "plugin.cue", "collections: books: {\n\trecord: {id!: string, pages!: string}", `grants: store: read: ["methods.evidence"]
		collections: books: {record: {id!: string, project!: string, about!: string, note!: string}
		scope: "project", references: about: "methods.evidence", erasable: ["note"]`)

	id := func(result, object, field string) string {
		parsed, _ := jsontree.Parse([]byte(result))
		return parsed.Get(object).Get(field).String()
	}
	project := id(try(t, bare, "sd_project_create", `{"name": "Fictional"}`), "project", "projectId")
	evidence := id(try(t, bare, "sd_evidence_add", `{"projectId": `+project+`, "kind": "quote", "source": "P1", "body": "`+words+`"}`), "evidence", "id")
	holds(t, try(t, hosttest.Open(t, c), "shelve", `{"books": [{"id": "1", "project": `+project+`, "about": `+evidence+`, "note": "She said `+words+`."}]}`), "{}")
	holds(t, try(t, bare, "sd_evidence_retract", `{"projectId": `+project+`, "evidenceId": `+evidence+`, "reason": "Consent was withdrawn."}`), `!"error"`)
	if all := records(t, filepath.Join(c.State, store.FileName)); strings.Contains(all, secret) || !strings.Contains(all, "She said") {
		t.Errorf("the store holds %s", all)
	}
}
