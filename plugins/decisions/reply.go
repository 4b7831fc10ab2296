package main

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

const schemaVersion = "1"

// answered starts every reply that is not a miss.
var answered = Reply{SchemaVersion: schemaVersion}

// miss is an answer, and not a failure: the call was right, and the data is not there.
type miss struct {
	Reply
	One
	Caveats
}

func newMiss(reason string, asked One, caveats Caveats) miss {
	return miss{Reply{SchemaVersion: schemaVersion, Error: reason}, asked, caveats}
}

// find returns the one record that a name stands for, or else the answer to give.
func (v visit) find(name string) (*entry, miss) {
	found := v.lookUp(name)
	switch len(found) {
	case 0:
		caveats := v.unread()
		caveats.Note = v.withUnsearched("No record that was read has this id, number or path. search_artifacts finds records by their words.")
		return nil, newMiss("not-found", One{ID: &name}, caveats)
	case 1:
		if e := found[0]; e.skipReason != "" {
			return nil, newMiss("unreadable", One{ID: &name, Path: e.path}, Caveats{Note: e.skipReason})
		}
		return found[0], miss{}
	}
	addresses := make([]string, len(found))
	for i, e := range found {
		addresses[i] = e.address()
	}
	return nil, newMiss("duplicate", One{ID: &name, Paths: addresses}, Caveats{Note: "Ask again with one of the paths as the id."})
}

// one describes the record that a call asked for.
func (d dates) one(e *entry) One {
	c := d.card(e)
	return One{ID: &c.ID, Type: c.Type, Title: &c.Title, Path: c.Path, Status: &c.Status, Notice: c.Notice, Tags: orNil(e.Tags)}
}

// orNil keeps an optional list that is empty out of a reply.
func orNil[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return items
}

func (e *entry) card(r Recency) Card {
	c := Card{ID: e.ID(), Type: e.Type, Path: e.path, Status: e.Status, Notice: e.notice()}
	if e.Title != "" {
		c.Title = &e.Title
	}
	if r.Stale != nil && *r.Stale && e.Standing != status.Retired {
		c.Notice += fmt.Sprintf(" Stale: unchanged for %d days.", *r.AgeDays)
	}
	c.Notice = strings.TrimSpace(c.Notice)
	return c
}

// omit says that an answer is not whole, unless count is 0. The host adds what it cuts to fit.
func (c *Caveats) omit(count int, hint string) {
	if c.Truncated, c.Omitted, c.Hint = false, nil, ""; count > 0 {
		c.Truncated, c.Omitted, c.Hint = true, &count, hint
	}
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
