package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/sdk"
)

// A reconciliation makes the store agree with one file as it is now.
type reconciliation struct {
	*importer
	source  *engagement.Source
	turns   []transcript.Turn
	records []engagement.Evidence          // one for each turn
	stored  map[string]engagement.Evidence // what the project has from the file, with few fields
	// original holds what the source that this one is a copy of has already.
	original   map[string]engagement.Evidence
	leftovers  []engagement.Evidence // with all fields: the stored evidence that is not a turn of the file now
	attributes map[transcript.Row][]transcript.Attribute
	oneSheet   bool // only one of a workbook was read
	out        *ImportedFile

	lines     engagement.Lines // of the file; nil until followLines needs them
	linesHash string
}

func (c *reconciliation) run() (err error) {
	if c.stored, err = c.storedFrom(c.source.ID); err != nil {
		return err
	}
	c.progress(60, "Comparing "+c.source.ShownPath+" with the project")
	for _, step := range []func() error{c.findLeftovers, c.inherit, c.putTurns, c.settleLeftovers, c.saveAttributes} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// storedFrom returns, by id, what the project has from a source.
func (r *reader) storedFrom(sourceID string) (map[string]engagement.Evidence, error) {
	query := sdk.Query{Scope: r.project.ProjectID, Where: sdk.Where{"file": sourceID}}
	context, err := Context.All(r.call, query)
	if err != nil {
		return nil, err
	}
	query.Fields = []string{"id", "state", "tags", "createdAt", "turn", "line", "participant", "column", "phrases", "speaker"}
	evidence, err := Evidence.All(r.call, query)
	stored := make(map[string]engagement.Evidence, len(evidence)+len(context))
	for _, e := range slices.Concat(evidence, context) {
		stored[e.ID] = e
	}
	return stored, err
}

// link gives each turn its neighbours, or an answer its question.
func (c *reconciliation) link() {
	questions := map[string]string{}
	for i, t := range c.turns {
		switch e := &c.records[i]; {
		case t.Question != "" && t.Interviewer:
			questions[t.Question] = e.ID
		case t.Question != "":
			e.Before = questions[t.Question]
		default:
			if i > 0 {
				e.Before = c.records[i-1].ID
			}
			if i+1 < len(c.records) {
				e.After = c.records[i+1].ID
			}
		}
	}
}

// putTurns stores the turns that no retraction keeps out, and counts what became of each.
func (c *reconciliation) putTurns() (err error) {
	for _, e := range c.stored {
		if e.State == engagement.Active && !isContext(e.ID) && e.Turn == e.ID {
			c.roster.gained[c.names.Speaker(e.Participant)]--
		}
	}
	var context []engagement.Evidence
	evidence := make([]engagement.Evidence, 0, len(c.records))
	for i, e := range c.records {
		old, known := c.stored[e.ID]
		elsewhere := c.original[e.ID].State
		if old.State == engagement.Retracted || elsewhere == engagement.Retracted || !known && c.barred(e) {
			c.out.Withheld++
			c.turns[i].Text = "" // so that no excerpt is found in it
			continue
		}
		if err := c.complete(&e, old); err != nil {
			return err
		}
		switch {
		case elsewhere != "":
			c.out.Unchanged++
		case isContext(e.ID):
			if context = append(context, e); !known {
				c.out.Context++
			}
		case old.State == engagement.Active:
			evidence, c.out.Unchanged = append(evidence, e), c.out.Unchanged+1
		default:
			evidence, c.out.Imported = append(evidence, e), c.out.Imported+1
		}
	}
	if len(evidence) == 0 && c.out.Withheld > 0 {
		context, c.out.Context = nil, 0 // the questions of an interview that was withdrawn whole
	}
	c.roster.add(c.source.ID, evidence)
	if err := Context.Put(c.call, context...); err != nil {
		return err
	}
	return Evidence.Put(c.call, evidence...)
}

// barred reports whether a retraction keeps a turn out, under any path that the file or its original has had.
func (c *reconciliation) barred(e engagement.Evidence) bool {
	if len(c.bars) == 0 {
		return false
	}
	// The words may have been retracted before there was a map, or as 0.1.0 applied it.
	if said, mapped := c.unmapped[e.ID]; mapped {
		former := e
		for _, former.Body = range []string{said, c.names.AsReleased(said)} {
			if former.Body != e.Body && c.bars[ownBars(former)[0]] {
				return true
			}
		}
	}
	for _, s := range []*engagement.Source{c.source, c.index.byID[c.source.CopyOf]} {
		if s == nil {
			continue
		}
		for _, name := range append(slices.Clip(s.FormerPaths), s.Path) {
			there := underPath(e, c.source.ShownPath, c.names.Path(name))
			if there.File = s.ID; slices.ContainsFunc(barsAgainst(there), func(bar string) bool { return c.bars[bar] }) {
				return true
			}
		}
	}
	return false
}

// complete gives a turn what it had or is given beyond the file.
func (c *reconciliation) complete(e *engagement.Evidence, old engagement.Evidence) (err error) {
	if e.Tags, err = c.codebook().spellAll(slices.Concat(e.Tags, c.Tags)); err != nil {
		return err
	}
	if strings.Contains(old.Body, withdrawn) {
		e.Body = old.Body // an interviewer's echo of retracted words stays scrubbed
	}
	e.Kind, e.CreatedAt = cmp.Or(e.Kind, c.Kind), cmp.Or(old.CreatedAt, e.CreatedAt)
	setCodings(e, append(restated(codingsOf(old), e.Body, c.names.Apply), codingsOf(*e)...))
	e.Participant, err = c.participants.spell(e.Participant)
	return cmp.Or(err, c.followRename(e))
}

func (c *reconciliation) notef(format string, args ...any) {
	c.out.Notes = append(c.out.Notes, fmt.Sprintf(format, args...))
}
