package transcript

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
)

//go:embed words.txt
var wordsFile string

// A wordList is the name of a list in words.txt.
type wordList string

// wordLists are read at first use, since most calls read no file. Each word has its place in its list, from 1.
var wordLists = sync.OnceValue(func() map[wordList]map[string]int {
	lists := map[wordList]map[string]int{}
	var words map[string]int
	for _, text := range entriesOf(wordsFile) {
		if name, ok := strings.CutPrefix(text, "["); ok {
			words = map[string]int{}
			lists[wordList(strings.TrimSuffix(name, "]"))] = words
			continue
		}
		for word := range strings.FieldsSeq(text) {
			words[word] = len(words) + 1
		}
	}
	return lists
})

// rank returns a word's place in the list, or 0.
func (l wordList) rank(word string) int {
	words, ok := wordLists()[l]
	if !ok {
		panic("words.txt has no list " + l)
	}
	return words[word]
}

func (l wordList) has(word string) bool { return l.rank(word) > 0 }

// occursIn reports whether any word of a text is in the list.
func (l wordList) occursIn(text string) bool { return slices.ContainsFunc(wordsOf(text), l.has) }

// entriesOf returns the lines of an embedded file that are neither blank nor comments.
func entriesOf(file string) (entries []string) {
	for text := range strings.Lines(file) {
		if text = strings.TrimSpace(text); text != "" && text[0] != '#' {
			entries = append(entries, text)
		}
	}
	return entries
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}

// wordsOf returns the words of a text, folded and without the punctuation around them.
func wordsOf(text string) (words []string) {
	for word := range strings.FieldsSeq(spelling.Fold(text)) {
		if word = strings.TrimFunc(word, func(r rune) bool { return !isWordRune(r) }); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// wordCount leaves out numbers. In a script without spaces, each character counts as a word.
func wordCount(text string) (n int) {
	inWord := false
	for _, r := range text {
		switch {
		case prose.IsUnspaced(r):
			n, inWord = n+1, false
		case !inWord && unicode.IsLetter(r):
			n, inWord = n+1, true
		case !isWordRune(r) && r != '\'' && r != '’':
			inWord = false
		}
	}
	return n
}

// squash reduces a header or label to its folded letters and digits, so
// that "Start time", "start_time" and "StartTime" are one name.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if isWordRune(r) {
			return r
		}
		return -1
	}, spelling.Fold(s))
}

// stem is squash without a closing number, so that "Interviewer 2" is an interviewer.
func stem(s string) string { return strings.TrimRight(squash(s), "0123456789") }
