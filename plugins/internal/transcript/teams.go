package transcript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Text that is copied from the transcript pane of Teams has what a screen reader would say, too:
//
//	AS
//	Ana Silva
//	1 minute 2 seconds1:02
//	Ana Silva 1 minute 2 seconds
//	It came late.

const (
	hourWords   wordList = "hourWords"
	minuteWords wordList = "minuteWords"
	secondWords wordList = "secondWords"
)

// withoutSpokenTimes rewrites such lines as the one line "Ana Silva  1:02".
func withoutSpokenTimes(lines []line) []line {
	names, clocks := make([]string, len(lines)), make([]string, len(lines))
	sure, times := map[string]bool{}, 0
	for i, l := range lines {
		var units int
		if names[i], clocks[i], units = cutSpokenTime(l.text); units > 1 {
			sure[names[i]], times = true, times+1
		}
	}
	if times < 2 {
		return lines
	}
	var kept []line
	for i, l := range lines {
		name, above := names[i], len(kept)-1
		switch {
		case clocks[i] == "":
		case name == "" && above >= 0 && likenessOf(kept[above].text) != unlikeName && (!endsSentence(kept[above].text) || sure[kept[above].text]):
			name, l.number, kept = kept[above].text, kept[above].number, kept[:above]
			if above > 0 && areInitials(kept[above-1].text, name) {
				kept = kept[:above-1]
			}
			l.text, sure[name] = name+"  "+clocks[i], true
		case !sure[name]: // "About 5 minutes" is speech
		case above >= 0 && kept[above].text == name+"  "+clocks[i]:
			continue
		default:
			l.text = trim(name + "  " + clocks[i])
		}
		kept = append(kept, l)
	}
	return kept
}

// cutSpokenTime reads a line that is a name, or nothing, and then a time such as "1 hour 2 minutes".
// It returns the time as a clock, and how many units it had, counting a clock that follows them.
func cutSpokenTime(text string) (name, clock string, units int) {
	if len(text) > 2*maxLabelBytes || !strings.ContainsAny(text, "0123456789") || endsSentence(text) {
		return "", "", 0
	}
	spoken := strings.TrimRight(text, "0123456789:")
	words := strings.Fields(spoken)
	var values [3]int
	for i, unit := range slices.Backward([]wordList{hourWords, minuteWords, secondWords}) {
		if n := len(words); n >= 2 && unit.has(strings.ToLower(words[n-1])) && isNumber(words[n-2]) {
			values[i], _ = strconv.Atoi(words[n-2]) // they are digits
			words, units = words[:n-2], units+1
		}
	}
	name = strings.Join(words, " ")
	if units == 0 || name != "" && likenessOf(name) == unlikeName || name == "" && units == 1 && spoken == text {
		return "", "", 0
	}
	if spoken != text {
		units++
	}
	if values[0] > 0 {
		return name, fmt.Sprintf("%d:%02d:%02d", values[0], values[1], values[2]), units
	}
	return name, fmt.Sprintf("%d:%02d", values[1], values[2]), units
}

// areInitials recognises what Teams shows for somebody who has no picture.
func areInitials(text, name string) bool {
	var initials []rune
	for word := range strings.FieldsSeq(strings.ToUpper(name)) {
		initials = append(initials, firstRune(word))
	}
	return prefix(text, 3) == text && strings.Trim(text, string(initials)) == ""
}
