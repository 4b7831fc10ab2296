package main

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

// shelf outlives calls, and catches up with the corpus at the start of each.
var shelf = &library{}

// library is every record, and how they relate.
type library struct {
	version string
	byPath  map[string]*entry

	// These are worked out again after a record has come, gone or changed its names.
	catalogued bool
	entries    []*entry // by path
	byAlias    map[string][]*entry
	byNumber   map[string][]*entry
	// bySeries is byNumber within one folder, since each may count on its own.
	bySeries map[numbered][]*entry

	// And these after any change to a record.
	arranged bool
	scoped   []*entry            // the live decisions that say where they apply, by id
	applying map[string][]*entry // all that name a path under Applies To, by that path
	skipped  []sdk.Skipped       // the files that could not be read, by path
	weakened []*entry            // those whose standing is not the one that the host's labels give
	homes    map[string]bool     // the packages that have records
	summary  *summary            // nil until it is asked for
}

type numbered struct {
	shelf string
	record.Serial
}

// entry is a record in its place among the others.
type entry struct {
	record.Record
	// Verdict is its own status, weighed against its sidecar and the records that supersede it.
	status.Verdict
	path       string
	members    []*entry // the records in it, if it is a log
	sidecar    *entry
	skipReason string // why its file could not be read, if it could not
	place      int    // among the entries
	out, in    []*edge
	// written is the edges that its own text gives. Once resolved, they hold until it changes or any record's names do.
	written  []*edge
	resolved bool
	ends     []*entry // nil until neighbours is asked
	// graphRank is 1 plus the number of records with more edges to them.
	graphRank int
}

// update applies what has changed. With afresh, it trusts nothing that was derived before.
func (l *library) update(call *sdk.Call, afresh bool) error {
	if afresh {
		l.version = ""
	}
	changes, err := sdk.ChangesSince[record.Record](call, l.version)
	if err != nil || changes.Version == l.version {
		return err
	}
	if l.version = ""; changes.All { // if this call fails part of the way, the next starts again
		l.byPath, l.catalogued = map[string]*entry{}, false
	}
	for _, path := range changes.Removed {
		delete(l.byPath, path)
		l.catalogued = false
	}
	var unread []string
	for _, change := range changes.Changed {
		switch {
		case change.Skipped != "":
			l.skip(change.Path, change.Skipped)
		case change.Value == nil || afresh:
			unread = append(unread, change.Path)
		default:
			l.put(change.Path, *change.Value)
		}
	}
	for batch := range slices.Chunk(unread, 100) {
		if err := l.read(call, batch); err != nil {
			return err
		}
	}
	if !l.catalogued {
		l.catalogue()
	}
	if !l.arranged {
		l.arrange()
	}
	l.version = changes.Version
	return nil
}

// put keeps the entry that is there if it is of the same type and has the same names, so that edges to it hold.
func (l *library) put(path string, r record.Record) *entry {
	e := l.byPath[path]
	switch {
	case e == nil || e.Type != r.Type || e.Serial != r.Serial || !slices.Equal(e.Aliases, r.Aliases),
		e.members != nil || r.Entries != nil || record.IsSidecar(path):
		e = &entry{Record: r, path: path}
		for _, member := range r.Entries {
			e.members = append(e.members, &entry{Record: member, path: path})
		}
		l.byPath[path], l.catalogued = e, false
	case !reflect.DeepEqual(e.Record, r):
		e.Record, e.skipReason, e.resolved, l.arranged = r, "", false, false
	}
	return e
}

// catalogue orders the entries, and lists them under their names.
func (l *library) catalogue() {
	l.entries = slices.SortedFunc(maps.Values(l.byPath), func(a, b *entry) int { return strings.Compare(a.path, b.path) })
	for i := len(l.entries) - 1; i >= 0; i-- {
		l.entries = slices.Insert(l.entries, i+1, l.entries[i].members...)
	}
	l.attachSidecars()
	l.byAlias, l.byNumber, l.bySeries = make(map[string][]*entry, 2*len(l.entries)), map[string][]*entry{}, map[numbered][]*entry{}
	for i, e := range l.entries {
		e.place, e.resolved = i, false
		for _, alias := range e.Aliases {
			alias = strings.ToLower(alias)
			l.byAlias[alias] = append(l.byAlias[alias], e)
		}
		if e.Number != "" {
			place := e.near()
			l.byNumber[e.Number], l.bySeries[place] = append(l.byNumber[e.Number], e), append(l.bySeries[place], e)
		}
	}
	l.catalogued, l.arranged = true, false
}

func (l *library) arrange() {
	l.scoped, l.applying, l.skipped, l.homes, l.summary = nil, map[string][]*entry{}, nil, map[string]bool{}, nil
	l.connect()
	l.settleStandings()
	for _, e := range l.entries {
		if reason := e.whyUnread(); reason != "" {
			l.skipped = append(l.skipped, sdk.Skipped{Path: e.path, Reason: reason})
		}
		if e.Home != "" {
			l.homes[e.Home] = true
		}
		if e.Type == record.Decision && e.Standing.Live() && e.Declared[record.AppliesTo] != nil {
			l.scoped = append(l.scoped, e)
		}
		for _, scope := range e.Declared[record.AppliesTo] {
			if named := scopePath(scope); named != "" {
				l.applying[named] = append(l.applying[named], e)
			}
		}
	}
	slices.SortStableFunc(l.scoped, func(a, b *entry) int { return strings.Compare(strings.ToLower(a.ID()), strings.ToLower(b.ID())) })
	l.arranged = true
}

func (e *entry) near() numbered {
	if e.Line > 0 {
		return numbered{e.path, e.Serial}
	}
	return numbered{record.Shelf(e.path), e.Serial}
}

// address is its path, with an anchor if it is one of several records in the file.
func (e *entry) address() string {
	if e.Line > 0 {
		return e.path + "#" + e.Anchor
	}
	return e.path
}

// span is the start of its text.
func (e *entry) span(limit int) sdk.Span {
	return sdk.Span{Path: e.path, Line: e.Line, EndLine: e.EndLine, Limit: limit}
}

// matched returns nil for a match that appeared after this call began.
func (l *library) matched(m sdk.Match) *entry {
	e := l.byPath[m.Path]
	if e == nil || m.Line == 0 {
		return e
	}
	if i, found := slices.BinarySearchFunc(e.members, m.Line, func(e *entry, line int) int { return e.Line - line }); found {
		return e.members[i]
	}
	return nil
}

func pathsOf(entries []*entry) []string {
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.path
	}
	return paths
}
