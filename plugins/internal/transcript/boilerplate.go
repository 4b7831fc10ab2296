package transcript

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

const footerKeys wordList = "footerKeys"

//go:embed boilerplate.txt
var boilerplateFile string

// boilerplate holds each pattern, split at its stars.
var boilerplate = sync.OnceValue(func() (patterns [][]string) {
	for _, entry := range entriesOf(boilerplateFile) {
		patterns = append(patterns, strings.Split(entry, "*"))
	}
	return patterns
})

// withoutBoilerplate drops the lines that a transcription tool adds, wherever they stand.
func (r *reader) withoutBoilerplate(lines []line) []line {
	var skipped []int
	kept := lines[:0]
	for i, l := range lines {
		wrapped := !l.opens && i > 0 && i+1 < len(lines) && isCutShort(lines[i-1].text, wrapWidth)
		if !wrapped && isBoilerplate(l.text) {
			if skipped = append(skipped, l.number); i+1 < len(lines) {
				lines[i+1].opens = true
			}
			continue
		}
		kept = append(kept, l)
	}
	r.noteLines("Skipped %s that a transcription tool added", "line", skipped)
	return kept
}

func isBoilerplate(text string) bool {
	const maxBytes = 150
	if len(text) > maxBytes {
		return false
	}
	text = strings.ReplaceAll(strings.Trim(text, "[]()-–—=_* "), "**", "")
	lower := strings.ToLower(text)
	return slices.ContainsFunc(boilerplate(), func(parts []string) bool {
		switch last := parts[len(parts)-1]; {
		case len(parts) == 1:
			return lower == last
		case !strings.HasPrefix(lower, parts[0]) || !strings.HasSuffix(lower, last):
			return false
		case parts[0] == "":
			name := text[:max(0, len(text)-len(last))]
			return len(name) > 2 && likenessOf(name) == likeName
		case len(parts) == 3:
			a, b, _ := strings.Cut(lower[len(parts[0]):], parts[1])
			return isNumber(a) && isNumber(b)
		}
		return !endsSentence(text) && len(strings.Fields(lower[len(parts[0]):])) <= 4
	})
}

// footerStart returns where keywords and the like begin after the last speaker, or else the number of lines.
func footerStart(lines []line, labels []label, cast cast) int {
	start := len(lines)
	for i := len(lines) - 1; i > 0 && cast.speaks() && !cast.accepts(labels[i]) && labels[i].time == ""; i-- {
		announced := labels[i-1].time != "" && labels[i-1].text == ""
		if !announced && (lines[i].opens || endsSentence(lines[i-1].text)) && footerKeys.has(squash(labels[i].speaker)) {
			start = i
		}
	}
	return start
}
