package pseudonym

import (
	_ "embed"
	"strings"
	"sync"
)

var (
	//go:embed words/ordinary.txt
	ordinaryText string
	//go:embed words/context.txt
	contextText string
	//go:embed words/endings.txt
	endingsText string
)

type set map[string]bool

// lists holds the word lists, folded. Their files say what each is for.
type lists struct {
	commonWords, rareWords, foreignWords, english              set
	titles, particles, roles, things, places, legalForms       set
	articles, pronouns, greetings, beforeName, afterName       set
	verbs, adverbs, speechVerbs, months, weekdays, beforeMonth set
	honorifics, postpositions, extensions                      set
	phoneCues, figureCues, spokenDigits, domains               set
	nameHeaders, pseudonymHeaders                              set
	endings                                                    map[string][]string
}

// vocabulary reads the lists at first use, so that a project without a map does not pay for them.
var vocabulary = sync.OnceValue(func() *lists {
	sets, section := map[string]set{}, ""
	for line := range strings.Lines(ordinaryText + contextText) {
		if name, ok := strings.CutPrefix(line, "["); ok {
			section, _, _ = strings.Cut(name, "]")
			sets[section] = set{}
		} else if !strings.HasPrefix(line, "#") {
			for word := range strings.FieldsSeq(line) {
				sets[section][fold(word)] = true
			}
		}
	}
	endings := map[string][]string{}
	for line := range strings.Lines(endingsText) {
		if from, to, ok := strings.Cut(fold(line), ":"); ok && !strings.HasPrefix(line, "#") {
			for ending := range strings.FieldsSeq(from) {
				for other := range strings.FieldsSeq(to) {
					endings[ending] = append(endings[ending], strings.Replace(other, "+", ending, 1))
				}
			}
		}
	}
	return &lists{
		commonWords: sets["common"], rareWords: sets["rare"], foreignWords: sets["foreign"], english: sets["english"],
		titles: sets["titles"], particles: sets["particles"],
		roles: sets["roles"], things: sets["things"], places: sets["places"], legalForms: sets["legal forms"],
		articles: sets["articles"], pronouns: sets["pronouns"], greetings: sets["greetings"],
		beforeName: sets["before a name"], afterName: sets["after a name"],
		verbs: sets["verbs"], adverbs: sets["adverbs"], speechVerbs: sets["speech verbs"],
		months: sets["months"], weekdays: sets["weekdays"], beforeMonth: sets["before a month"],
		honorifics: sets["honorifics"], postpositions: sets["postpositions"], extensions: sets["extensions"],
		phoneCues: sets["phone cues"], figureCues: sets["figure cues"], spokenDigits: sets["digits"], domains: sets["domains"],
		nameHeaders: sets["name headers"], pseudonymHeaders: sets["pseudonym headers"], endings: endings,
	}
})

// isCommon reports whether a word is so usual that a capital alone does not make it a name.
func (v *lists) isCommon(word string) bool {
	return v.commonWords[word] || v.pronouns[word] || v.articles[word] || v.verbs[word] || isInitial(word)
}

// isDistinctive reports whether a word can only be a name.
func (v *lists) isDistinctive(word string) bool {
	return !v.isCommon(word) && !v.rareWords[word] && !v.foreignWords[word]
}

// namesThing reports whether a word is one such as "clinic", or a compound that ends in one, such as "Stadtklinik" or "中央病院".
func (v *lists) namesThing(word string) bool {
	const minEnding = 6 // bytes, so two characters of Chinese
	for at := range word {
		if v.things[word[at:]] && (at == 0 || len(word)-at >= minEnding) {
			return true
		}
	}
	return false
}
