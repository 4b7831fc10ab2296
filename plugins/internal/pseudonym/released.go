package pseudonym

import "strings"

// AsReleased returns text as 0.1.0 pseudonymised it: whole names, and every capitalised word of one.
// Its tombstones hold digests of that text, so this is only for comparing with them.
func (m Map) AsReleased(text string) string {
	if m.index == nil {
		return text
	}
	s := scan{Map: m, text: text, pieces: piecesOf(text)}
	last := "" // the pseudonym of a word just before
	for i := 0; i < len(s.pieces); i++ {
		found, word := s.longest(i), m.words[s.key(i)]
		switch {
		case s.isSuffix(i+1) && s.key(i+1) == "t":
			word = ""
		case found.form != nil && found.rank <= rearranged && !found.inflected:
			s.write(s.pieces[i].start, s.pieces[found.last].end, found.pseudonym)
			i, word = found.last, ""
		case word == "" || !s.hasCapital(i) && !s.inIdentifier(i):
			word = ""
		case word == last && s.gap(i) == " ":
			s.copied = s.pieces[i].end
		default:
			s.write(s.pieces[i].start, s.pieces[i].end, word)
		}
		last = word
	}
	return s.out.String() + text[s.copied:]
}

// addWords records each word of a name for AsReleased.
func (x *index) addWords(r row) {
	name, _, _ := strings.Cut(r.name, "(")
	for _, p := range piecesOf(name) {
		switch old, v := x.words[p.key], vocabulary(); {
		case isInitial(p.key), startsWithDigit(p.key), v.titles[p.key], v.particles[p.key]:
		case old == "":
			x.words[p.key] = r.pseudonym
		case old != r.pseudonym:
			x.words[p.key] = sharedName
		}
	}
}
