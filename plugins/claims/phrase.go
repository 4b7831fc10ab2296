package main

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

//go:embed vocabulary.txt
var vocabularySource string

// role is what a word does in the name of a job.
type role uint8

const (
	content role = iota
	grammar      // articles and the like
	conjunction
	preposition
	towards // a preposition that gives a direction
	from
	padding // says nothing about which job is meant
	generic // a verb or noun that a question may leave out of a title
)

var roleNames = map[string]role{
	"conjunction": conjunction, "preposition": preposition, "towards": towards, "from": from, "padding": padding, "generic": generic,
}

// token is a word, or a phrase of the vocabulary.
type token struct {
	form    string
	meaning string // shared by synonyms
	role    role
	side    role // the last of towards and from before it, or content

	// These are set if it is in a question.
	related  []string // the meanings near its own
	mentions []int    // the jobs that have it in their summary or section, in order
}

// vocabulary is vocabulary.txt, by the stems of each word or phrase.
type vocabulary struct {
	meanings map[string]string
	roles    map[string]role // by meaning
	related  map[string][]string
	longest  map[string]int // how many words a phrase that starts with a stem may have
}

const maxPhraseLen = 4

// spelled writes as words the punctuation that shapes a title.
var spelled = strings.NewReplacer(",", " or ", "/", " or ", "&", " and ", "+", " and ", "n't", " not", "n’t", " not")

func loadVocabulary(call *sdk.Call) (*vocabulary, error) {
	type line struct {
		kind string
		size int
	}
	var lines []line
	var phrases []string
	for text := range strings.Lines(vocabularySource) {
		if kind, list, ok := strings.Cut(text, ":"); ok && !strings.HasPrefix(text, "#") {
			items := strings.Split(list, ",")
			lines, phrases = append(lines, line{kind, len(items)}), append(phrases, items...)
		}
	}
	words, err := analyse(call, phrases)
	if err != nil {
		return nil, err
	}
	v := &vocabulary{map[string]string{}, map[string]role{}, map[string][]string{}, map[string]int{}}
	for _, l := range lines {
		var group []string
		for _, phrase := range words[:l.size] {
			group = append(group, v.add(keyOf(phrase), l.kind, group))
			if len(phrase) > 1 {
				v.longest[phrase[0].Stem] = max(v.longest[phrase[0].Stem], min(len(phrase), maxPhraseLen))
			}
		}
		for _, meaning := range group {
			if r, isRole := roleNames[l.kind]; isRole {
				v.roles[meaning] = r
			} else if l.kind == "related" {
				v.related[meaning] = append(v.related[meaning], group...)
			}
		}
		words = words[l.size:]
	}
	return v, nil
}

// add returns the meaning of a phrase: on a line of synonyms, that of the first.
func (v *vocabulary) add(key, kind string, earlier []string) string {
	if kind == "same" && len(earlier) > 0 {
		v.meanings[key] = earlier[0]
	} else if v.meanings[key] == "" {
		v.meanings[key] = key
	}
	return v.meanings[key]
}

func analyse(call *sdk.Call, texts []string) ([][]sdk.Word, error) {
	const batch = 500
	var all [][]sdk.Word
	for some := range slices.Chunk(texts, batch) {
		some = slices.Clone(some)
		for i := range some {
			some[i] = spelled.Replace(some[i])
		}
		words, err := call.Corpus.Words(some...)
		if err != nil {
			return nil, err
		}
		all = append(all, words...)
	}
	return all, nil
}

func keyOf(words []sdk.Word) string {
	if len(words) == 1 {
		return words[0].Stem
	}
	stems := make([]string, len(words))
	for i, w := range words {
		stems[i] = w.Stem
	}
	return strings.Join(stems, " ")
}

// tokens reads words, taking the longest phrase that the vocabulary knows at each.
func (v *vocabulary) tokens(words []sdk.Word) []token {
	tokens, side := make([]token, 0, len(words)), content
	for len(words) > 0 {
		n := min(len(words), max(1, v.longest[words[0].Stem]))
		for n > 1 && v.meanings[keyOf(words[:n])] == "" {
			n--
		}
		t := token{form: words[0].Form, meaning: v.meanings[keyOf(words[:n])], side: side}
		for _, w := range words[1:n] {
			t.form += " " + w.Form
		}
		if t.meaning == "" {
			t.meaning = words[0].Stem
		}
		if t.role = v.roles[t.meaning]; t.role == content && n == 1 && words[0].Stop {
			t.role = grammar
		}
		// The "to" of "I want to export" comes before anything that could have a direction.
		if (t.role == towards || t.role == from) && slices.ContainsFunc(tokens, token.names) {
			side = t.role
		}
		tokens, words = append(tokens, t), words[n:]
	}
	return tokens
}

// names reports whether the token helps to say which job is meant.
func (t token) names() bool { return t.role == content || t.role == generic }

// title is the name of a job, read as actions, the things they act on, and the rest.
type title struct {
	all     []token // that name something
	actions []token
	objects []token // the last word of each noun phrase that follows the actions
}

func (v *vocabulary) title(whole, withoutAsides []sdk.Word) title {
	t := title{all: slices.DeleteFunc(v.tokens(whole), func(t token) bool { return !t.names() && t.role != padding })}
	rest := v.tokens(withoutAsides)
	for len(rest) > 0 {
		t.actions, rest = append(t.actions, rest[0]), rest[1:]
		if len(rest) == 0 || rest[0].role != conjunction {
			break
		}
		rest = rest[1:]
	}
	var last []token
	for _, next := range rest {
		if next.role == preposition || next.role == towards || next.role == from {
			break
		}
		if next.names() {
			last = []token{next}
		} else if next.role == conjunction {
			t.objects, last = append(t.objects, last...), nil
		}
	}
	t.objects = append(t.objects, last...)
	return t
}

// withoutAsides drops what is in brackets, apart from an alternative: "Qualify (or disqualify) a lead".
func withoutAsides(s string) string {
	before, rest, opened := strings.Cut(s, "(")
	aside, after, closed := strings.Cut(rest, ")")
	switch {
	case !opened || !closed:
		return s
	case strings.HasPrefix(aside, "or "):
		return before + aside + withoutAsides(after)
	}
	return before + withoutAsides(after)
}
