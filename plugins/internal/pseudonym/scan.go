package pseudonym

import "strings"

// A mode is the kind of text that is read.
type mode int

const (
	prose mode = iota
	speaker
	filePath
	message
)

// scan is one pass over a text.
type scan struct {
	Map
	*tally
	mode   mode
	text   string
	pieces []piece
	out    strings.Builder
	copied int // how much of text has been dealt with
}

// A match is a form that the pieces from first to last spell.
type match struct {
	*form
	first, last int
	inflected   bool
}

func (m Map) replace(text string, mode mode, counts *tally) string {
	if m.index == nil {
		return text
	}
	s := scan{Map: m, tally: counts, mode: mode, text: text, pieces: m.withoutPrefixes(text, piecesOf(text))}
	contacts := s.contacts()
	for i := 0; i < len(s.pieces); i++ {
		switch p := s.pieces[i]; {
		case p.start < s.copied:
		case len(contacts) > 0 && p.end > contacts[0].start:
			if contacts[0].start >= s.copied {
				s.replaceContact(contacts[0], i)
			}
			contacts, i = contacts[1:], i-1
		default:
			i = s.replaceName(i)
		}
	}
	if s.copied == 0 {
		return text
	}
	return s.out.String() + text[s.copied:]
}

func (s *scan) write(start, end int, replacement string) {
	s.out.WriteString(s.text[s.copied:start])
	s.out.WriteString(replacement)
	s.copied = end
}

// replaceName deals with the name that starts at a piece, if one does, and returns its last piece.
func (s *scan) replaceName(i int) int {
	m := s.longest(i)
	if m.form == nil {
		if s.mode == message && s.hasCapital(i) && (strings.HasPrefix(s.gap(i+1), "…") || s.isMisspelt(i)) {
			s.write(s.pieces[i].start, s.pieces[i].end, sharedName)
		} else if !s.replaceInside(i) {
			s.noteUnlisted(i)
		}
		return i
	}
	m = s.extend(m)
	replacement := m.pseudonym
	switch s.judge(m) {
	case ordinary:
		return i
	case doubtful:
		s.tally[leftAsWord]++
		return m.last
	case namesake:
		s.tally[unlistedName]++
		replacement = sharedName
	}
	if m.rank != spared {
		s.tally[replacedName]++
		s.write(s.pieces[m.first].start, s.pieces[m.last].end, replacement)
	}
	return m.last
}

// longest returns the longest form that starts at a piece. Of two as long, it prefers the one that is not inflected.
func (s *scan) longest(first int) (best match) {
	var follow func(prefix string, i int, inflected bool)
	step := func(spelling string, i int, inflected bool) {
		f, known := s.forms[spelling]
		if f != nil && (best.form == nil || i > best.last) {
			best = match{f, first, i, inflected}
		}
		if known && i+1 < len(s.pieces) {
			follow(spelling+link(s.text, s.pieces, i+1), i+1, inflected)
		}
	}
	follow = func(prefix string, i int, inflected bool) {
		step(prefix+s.pieces[i].key, i, inflected)
		for _, base := range s.bases[s.pieces[i].key] {
			step(prefix+base, i, true)
		}
	}
	follow("", first, false)
	return best
}

// extend takes in the rest of a name that is written as no form has it: with only some of its parts,
// an initial, or a slip in a long word.
func (s *scan) extend(m match) match {
	if m.entry == nil {
		return m
	}
	whole := &form{entry: m.entry, pseudonym: m.pseudonym, rank: rearranged}
	for s.joined(m.last + 1) {
		next := s.longest(m.last + 1)
		if next.form != nil && next.rank == part && !next.given && next.form != m.form && m.entry.has(s.pieces[next.first].key) {
			m.form, m.last = whole, next.last
			continue
		}
		if next.form != nil || m.rank != part || !s.completes(m, m.last+1) {
			break
		}
		m.form, m.last = whole, m.last+1
	}
	if m.rank == part && s.joined(m.first) && s.pieces[m.first-1].start >= s.copied && s.completes(m, m.first-1) {
		m.form, m.first = whole, m.first-1
	}
	return m
}

// replaceInside finds names in a word of a file name or handle, such as "InterviewAna".
func (s *scan) replaceInside(i int) (found bool) {
	if !s.inIdentifier(i) {
		return false
	}
	last := ""
	for hump := range humps(s.text, s.pieces[i].span) {
		f := s.forms[fold(hump.of(s.text))]
		switch {
		case f == nil || f.rank > handle:
			last = ""
			continue
		case f.pseudonym == last:
			s.copied = hump.end
		default:
			s.tally[replacedName]++
			s.write(hump.start, hump.end, f.pseudonym)
		}
		last, found = f.pseudonym, true
	}
	return found
}
