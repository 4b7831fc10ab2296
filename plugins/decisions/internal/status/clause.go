package status

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// clause is a status word among those around it, which tell whether it is said of the record.
type clause struct {
	line
	start, verb int
	// lead is the roles of the words from start to the verb.
	lead vocab.Role
	// by is the index of the "by" that follows the verb, or 0.
	by int
	// first says that the line has given no status yet.
	first bool
}

func (l line) clauseAt(i int) clause {
	c := clause{line: l, start: i, verb: i}
	for c.start > 0 && !l.words[c.start].Breaks() && !l.words[c.start].Has(vocab.And) {
		if before := l.words[c.start-1]; before.Has(vocab.AnyStatus) && !before.Has(vocab.Loose) {
			break
		}
		c.start--
	}
	c.lead = vocab.Roles(l.words[c.start:i])
	next := i + 1
	for l.at(next).Has(vocab.Number|vocab.Month|vocab.Partly|vocab.Joiner) || l.at(next).Text == "may" {
		next++
	}
	if l.at(next).Has(vocab.By) {
		c.by = next
	}
	return c
}

func (c clause) word() vocab.Word { return c.words[c.verb] }

// replacedBy holds for "superseded by", and for the languages that put "by" first.
func (c clause) replacedBy() bool {
	if c.by == 0 {
		return c.word().Has(vocab.Replaced) && c.lead.Has(vocab.By)
	}
	return c.word().Has(vocab.Replaced|vocab.Deprecated) || c.word().Has(vocab.Rejected) && c.words[c.by].Has(vocab.Instead)
}

// opensValue holds for the first status word of a value, which needs no other reason to count.
func (c clause) opensValue() bool {
	const maxLead = 6
	return c.place == Value && c.first && (c.verb < maxLead || c.word().Unspaced)
}

// apply moves a statement on to the clause's status, if that comes later. It reports whether the clause gives one.
func (c clause) apply(s *Statement) bool {
	w := c.word()
	stage, standing := meaning(w.Role)
	switch {
	case c.ofAnother() || c.leftBlank():
		return false
	case c.lead.Has(vocab.Not):
		if !w.Has(vocab.Accepted) || !c.opensValue() && (s.Standing != InForce || c.lead.Has(vocab.Yet)) {
			return false
		}
		if stage, standing = inDoubt, Unclear; c.lead.Has(vocab.Yet) {
			stage, standing = proposed, Proposed
		}
	case c.actsOnRecord():
	case c.opensValue():
		if stage == inForce && w.Has(vocab.Built|vocab.Loose) && !c.leadIsPlain() {
			return false // as in "Design completed"
		}
	case w.Has(vocab.Loose) || c.isProse():
		return false
	case !c.leadIsPlain():
		// In "the cache is superseded by ADR-5", some part of the record is.
		if c.place == Prose || !c.replacedBy() || c.successors() == nil {
			return false
		}
		stage, standing = partial, Partial
	case c.first && !c.isAnchored():
		return false
	}
	if stage == retired && c.isPartial() {
		stage, standing = partial, Partial
	}
	if stage == retired {
		s.Successors = append(s.Successors, c.successors()...)
	}
	follows := isArrow(c.words[c.start].Gap) || c.lead.Has(vocab.Then) && !w.Has(vocab.Built)
	if follows || stage > s.stage && (s.stage != proposed || !w.Has(vocab.Built)) {
		s.stage, s.Standing = stage, standing
		s.AboutItself = c.lead.Has(vocab.This) && c.lead.Has(vocab.Self|vocab.Series)
	}
	return true
}

// actsOnRecord holds for "ADR-9 supersedes this" and "the team reversed this decision", but not "to supersede this".
func (c clause) actsOnRecord() bool {
	after := c.at(c.verb + 2)
	standsAlone := after.Text == "" || after.Text == "one" || after.Breaks() || after.Has(vocab.Joiner)
	return c.word().Has(vocab.Supersedes|vocab.Replaced|vocab.Deprecated) && !c.lead.Has(vocab.Not) &&
		c.at(c.verb+1).Has(vocab.This) && !c.at(c.verb+1).Breaks() && c.at(c.verb-1).Text != "to" &&
		(after.Has(vocab.Self|vocab.Series) || c.place <= Entry && standsAlone)
}

// castsDoubt holds for a clause that gives no status, such as "its implementation was reverted".
func (c clause) castsDoubt() bool {
	return c.word().Has(vocab.Replaced|vocab.Deprecated) && !c.word().Has(vocab.Loose) && !c.lead.Has(vocab.Not) &&
		!c.ofAnother() && !c.leftBlank() && !c.isProse()
}

// ofAnother holds for "ADR-5 was superseded", "ADR-5 (rejected)", "superseded by this one", and a word in a link's title.
func (c clause) ofAnother() bool {
	w := c.word()
	switch {
	case c.by > 0 && c.at(c.by+1).Has(vocab.This), w.Link != "" && c.at(c.start-1).Link == w.Link && !c.first:
		return true
	case c.by == 0 && c.replacedBy():
		return false
	case c.endsReference(c.start-1) && strings.Contains(c.words[c.start].Gap, "(") && !c.opensValue():
		return true
	}
	for i := c.start; i < c.verb; i++ {
		if c.endsReference(i) && c.words[i].Link != w.Link || c.endsReference(i) && w.Link == "" {
			return !c.lead.Has(vocab.This)
		}
	}
	return false
}

