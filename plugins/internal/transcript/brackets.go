package transcript

import (
	"slices"
	"strings"
)

const sounds wordList = "sounds"

// bracketLabel reads "[Ana] text" and "(speaker 0) text".
func bracketLabel(text string) label {
	open := firstRune(text)
	kind := slices.Index([]rune("[(（【"), open)
	if kind < 0 {
		return label{}
	}
	name, rest, closed := strings.Cut(text[len(string(open)):], string([]rune("])）】")[kind]))
	rest = trim(strings.TrimPrefix(rest, ":"))
	if !closed || rest == "" && !isVoice(name) || strings.HasPrefix(rest, "(http") || sounds.has(stem(name)) ||
		likenessOf(name) == unlikeName && !IsUnknown(name) {
		return label{}
	}
	return label{speaker: oneLine(name), text: rest, whole: text, bracketed: !isVoice(name), doubtful: likenessOf(name) == maybeName && !isCode(name) && !isVoice(name)}
}

// boldLabel reads "**Ana** text".
func boldLabel(text string) label {
	inner, bold := strings.CutPrefix(text, "**")
	name, rest, _ := strings.Cut(inner, "** ")
	if !bold || rest == "" || likenessOf(name) != likeName || endsSentence(name) {
		return label{}
	}
	return label{speaker: oneLine(name), text: trim(rest), whole: text, bracketed: true, doubtful: true}
}

// weighBrackets takes away the labels in brackets, unless they begin most of so many paragraphs or cues.
// Elsewhere "[the clinic] was shut" is speech with a name left out.
func weighBrackets(labels []label, paragraphs int) {
	bracketed, others := 0, 0
	for _, l := range labels {
		if l.bracketed {
			bracketed++
		} else if l.speaker != "" && !l.doubtful && !isNobody(squash(l.speaker)) {
			others++
		}
	}
	if bracketed > 1 && bracketed > others && bracketed*3 > paragraphs {
		return
	}
	for i, l := range labels {
		if l.bracketed {
			labels[i] = label{time: l.time, text: l.whole}
		}
	}
}
