//go:build !wasm

package main_test

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestARetractionReachesTheRecordsOfAPluginThatWasRemoved(t *testing.T) {
	t.Parallel()
	const words = "the " + hosttest.Secret + " was far too loud"
	c := hosttest.Config(t.TempDir())
	bare := hosttest.Open(t, c)
	c.PluginPaths = []string{hosttest.TestPlugin(t, "shelf")}
	hosttest.Grant(t, &c, "shelf:store=methods.evidence")
	hosttest.Replace(t, c.PluginPaths[0], "plugin.cue", "collections: books: {\n\trecord: {id!: string, pages!: string}", `grants: store: read: ["methods.evidence"]
		collections: books: {record: {id!: string, project!: string, about!: string, note!: string}
		scope: "project", references: about: "methods.evidence", erasable: ["note"]`)

	id := func(result, object, field string) string {
		return hosttest.ParseJSON(t, result).Get(object).Get(field).String()
	}
	project := id(hosttest.Call(t, bare, "sd_project_create", `{"name": "Fictional"}`), "project", "projectId")
	evidence := id(hosttest.Call(t, bare, "sd_evidence_add",
		`{"projectId": `+project+`, "kind": "quote", "source": "P1", "body": "`+words+`"}`), "evidence", "id")
	hosttest.Contains(t, hosttest.Call(t, hosttest.Open(t, c), "shelve",
		`{"books": [{"id": "1", "project": `+project+`, "about": `+evidence+`, "note": "She said `+words+`."}]}`), "{}")
	hosttest.Contains(t, hosttest.Call(t, bare, "sd_evidence_retract",
		`{"projectId": `+project+`, "evidenceId": `+evidence+`, "reason": "Consent was withdrawn."}`), `!"error"`)
	if all := hosttest.DumpRecords(t, c.State); strings.Contains(all, hosttest.Secret) || !strings.Contains(all, "She said") {
		t.Errorf("the store holds %s", all)
	}
}
