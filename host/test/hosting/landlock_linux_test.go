package hosting_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func needLandlock(e hosttest.Endpoint) {
	e.T.Helper()
	if strings.Contains(e.StartupLog, "not restricted by Landlock: the kernel") {
		hosttest.Lack(e.T, e.StartupLog)
	}
	hosttest.Contains(e.T, e.StartupLog, ": restricted by Landlock")
}

// The host itself follows a link in the token file's place, so only the kernel can stop this read.
func TestTheKernelRefusesAReadOutsideTheWall(t *testing.T) {
	t.Parallel()
	tokens, outside := hosttest.NewTokenFile(t), hosttest.NewTokenFile(t)
	tokens.Add(t, "ada", "north")
	token := outside.Add(t, "bo", "north")
	walled, open := hosttest.ServeHTTP(t, t.TempDir(), "--tokens", string(tokens)),
		hosttest.ServeHTTP(t, t.TempDir(), "--tokens", string(tokens), "--no-landlock")
	needLandlock(walled)
	hosttest.Contains(t, open.StartupLog, "not restricted by Landlock")

	hosttest.Must(t, os.Remove(string(tokens)))
	hosttest.Must(t, os.Symlink(string(outside), string(tokens)))
	hosttest.Contains(t, open.WithToken(token).Fetch("POST", hosttest.Request(1, "ping", "")), "HTTP 200")
	hosttest.Contains(t, walled.WithToken(token).Fetch("POST", hosttest.Request(1, "ping", "")), "HTTP 503")
	walled.AwaitLog("permission denied")
}

func TestHistoryAndSettingsAboveTheRootAreInsideTheWall(t *testing.T) {
	hosttest.SkipIfShort(t, "it starts many processes")
	t.Parallel()
	const record = "# 1. Trams\n## Status\nAccepted\n## Context\n## Decision\n"
	r, linked := hosttest.NewGitRepo(t, t.TempDir()), filepath.Join(t.TempDir(), "linked")
	r.Commit("docs/0001-trams.md", record)
	r.Git("worktree", "add", linked)
	e := hosttest.ServeHTTP(t, filepath.Join(linked, "docs"), "--plugins", "decisions")
	needLandlock(e)
	hosttest.Contains(t, e.Call("get_artifact", `{"id":"1"}`), "Ada Example", "Stale")

	r.Commit(".decided/config.yaml", "freshness: {stale_after_days: 100000}")
	e = hosttest.ServeHTTP(t, filepath.Join(r.Dir, "docs"), "--plugins", "decisions")
	hosttest.Contains(t, e.Call("get_artifact", `{"id":"1"}`), "Ada Example", "!Stale")

	// The checkout moves on while it is served.
	r.Date = "2024-05-01T12:00:00+00:00"
	r.Commit("docs/later/0002-buses.md", strings.Replace(record, "1. Trams", "2. Buses", 1))
	r.Git("gc", "--quiet")
	hosttest.Contains(t, e.Call("get_artifact", `{"id":"2"}`), "Buses", "2024-05-01")
}

func TestExtraRootsAndNamesAreInsideTheWall(t *testing.T) {
	hosttest.SkipIfShort(t, "it starts many processes")
	t.Parallel()
	tokens, books, home := hosttest.NewTokenFile(t), t.TempDir(), hosttest.NewSite(t)
	token := tokens.Add(t, "ada", "north", "read", "write")
	hosttest.Write(t, books, "trams/chapter.md", "# Trams\n\nA marmalade tram.")
	named := strings.Replace(home.Host, "127.0.0.1", "localhost", 1)
	e := hosttest.ServeHTTP(t, t.TempDir(), "--tokens", string(tokens), "--books-root", books,
		"--plugin", hosttest.CourierPlugin(t, home), "--grant", "courier:http="+named).WithToken(token)
	needLandlock(e)
	hosttest.Contains(t, e.Call("send", hosttest.CourierArgs("http://"+named)), `"status":200`)
	hosttest.Contains(t, e.Fetch("POST", hosttest.Request(1, "resources/read", `"uri":"asd://books/trams/chapter"`)),
		"marmalade tram")
}

func TestTenantsFilesAndARotatedLogAreInsideTheWall(t *testing.T) {
	t.Parallel()
	for name, flags := range map[string][]string{"SQLite": nil, "PostgreSQL": {"--store", hosttest.StartPostgres(t).Database()}} {
		t.Run(name, func(t *testing.T) {
			tokens, log := hosttest.NewTokenFile(t), filepath.Join(t.TempDir(), "audit.jsonl")
			ada, bo := tokens.Add(t, "ada", "north", "read", "write"), tokens.Add(t, "bo", "south", "read")
			e := hosttest.ServeHTTP(t, t.TempDir(), append(flags, "--tokens", string(tokens), "--audit", log)...).WithToken(ada)
			needLandlock(e)
			hosttest.Contains(t, e.WithPath("/readyz").Fetch("GET", ""), "HTTP 200")
			project := hosttest.ResponseBody(t,
				e.Call("sd_project_create", `{"name":"Ours"}`)).Get("result").Get("structuredContent").Get("project").GetString("projectId")
			upload := e.WithPath("/mcp/files/uploads/talk.txt")
			hosttest.Contains(t, upload.Fetch("PUT", "Q: How was it?\nP1: A marmalade maze.\n"), "HTTP 20")
			hosttest.Contains(t, e.Call("sd_evidence_import", `{"projectId":"`+project+`","path":"uploads/talk.txt"}`),
				"HTTP 200", "!isError")
			hosttest.Contains(t, upload.WithToken(bo).Fetch("GET", ""), "HTTP 404")
			hosttest.Contains(t, e.WithToken(bo).Call("sd_project_list", "{}"), "HTTP 200", "!Ours")
			hosttest.Contains(t, e.WithPath("/mcp/approvals").Fetch("GET", ""), "HTTP 403")

			hosttest.Must(t, os.Rename(log, log+".1"))
			hosttest.Contains(t, e.Call("sd_review", "{}"), "HTTP 403", `scope="read write review"`)
			lines, err := os.ReadFile(log)
			hosttest.Must(t, err)
			hosttest.Contains(t, string(lines), `"tool":"sd_review"`, `"principal":"ada"`, `"attribution":"verified"`, "DENIED")
		})
	}
}
