package main

import (
	"slices"
	"time"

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
	gap        sdk.HistoryGap // zero if the history is whole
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
	gap := past.gap
	if head != "" && (head != past.head || gap.Kind != "") { // a shallow clone can be deepened under the same HEAD
		gap = v.gap()
	}
	if head != past.head || gap.Kind != "" || past.gap.Kind != "" || past.last == nil {
		past.head, past.gap, past.last, past.provenance = head, gap, map[string]lastCommit{}, map[string]Provenance{}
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

func (v visit) gap() sdk.HistoryGap {
	gap, err := v.Git.Gap()
	switch {
	case err != nil:
		return sdk.HistoryGap{Kind: "unreadable", Reason: err.Error()}
	case gap == nil:
		return sdk.HistoryGap{}
	}
	return *gap
}

// historyGap says why the history is absent or cut short, if it is. It must follow datesOf.
func (v visit) historyGap() string {
	if past.head == "" {
		return v.gap().Reason
	}
	return past.gap.Reason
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
