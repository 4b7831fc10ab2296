package status

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// Place says how readily a line is taken for a status.
type Place int

// The places, from the surest.
const (
	Value  Place = iota // where a status must be, as after "Status:"
	Entry               // where one may be among remarks, as in a change log
	Banner              // a quotation or the first line under the title
	Prose
)

// stage orders the statuses as a decision passes through them.
type stage int

const (
	unknown stage = iota
	proposed
	inForce
	partial
	inDoubt // paused, or said not to be accepted
	retired
)

// Statement is what one line says of its record.
type Statement struct {
	Text     string
	Standing Standing
	// Successors are the records that it gives way to.
	Successors []Reference
	// AboutItself is set by words such as "this ADR is".
	AboutItself bool
	// Doubtful is set if it says that something is retired, which may or may not be the record.
	Doubtful bool
	stage    stage
}

// Understood reports whether any word of a status was found, if only in "not accepted".
func (s Statement) Understood() bool { return s.stage != unknown }

// plain is the words that may lead up to a status without making it about something else.
const plain = vocab.Filler | vocab.This | vocab.Self | vocab.Series | vocab.Number | vocab.Month | vocab.Partly |
	vocab.Then | vocab.And | vocab.Note | vocab.Status | vocab.State

// line is a text without what is struck through, and its words.
type line struct {
	text  string
	words []vocab.Word
	place Place
}

func newLine(text string, place Place) line {
	const maxBytes = 1000
	text = withoutDiscarded(text[:min(len(text), maxBytes)])
	return line{text, vocab.Words(text), place}
}

// at returns the zero Word past either end.
func (l line) at(i int) vocab.Word {
	if i < 0 || i >= len(l.words) {
		return vocab.Word{}
	}
	return l.words[i]
}

// gap returns what comes before word i, which may be the end of the line.
func (l line) gap(i int) string {
	if i < len(l.words) {
		return l.words[i].Gap
	}
	return l.text[l.at(i-1).End:]
}

// Read takes a sequence such as "Proposed → Accepted" by its end. A line with no status is Unclear as a Value, and
// Unstated elsewhere.
func Read(text string, place Place) Statement {
	l, s := newLine(text, place), Statement{Text: text, Standing: Unstated}
	if place == Value {
		s.Standing = Unclear
	}
	if chosen, isList := l.choice(); isList && (chosen < 0 || place > Entry) {
		return s
	} else if isList {
		s.stage, s.Standing = meaning(l.words[chosen].Role)
		s.Successors = l.clauseAt(chosen).successors()
		return s
	}
	last, ofAnother := -1, false
	for i, w := range l.words {
		ofAnother = ofAnother && !endsSentence(w.Gap)
		if l.supersedes(i) {
			if ofAnother = true; l.clauseAt(i).actsOnRecord() {
				s.stage, s.Standing, s.Successors = retired, Retired, l.references(0, i)
			}
		} else if w.Has(vocab.AnyStatus) {
			c := l.clauseAt(i)
			if c.first = last < 0; (!ofAnother || c.replacedBy()) && c.apply(&s) {
				last = i
			} else if !ofAnother && c.castsDoubt() {
				s.Doubtful = true
			}
		}
	}
	if s.Standing == InForce && slices.ContainsFunc(l.words[last+1:], func(w vocab.Word) bool { return isArrow(w.Gap) }) {
		s.Standing = Unclear // it went on to something that is not known
	}
	return s
}

func meaning(role vocab.Role) (stage, Standing) {
	switch {
	case role.Has(vocab.Retiring):
		return retired, Retired
	case role.Has(vocab.Paused):
		return inDoubt, Proposed
	case role.Has(vocab.Proposed):
		return proposed, Proposed
	}
	return inForce, InForce
}

// choice finds a template's list, such as "Proposed | **Accepted** | Rejected". chosen is -1 if none stands out.
func (l line) choice() (chosen int, isList bool) {
	options, marked, commas := 0, 0, false
	for i, w := range l.words {
		if !w.Has(vocab.AnyStatus) {
			continue
		}
		if options++; options > 1 && !strings.ContainsAny(w.Gap, "|/,") || isArrow(w.Gap) {
			return -1, false
		}
		commas = commas || strings.Contains(w.Gap, ",")
		if endsEmphasis(w.Gap) && (startsEmphasis(l.gap(i+1)) || l.at(i+1).Has(vocab.By)) {
			chosen, marked = i, marked+1
		}
	}
	all := vocab.Roles(l.words)
	bare := vocab.All(l.words, vocab.AnyStatus|vocab.By|vocab.Series|vocab.Placeholder)
	switch {
	case options < 2, options == 2 && (commas || !bare):
		return -1, false
	case marked == 1 && (bare || !commas && l.words[0].Has(vocab.AnyStatus) && !all.Has(vocab.Number) || l.words[0].Has(vocab.Proposed)):
		return chosen, true
	}
	return -1, bare && all.Has(vocab.Proposed) && all.Has(vocab.Accepted)
}

func endsEmphasis(gap string) bool { return strings.HasSuffix(gap, "*") || strings.HasSuffix(gap, "_") }
func startsEmphasis(gap string) bool {
	return strings.HasPrefix(gap, "*") || strings.HasPrefix(gap, "_")
}

func isArrow(gap string) bool {
	return len(gap) > 1 && (strings.Contains(gap, "->") || strings.Contains(gap, "=>") || strings.ContainsAny(gap, "→⇒➔➜➡⟶"))
}

func endsSentence(gap string) bool {
	return len(gap) > 1 && (strings.ContainsAny(gap, ".;|。；·") || isArrow(gap))
}

// withoutDiscarded leaves out what is ~~struck through~~, and what follows a box that is not ticked.
func withoutDiscarded(text string) string {
	if !strings.Contains(text, "~~") && !strings.Contains(text, "[ ]") {
		return text
	}
	var kept strings.Builder
	pieces := strings.Split(text, "~~")
	for i, piece := range pieces {
		if i%2 == 0 || i == len(pieces)-1 {
			kept.WriteString(piece + " ")
		}
	}
	pieces = strings.Split(strings.ReplaceAll(kept.String(), "[X]", "[x]"), "[ ]")
	for i := 1; i < len(pieces); i++ {
		_, pieces[i], _ = strings.Cut(pieces[i], "[x]")
	}
	return strings.ReplaceAll(strings.Join(pieces, " "), "[x]", "")
}
