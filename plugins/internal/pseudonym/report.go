package pseudonym

import (
	"fmt"
	"strconv"
	"strings"
)

// A finding is something that was replaced, or that looks missed.
type finding int

const (
	replacedName finding = iota
	replacedEmail
	replacedPhone
	leftAsWord
	misspeltName
	unlistedName
	unlistedSpeaker
	leftContact
	findings
)

// tally counts each kind of finding.
type tally [findings]int

var missedLabels = [findings]string{
	leftAsWord:      "part of a listed name, left as an ordinary word or as another name",
	misspeltName:    "spelled almost like a listed name",
	unlistedName:    "like a name that is not listed",
	unlistedSpeaker: "a speaker with no entry",
	leftContact:     "like a phone number or an address",
}

// maxLines is how many places are given for each kind of finding.
const maxLines = 20

// A Report applies a map to one file, and keeps count. It holds no name.
type Report struct {
	names    Map
	counts   tally
	lines    [findings][]int
	speakers map[string]string
}

// NewReport starts on a file.
func (m Map) NewReport() *Report { return &Report{names: m, speakers: map[string]string{}} }

// Apply is [Map.Apply] for the text that starts on a line.
func (r *Report) Apply(text string, line int) string {
	var found tally
	text = r.names.replace(text, prose, &found)
	r.add(found, line)
	return text
}

// Speaker is [Map.Speaker] for the label on a line. Each label counts once.
func (r *Report) Speaker(label string, line int) string {
	if r.names.index == nil {
		return label
	}
	shown, seen := r.speakers[label]
	if !seen {
		var found tally
		if shown = r.names.replace(label, speaker, &found); shown == label {
			found = tally{}
			if looksLikeName(label) && !r.names.Gives(label) {
				found[unlistedSpeaker] = 1
			}
		}
		r.speakers[label] = shown
		r.add(found, line)
	}
	return shown
}

func (r *Report) add(found tally, line int) {
	for kind, n := range found {
		lines := r.lines[kind]
		if r.counts[kind] += n; n > 0 && len(lines) <= maxLines && (len(lines) == 0 || lines[len(lines)-1] != line) {
			r.lines[kind] = append(lines, line)
		}
	}
}

// Notes says what was replaced, and where to look for what was not. There are none without a map.
func (r *Report) Notes() []string {
	if r.names.index == nil {
		return nil
	}
	notes := []string{fmt.Sprintf("Replaced %s, %s and %s.", counted(r.counts[replacedName], "name", "names"),
		counted(r.counts[replacedEmail], "e-mail address", "e-mail addresses"), counted(r.counts[replacedPhone], "phone number", "phone numbers"))}
	var missed []string
	for kind := leftAsWord; kind < findings; kind++ {
		if r.counts[kind] > 0 {
			missed = append(missed, fmt.Sprintf("%s (%d, %s)", missedLabels[kind], r.counts[kind], places(r.lines[kind])))
		}
	}
	if len(missed) > 0 {
		notes = append(notes, "The pseudonym map may have missed: "+strings.Join(missed, "; ")+
			". Ask the person to read the turns that start there, and to add any real name to the map.")
	}
	return notes
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func places(lines []int) string {
	if len(lines) == 1 {
		return "line " + strconv.Itoa(lines[0])
	}
	numbers := make([]string, min(len(lines), maxLines))
	for i := range numbers {
		numbers[i] = strconv.Itoa(lines[i])
	}
	if len(lines) > maxLines {
		return "lines " + strings.Join(numbers, ", ") + " and later"
	}
	return "lines " + strings.Join(numbers, ", ")
}

// noteUnlisted counts a piece that the map does not have, if it looks like a name or a contact that is spelled out.
func (s *scan) noteUnlisted(i int) {
	v, word := vocabulary(), s.key(i)
	switch {
	case v.spokenDigits[word] && !v.spokenDigits[s.key(i+1)] && s.endsSpokenNumber(i), v.domains[word] && s.endsSpokenAddress(i):
		s.tally[leftContact]++
	case !s.hasCapital(i) || isInitial(word) || v.titles[word] || v.roles[word] || v.weekdays[word] || v.months[word]:
	case s.isMisspelt(i):
		s.tally[misspeltName]++
	case s.isShouted(i) || v.pronouns[word] || v.articles[word] || v.verbs[word]:
	case v.titles[s.neighbour(i-1, i)], s.isIntroduced(i) && (s.joined(i) || !s.joined(i+1)), v.speechVerbs[s.neighbour(i+1, i+1)] && !s.opensClause(i):
		s.tally[unlistedName]++
	}
}

func (s *scan) isMisspelt(i int) bool {
	word := s.key(i)
	return vocabulary().isDistinctive(word) && (len(word) > 6 || !s.opensClause(i)) && s.isNear(word)
}

func (s *scan) endsSpokenNumber(last int) bool {
	for i := last - minDigits + 1; i < last; i++ {
		if !vocabulary().spokenDigits[s.key(i)] {
			return false
		}
	}
	return true
}

// endsSpokenAddress finds the end of "ana at example dot org".
func (s *scan) endsSpokenAddress(i int) bool {
	return s.key(i-1) == "dot" && (s.key(i-3) == "at" || s.key(i-4) == "at") || s.gap(i) == "." && s.key(i-2) == "at"
}
