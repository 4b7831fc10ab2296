package main

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
)

// edge is one reference. It is resolved if it has a target.
type edge struct {
	from, to *entry
	kind     string
	text     string // as it was declared, or the id that a link leads to
	file     string // the path that it gave, if any
	fault    string // the code of the reason why it has no target, if it should have one
	extent   extent
}

// extent is how much of its target a record supersedes.
type extent int

const (
	none extent = iota // as when a section on what it supersedes only mentions the target
	part
	whole
)

// The faults of an edge.
const (
	notFound      = "relationship-target-not-found"
	ambiguous     = "relationship-target-ambiguous"
	selfReference = "relationship-self-reference"
)

func (l *library) connect() {
	for _, e := range l.entries {
		if !e.resolved {
			l.state(e)
		}
		e.out, e.in, e.ends = slices.Clip(e.written), e.in[:0], nil
	}
	for _, e := range l.entries {
		for _, out := range e.out {
			if out.to != nil {
				out.to.in = append(out.to.in, out)
			}
		}
	}
	// Often only the older record says that it was replaced. A native successor's outgoing list stays as it declared it.
	for _, e := range l.entries {
		for _, out := range e.out {
			if out.kind == record.SupersededBy && out.to != nil && !out.to.leadsTo(e, record.Supersedes) {
				implied := &edge{from: out.to, to: e, kind: record.Supersedes, text: e.ID(), extent: whole}
				if e.in = append(e.in, implied); out.to.Ordinary {
					out.to.out = append(out.to.out, implied)
				}
			}
		}
	}
	l.rank()
}

// rank sets each entry's graphRank.
func (l *library) rank() {
	most := 0
	for _, e := range l.entries {
		most = max(most, len(e.in))
	}
	atLeast := make([]int, most+2) // how many records have that many edges to them, or more
	for _, e := range l.entries {
		atLeast[len(e.in)]++
	}
	for n := most; n >= 0; n-- {
		atLeast[n] += atLeast[n+1]
	}
	for _, e := range l.entries {
		e.graphRank = 1 + atLeast[len(e.in)+1]
	}
}

// state resolves the references in one record.
func (l *library) state(e *entry) {
	e.out = nil
	for _, kind := range record.Kinds {
		for _, text := range e.Declared[kind] {
			l.declare(e, kind, text)
		}
	}
	for _, link := range e.Linked {
		if e.Type != record.Unknown {
			l.follow(e, link)
		}
	}
	if e.sidecar != nil {
		for _, link := range e.sidecar.Linked {
			if len(l.resolve(e, link.Target)) == 1 { // many keep their template's examples
				l.follow(e, link)
			}
		}
	}
	e.written, e.resolved = e.out, true
}

func (l *library) declare(e *entry, kind, text string) {
	if record.External(kind) {
		e.out = append(e.out, &edge{from: e, kind: kind, text: text})
		return
	}
	found := l.resolve(e, record.Target{Name: strings.Trim(text, "`")})
	out := &edge{from: e, kind: kind, text: text}
	if kind == record.Supersedes && (found != nil || !e.Ordinary) {
		out.extent = whole // otherwise it is prose, and the record's links say what that means
	}
	if found == nil {
		targets := record.TargetsIn(e.path, text)
		if targets == nil && e.Ordinary && strings.ContainsAny(text, " .") || strings.EqualFold(text, "none") && e.Ordinary {
			return // prose
		}
		if targets != nil {
			found, out.file = l.resolve(e, targets[0]), targets[0].Path
		}
	}
	join(out, found)
}

func (l *library) follow(e *entry, link record.Link) {
	found, text := l.resolve(e, link.Target), cmp.Or(link.Path, link.Name)
	extent := whole
	if link.Kind != record.Supersedes {
		extent = none
	} else if link.Partly {
		extent = part
	}
	if len(found) == 1 {
		if known := e.edgeTo(found[0], link.Kind); known != nil {
			known.extent = max(known.extent, extent)
			return
		}
		text = found[0].ID()
	}
	switch {
	case link.Path != "" && slices.ContainsFunc(e.out, func(out *edge) bool { return out.file == link.Path && (link.Kind == "" || link.Kind == out.kind) }):
		return // a broken link counts once too
	case !e.Ordinary && len(found) != 1:
		return // it was read from prose, which the strict form leaves free
	case link.Kind != "":
	case found != nil && found[0].Type != record.Unknown:
		link.Kind = "related_" + found[0].Type + "s"
	case found == nil && path.Dir(link.Path) == path.Dir(e.path):
		link.Kind = record.Decisions // a neighbour that was renamed or removed
	default:
		return
	}
	join(&edge{from: e, kind: link.Kind, text: text, file: link.Path, extent: extent}, found)
}

// resolve prefers, of records that share a name, those nearest to the one that names it.
func (l *library) resolve(from *entry, target record.Target) []*entry {
	e := l.byPath[target.Path]
	switch {
	case e != nil && e.members == nil:
		return []*entry{e}
	case e != nil:
		return e.answering(target.Anchor)
	}
	return nearest(l.named(target.Name), from.path)
}

// nearest returns the entries that share the most folders with a path.
func nearest(entries []*entry, file string) (found []*entry) {
	if len(entries) < 2 {
		return entries
	}
	best := 0
	for _, e := range entries {
		shelf, shared := record.Shelf(e.path)+"/", 0
		for i := 0; i < min(len(shelf), len(file)) && shelf[i] == file[i]; i++ {
			if shelf[i] == '/' {
				shared++
			}
		}
		closeness := 1 + 2*shared
		if shared == strings.Count(shelf, "/") || shelf == "./" && !strings.Contains(file, "/") {
			closeness++ // it is beside the path, or above it
		}
		if closeness > best {
			best, found = closeness, nil
		}
		if closeness == best {
			found = append(found, e)
		}
	}
	return found
}

func join(e *edge, found []*entry) {
	switch {
	case len(found) == 0:
		e.fault = notFound
	case len(found) > 1:
		e.fault = ambiguous
	case found[0] == e.from:
		e.fault = selfReference
	default:
		e.to = found[0]
	}
	e.from.out = append(e.from.out, e)
}

// edgeTo returns e's edge of a kind, or of any for "", to a target, or nil.
func (e *entry) edgeTo(target *entry, kind string) *edge {
	for _, out := range e.out {
		if out.to == target && (kind == "" || out.kind == kind) {
			return out
		}
	}
	return nil
}

func (e *entry) leadsTo(target *entry, kind string) bool { return e.edgeTo(target, kind) != nil }

// successors returns the records that directly supersede e, if it is retired.
func (e *entry) successors() (found []*entry) {
	for _, in := range e.in {
		if in.kind == record.Supersedes && e.Standing == status.Retired {
			found = append(found, in.from)
		}
	}
	slices.SortFunc(found, func(a, b *entry) int { return a.place - b.place })
	return slices.Compact(found)
}

// heirs returns e, or if it is retired, the first records along its successors that are not.
func (e *entry) heirs(known map[*entry][]*entry) []*entry {
	if e.Standing != status.Retired {
		return []*entry{e}
	}
	found, seen := known[e]
	if seen {
		return found
	}
	known[e] = nil // in case it leads back here
	for _, next := range e.successors() {
		for _, heir := range next.heirs(known) {
			found = withOnce(found, heir)
		}
	}
	known[e] = found
	return found
}
