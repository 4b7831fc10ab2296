package stress_test

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// Where a kill landed, as the restarted server shows it.
const (
	beforeCommit  = "before the commit"
	insideCommit  = "inside the commit"
	beforePublish = "between the commit and its file"
	beforeReply   = "between the commit and the reply"
	afterReply    = "after the reply"
)

func TestStressKills(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	t.Parallel()
	s := newStress(t)
	var mu sync.Mutex
	landed := map[string]int{}
	t.Cleanup(func() {
		want := []string{beforeCommit, afterReply}
		if s.long {
			want = append(want, insideCommit, beforePublish, beforeReply)
		}
		for _, moment := range slices.Sorted(maps.Keys(landed)) {
			t.Logf("%4d kills %s", landed[moment], moment)
		}
		for _, moment := range want {
			if landed[moment] == 0 && !t.Failed() {
				t.Errorf("no kill landed %s", moment)
			}
		}
	})
	for workspace := range s.size(1, 20) {
		t.Run(fmt.Sprint(workspace), func(t *testing.T) {
			t.Parallel()
			v := newKillTarget(t, s.random(workspace))
			for n := range s.size(8, 25) {
				moment := v.killDuring(killedCalls[n%len(killedCalls)], v.aim(n))
				mu.Lock()
				landed[moment]++
				mu.Unlock()
			}
		})
	}
}

// counts is what a project holds.
type counts struct {
	Evidence, Retracted, Context, Sources, Revision, Reviews, Exports int
	Factcheck                                                         bool
}

// killTarget is a fictional project whose server keeps being killed.
type killTarget struct {
	hosttest.Server
	launcher *launcher
	random   *rand.Rand
	root     string

	project, artifact, cited, latest string // ids
	serial                           int
	want                             counts
	exportPath                       string
	exported                         int // how much evidence the last export holds
	took                             map[string]time.Duration
}

// killedCall prepares a call, and adds to the counts what it will do.
type killedCall func(v *killTarget, after *counts) (tool, arguments string)

var killedCalls = []killedCall{
	(*killTarget).importTalks, (*killTarget).export, (*killTarget).write, (*killTarget).review, (*killTarget).add,
	(*killTarget).export, (*killTarget).retract,
}

func (v *killTarget) add(after *counts) (string, string) {
	v.serial++
	after.Evidence++
	return "sd_evidence_add", v.in(`"kind": "observation", "source": "visit", "body": "Desk%d was empty."`, v.serial)
}

func (v *killTarget) importTalks(after *counts) (string, string) {
	const files, turns = 2, 10
	v.serial++
	for file := range files {
		var talk strings.Builder
		for turn := range turns {
			fmt.Fprintf(&talk, "Q: And then?\nP%d: Card%dx%dx%d came late.\n", file, v.serial, file, turn)
		}
		hosttest.Write(v.T, v.root, fmt.Sprintf("talks/%d/%d.txt", v.serial, file), talk.String())
	}
	after.Evidence, after.Context, after.Sources = after.Evidence+files*turns, after.Context+files*turns, after.Sources+files
	return "sd_evidence_import", v.in(`"path": "talks/%d"`, v.serial)
}

func (v *killTarget) write(after *counts) (string, string) {
	after.Revision, after.Factcheck = after.Revision+1, false
	node := `{"id": "%s", "label": "Waits", "fields": {"emotion": "2", "touchpoint": "desk"}, "evidence": [{"evidenceId": "` + v.cited + `"}]}`
	fields := fmt.Sprintf(`"methodId": "journey-from-transcripts", "title": "Joining", "nodes": [`+node+", "+node+", "+node+"]", "a", "b", "c")
	if v.artifact != "" {
		fields += fmt.Sprintf(`, "artifactId": %q, "baseRevision": %d`, v.artifact, after.Revision-1)
	}
	return "sd_artifact_write", v.in("%s", fields)
}

