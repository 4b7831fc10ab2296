package main

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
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
	summary  *summary            // nil until it is asked for
}

type numbered struct{ folder, number string }

// entry is a record in its place among the others.
type entry struct {
	record.Record
	path       string
	skipReason string // why its file could not be read, if it could not
	place      int    // among the entries
	out, in    []*edge
	// stated is the edges that its own text gives. Once resolved, they hold until it changes or any record's names do.
	stated   []*edge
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
			l.put(change.Path, record.Unreadable(change.Path, "unreadable-artifact", change.Skipped)).skipReason = change.Skipped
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
	case e == nil || e.Type != r.Type || e.Number != r.Number || !slices.Equal(e.Aliases, r.Aliases):
		e = &entry{Record: r, path: path}
		l.byPath[path], l.catalogued = e, false
	case !reflect.DeepEqual(e.Record, r):
		e.Record, e.skipReason, e.resolved, l.arranged = r, "", false, false
	}
	return e
}

// The labels by which a ranking is narrowed.
const (
	recordLabel  = "record"
	liveLabel    = "live"
	currentLabel = "not retired"
)

func tagLabel(tag string) string { return "#" + strings.ToLower(strings.TrimSpace(tag)) }

func pathLabel(path string) string { return "at " + path }

func (e *entry) labels() []string {
	labels := []string{"type " + e.Type, pathLabel(e.path)}
	if e.Type != record.Unknown {
		labels = append(labels, recordLabel)
	}
	if e.Standing != record.Retired {
		labels = append(labels, currentLabel)
	}
	if e.Standing.Live() {
		labels = append(labels, liveLabel)
	}
	for _, tag := range e.Tags {
		labels = append(labels, tagLabel(tag))
	}
	return labels
}

func (e *entry) labelled(labels []string) bool {
	own := e.labels()
	return !slices.ContainsFunc(labels, func(label string) bool { return !slices.Contains(own, label) })
}

func (l *library) read(call *sdk.Call, paths []string) error {
	documents, err := call.Corpus.Parse(record.Headings, paths...)
	if err != nil {
		return err
	}
	derived := make([]sdk.Derived[record.Record], len(documents))
	for i, d := range documents {
		r := record.Read(d, call.Corpus.ParseYAML)
		e := l.put(d.Path, r)
		names := strings.Join(r.Aliases, " ")
		if r.Number != "" {
			names += " ADR " + r.Number
		}
		derived[i] = sdk.Derived[record.Record]{
			Path: d.Path, Hash: d.Hash, Value: r, Labels: e.labels(),
			Keywords: []string{names, strings.Join(r.Tags, " ")},
		}
	}
	return sdk.Derive(call, derived...)
}

// catalogue orders the entries, and lists them under their names.
func (l *library) catalogue() {
	l.entries = slices.SortedFunc(maps.Values(l.byPath), func(a, b *entry) int { return strings.Compare(a.path, b.path) })
	l.byAlias, l.byNumber, l.bySeries = make(map[string][]*entry, 2*len(l.entries)), map[string][]*entry{}, map[numbered][]*entry{}
	for i, e := range l.entries {
		e.place, e.resolved = i, false
		for _, alias := range e.Aliases {
			alias = strings.ToLower(alias)
			l.byAlias[alias] = append(l.byAlias[alias], e)
		}
		if e.Number != "" {
			place := e.near(e.Number)
			l.byNumber[e.Number], l.bySeries[place] = append(l.byNumber[e.Number], e), append(l.bySeries[place], e)
		}
	}
	l.catalogued, l.arranged = true, false
}

func (l *library) arrange() {
	l.scoped, l.applying, l.skipped, l.summary = nil, map[string][]*entry{}, nil, nil
	for _, e := range l.entries {
		if e.skipReason != "" {
			l.skipped = append(l.skipped, sdk.Skipped{Path: e.path, Reason: e.skipReason})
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
	l.connect()
	l.arranged = true
}

func (e *entry) near(number string) numbered { return numbered{record.Shelf(e.path), number} }

func pathsOf(entries []*entry) []string {
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.path
	}
	return paths
}
