package pairing

import (
	"hash/maphash"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

var seed = maphash.MakeSeed()

const base = 0x9E3779B97F4A7C15

// passage holds the hash of each prefix of a text's words, so that any run of
// them is hashed in constant time.
type passage []uint64

func passageOf(s string) passage { return make(passage, 1, 2+len(s)/5).add(s) }

// scratch holds empty passages with room for a reply.
var scratch = sync.Pool{New: func() any { return &passage{0} }}

// lowered holds each ASCII letter and digit in lower case, and 0 for the bytes that part words.
// Any other byte stands for itself.
var lowered = func() (table [256]byte) {
	for b := range table {
		if b >= utf8.RuneSelf {
			table[b] = byte(b)
		} else if unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) {
			table[b] = byte(unicode.ToLower(rune(b)))
		}
	}
	return table
}()

// add appends the folded units of s. Every reply passes through here, so a word of ASCII is folded on the spot.
func (p passage) add(s string) passage {
	var word [32]byte
	for at := 0; at < len(s); at++ {
		start, seen := at, byte(0)
		for ; at < len(s) && lowered[s[at]] != 0; at++ {
			word[uint(at-start)%uint(len(word))] = lowered[s[at]]
			seen |= s[at]
		}
		switch {
		case at == start:
		case seen < utf8.RuneSelf && at-start <= len(word):
			p = append(p, p.hash()*base+maphash.Bytes(seed, word[:at-start]))
		default:
			p = p.addUnits(s[start:at])
		}
	}
	return p
}

func (p passage) addUnits(s string) passage {
	for _, word := range text.Units(s) {
		p = append(p, p.hash()*base+maphash.String(seed, text.Fold(word)))
	}
	return p
}

// join appends the words of another passage.
func (p passage) join(next passage) passage {
	shifted := p.hash()
	for _, hash := range next[1:] {
		shifted *= base
		p = append(p, shifted+hash)
	}
	return p
}

// firstWord returns the hash of a text's first word. It reports false if it would have to read past the first space.
func firstWord(s string) (uint64, bool) {
	head, _, _ := strings.Cut(s, " ")
	if p := make(passage, 1, 8).add(head); p.len() > 0 {
		return p[1], true
	}
	return 0, false
}

// addValue reads all the strings of a value as one text, then all its names. Those that are known need no reading.
func (p passage) addValue(v *jsontree.Value, known map[string]passage) passage {
	for inner := range v.All() {
		if inner.Kind != jsontree.String {
			continue
		}
		if nested := escapedJSON(inner.Text); nested != nil {
			p = p.addValue(nested, known)
		} else if words, ok := known[inner.Text]; ok {
			p = p.join(words)
		} else {
			p = p.add(inner.Text)
		}
	}
	for inner := range v.All() {
		for _, m := range inner.Members {
			p = p.add(m.Name)
		}
	}
	return p
}

// escapedJSON parses a string that holds JSON whose escapes would hide its words.
func escapedJSON(s string) *jsontree.Value {
	if s = strings.TrimSpace(s); s == "" || strings.IndexByte(`{["`, s[0]) < 0 || !strings.Contains(s, `\`) {
		return nil
	}
	v, _ := jsontree.Parse([]byte(s))
	return v
}

func (p passage) len() int     { return len(p) - 1 }
func (p passage) hash() uint64 { return p[p.len()] }

// width is a number of words, with the power of base that hashing a run of them needs.
type width struct {
	words int
	power uint64
}

func widthOf(words int) width {
	w := width{words, 1}
	for range words {
		w.power *= base
	}
	return w
}

func (p passage) run(at int, w width) uint64 { return p[at+w.words] - p[at]*w.power }
