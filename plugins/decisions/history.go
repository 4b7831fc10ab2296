package main

import (
	"slices"
	"time"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

// recency is all null for a file that has no commit.
type recency struct {
	LastCommitted *string `json:"last_committed"`
	AgeDays       *int    `json:"age_days"`
	Stale         *bool   `json:"stale"`
}

type provenance struct {
	Status         string         `json:"status"`
	LastCommitted  *string        `json:"last_committed"`
	LastAuthor     *string        `json:"last_author"`
	FirstCommitted *string        `json:"first_committed"`
	FirstAuthor    *string        `json:"first_author"`
	StatusHistory  []statusChange `json:"status_history"`
}

type statusChange struct {
	Status    string `json:"status"`
	Committed string `json:"committed"`
	Author    string `json:"author"`
}

// lastCommit is when a file was last committed, or zero if it never was.
type lastCommit struct {
	written string
	at      time.Time
}

// past is what has been learnt from git since its HEAD last moved.
var past struct {
	head       string
	last       map[string]lastCommit
	provenance map[string]provenance
}

// dates gives the recency of the records that it was made for.
type dates struct {
	now       time.Time
	staleDays int
}

func (v visit) datesOf(entries ...*entry) (dates, error) {
	head, err := v.Git.Head()
	if head != past.head || past.last == nil {
		past.head, past.last, past.provenance = head, map[string]lastCommit{}, map[string]provenance{}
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

func (d dates) recency(e *entry) recency {
	last := past.last[e.path]
	if last.at.IsZero() {
		return recency{}
	}
	age := max(0, int(d.now.Sub(last.at)/(24*time.Hour)))
	return recency{new(last.written), &age, new(age > d.staleDays)}
}

func (d dates) card(e *entry) card { return e.card(d.recency(e)) }

// provenanceOf must follow datesOf.
func (v visit) provenanceOf(e *entry) (provenance, error) {
	p, known := past.provenance[e.path]
	if !known && past.last[e.path].written != "" {
		versions, err := v.Git.Versions(e.path)
		if err != nil || len(versions) == 0 {
			return provenance{Status: e.Status}, err
		}
		first, last := versions[0].Commit, versions[len(versions)-1].Commit
		p = provenance{FirstCommitted: &first.Time, FirstAuthor: &first.Author, LastCommitted: &last.Time, LastAuthor: &last.Author}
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

func (v visit) statusHistory(path string, versions []sdk.FileVersion) (changes []statusChange, _ error) {
	previous := ""
	for _, version := range versions {
		if version.Skipped != "" { // it may have changed the status
			changes, previous = append(changes, statusChange{unreadStatus, version.Time, version.Author}), ""
			continue
		}
		document, err := v.Corpus.ParseText(record.StatusHeadings, version.Text)
		if err != nil {
			return nil, err
		}
		document.Path = path
		if status := record.StatusOf(document); status != "" && status != previous {
			changes, previous = append(changes, statusChange{status, version.Time, version.Author}), status
		}
	}
	return changes, nil
}