func (v *killTarget) review(after *counts) (string, string) {
	after.Reviews, after.Factcheck = after.Reviews+1, true
	return "sd_review", v.in(`"artifactId": %q, "revision": %d, "verdict": "pass", `+
		`"rows": [{"rowKind": "proposal", "message": "Staff it.", "evidenceId": %q}]`, v.artifact, after.Revision, v.cited)
}

func (v *killTarget) export(after *counts) (string, string) {
	after.Exports++
	return "sd_export", v.in(`"format": "json"`)
}

func (v *killTarget) retract(after *counts) (string, string) {
	after.Retracted++
	return "sd_evidence_retract", v.in(`"evidenceId": %q, "reason": "Withdrawn."`, v.latest)
}

func (v *killTarget) in(format string, args ...any) string {
	return fmt.Sprintf(`{"projectId": %q, %s}`, v.project, fmt.Sprintf(format, args...))
}

// newKillTarget makes each call once, which also shows how long it takes.
func newKillTarget(t *testing.T, random *rand.Rand) *killTarget {
	root := t.TempDir()
	v := &killTarget{launcher: newLauncher(t, root, "--plugins", "methods,critics,servicedesign"), random: random,
		root: root, took: map[string]time.Duration{}}
	v.Server = v.launcher.start()
	v.project = v.MustCallTool("sd_project_create", `{"name": "Library cards"}`).Get("project").GetString("projectId")
	v.cited = v.MustCallTool(v.add(&v.want)).Get("evidence").GetString("id")
	v.artifact = v.MustCallTool(v.write(&v.want)).Get("artifact").GetString("id")
	v.check(v.want)
	v.latest = v.MustCallTool(v.add(&v.want)).Get("evidence").GetString("id")
	for _, call := range killedCalls {
		tool, arguments := call(v, &v.want)
		began := time.Now()
		if files := v.MustCallTool(tool, arguments).GetList("files"); tool == "sd_export" {
			v.exportPath = filepath.Join(root, files[0].GetString("path"))
		}
		v.took[tool] = time.Since(began)
	}
	v.exported = v.want.Evidence
	return v
}

// aim returns a wait that ends at the moment to kill. The commit and the file take
// little of a call's time, so half of the kills are timed from the first write to the log.
func (v *killTarget) aim(round int) func(tool string, logged, replied func() bool) {
	share, fromLog := v.random.Float64(), v.random.IntN(2) == 0
	return func(tool string, logged, replied func() bool) {
		until := func(done func() bool) {
			for !done() && !replied() {
				time.Sleep(20 * time.Microsecond)
			}
		}
		delay := share * float64(v.took[tool])
		switch {
		case round == 0: // at once
			return
		case round == 1:
			delay = float64(time.Minute)
		case fromLog:
			until(logged)
			delay *= share * share / 4
		}
		began := time.Now()
		until(func() bool { return float64(time.Since(began)) >= delay })
	}
}

// killDuring makes one write that is acknowledged and one that is cut short, restarts the server and checks it.
func (v *killTarget) killDuring(call killedCall, wait func(tool string, logged, replied func() bool)) (moment string) {
	v.latest = v.MustCallTool(v.add(&v.want)).Get("evidence").GetString("id")
	before, after, log := v.want, v.want, v.logStamp()
	tool, arguments := call(v, &after)
	logged, reply := func() bool { return v.logStamp() != log }, make(chan string, 1)
	go func() {
		line, _ := v.Out.ReadString('\n')
		reply <- line
	}()
	v.Send(hosttest.ToolCall(1, tool, arguments))
	wait(tool, logged, func() bool { return len(reply) > 0 })
	hosttest.Must(v.T, v.Process.Kill())
	line := <-reply
	v.Kill()
	if strings.Contains(line, `"isError":true`) {
		v.T.Fatalf("%s: %s", tool, line)
	}
	began, inFile := logged(), v.inExport() // which must be whole even before the restart

	v.Server = v.launcher.start()
	if line != "" {
		v.want, moment = v.check(after), afterReply
	} else if v.want, moment = v.check(before, after), beforeReply; v.want == before && began {
		moment = insideCommit
	} else if v.want == before {
		moment = beforeCommit
	}
	if v.want.Exports > before.Exports {
		if v.exported = v.want.Evidence; inFile != v.exported && line != "" {
			v.T.Fatal("an export was acknowledged before its file was in place")
		} else if inFile != v.exported {
			moment = beforePublish
		}
	}
	v.checkFiles()
	return moment
}

