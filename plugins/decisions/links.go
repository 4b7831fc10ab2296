package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

// finding is a fault that takes more than one record to see.
type finding struct {
	entry                   *entry
	code, severity, problem string
}

type findings struct {
	config *config
	list   []finding
}

func (f *findings) add(e *entry, severity, code, format string, args ...any) {
	if severity = f.config.severity(code, "", severity); severity != "off" {
		f.list = append(f.list, finding{e, code, severity, fmt.Sprintf(format, args...)})
	}
}

func (l *library) checkLinks(f *findings) {
	for _, e := range l.entries {
		if e.Type != record.Unknown {
			l.checkIdentity(f, e)
			checkEdges(f, e)
			checkStanding(f, e)
		}
	}
	l.checkCycles(f)
}

func (l *library) checkIdentity(f *findings, e *entry) {
	other := func(among []*entry) *entry {
		if i := slices.IndexFunc(among, func(o *entry) bool { return o != e }); i >= 0 {
			return among[i]
		}
		return nil
	}
	if twin := other(l.bySeries[e.near()]); twin != nil && (e.Line > 0 || !strings.EqualFold(twin.ID(), e.ID())) {
		f.add(e, record.Error, "duplicate-record-number", "%s has the number %s too.", twin.address(), e.Number)
		return
	}
	// Every series that adr-tools starts has the same first file.
	ownSeries := e.Line > 0 || e.Ordinary && e.Number != "" && e.ID()[0] <= '9'
	named := l.byAlias[strings.ToLower(e.ID())]
	if i := slices.IndexFunc(named, func(o *entry) bool { return o != e && strings.EqualFold(o.ID(), e.ID()) }); i >= 0 && !ownSeries {
		f.add(e, record.Error, "duplicate-artifact-identifier", "%s has the id %s too.", named[i].path, e.ID())
	} else if twin := other(l.numbered(e.Serial)); twin != nil {
		f.add(e, record.Warning, "duplicate-record-number", "%s, in another folder, has the number %s too.", twin.path, e.Number)
	}
}

func checkEdges(f *findings, e *entry) {
	for _, kind := range e.Unsupported {
		f.add(e, record.Warning, "relationship-edge-unsupported", "A %s cannot declare %s.", e.Type, kind)
	}
	for _, edge := range e.out {
		succession := edge.kind == record.Supersedes
		switch {
		case edge.fault == selfReference:
			f.add(e, record.Warning, edge.fault, "%s names the record itself: %.100s", edge.kind, edge.text)
		case edge.fault == ambiguous:
			f.add(e, record.Error, edge.fault, "%s names more than one record: %.100s", edge.kind, edge.text)
		case edge.fault != "":
			f.add(e, record.Error, edge.fault, "%s names no record: %.100s", edge.kind, edge.text)
		case edge.to == nil || edge.to.Type == record.Unknown || edge.kind == record.SupersededBy:
		case succession && edge.to.Type != record.Decision, !succession && edge.kind != "related_"+edge.to.Type+"s":
			f.add(e, record.Error, "relationship-target-type-mismatch", "%s names %s, which is a %s.", edge.kind, edge.text, edge.to.Type)
		case !succession && edge.to.Standing == status.Retired && e.Standing != status.Retired && !e.leadsTo(edge.to, record.Supersedes):
			f.add(e, record.Warning, "relationship-target-superseded", "%s names %s, which is retired.", edge.kind, edge.text)
		}
	}
}

// checkCycles reports each ring of records that supersede one another, at the edge that closes it.
func (l *library) checkCycles(f *findings) {
	open := map[*entry]bool{} // false once all that follows it has been seen
	var descend func(*entry)
	descend = func(e *entry) {
		open[e] = true
		for _, edge := range e.out {
			if edge.kind != record.Supersedes || edge.to == nil {
				continue
			}
			if above, seen := open[edge.to]; above {
				f.add(e, record.Error, "relationship-cycle", "It supersedes %s, which in the end supersedes it.", edge.to.ID())
			} else if !seen {
				descend(edge.to)
			}
		}
		open[e] = false
	}
	for _, e := range l.entries {
		if _, seen := open[e]; !seen {
			descend(e)
		}
	}
}

// checkScopes reports the paths under Applies To that are not on disk.
func (v visit) checkScopes(f *findings) error {
	infos, err := v.Files.In(repository).Stat(slices.Sorted(maps.Keys(v.applying))...)
	for _, info := range infos {
		for _, e := range v.applying[info.Path] {
			if info.Kind == sdk.KindMissing {
				f.add(e, record.Error, "applies-to-target-not-found", "It applies to %s, which does not exist.", info.Path)
			}
		}
	}
	return err
}
