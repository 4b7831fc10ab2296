package main

import (
	"slices"
	"time"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

// lastCommit is when a file was last committed, or zero if it never was.
type lastCommit struct {
	written string
	at      time.Time
}

// past is what has been learnt from git since its HEAD last moved.
var past struct {
	head       string
	last       map[string]lastCommit
	provenance map[string]Provenance
}

// dates gives the recency of the records that it was made for.
type dates struct {
	now       time.Time
	staleDays int
}

func (v visit) datesOf(entries ...*entry) (dates, error) {
	head, err := v.Git.Head()
	if head != past.head || past.last == nil {
		past.head, past.last, past.provenance = head, map[string]lastCommit{}, map[string]Provenance{}
	}
	if head == "" {
		return dates{}, err
	}
	unknown := slices.DeleteFunc(pathsOf(entries), func(path string) bool { _, known := past.last[path]; return known })
	if len(unknown) > 0 {
		var commits []*sdk.Commit
		commits, err = v.Git.Last(unknown...)
		for i, commit := range commits {
			past.last[unknown[i]] = timeOf(commit)
		}
	}
	return dates{time.Now(), loadConfig(v.Call).staleDays()}, err
}

func timeOf(commit *sdk.Commit) lastCommit {
	if commit == nil {
		return lastCommit{}
	}
	at, _ := time.Parse(time.RFC3339, commit.Time) // or else it counts as no commit
	return lastCommit{commit.Time, at}
}

// committed returns the zero time for a record that has no commit.
func committed(e *entry) time.Time { return past.last[e.path].at }

// recency is all null for a file that has no commit.
func (d dates) recency(e *entry) Recency {
	last := past.last[e.path]
	if last.at.IsZero() {
		return Recency{}
	}
	age := max(0, int(d.now.Sub(last.at)/(24*time.Hour)))
	return Recency{new(last.written), &age, new(age > d.staleDays)}
}

func (d dates) card(e *entry) Card { return e.card(d.recency(e)) }

// provenanceOf must follow datesOf.
func (v visit) provenanceOf(e *entry) (Provenance, error) {
	p, known := past.provenance[e.path]
	if !known && past.last[e.path].written != "" {
		versions, err := v.Git.Versions(e.path)
		if err != nil || len(versions) == 0 {
			return Provenance{Status: e.Status}, err
		}
		first, last := versions[0].Commit, versions[len(versions)-1].Commit
		p = Provenance{FirstCommitted: &first.Time, FirstAuthor: &first.Author, LastCommitted: &last.Time, LastAuthor: &last.Author}
		if p.StatusHistory, err = v.statusHistory(e.path, versions); err != nil {
			return p, err
		}
		past.provenance[e.path] = p
	}
	p.Status = e.Status
	return p, nil
}

// unreadStatus stands in the history for a version that could not be decoded.
const unreadStatus = "(not read: its encoding is not UTF-8; see the setting decisions.encoding)"

func (v visit) statusHistory(path string, versions []sdk.FileVersion) (changes []StatusChange, _ error) {
	previous := ""
	for _, version := range versions {
		if version.Skipped != "" { // it may have changed the status
			changes, previous = append(changes, StatusChange{unreadStatus, version.Time, version.Author}), ""
			continue
		}
		document, err := v.Corpus.ParseText(record.StatusHeadings, version.Text)
		if err != nil {
			return nil, err
		}
		document.Path = path
		if status := record.StatusOf(document); status != "" && status != previous {
			changes, previous = append(changes, StatusChange{status, version.Time, version.Author}), status
		}
	}
	return changes, nil
}
