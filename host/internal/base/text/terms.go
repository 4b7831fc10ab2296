package text

import (
	_ "embed"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// Word is one searchable unit of a text.
type Word struct {
	Form string `json:"form"`           // folded, as Fold does
	Stem string `json:"stem"`           // what its inflections share
	Stop bool   `json:"stop,omitempty"` // a function word of English
}

//go:embed stopwords.txt
var stopwordList string

var stopwords = strings.Fields(stopwordList)

// maxStemmedBytes keeps hashes and encoded data away from the stemmer.
const maxStemmedBytes = 40

// Words yields the words of s in order. A script without spaces gives each
// pair of neighbouring characters, which finds words without a dictionary.
func Words(s string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for _, run := range Runs(s) {
			form := Fold(run)
			if !Unspaced(run) {
				if !yield(Word{form, Stem(form), slices.Contains(stopwords, form)}) {
					return
				}
				continue
			}
			for _, pair := range pairs(form) {
				if !yield(Word{Form: pair, Stem: pair}) {
					return
				}
			}
		}
	}
}

// Query returns the distinct words of a question that carry its meaning: all
// but the function words, unless it has no others.
func Query(s string) []Word {
	var content, function []Word
	seen := map[string]bool{}
	for word := range Words(s) {
		switch {
		case seen[word.Stem]:
		case word.Stop:
			function = append(function, word)
		default:
			content = append(content, word)
		}
		seen[word.Stem] = true
	}
	if content == nil {
		return function
	}
	return content
}

// Indexer gives the stems under which a run can be found. It remembers the
// runs that it has seen, and is not safe for concurrent use.
type Indexer map[string][]string

// Stems returns every stem that Words would give for the run, then those of
// its parts: the words of an identifier, or single unspaced characters.
func (known Indexer) Stems(run string) []string {
	if stems, ok := known[run]; ok {
		return stems
	}
	form := Fold(run)
	if Unspaced(run) {
		return append(pairs(form), strings.Split(form, "")...)
	}
	stems := []string{Stem(form)}
	for _, part := range Parts(run) {
		stems = append(stems, Stem(part))
	}
	known[run] = stems
	return stems
}

// Forms returns the folded words under which a run can be found: itself and its parts, or its pairs and characters.
func Forms(run string) []string {
	form := Fold(run)
	if Unspaced(run) {
		return append(pairs(form), strings.Split(form, "")...)
	}
	forms := append(Parts(run), form)
	slices.Sort(forms)
	return slices.Compact(forms)
}

func pairs(form string) []string {
	characters := strings.Split(form, "")
	if len(characters) < 2 {
		return characters
	}
	for i, next := range characters[1:] {
		characters[i] += next
	}
	return characters[:len(characters)-1]
}

// Stem returns what the inflections of a folded word share.
func Stem(form string) string {
	if len(form) > maxStemmedBytes {
		return form
	}
	env := snowballstem.NewEnv(american(form))
	if first, _ := utf8.DecodeRuneInString(form); unicode.Is(unicode.Cyrillic, first) {
		russian.Stem(env)
	} else {
		english.Stem(env)
	}
	if stemmed := env.Current(); strings.HasSuffix(stemmed, "eue") {
		return stemmed[:len(stemmed)-1] // Snowball parts "queue" from "queued"
	}
	return env.Current()
}

var british = []struct {
	spelling *regexp.Regexp
	american string
}{
	{regexp.MustCompile(`^(..+(?:al|an|ar|er|gn|il|im|it|om|on|or))is(e|es|ed|er|ing|ations?)$`), "${1}iz$2"},
	{regexp.MustCompile(`^(...+)our(|s|ed|ing|al|ites?|able)$`), "${1}or$2"},
	{regexp.MustCompile(`^(licen|defen|offen)c(e|es|ed|ing)$`), "${1}s$2"},
	{regexp.MustCompile(`^(.+al)ys(e|ed|ing)$`), "${1}yz$2"},
	{regexp.MustCompile(`^(...+)ogue(s?)$`), "${1}og$2"},
}

// american respells a word so that "licence" finds "license". Text and queries
// are respelled alike, so a word that only looks British is still found.
func american(form string) string {
	if !slices.ContainsFunc([]string{"is", "our", "enc", "ys", "ogue"}, func(s string) bool { return strings.Contains(form, s) }) {
		return form // most words, without the cost of the rules
	}
	for _, rule := range british {
		if rule.spelling.MatchString(form) {
			return rule.spelling.ReplaceAllString(form, rule.american)
		}
	}
	return form
}
