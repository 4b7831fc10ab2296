package pseudonym

import (
	"crypto/sha256"
	"strings"
)

// A contact is an e-mail address or a phone number.
type contact struct {
	span
	kind finding // replacedEmail or replacedPhone
}

// contacts returns those of the text, in order.
func (s *scan) contacts() (found []contact) {
	end := 0
	for i := 0; i < len(s.pieces); i++ {
		var c contact
		if gap := s.gap(i); i > 0 && (gap == "@" || gap == "＠") {
			c = contact{s.email(i), replacedEmail}
		} else if s.pieces[i].start >= end && startsWithDigit(s.key(i)) {
			c.kind = replacedPhone
			c.span, i = s.phone(i)
		}
		if c.end > c.start {
			for len(found) > 0 && found[len(found)-1].start >= c.start { // a number that is the start of an address
				found = found[:len(found)-1]
			}
			found, end = append(found, c), c.end
		}
	}
	return found
}

// email returns the address whose domain starts at a piece, or an empty span.
func (s *scan) email(domain int) span {
	spaced := func(i int) bool { c := classOf(firstRune(s.key(i))); return c == letter || c == digit }
	ties := func(i int, signs string) bool {
		return strings.Trim(s.gap(i), signs) == "" && !strings.Contains(s.gap(i), "..")
	}
	first, last := domain-1, 0
	for spaced(first-1) && ties(first, "._%+-'") {
		first--
	}
	for i := domain + 1; spaced(i) && ties(i, ".-"); i++ {
		if s.gap(i) == "." && len(s.key(i)) > 1 && !startsWithDigit(s.key(i)) {
			last = i
		}
	}
	if last == 0 || !spaced(first) {
		s.tally[leftContact]++
		return span{}
	}
	return span{s.pieces[first].start, s.pieces[last].end}
}

// replaceContact replaces the contact that starts in a piece. The map may list it or, for a speaker, the name in it.
func (s *scan) replaceContact(c contact, i int) {
	s.tally[c.kind]++
	replacement := "[email"
	if c.kind == replacedPhone {
		replacement = "[phone"
	}
	if m := s.longest(i); m.form != nil && m.rank != spared && m.pseudonym != sharedName {
		isSpeakersName := s.mode == speaker && m.rank != part && s.gap(m.last+1) == "@"
		if s.pieces[m.last].end == c.end || isSpeakersName {
			s.write(c.start, c.end, m.pseudonym)
			return
		}
	}
	if s.mode == speaker || s.mode == filePath {
		replacement += " " + s.tag(c)
	}
	s.write(c.start, c.end, replacement+"]")
}

// tag tells one contact from another. It has only consonants, so that it never reads as a name or a number.
func (s *scan) tag(c contact) string {
	sum := sha256.Sum256([]byte(s.Salt + squash(c.of(s.text))))
	for i, b := range sum {
		sum[i] = "bcdfghjkmnpqrstv"[b%16]
	}
	return string(sum[:8])
}
