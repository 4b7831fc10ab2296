package transcript

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
)

const (
	interviewerRoles wordList = "interviewerRoles"
	anonymousLabels  wordList = "anonymousLabels"
	voiceLabels      wordList = "voiceLabels"
	unknownLabels    wordList = "unknownLabels"
	badges           wordList = "badges"
)

// isInterviewerRole accepts "Moderator", "Q2", "INT (Sam)" and "Sam [researcher]".
func isInterviewerRole(label string) bool {
	name, aside := cutAside(label)
	// A letter in brackets is more likely an initial than a role.
	return interviewerRoles.has(stem(name)) || len(stem(aside)) > 2 && interviewerRoles.has(stem(aside))
}

// IsAnonymous reports whether a label, such as "Participant" or "Speaker 2", stands for a different person in each file.
func IsAnonymous(label string) bool { return anonymousLabels.has(squash(label)) || isVoice(label) }

// isVoice recognises how programs number the voices of a recording: "Speaker 2", "SPEAKER_01", "Speaker B", "S00".
func isVoice(label string) bool {
	word, rest, _ := strings.Cut(strings.ReplaceAll(label, "_", " "), " ")
	numbered := stem(word) != squash(word)
	return voiceLabels.has(stem(word)) && (rest != "" || numbered) ||
		len(label) == len("S00") && strings.HasPrefix(label, "S0") && isNumber(label[1:])
}

// IsUnknown reports whether a label, such as "Unknown Speaker", says only that the speaker is not known.
func IsUnknown(label string) bool {
	name, _ := cutAside(label)
	return unknownLabels.has(squash(name)) || strings.EqualFold(name, "speaker ?")
}

// WithoutBadge returns "Ana" for "Ana (Guest)".
func WithoutBadge(label string) string {
	if open := strings.LastIndex(label, " ("); open > 0 && strings.HasSuffix(label, ")") && badges.has(squash(label[open:])) {
		return WithoutBadge(label[:open])
	}
	return label
}

// cutAside splits "Ana (she/her)" at the bracket.
func cutAside(label string) (name, aside string) {
	if i := strings.IndexAny(label, "([（"); i > 0 {
		return trim(label[:i]), label[i:]
	}
	return label, ""
}

// nameKey is the same for "Sam Lee", "SAM LEE" and "Lee, Sam".
func nameKey(name string) string {
	family, given, _ := strings.Cut(name, ",")
	return squash(given + family)
}

// markSpeakers says of each turn whether it is an interviewer's, an anonymous speaker's or nobody's.
func (r *reader) markSpeakers() {
	named := map[string]bool{}
	for _, name := range r.Interviewers {
		named[nameKey(name)] = true
	}
	var interviewers, others []string
	roles, listed := map[string]Turn{"": {}}, map[string]bool{"": true}
	for i := range r.Turns {
		turn := &r.Turns[i]
		role, seen := roles[turn.Speaker]
		if !seen {
			role = roleOf(turn.Speaker, named)
			roles[turn.Speaker] = role
			switch key := spelling.Key(role.Speaker); {
			case listed[key]:
			case role.Interviewer:
				interviewers, listed[key] = append(interviewers, excerpt(role.Speaker)), true
			default:
				others, listed[key] = append(others, excerpt(role.Speaker)), true
			}
		}
		turn.Speaker, turn.Anonymous = role.Speaker, turn.Anonymous || role.Anonymous
		turn.Interviewer = turn.Interviewer || role.Interviewer
	}
	switch {
	case len(interviewers) > 0 && len(others) > 0:
		r.notef("Taken for the interviewer: %s. Other speakers: %s.", list(interviewers, 12), list(others, 12))
	case len(interviewers) > 0:
		r.notef("Taken for the interviewer: %s. No other speaker is named.", list(interviewers, 12))
	case len(others) > 1 && r.Turns[0].Question == "":
		r.notef("Nobody was taken for the interviewer among %s. If one of them was, name them in `interviewers`.", list(others, 12))
	}
	r.noteUnnamed()
}

// roleOf returns what a label makes of a turn, given the keys of the interviewers' names.
func roleOf(label string, interviewers map[string]bool) Turn {
	name, _ := cutAside(label)
	switch {
	case isInterviewerRole(label), interviewers[nameKey(label)], interviewers[nameKey(name)]:
		return Turn{Speaker: label, Interviewer: true}
	case IsUnknown(label):
		return Turn{}
	}
	return Turn{Speaker: label, Anonymous: IsAnonymous(WithoutBadge(label))}
}

// markStrayVoices finds the numbered voices that say little, in a file that names a participant. Otter leaves a
// "Speaker 2" where it missed who spoke for a few turns, so such a label does not show that there was another person.
func (r *reader) markStrayVoices() {
	said, maxNamed, hasParticipant := map[string]int{}, 0, false
	for _, turn := range r.Turns {
		said[turn.Speaker] += len(turn.Text)
		if turn.Speaker != "" && !turn.Anonymous {
			maxNamed, hasParticipant = max(maxNamed, said[turn.Speaker]), hasParticipant || !turn.Interviewer
		}
	}
	if !hasParticipant {
		return
	}
	var voices []string
	for i, turn := range r.Turns {
		if turn.Anonymous && turn.Source == "" && said[turn.Speaker]*2 < maxNamed && isVoice(turn.Speaker) {
			if r.Turns[i].Stray = true; !slices.Contains(voices, excerpt(turn.Speaker)) {
				voices = append(voices, excerpt(turn.Speaker))
			}
		}
	}
	if len(voices) > 0 {
		r.notef("Counted as nobody, since a numbered voice may be one of the named speakers: %s. "+
			"If one is another person, give them a name in the file.", list(voices, 12))
	}
}

func (r *reader) noteUnnamed() {
	const consequence = "Such speech is nobody's: it counts as no participant, and may be the interviewer's."
	var unnamed []int
	for _, turn := range r.Turns {
		if turn.Speaker == "" && !turn.Interviewer {
			unnamed = append(unnamed, turn.Line)
		}
	}
	switch len(unnamed) {
	case 0:
	case len(r.Turns):
		r.notef("The file names no speakers. %s", consequence)
	default:
		r.noteLines("Found no speaker for %s", "turn", unnamed)
		r.Notes[len(r.Notes)-1] += " " + consequence
	}
}
