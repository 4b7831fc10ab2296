package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// maxEntries keeps what is derived from a log within the host's limit. The rest are searched as part of the file.
const maxEntries = 2000

// logEntry is a section, with those nested in it, that may be one of several records in a file.
type logEntry struct {
	first, end int // among the blocks
	serial     Serial
	label      string // the serial as written
}

// readLog returns the records in a file that holds several, such as DECISIONS.md, or nil.
func (r *reader) readLog() (entries []Record) {
	name, title := vocab.Words(r.stem), vocab.Words(r.Title)
	isNamed := len(name) > 0 && name[len(name)-1].Has(vocab.Shelf) && !name[len(name)-1].Has(vocab.Series)
	isTitled := vocab.Roles(name).Has(vocab.Shelf) || vocab.Roles(title).Has(vocab.Shelf)
	own, _ := serialIn(r.stem)
	if own.isKnown() || own.Number != "" && r.folders.nearest().Has(vocab.Shelf|vocab.ProposalShelf) || r.hasOwnDecision() {
		return nil
	}
	var best []logEntry
	for level := 1; level <= 4; level++ {
		found := r.logEntries(level, isNamed, isTitled)
		if len(found) > len(best) && (best == nil || best[0].serial.Series == "" && found[0].serial.Series != "" || len(best) == 1) {
			best = found
		}
	}
	if len(best) == 0 && isNamed {
		return r.readTable()
	}
	if len(best) == 1 && (!isTitled || best[0].first == 1 || best[0].serial.Number == "") {
		return nil
	}
	for _, e := range best[:min(len(best), maxEntries)] {
		entries = append(entries, r.readEntry(e))
	}
	return entries
}

// hasOwnDecision reports whether the document has the main sections of one record.
func (r *reader) hasOwnDecision() bool {
	var roles vocab.Role
	for i := range r.blocks {
		if s, _ := serialIn(r.blocks[i].heading); i > 1 && s.Series != "" {
			break
		}
		if !r.blocks[i].isNested {
			roles |= r.blocks[i].role
		}
	}
	return roles.Has(vocab.Decision) && roles.Has(vocab.Context) &&
		(roles.Has(vocab.Status|vocab.Consequences|vocab.Outcome) || r.titleSerial().Number != "") &&
		!slices.ContainsFunc(r.blocks[2:], func(b block) bool { s, _ := serialIn(b.heading); return b.level == 1 && s.isKnown() })
}

// logEntries returns the sections of one level that are records. A file that is named for its decisions may just number
// or date them. In another, each must have a status or a decision, and unless the title says what they are, an ADR number.
func (r *reader) logEntries(level int, isNamed, isTitled bool) (found []logEntry) {
	for i := 1; i < len(r.blocks); i++ {
		b := &r.blocks[i]
		if b.level != level {
			continue
		}
		e, heading := logEntry{first: i, end: i + 1}, strings.TrimLeft(b.heading, "*[~")
		e.serial, e.label = entrySerial(heading)
		if !isTitled && !e.serial.In(ADR) || e.serial.Series == "" && b.role != 0 || isTemplateHeading(heading) {
			continue
		}
		for e.end < len(r.blocks) && r.blocks[e.end].level > level {
			e.end++
		}
		r.loadText()
		isMarked := e.serial.Number != "" || isDate(heading)
		labels, isPointer := r.examine(e)
		switch {
		case isPointer, b.isTitle && !isMarked:
		case isNamed && isMarked, labels.Has(vocab.Decision), labels.Has(vocab.Status) && (isNamed || e.serial.In(ADR)):
			found = append(found, e)
		}
	}
	return found
}

// entrySerial also reads "Decision 4".
func entrySerial(heading string) (Serial, string) {
	if s, label := cutSerial(heading); vocab.Opening(heading).Has(vocab.Decision) && !strings.Contains(s.Series, "-") {
		return s, label
	}
	return serialIn(heading)
}

func isTemplateHeading(heading string) bool {
	words := vocab.Words(heading)
	return vocab.Roles(words).Has(vocab.Placeholder) || vocab.Roles(words).Has(vocab.Template) && !vocab.Roles(words).Has(vocab.Number)
}

// examine returns the labels and headings of a section's own level, and whether it only points to a record in another file.
func (r *reader) examine(e logEntry) (labels vocab.Role, isPointer bool) {
	head := &r.blocks[e.first]
	isPointer = linksToRecord(head.heading, "")
	for _, l := range withColumnsAsFields(r.linesOf(head)) {
		isPointer = isPointer || e.serial.Number != "" && linksToRecord(l.text, e.serial.Number)
		if label, _ := statusField(l.text); label.Has(vocab.Status) {
			labels |= vocab.Status
		} else if before, _, ok := strings.Cut(strings.ReplaceAll(l.text, "：", ":"), ":"); ok && len(before) < 30 {
			labels |= headingRole(before)
		}
	}
	for _, b := range r.blocks[e.first+1 : e.end] {
		if s, _ := entrySerial(b.heading); b.level == head.level+1 && s.Series == "" {
			labels |= b.role
		}
	}
	return labels, isPointer
}
