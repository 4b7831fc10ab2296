package main

import (
	"encoding"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

// reply is the answer of a tool that has more than one form.
type reply interface{ isReply() }

// versioned starts every answer.
type versioned struct {
	SchemaVersion one `json:"schema_version"`
}

func (versioned) isReply() {}

type one struct{}

var _ encoding.TextMarshaler = one{}

func (one) MarshalText() ([]byte, error) { return []byte("1"), nil }

// miss is an answer, and not a failure: the call was right, and the data is not there.
type miss struct {
	versioned
	Error string   `json:"error"`
	ID    string   `json:"id"`
	Path  string   `json:"path,omitempty"`
	Paths []string `json:"paths,omitempty"`
	Note  string   `json:"note,omitempty"`
	unread
}

// find returns the one record that a name stands for, or else the answer to give.
func (v visit) find(name string) (*entry, reply) {
	found := v.lookUp(name)
	switch len(found) {
	case 0:
		const note = "No record has this id, number or path. search_artifacts finds records by their words."
		return nil, miss{Error: "not-found", ID: name, Note: note, unread: v.unread()}
	case 1:
		if e := found[0]; e.skipReason != "" {
			return nil, miss{Error: "unreadable", ID: name, Path: e.path, Note: e.skipReason}
		}
		return found[0], nil
	}
	return nil, miss{Error: "duplicate", ID: name, Paths: pathsOf(found), Note: "Ask again with one of the paths as the id."}
}

// card is what every mention of a record says of it.
type card struct {
	ID     string  `json:"id"`
	Type   string  `json:"type"`
	Title  *string `json:"title"`
	Path   string  `json:"path"`
	Status string  `json:"status"`
	Notice string  `json:"notice,omitempty"`
}

func (e *entry) card(r recency) card {
	c := card{ID: e.ID(), Type: e.Type, Path: e.path, Status: e.Status, Notice: notices[e.Standing]}
	if e.Title != "" {
		c.Title = &e.Title
	}
	if successors := e.successors(); len(successors) > 0 {
		c.Notice += " Superseded by " + successors[0].ID() + "."
	}
	if r.Stale != nil && *r.Stale && e.Standing != record.Retired {
		c.Notice += fmt.Sprintf(" Stale: unchanged for %d days.", *r.AgeDays)
	}
	c.Notice = strings.TrimSpace(c.Notice)
	return c
}

var notices = map[record.Standing]string{
	record.Partial:  "Superseded in part.",
	record.Unstated: "No status is stated.",
	record.Proposed: "Proposed: not decided yet.",
	record.Retired:  "Retired: do not follow it.",
	record.Unclear:  "Its status does not say whether it holds.",
}

// cut says that an answer is not whole. The host adds what it cuts to fit.
type cut struct {
	Truncated bool   `json:"truncated,omitempty"`
	Omitted   *int   `json:"omitted,omitempty"`
	Hint      string `json:"hint,omitempty"`
}

func omitting(count int, hint string) cut {
	if count == 0 {
		return cut{}
	}
	return cut{true, &count, hint}
}

// room is the characters left in a reply. Encoding is slow here, so a list stops
// just past the budget, and the host makes the exact cut.
type room int

// holds reports whether there is room to start an item, and takes the least that it will need.
func (r *room) holds(fixed int, texts ...string) bool {
	if *r < 0 {
		return false
	}
	*r -= room(fixed)
	for _, text := range texts {
		*r -= room(utf8.RuneCountInString(text))
	}
	return true
}

// holdsCard is holds for a card, beside which an item has at least extra characters.
func (r *room) holdsCard(e *entry, extra int) bool {
	return r.holds(len(`{"id":"","type":"","title":"","path":"","status":""},`)+extra, e.ID(), e.Type, e.Title, e.path, e.Status, notices[e.Standing])
}

func (r *room) take(entries []*entry, extra int) []*entry {
	return while(entries, func(e *entry) bool { return r.holdsCard(e, extra) })
}

// while returns the items before the first that does not hold.
func while[T any](items []T, holds func(T) bool) []T {
	for i, item := range items {
		if !holds(item) {
			return items[:i]
		}
	}
	return items
}

func checkBudget(asked int) error {
	if asked > 0 && asked < 128 {
		return sdk.Invalid("budget", "budget must be at least 128, or 0 for the server's; it is %d.", asked)
	}
	return nil
}
