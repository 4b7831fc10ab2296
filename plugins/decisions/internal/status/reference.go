package status

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// Reference names a record by a link, by a name such as ADR-4 or 0004-cron.md, or by both.
type Reference struct{ Link, Name string }

// Predecessors returns the records that a line says its own supersedes, and whether it replaces only part of them.
func Predecessors(text string) (found []Reference, partly bool) {
	l := newLine(text, Entry)
	for i := range l.words {
		if !l.supersedes(i) {
			continue
		}
		c := l.clauseAt(i)
		if l.words[i].Unspaced && l.endsReference(i-1) && !l.at(i+1).Has(vocab.Series|vocab.This) { // the verb comes last
			return l.references(c.start, i), c.lead.Has(vocab.Partly)
		}
		object := l.at(i + 1)
		if !c.hasRecordForSubject() || startsNextField(object.Gap) || object.Has(vocab.Blank|vocab.Not|vocab.This) && object.Link == "" {
			continue
		}
		next := i + 1
		for l.at(next).Has(vocab.Filler|vocab.Self) && l.at(next).Link == "" {
			next++
		}
		_, length := l.referenceAt(next, true)
		partly = length == 0 || c.lead.Has(vocab.Partly) || l.at(next+length).Text == "s"
		for j := next; j < len(l.words) && (j == next || !endsSentence(l.words[j].Gap)); j++ {
			partly = partly || l.words[j].Has(vocab.Partly) && l.words[j].Link == "" || strings.Contains(l.words[j].Gap, "§")
		}
		return l.references(next, len(l.words)), partly
	}
	return nil, false
}

// hasRecordForSubject holds for "Supersedes", "This ADR replaces" and "Accepted; supersedes".
func (c clause) hasRecordForSubject() bool {
	for i := c.verb - 1; i >= 0 && !endsSentence(c.words[i+1].Gap); i-- {
		if c.endsReference(i) {
			return false
		}
	}
	return vocab.All(c.words[c.start:c.verb], plain)
}

// supersedes settles a word such as "ersetzt", which is also "superseded", by whether a record comes next.
func (l line) supersedes(i int) bool {
	w, next := l.words[i], l.at(i+1)
	if !w.Has(vocab.Supersedes) || !w.Has(vocab.Replaced) {
		return w.Has(vocab.Supersedes)
	}
	isObject := next.Has(vocab.Series|vocab.Blank) || next.Link != ""
	return isObject && strings.Trim(next.Gap, " *:：[") == "" && !l.clauseAt(i).replacedBy()
}

// endsReference reports whether word i is in a link, or is the number in "ADR-4".
func (l line) endsReference(i int) bool {
	w := l.at(i)
	return w.Link != "" && !w.Has(vocab.AnyStatus) || w.Has(vocab.Number) && l.at(i-1).Has(vocab.Series) && !strings.ContainsAny(w.Gap, ":(")
}

// references returns the first list of records in a sentence, such as "ADR-3 (cron) and ADR-4".
func (l line) references(from, to int) (found []Reference) {
	depth := 0
	for i := from; i < to; i++ {
		w := l.words[i]
		if i > from && (endsSentence(w.Gap) && w.Link == "" && !w.Has(vocab.Joiner) || l.supersedes(i)) {
			break
		}
		if found != nil {
			if depth += strings.Count(w.Gap, "(") - strings.Count(w.Gap, ")"); depth > 0 || w.Has(vocab.And) {
				continue
			}
		}
		if r, length := l.referenceAt(i, i == from || found != nil); length > 0 {
			found, i = append(found, r), i+length-1
		} else if found != nil {
			break
		}
	}
	return found
}

// referenceAt returns the reference that starts at word i, and its length in words, or 0.
// With expected, a bare number or any name with a number will do.
func (l line) referenceAt(i int, expected bool) (r Reference, length int) {
	w := l.at(i)
	if w.Link != "" {
		for r.Link = w.Link; l.at(i+length).Link == w.Link; length++ {
			if r.Name == "" && l.at(i+length).Has(vocab.Series) && l.at(i+length+1).Has(vocab.Number) {
				r.Name = l.at(i+length).Text + "-" + l.at(i+length+1).Text
			}
		}
		return r, length
	}
	if w.Text == "" {
		return r, 0
	}
	// A name runs on through hyphens, slashes and dots.
	for length = 1; len(l.at(i+length).Gap) <= 1 && strings.Trim(l.at(i+length).Gap, "-_/.") == ""; length++ {
		if next := l.at(i + length); next.Text == "" || next.Unspaced || w.Unspaced {
			break
		}
	}
	if w.Has(vocab.Series) && length == 1 && l.endsReference(i+1) {
		return Reference{Name: w.Text + "-" + l.words[i+1].Text}, 2
	}
	name, next := l.words[i:i+length], l.at(i+length)
	r.Name = l.text[w.Start:name[length-1].End]
	switch roles := vocab.Roles(name); {
	case expected && strings.HasSuffix(r.Name, ".md"):
		return r, length
	case !roles.Has(vocab.Number), strings.Contains(r.Name, "://"), strings.HasSuffix(w.Gap, "#"):
	case length == 1:
		if expected && (w.Text[0] == '0' || next.Text == "" || next.Breaks() || next.Has(vocab.And)) {
			return r, 1
		}
	case roles.Has(vocab.Series), expected && !vocab.All(name, vocab.Number) && strings.ContainsAny(r.Name, "-_"):
		return r, length
	}
	return Reference{}, 0
}
