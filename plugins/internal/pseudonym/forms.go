package pseudonym

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// index holds every way in which the listed names may be written.
type index struct {
	// forms has each spelling: its pieces' keys and the links between them. The start of a longer one is there as nil.
	forms      map[string]*form
	bases      map[string][]string // by an inflected word, the words that it may come from
	near       map[string]bool     // see nearKeys
	pseudonyms map[string]bool     // folded
	words      map[string]string   // see addWords
}

// An entry is a person in the map.
type entry struct{ words []string }

func (e *entry) has(word string) bool { return slices.Contains(e.words, word) }

// A form is one way to write a name.
type form struct {
	entry     *entry // nil unless it is one person's
	pseudonym string
	rank      rank
	given     bool // it is a first name
}

// A rank says how a form was come by. The lower wins where two are spelled alike.
type rank int

const (
	listed     rank = iota
	rearranged      // "Silva, Ana", "AnaSilva"
	part            // "Ana"
	handle          // "asilva", which counts only in a file name or a handle
	shortened       // "Harbour Green" for "Harbour Green Clinic"; one word of it is only reported
	addressed       // "王", which counts only before a word such as "先生"
	spared          // a pseudonym, or a phrase that the map gives as its own
)

func indexOf(rows []row) *index {
	x := &index{
		forms: map[string]*form{}, bases: map[string][]string{}, near: map[string]bool{},
		pseudonyms: map[string]bool{}, words: map[string]string{},
	}
	for _, r := range rows {
		x.pseudonyms[fold(r.pseudonym)] = true
		x.add(r.pseudonym, form{rank: spared})
		x.addWords(r)
		if r.name == r.pseudonym {
			continue
		}
		words := wordsOf(r.name)
		if isThing(words, r.pseudonym) {
			x.addThing(r, words)
		} else {
			x.addPerson(r, words)
		}
	}
	return x
}

// spell returns the key in forms of each start of a name, and last that of all of it.
func spell(name string) (spellings []string) {
	pieces, spelling := piecesOf(name), ""
	for i, p := range pieces {
		if i > 0 {
			spelling += link(name, pieces, i)
		}
		spelling += p.key
		spellings = append(spellings, spelling)
	}
	return spellings
}

// umlauts spells letters as people do without their keys.
var umlauts = strings.NewReplacer(strings.Fields("ä ae ö oe ü ue å aa ø oe Ä Ae Ö Oe Ü Ue Å Aa Ø Oe")...)

func (x *index) add(name string, f form) {
	if plain := umlauts.Replace(name); plain != name {
		x.add(plain, f)
	}
	spellings := spell(name)
	for i, spelling := range spellings {
		switch old := x.forms[spelling]; {
		case i < len(spellings)-1:
			x.forms[spelling] = old
		case old == nil || f.rank < old.rank:
			x.forms[spelling] = &f
		case f.rank == old.rank && f.pseudonym != old.pseudonym:
			x.forms[spelling] = &form{pseudonym: sharedName, rank: f.rank, given: f.given || old.given}
		}
	}
}

// wordsOf returns the words of a name with the given name first, and without titles or a remark in brackets.
func wordsOf(name string) []string {
	if before, rest, ok := strings.Cut(name, "("); ok {
		_, after, _ := strings.Cut(rest, ")")
		name = before + " " + after
	}
	split := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",・·_", r) })
	}
	surname, given, _ := strings.Cut(name, ",")
	words := slices.Concat(split(given), split(surname))
	return slices.DeleteFunc(words, func(word string) bool {
		key := squash(word)
		return key == "" || len(words) > 1 && (vocabulary().titles[key] || vocabulary().legalForms[key] && word != words[0])
	})
}

// squash returns the keys of a name's pieces, run together.
func squash(name string) string {
	var keys strings.Builder
	for _, p := range piecesOf(name) {
		keys.WriteString(p.key)
	}
	return keys.String()
}

