package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func (e endpoint) needWall() {
	e.t.Helper()
	if strings.Contains(e.started, "not restricted by Landlock: the kernel") {
		hosttest.Lack(e.t, e.started)
	}
	holds(e.t, e.started, ": restricted by Landlock")
}

// The host itself follows a link in the token file's place, so only the kernel can stop this read.
func TestTheKernelRefusesAReadOutsideTheWall(t *testing.T) {
	t.Parallel()
	tokens, outside := newTokenFile(t), newTokenFile(t)
	tokens.add(t, "ada", "north")
	token := outside.add(t, "bo", "north")
	walled, open := serveOverHTTP(t, t.TempDir(), "--tokens", string(tokens)), serveOverHTTP(t, t.TempDir(), "--tokens", string(tokens), "--no-landlock")
	walled.needWall()
	holds(t, open.started, "not restricted by Landlock")

	hosttest.Must(t, os.Remove(string(tokens)))
	hosttest.Must(t, os.Symlink(string(outside), string(tokens)))
	holds(t, open.bearing(token).fetch("POST", request(1, "ping", "")), "HTTP 200")
	holds(t, walled.bearing(token).fetch("POST", request(1, "ping", "")), "HTTP 503")
	walled.awaitLog("permission denied")
}

func TestHistoryAndSettingsAboveTheRootAreInsideTheWall(t *testing.T) {
	t.Parallel()
	const record = "# 1. Trams\n## Status\nAccepted\n## Context\n## Decision\n"
	r, linked := newRepo(t, t.TempDir()), filepath.Join(t.TempDir(), "linked")
	r.commit("docs/0001-trams.md", record)
	r.git("worktree", "add", linked)
	e := serveOverHTTP(t, filepath.Join(linked, "docs"), "--plugins", "decisions")
	e.needWall()
	holds(t, e.use("get_artifact", `{"id":"1"}`), "Ada Example", "Stale")

	r.commit(".decided/config.yaml", "freshness: {stale_after_days: 100000}")
	e = serveOverHTTP(t, filepath.Join(r.dir, "docs"), "--plugins", "decisions")
	holds(t, e.use("get_artifact", `{"id":"1"}`), "Ada Example", "!Stale")

	// The checkout moves on while it is served.
	r.date = "2024-05-01T12:00:00+00:00"
	r.commit("docs/later/0002-buses.md", strings.Replace(record, "1. Trams", "2. Buses", 1))
	r.git("gc", "--quiet")
	holds(t, e.use("get_artifact", `{"id":"2"}`), "Buses", "2024-05-01")
}

func TestExtraRootsAndNamesAreInsideTheWall(t *testing.T) {
	t.Parallel()
	tokens, books, home := newTokenFile(t), t.TempDir(), newSite(t)
	token := tokens.add(t, "ada", "north", "read", "write")
	hosttest.Write(t, books, "trams/chapter.md", "# Trams\n\nA marmalade tram.")
	named := strings.Replace(home.host, "127.0.0.1", "localhost", 1)
	e := serveOverHTTP(t, t.TempDir(), "--tokens", string(tokens), "--books-root", books,
		"--plugin", courier(t, home), "--grant", "courier:http="+named).bearing(token)
	e.needWall()
	holds(t, e.use("send", to("http://"+named)), `"status":200`)
	holds(t, e.fetch("POST", request(1, "resources/read", `"uri":"asd://books/trams/chapter"`)), "marmalade tram")
}

func TestTenantsFilesAndARotatedLogAreInsideTheWall(t *testing.T) {
	t.Parallel()
	for name, flags := range map[string][]string{"SQLite": nil, "PostgreSQL": {"--store", hosttest.StartPostgres(t).Database()}} {
		t.Run(name, func(t *testing.T) {
			tokens, log := newTokenFile(t), filepath.Join(t.TempDir(), "audit.jsonl")
			ada, bo := tokens.add(t, "ada", "north", "read", "write"), tokens.add(t, "bo", "south", "read")
			e := serveOverHTTP(t, t.TempDir(), append(flags, "--tokens", string(tokens), "--audit", log)...).bearing(ada)
			e.needWall()
			holds(t, e.at("/readyz").fetch("GET", ""), "HTTP 200")
			project := bodyOf(t, e.use("sd_project_create", `{"name":"Ours"}`)).Get("result").Get("structuredContent").Get("project").GetString("projectId")
			upload := e.at("/mcp/files/uploads/talk.txt")
			holds(t, upload.fetch("PUT", "Q: How was it?\nP1: A marmalade maze.\n"), "HTTP 20")
			holds(t, e.use("sd_evidence_import", `{"projectId":"`+project+`","path":"uploads/talk.txt"}`), "HTTP 200", "!isError")
			holds(t, upload.bearing(bo).fetch("GET", ""), "HTTP 404")
			holds(t, e.bearing(bo).use("sd_project_list", "{}"), "HTTP 200", "!Ours")
			holds(t, e.at("/mcp/approvals").fetch("GET", ""), "HTTP 403")

			hosttest.Must(t, os.Rename(log, log+".1"))
			holds(t, e.use("sd_review", "{}"), "HTTP 403", `scope="read write review"`)
			lines, err := os.ReadFile(log)
			hosttest.Must(t, err)
			holds(t, string(lines), `"tool":"sd_review"`, `"principal":"ada"`, `"attribution":"verified"`, "DENIED")
		})
	}
}
