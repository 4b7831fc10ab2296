package vocab

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a run of letters or of digits, one character of a script that has no spaces, or a known phrase.
type Word struct {
	Role
	// Text is in lower case. For a phrase it is the first word.
	Text       string
	Start, End int
	// Gap is what stands between the word before and this one, less the destination of a link.
	Gap string
	// Link is the destination of the Markdown link in whose text it stands.
	Link     string
	Unspaced bool
}

// Breaks reports whether punctuation comes before the word, other than a hyphen, emphasis or quotation marks.
func (w Word) Breaks() bool {
	return w.Gap != " " && w.Gap != "-" && strings.Trim(w.Gap, " *_`\"'’“”\t") != ""
}

// Words returns those of a text, with their roles. A URL is one word.
func Words(text string) []Word {
	words, table := split(make([]Word, 0, len(text)/5+1), text), phrases()
	n := 0
	for i := 0; i < len(words); i, n = i+1, n+1 {
		words[n] = words[i]
		for _, p := range table[words[i].Text] {
			if p.starts(words[i+1:]) {
				i += len(p.rest)
				words[n].Role, words[n].End = p.role, words[i].End
				break
			}
		}
	}
	return words[:n]
}

// Opening returns the roles of a text's first word, at less cost than Words.
func Opening(text string) Role {
	const enough = 20 // bytes
	var buffer [enough]Word
	words := split(buffer[:0], text[:min(len(text), enough)])
	if len(words) == 0 {
		return 0
	}
	for _, p := range phrases()[words[0].Text] {
		if p.starts(words[1:]) {
			return p.role
		}
	}
	return words[0].Role
}

// Roles returns those of all the words together.
func Roles(words []Word) (all Role) {
	for i := range words {
		all |= words[i].Role
	}
	return all
}

// All reports whether every word has one of the roles.
func All(words []Word, roles Role) bool {
	for i := range words {
		if !words[i].Has(roles) {
			return false
		}
	}
	return true
}

func (p phrase) starts(words []Word) bool {
	if len(words) < len(p.rest) {
		return false
	}
	for i, text := range p.rest {
		if words[i].Text != text || words[i].Breaks() && words[i].Gap != "/" {
			return false
		}
	}
	return true
}

type class uint8

const (
	other class = iota
	letter
	digit
	unspaced
)

func classAt(text string, i int) (class, int) {
	switch c := text[i]; {
	case 'a' <= c|0x20 && c|0x20 <= 'z':
		return letter, 1
	case '0' <= c && c <= '9':
		return digit, 1
	case c < utf8.RuneSelf:
		return other, 1
	}
	const firstCJK = 0x2E80
	switch r, size := utf8.DecodeRuneInString(text[i:]); {
	case !unicode.IsLetter(r) || r == 'ℹ':
		return other, size
	case r >= firstCJK:
		return unspaced, size
	default:
		return letter, size
	}
}

// split appends the words of a text, without phrases or the roles that the list gives.
func split(words []Word, text string) []Word {
	gap, linkStart := 0, 0
	for i := 0; i < len(text); {
		kind, size := classAt(text, i)
		if kind == other {
			if text[i] == '[' {
				linkStart = len(words)
			} else if strings.HasPrefix(text[i:], "](") {
				destination, _, _ := strings.Cut(text[i+2:], ")")
				for ; linkStart < len(words); linkStart++ {
					words[linkStart].Link = destination
				}
				size = min(len(destination)+len("]()"), len(text)-i)
				gap = i + size
			}
			i += size
			continue
		}
		start := i
		for i += size; kind != unspaced && i < len(text); i += size {
			var next class
			if next, size = classAt(text, i); next != kind {
				break
			}
		}
		w := Word{Text: strings.ToLower(text[start:i]), Start: start, End: i, Gap: text[gap:start], Unspaced: kind == unspaced}
		if kind == digit {
			w.Role = Number
		} else if strings.HasPrefix(text[i:], "://") {
			for i < len(text) && !strings.ContainsAny(text[i:i+1], " )>|[") {
				i++
			}
			w.End = i
		}
		words, gap = append(words, w), i
	}
	return words
}