// isThing tells the name of a place, a body or an account from a person's, by its own words or its pseudonym's.
func isThing(words []string, pseudonym string) bool {
	v := vocabulary()
	says := func(set set) bool {
		return slices.ContainsFunc(piecesOf(pseudonym), func(p piece) bool { return set[p.key] })
	}
	labelled := strings.ContainsAny(pseudonym, "[<(0123456789") || !strings.Contains(pseudonym, " ") ||
		slices.ContainsFunc(piecesOf(pseudonym), func(p piece) bool { return isInitial(p.key) })
	if (says(v.things) || labelled && says(v.places)) && !says(v.roles) {
		return true
	}
	return len(words) == 0 || slices.ContainsFunc(words, func(word string) bool {
		return strings.ContainsAny(word, "@&0123456789") || v.namesThing(squash(word))
	})
}

// addThing adds no single word of a longer name: "Green" is not "Harbour Green Clinic".
func (x *index) addThing(r row, words []string) {
	x.add(r.name, form{pseudonym: r.pseudonym, rank: listed})
	if len(words) > 1 && fold(words[0]) == "the" {
		words = words[1:]
	}
	x.add(strings.Join(words, " "), form{pseudonym: r.pseudonym, rank: rearranged})
	x.add(squash(strings.Join(words, "")), form{pseudonym: r.pseudonym, rank: rearranged})
	for _, word := range words {
		x.inflect(squash(word), false)
	}
	if last := len(words) - 1; last > 0 && vocabulary().namesThing(squash(words[last])) {
		x.add(strings.Join(words[:last], " "), form{pseudonym: r.pseudonym, rank: shortened})
		if vocabulary().isDistinctive(squash(words[0])) {
			x.add(words[0], form{pseudonym: r.pseudonym, rank: shortened})
		}
	}
}

func (x *index) addPerson(r row, words []string) {
	e := &entry{}
	add := func(rank rank, given bool, words ...string) {
		x.add(strings.Join(words, " "), form{e, r.pseudonym, rank, given})
	}
	add(listed, true, r.name)
	add(rearranged, true, words...)
	add(rearranged, true, squash(strings.Join(words, "")))
	for i := 1; i < len(words); i++ {
		add(rearranged, false, slices.Concat(words[i:], words[:i])...)
		add(rearranged, false, slices.Concat(words[i:], []string{","}, words[:i])...)
		if i < len(words)-1 {
			add(rearranged, false, words[i:]...)
			add(rearranged, false, words[0], words[i+1])
		}
	}
	if first, last := squash(words[0]), squash(words[len(words)-1]); len(words) > 1 && classOf(firstRune(first)) == letter {
		a, z := string(firstRune(first)), string(firstRune(last))
		for _, login := range []string{a + last, first + z, last + a, last + first} {
			add(handle, false, login)
		}
	}
	hasCapitals := strings.ContainsFunc(r.name, unicode.IsUpper)
	for i, word := range words {
		if hasCapitals && !strings.ContainsFunc(word, unicode.IsUpper) && unicode.IsLower(firstRune(word)) && len(words) > 2 {
			continue // "van", or a description
		}
		if classOf(firstRune(word)) == unspaced {
			addUnspaced(word, len(words) == 1, add)
			continue
		}
		for _, word := range append(strings.Split(word, "-"), word) {
			if key := squash(word); utf8.RuneCountInString(key) > 1 && (i == 0 || i == len(words)-1 || !vocabulary().particles[key]) {
				add(part, i == 0, word)
				add(part, i == 0, key)
				x.inflect(key, i > 0)
				x.addNear(key)
				e.words = append(e.words, key)
			}
		}
	}
}

// addUnspaced adds a word of a Chinese, Japanese, Korean or Thai name. One that is the whole name
// does not show where its surname ends, but its last two characters are nearly always the given name.
func addUnspaced(word string, isWhole bool, add func(rank, bool, ...string)) {
	pieces := piecesOf(word)
	n, isHanOrHangul := len(pieces), unicode.In(firstRune(word), unicode.Han, unicode.Hangul)
	for _, p := range pieces {
		add(addressed, false, word[:p.end])
	}
	switch {
	case !isWhole && (n > 2 || n == 2 && isHanOrHangul):
		add(part, true, word)
	case isWhole && isHanOrHangul && n > 2:
		add(part, true, word[pieces[n-2].start:])
		if n > 3 {
			add(part, false, word[:pieces[n-2].start])
		}
	}
}
