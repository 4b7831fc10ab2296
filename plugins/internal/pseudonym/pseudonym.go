// Package pseudonym takes names out of text.
package pseudonym

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
)

// sharedName stands for a part of a name that could be either of two people.
const sharedName = "[name]"

var titles = setOf("mr mrs ms mx dr prof sir jr sr the of and")

// Map replaces real names. The zero value changes nothing.
type Map struct {
	forms map[string][]*form // by first piece, longest first
}

// A form is one way to write a name.
type form struct {
	pieces    []piece
	pseudonym string
	rank      rank
}

// A rank says how a form was come by. The lower wins where two read the same.
type rank int

const (
	listed     rank = iota
	rearranged      // "Silva, Ana", "AnaSilva"
	partial         // "Ana", which counts only with its capital
)

func pseudonymsOf(rows []row) Map {
	p := Map{forms: map[string][]*form{}}
	for _, r := range rows {
		name, pseudonym := r.cell(0), r.cell(1)
		p.add(name, pseudonym, listed)
		name, _ = cutAside(name)
		parts := strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '・' })
		p.add(strings.Join(parts, " "), pseudonym, rearranged)
		p.add(squash(name), pseudonym, rearranged)
		for i := 1; i < len(parts); i++ {
			p.add(strings.Join(parts[i:], " ")+", "+strings.Join(parts[:i], " "), pseudonym, rearranged)
		}
		for _, part := range parts {
			for _, part := range append(strings.Split(part, "-"), part) {
				if key := squash(part); prefix(key, 1) != key && !isNumber(key) && !titles[key] && !particles[part] {
					p.add(part, pseudonym, partial)
				}
			}
		}
	}
	for _, forms := range p.forms {
		slices.SortStableFunc(forms, func(a, b *form) int { return cmp.Compare(len(b.pieces), len(a.pieces)) })
	}
	return p
}

func (p Map) add(name, pseudonym string, rank rank) {
	pieces := piecesOf(name)
	if len(pieces) == 0 {
		return
	}
	first := pieces[0].key
	for _, f := range p.forms[first] {
		if !slices.EqualFunc(f.pieces, pieces, func(a, b piece) bool { return a.key == b.key }) {
			continue
		}
		if rank < f.rank {
			*f = form{pieces, pseudonym, rank}
		} else if rank == f.rank && pseudonym != f.pseudonym {
			f.pseudonym = sharedName
		}
		return
	}
	p.forms[first] = append(p.forms[first], &form{pieces, pseudonym, rank})
}

// Gives reports whether label is one of the pseudonyms.
func (p Map) Gives(label string) bool {
	for _, forms := range p.forms {
		if slices.ContainsFunc(forms, func(f *form) bool { return strings.EqualFold(f.pseudonym, label) }) {
			return true
		}
	}
	return false
}

// Apply returns text with each name replaced, in any case and with or without
// its accents. Part of a name is replaced only if it is capitalised or stands in
// a file name or an address, so that "will" survives Will Jones.
func (p Map) Apply(text string) string {
	if len(p.forms) == 0 {
		return text
	}
	var out strings.Builder
	var last *form
	done := 0
	for pieces := piecesOf(text); len(pieces) > 0; {
		forms := p.forms[pieces[0].key]
		i := slices.IndexFunc(forms, func(f *form) bool { return f.matches(text, pieces) })
		if i < 0 {
			pieces = pieces[1:]
			continue
		}
		f, between := forms[i], text[done:pieces[0].start]
		// "Ana Silva" is one person even if she is listed as Ana Maria Silva.
		if last == nil || last.pseudonym != f.pseudonym || last.rank != partial || f.rank != partial || between != " " {
			out.WriteString(between)
			out.WriteString(f.pseudonym)
		}
		last, done, pieces = f, pieces[len(f.pieces)-1].end, pieces[len(f.pieces):]
	}
	return out.String() + text[done:]
}

func (f *form) matches(text string, pieces []piece) bool {
	if len(pieces) < len(f.pieces) {
		return false
	}
	for i, want := range f.pieces {
		if got := pieces[i]; got.key != want.key || i > 0 && !joins(got.gap, want.gap) {
			return false
		}
	}
	at := span{pieces[0].start, pieces[len(f.pieces)-1].end}
	if after := text[at.end:]; isApostrophe(firstRune(after)) && strings.HasPrefix(keysOf(prefix(after, 3)), " t ") {
		return false // "Don't" is not Don
	}
	return f.rank != partial || !unicode.IsLower(firstRune(at.of(text))) || inIdentifier(text, at)
}

// joins reports whether a gap can stand inside a name that is listed with want.
func joins(gap, want string) bool {
	r := firstRune(gap)
	return trim(gap) == "" || trim(gap) == trim(want) ||
		gap == string(r) && (strings.ContainsRune("_-.+‐‑–・·", r) || isApostrophe(r))
}

// inIdentifier reports whether a word is part of a file name or an email address.
func inIdentifier(text string, at span) bool {
	before, after := text[max(0, at.start-100):at.start], prefix(text[at.end:], 100)
	before = before[strings.LastIndexAny(before, " \t\n")+1:]
	if end := strings.IndexFunc(after, unicode.IsSpace); end >= 0 {
		after = after[:end]
	}
	return strings.ContainsAny(before+after, "_@") || transcript.Supported(strings.TrimRightFunc(after, unicode.IsPunct))
}

// A piece is a run of letters or of digits. It is finer than a word, so that a
// name is found in "Ana's" and "silva01".
type piece struct {
	span
	key string // without case or accents
	gap string // what stands before it
}

func piecesOf(text string) (pieces []piece) {
	var last rune
	for i, r := range text {
		n, end := len(pieces), i+len(string(r))
		touches := n > 0 && pieces[n-1].end == i
		switch {
		case touches && (isMark(r) || r == '\u00AD'):
			pieces[n-1].end = end
			continue
		case !isWordRune(r):
			continue
		case touches && unicode.IsDigit(r) == unicode.IsDigit(last) && !standsAlone(r) && !standsAlone(last):
			pieces[n-1].end = end
		case n > 0:
			pieces = append(pieces, piece{span: span{i, end}, gap: text[pieces[n-1].end:i]})
		default:
			pieces = append(pieces, piece{span: span{i, end}})
		}
		last = r
	}
	var key []byte
	for i := range pieces {
		key = appendKey(key[:0], pieces[i].of(text))
		pieces[i].key = strings.Map(withoutAccent, string(key))
	}
	return pieces
}

// standsAlone includes Korean, which joins particles to a name.
func standsAlone(r rune) bool { return isUnspaced(r) || r >= 0x1100 && unicode.Is(unicode.Hangul, r) }

func withoutAccent(r rune) rune {
	if 0x300 <= r && r <= 0x36F {
		return -1
	}
	return r
}
