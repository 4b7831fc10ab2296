package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// everyKindOfRecord goes on from hosttest.NewProject, and leaves an approval waiting.
const everyKindOfRecord = `call sd_evidence_add {"projectId": "${p}", "kind": "observation", "source": "desk visit", "body": "A queue of nine at noon.", "tags": ["desk"]}
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "phone call", "participant": "P3", "body": "Leave me out of it."}
call sd_evidence_retract {"projectId": "${p}", "participant": "P3", "reason": "Consent withdrawn."}
call sd_orchestration_plan {"projectId": "${p}", "goal": "Map it", "steps": [{"role": "mapper", "task": "Map."}, {"role": "critic", "task": "Review."}]}
call sd_orchestration_dispatch {"projectId": "${p}"}
call sd_orchestration_handoff {"projectId": "${p}", "artifactIds": ["${a}"]}
call create_task {"title": "Book the café for the workshop", "assignee": "Ilse"}` + hosttest.AdvancePhase + `want status "pending"
save approval approvalId`

// TestRecordARelease is not a test, but makes what the tests of released versions read.
func TestRecordARelease(t *testing.T) {
	version := os.Getenv("RELEASE")
	if version == "" {
		t.Skip("set RELEASE to a version to record it")
	}
	dir, _ := filepath.Abs(filepath.Join(releases, version))
	hosttest.Must(t, os.Mkdir(dir, 0o755)) // it fails for a release that is recorded already
	p := hosttest.NewProject(t, nil).Reopen(func(c *config.Config) { c.Plugins = []string{"default", "board"} })
	root := filepath.Join(dir, "root")
	hosttest.Must(t, os.CopyFS(filepath.Join(root, "talks"), os.DirFS(filepath.Join(p.Root, "talks"))))
	p.RunScript(everyKindOfRecord)
	p.ApprovePending()
	p.RunScript(hosttest.AdvancePhase + `want status "advanced"
call sd_artifact_write {"projectId": "${p}", "methodId": "personas", "title": "A draft", "nodes": []}
call sd_export {"projectId": "${p}", "format": "json"}
save export files.0.path`)
	hosttest.Write(t, dir, "export.json", p.ReadSaved("export"))
	hosttest.Write(t, dir, "replies.jsonl", recordReplies(t, p))
	hosttest.Write(t, dir, "surface.txt", strings.Join(surface(t), "\n")+"\n")

	proviso, backup := commandIn(t, root), filepath.Join(t.TempDir(), "backup")
	proviso("plugin", "pack", hosttest.Plugin(t, hosttest.Repo("examples", "glossary")))
	compress(t, filepath.Join(root, "glossary.tar"))
	proviso("plugin", "add", "glossary.tar.gz", "--yes")
	proviso("call", "define_term", "id=touchpoint", "meaning=Where a person meets the service.", "--state",
		p.Config.State, "--audit", "../audit.jsonl")
	proviso("token", "add", "ada@example.org", "--tokens", "../tokens.jsonl", "--tenant", "design", "--scopes", "read,write")
	hosttest.Must(t, os.Remove(filepath.Join(dir, "tokens.jsonl.lock")))
	proviso("store", "copy", p.Config.State, backup)
	hosttest.Write(t, dir, store.FileName, hosttest.Read(t, backup, store.FileName))

	postgres := hosttest.StartPostgres(t, "fsync=off")
	address := postgres.Database()
	proviso("store", "copy", backup, address)
	var dump strings.Builder
	for line := range strings.Lines(postgres.Run("pg_dump", "--no-owner", "--no-privileges", "-d", address) + "\n") {
		if !strings.HasPrefix(line, `\restrict`) && !strings.HasPrefix(line, `\unrestrict`) { // an older psql does not know them
			dump.WriteString(line)
		}
	}
	hosttest.Write(t, dir, "postgres.sql", dump.String())
}

func recordReplies(t *testing.T, p hosttest.Project) string {
	project := fmt.Sprintf(`{"projectId": %q}`, p.Saved("p"))
	var lines bytes.Buffer
	record := func(arguments string, tools ...string) {
		for _, tool := range tools {
			e := exchange{Tool: tool, Arguments: json.RawMessage(arguments)}
			e.Reply = e.repeat(t, p.Host)
			hosttest.Must(t, json.NewEncoder(&lines).Encode(e))
		}
	}
	record(project, "sd_project_get", "sd_evidence_list", "sd_artifact_list", "sd_review_list", "sd_factcheck",
		"sd_orchestration_status")
	record(fmt.Sprintf(`{"projectId": %q, "artifactId": %q}`, p.Saved("p"), p.Saved("a")), "sd_artifact_get")
	record(fmt.Sprintf(`{"projectId": %q, "query": "ferry"}`, p.Saved("p")), "sd_evidence_list")
	record(`{}`, "sd_project_list", "search_tasks")
	return lines.String()
}

// compress replaces a file with its gzipped form.
func compress(t *testing.T, path string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, hosttest.Read(t, path))
	hosttest.Must(t, err)
	hosttest.Must(t, w.Close())
	hosttest.Must(t, os.WriteFile(path+".gz", packed.Bytes(), 0o644))
	hosttest.Must(t, os.Remove(path))
}
