package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// repo is a git repository that a test makes.
type repo struct {
	t    *testing.T
	dir  string
	date string
}

func newRepo(t *testing.T, dir string, options ...string) *repo {
	t.Helper()
	r := &repo{t, dir, "2020-01-01T12:00:00+00:00"}
	r.git(append([]string{"init"}, options...)...)
	return r
}

func (r *repo) try(args ...string) (string, error) {
	command := exec.CommandContext(r.t.Context(), hosttest.Need(r.t, "git"), append([]string{"-c", "user.name=Ada Example", "-c", "user.email=ada@example.com"}, args...)...)
	command.Dir = r.dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_COMMITTER_DATE=" + r.date}
	output, err := command.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func (r *repo) git(args ...string) string {
	r.t.Helper()
	output, err := r.try(args...)
	if err != nil {
		r.t.Fatalf("git %v: %v: %s", args, err, output)
	}
	return output
}

// commit writes names and contents, and returns the new commit.
func (r *repo) commit(files ...string) string {
	r.t.Helper()
	for i := 0; i < len(files); i += 2 {
		hosttest.Write(r.t, r.dir, files[i], files[i+1])
	}
	r.git("add", "--all")
	r.git("commit", "--message", "Change")
	return r.git("rev-parse", "HEAD")
}

func TestRecordsHaveTheirHistory(t *testing.T) {
	t.Parallel()
	r := newRepo(t, t.TempDir())
	const record = "# 1. Déjà vu\n## Status\n%s\n## Context\n## Decision\n"
	r.commit("docs/0001-déjà vu.md", fmt.Sprintf(record, "Proposed"))
	r.date = "2021-06-01T08:00:00+02:00"
	r.commit("docs/0001-déjà vu.md", fmt.Sprintf(record, "Accepted"))
	r.git("pack-refs", "--all")
	hosttest.Write(t, r.dir, "docs/0002-new.md", fmt.Sprintf(record, "Accepted"))
	c := hosttest.Config(filepath.Join(r.dir, "docs"))
	play(t, c, `
call get_artifact {"id": "1"}
has notice Stale
want provenance.first_committed "2020-01-01T12:00:00+00:00"
want provenance.last_author "Ada Example <ada@example.com>"
want provenance.status_history.*.status ["Proposed", "Accepted"]
call search_artifacts {"query": "deja"}
want matches.*.recency.last_committed ["2021-06-01T08:00:00+02:00", null]
want matches.*.recency.stale [true, null]`)

	host := hosttest.Open(t, c)
	answer(t, host, "get_artifact", `{"id": "2"}`)
	r.commit(".decided/config.yaml", "freshness: {stale_after_days: 100000}")
	if got := answer(t, host, "get_artifact", `{"id": "2"}`); got.Get("notice") != nil || got.Get("provenance").GetString("last_committed") != r.date {
		t.Errorf("after a commit: %s", got)
	}
}

func TestClaimsReportEvidenceThatChangedAfterTheMeasurement(t *testing.T) {
	t.Parallel()
	r := newRepo(t, t.TempDir())
	measured := r.commit("tests/a.txt", "1", "tests/b.txt", "1", "suite/c.txt", "1")
	const ledger = `{"measuredAgainst": {"sha": %q}, "limitations": [], "claims": [{"id": "C-01", "text": "It counts.",
		"limitation": "Only up to ten, and only on weekdays.", "evidence": {"tests": ["tests/a.txt:3", "tests/b.txt", "suite/"]}}]}`
	r.commit("tests/a.txt", "2", "suite/c.txt", "2")
	for sha, want := range map[string]string{
		measured[:7]:               `want matches.0.changedEvidence ["tests/a.txt:3", "suite/"]`,
		r.git("rev-parse", "HEAD"): "want matches.0.changedEvidence []",
		"0000000":                  "lacks . changedEvidence",
		"--output=x":               "lacks . changedEvidence",
	} {
		hosttest.Write(t, r.dir, "site/claims.json", fmt.Sprintf(ledger, sha))
		play(t, hosttest.Config(r.dir), `call get_capability {"id": "C-01"}`+"\n"+want)
	}
}

func TestIgnoredFilesAreThoseThatGitIgnores(t *testing.T) {
	t.Parallel()
	r := newRepo(t, t.TempDir())
	hosttest.Write(t, r.dir, ".gitignore", "\uFEFF# a.md\r\n/top.md\r\nout/\r\n*.gen.md  \r\n!keep.gen.md\r\nx/**/deep.md\r\ny/**\r\n!y/a.md\r\n[!a-y].md\r\n\\#*\r\na.md/\r\n!out/a.md\r\n")
	hosttest.Write(t, r.dir, "x/.gitignore", "!b.gen.md\n/a.md\nout/keep.gen.md\n")
	for _, folder := range []string{"", "out/", "x/", "x/out/", "x/y/", "y/", "y/x/"} {
		for _, name := range []string{"a", "z", "top", "deep", "b.gen", "keep.gen", "#"} {
			hosttest.Write(t, r.dir, folder+name+".md", "Stray")
		}
	}
	hosttest.Write(t, r.dir, ".git/info/exclude", "x/top.md\nkeep.gen.md\n")
	for _, root := range []string{".", "x", "x/y", "y"} {
		got := strays(t, hosttest.Open(t, hosttest.Config(filepath.Join(r.dir, root))))
		if want := r.git("-C", root, "ls-files", "--others", "--exclude-standard", "*.md"); got != want {
			t.Errorf("in %s: got %q, want %q", root, got, want)
		}
	}
}

func TestARootIsServedWhateverIsIgnoredAboveIt(t *testing.T) {
	t.Parallel()
	r := newRepo(t, t.TempDir())
	hosttest.Write(t, r.dir, "build/docs/a.md", "Stray")
	hosttest.Write(t, r.dir, "build/docs/b.md", "Stray")
	host := hosttest.Open(t, hosttest.Config(filepath.Join(r.dir, "build", "docs")))
	for _, step := range [][2]string{
		{"b.md", "a.md"}, {"build/\nb.md", "a.md\nb.md"}, {"/build/docs/a.md", "b.md"}, {"build/docs/*", "a.md\nb.md"}, {"*", "a.md\nb.md"},
	} {
		hosttest.Write(t, r.dir, ".gitignore", step[0])
		if got := strays(t, host); got != step[1] {
			t.Errorf("ignoring %q: got %q, want %q", step[0], got, step[1])
		}
	}
}

// strays lists the files that are no records, one on each line.
func strays(t *testing.T, host *call.Host) string {
	t.Helper()
	var paths []string
	for _, path := range answer(t, host, "get_summary", "").Get("artifacts").GetList("unknown_paths") {
		paths = append(paths, path.Text)
	}
	return strings.Join(paths, "\n")
}