func (v *killTarget) logStamp() string {
	info, err := os.Stat(filepath.Join(v.root, config.StateFolder, store.FileName+"-wal"))
	hosttest.Must(v.T, err)
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// check returns whichever of the allowed counts the store and the factcheck both show.
func (v *killTarget) check(allowed ...counts) (got counts) {
	v.T.Helper()
	factcheck := v.MustCallTool("sd_factcheck", fmt.Sprintf(`{"projectId": %q}`, v.project))
	got.Factcheck = factcheck.Get("pass").Text == "true"
	for _, finding := range factcheck.GetList("findings") {
		if code := finding.GetString("code"); code != "not-passed" && code != "unverified-evidence" {
			v.T.Fatalf("the factcheck finds %s", finding)
		}
	}
	db, err := sql.Open("sqlite", filepath.Join(v.root, config.StateFolder, store.FileName))
	hosttest.Must(v.T, err)
	defer db.Close()
	var integrity string
	var unindexed, dangling, unpublished int
	hosttest.Must(v.T, db.QueryRowContext(v.T.Context(), `SELECT
		count(*) FILTER (WHERE collection = 'methods.evidence'),
		count(*) FILTER (WHERE collection = 'methods.evidence' AND body ->> 'state' = 'retracted'),
		count(*) FILTER (WHERE collection = 'methods.context'),
		count(*) FILTER (WHERE collection = 'methods.sources'),
		count(*) FILTER (WHERE collection = 'methods.revisions'),
		count(*) FILTER (WHERE collection = 'critics.reviews'),
		(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'journal'),
		count(*) FILTER (WHERE collection = 'methods.evidence' AND seq NOT IN (SELECT rowid FROM words)),
		(SELECT count(*) FROM refs WHERE target NOT IN (SELECT seq FROM records)),
		(SELECT count(*) FROM journal),
		(SELECT group_concat(integrity_check) FROM pragma_integrity_check)
		FROM records`).Scan(&got.Evidence, &got.Retracted, &got.Context, &got.Sources, &got.Revision, &got.Reviews,
		&got.Exports,
		&unindexed, &dangling, &unpublished, &integrity))
	if integrity != "ok" || unindexed+dangling+unpublished > 0 {
		v.T.Fatalf("integrity: %s; %d records unindexed, %d references dangling, %d files unpublished", integrity,
			unindexed, dangling, unpublished)
	}
	if !slices.Contains(allowed, got) {
		v.T.Fatalf("the project holds\n%+v, which is not among\n%+v", got, allowed)
	}
	return got
}

// inExport returns how much evidence the exported file holds. Each round adds some, so that tells the exports apart.
func (v *killTarget) inExport() int {
	data, err := os.ReadFile(v.exportPath)
	var export struct{ Evidence []json.RawMessage }
	if err = errors.Join(err, json.Unmarshal(data, &export)); err != nil {
		v.T.Fatalf("the export is not whole: %v", err)
	}
	return len(export.Evidence)
}

func (v *killTarget) checkFiles() {
	if got := v.inExport(); got != v.exported {
		v.T.Fatalf("the export holds %d pieces of evidence, and the last one that was committed held %d", got, v.exported)
	}
	eachFile(v.T, filepath.Dir(v.exportPath), func(path string, data []byte) {
		if strings.HasPrefix(filepath.Base(path), ".proviso-") && len(data) > 0 {
			v.T.Errorf("part of an export is left in %s", path)
		}
	})
}
