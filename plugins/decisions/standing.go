package main

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
)

// attachSidecars gives a proposal in a folder of its own the file, such as kep.yaml, that holds its status.
func (l *library) attachSidecars() {
	sidecars := map[string]*entry{}
	for _, e := range l.entries {
		if record.IsSidecar(e.path) {
			sidecars[path.Dir(e.path)] = e
		}
	}
	for _, e := range l.entries {
		if e.sidecar = nil; len(sidecars) > 0 && e.Ordinary && record.NamesOneRecord(path.Base(path.Dir(e.path))) {
			e.sidecar = sidecars[path.Dir(e.path)]
		}
	}
}

// settleStandings weighs each record's own status against what other files say of it. It follows connect.
func (l *library) settleStandings() {
	for _, e := range l.entries {
		e.Verdict = e.stated()
	}
	// Every edge is judged before any is applied, so that the order of the records does not matter.
	var superseding []*edge
	for _, e := range l.entries {
		for _, in := range e.in {
			if e.Standing != status.Retired && in.takesEffect() {
				superseding = append(superseding, in)
			}
		}
	}
	for _, edge := range superseding {
		switch e := edge.to; {
		case edge.extent == whole && e.Standing != status.Retired:
			e.Standing, e.Dissent = status.Retired, "It does not say so itself."
			if e.Status != "" {
				e.Dissent = fmt.Sprintf("Its own status still says %.80q.", e.Status)
			}
		case status.Partial.Weaker(e.Standing):
			e.Standing = status.Partial
		}
	}
	l.weakened = nil
	for _, e := range l.entries {
		if own := e.Own.Standing; e.Standing.Live() != own.Live() || e.Standing == status.Retired && own != status.Retired {
			l.weakened = append(l.weakened, e)
		}
	}
}

// stated returns the status that a record and its sidecar give.
func (e *entry) stated() status.Verdict {
	if e.sidecar == nil {
		return e.Own
	}
	beside := status.Sign{Verdict: e.sidecar.Own, Where: path.Base(e.sidecar.path)}
	if e.sidecar.whyUnread() != "" {
		beside.Standing, beside.Dissent = status.Unclear, beside.Where+" could not be read."
	}
	if !beside.Standing.Stated() {
		return e.Own
	}
	return status.Weigh(status.Sign{Verdict: e.Own, Where: "its text"}, beside)
}

// takesEffect reports whether an edge is a claim to supersede, by a record that holds or held until it was itself replaced.
func (e *edge) takesEffect() bool {
	if e.kind != record.Supersedes || e.extent == none || e.from.Type == record.Unknown || e.from.leadsTo(e.to, record.SupersededBy) {
		return false
	}
	return e.from.Standing.Live() || e.from.successors() != nil
}

var notices = map[status.Standing]string{
	status.Partial:  "Superseded in part.",
	status.Unstated: "No status is stated.",
	status.Unfound:  "No status was recognised, but it may state one: read it before you rely on it.",
	status.Proposed: "Proposed: not decided yet.",
	status.Retired:  "Retired: do not follow it.",
	status.Unclear:  "Its status does not say whether it holds.",
}

// notice is "" for a record that is plainly in force.
func (e *entry) notice() string {
	notice := cmp.Or(notices[e.Standing], e.whyUnread())
	if e.members != nil {
		return fmt.Sprintf("It holds %d records, each with a status of its own.", len(e.members))
	}
	if successors := e.successors(); len(successors) > 0 {
		notice += " Superseded by " + successors[0].ID() + "."
	}
	for _, in := range e.in {
		if e.Standing == status.Partial && in.takesEffect() {
			notice += " See " + in.from.ID() + "."
			break
		}
	}
	return strings.TrimSpace(notice + " " + e.Dissent)
}

// checkStanding reports a record whose status is not what another file, or another place in it, says.
func checkStanding(f *findings, e *entry) {
	switch stated := e.stated(); {
	case e.Standing == status.Retired && stated.Standing != status.Retired:
		for _, in := range e.in {
			if in.extent == whole && in.takesEffect() {
				f.add(e, record.Warning, supersededButLive, "%s supersedes it. %s", in.from.address(), e.Dissent)
			}
		}
	case stated.Dissent != "":
		f.add(e, record.Warning, conflictingStatus, "%s", stated.Dissent)
	}
}

// The codes of what checkStanding finds.
const (
	supersededButLive = "superseded-but-not-retired"
	conflictingStatus = "conflicting-status"
)