// leftBlank holds for a field that does not apply, such as "Superseded by: n/a" or "Accepted: no".
func (c clause) leftBlank() bool {
	next := max(c.verb, c.by) + 1
	gap := c.gap(next)
	isField := c.by > 0 || strings.ContainsAny(gap, ":：=") || strings.Contains(gap, "|") && c.verb == 0 && c.place != Value
	switch {
	case !isField || c.opensValue() && c.word().Has(vocab.Retiring):
		return false
	case next == len(c.words):
		return !c.opensValue() && strings.TrimSpace(gap) != "|" || c.by > 0 && !c.opensValue()
	case c.by > 0 && startsNextField(gap):
		return true
	}
	value := c.words[next:min(next+4, len(c.words))]
	isEmpty := value[0].Has(vocab.Blank|vocab.Not) && (c.by > 0 || len(value) < 3)
	return value[0].Link == "" && isEmpty || vocab.Roles(value).Has(vocab.Placeholder)
}

// startsNextField holds for the gap in "Supersedes: - | Date", and not for that in "| Supersedes: | ADR-3 |".
func startsNextField(gap string) bool {
	end := strings.IndexAny(gap, "|·")
	return end >= 0 && strings.ContainsAny(gap[:end], "-–—") || strings.Count(gap, "|") > 1
}

// isProse tells "Rejected options are below" and "Approved by: the board" from "Rejected on 2021-03-01".
func (c clause) isProse() bool {
	w, next := c.word(), c.at(c.verb+1)
	written := c.text[w.Start:w.End]
	switch gap := c.gap(max(c.verb, c.by) + 1); {
	case next.Has(vocab.Yet) && !next.Breaks() && next.Text != "may":
		return true // a condition
	case c.replacedBy() || c.lead.Has(vocab.This):
		return false
	case strings.ContainsAny(gap, ":："):
		isBanner := w.Has(vocab.Deprecated|vocab.Replaced) || c.place == Banner && c.by == 0 && !w.Has(vocab.Accepted|vocab.Built)
		return !isBanner && !next.Has(vocab.Yes) && !hasYear(c.words)
	case c.by > 0 && w.Has(vocab.Proposed), w.Has(vocab.Rejected) && c.place == Prose:
		return !hasYear(c.words)
	case next.Text == "" || next.Breaks() || written == strings.ToUpper(written) && !w.Unspaced:
		return false
	case w.Unspaced:
		return c.verb+4 < len(c.words) && !c.at(c.verb+2).Breaks() && !c.at(c.verb+3).Breaks()
	}
	return !next.Has(vocab.Joiner|vocab.By|vocab.Number|vocab.Month|vocab.Partly|vocab.Then|vocab.And|vocab.AnyStatus) &&
		(!w.Has(vocab.Replaced) || !next.Has(vocab.Series))
}

func (c clause) leadIsPlain() bool {
	return vocab.All(c.words[c.start:c.verb], plain) || c.by == 0 && c.replacedBy()
}

// isAnchored reports whether nothing earlier in the line can be what the clause is about.
func (c clause) isAnchored() bool {
	before, gap := c.words[:c.start], c.words[c.start].Gap
	for i := range before {
		if c.endsReference(i) && !c.lead.Has(vocab.This) && !strings.Contains(gap, "|") && !c.followsSupersedes(i) {
			return false
		}
	}
	itself := vocab.Roles(before).Has(vocab.This) && vocab.Roles(before).Has(vocab.Self|vocab.Series)
	switch {
	case vocab.All(before, plain), c.lead.Has(vocab.This) && c.lead.Has(vocab.Self|vocab.Series):
		return true
	case c.place <= Entry && c.start == c.verb && strings.Contains(gap, ". ") && c.word().Has(vocab.Replaced|vocab.Deprecated):
		return true // it starts a sentence
	case c.replacedBy():
		return c.place <= Entry || itself || strings.ContainsAny(gap, "|·") || c.followsSupersedes(c.start)
	}
	return c.place <= Entry && (strings.Contains(gap, "|") || strings.Contains(gap, ":") && hasYear(before))
}

func (c clause) followsSupersedes(i int) bool { return vocab.Roles(c.words[:i]).Has(vocab.Supersedes) }

// isPartial holds for "partly superseded", "superseded in part" and "superseded by ADR-5 (in part)".
func (c clause) isPartial() bool {
	next, last := c.at(c.verb+1), c.words[len(c.words)-1]
	return c.lead.Has(vocab.Partly) || next.Has(vocab.Partly) && !next.Breaks() || last.Has(vocab.Partly) && strings.Contains(last.Gap, "(")
}

func (c clause) successors() []Reference {
	switch {
	case c.by == 0 && c.replacedBy():
		return c.references(c.start, c.verb)
	case c.replacedBy():
		return c.references(c.by+1, len(c.words))
	case c.word().Has(vocab.Replaced):
		return c.references(c.verb+1, len(c.words))
	}
	return nil
}
