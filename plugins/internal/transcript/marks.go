package transcript

import (
	"cmp"
	"strings"
)

// removeMarks takes out of speech what tools put into it: f4's #00:01:02-3#, a [00:01:02] now and then, and
// whisper.cpp's [BLANK_AUDIO]. A turn that has no time of its own gets that of its first mark.
func (r *reader) removeMarks() {
	turns := r.Turns[:0]
	for _, turn := range r.Turns {
		text, clock := withoutMarks(withoutEcho(turn.Text))
		if turn.Text, turn.Time = text, cmp.Or(turn.Time, clock); text != "" {
			turns = append(turns, turn)
		}
	}
	r.Turns = turns
}

// withoutEcho drops the start of somebody else's message, which Zoom's chat puts into a reply or a reaction.
func withoutEcho(text string) string {
	if reply, ok := strings.CutPrefix(text, `Replying to "`); ok {
		if _, own, ok := strings.Cut(reply, `" `); ok {
			return trim(own)
		}
	}
	if strings.HasPrefix(text, `Reacted to "`) && strings.Contains(text, `" with `) {
		return ""
	}
	return text
}

func withoutMarks(text string) (speech, first string) {
	var parts []string
	from := 0
	for at := 0; at < len(text); {
		i := strings.IndexAny(text[at:], "#[(")
		if i < 0 {
			break
		}
		at += i
		clock, rest := cutMark(text[at:])
		if len(rest) == len(text)-at {
			at++
			continue
		}
		if part := trim(text[from:at]); part != "" {
			parts = append(parts, part)
		}
		first, at = cmp.Or(first, clock), len(text)-len(rest)
		from = at
	}
	if from == 0 {
		return text, ""
	}
	return trim(strings.Join(append(parts, trim(text[from:])), " ")), first
}

// cutMark cuts a mark from the start of s. If there is none, rest is s.
func cutMark(s string) (clock, rest string) {
	for _, mark := range []string{"[BLANK_AUDIO]", "[SPEAKER_TURN]"} {
		if rest, ok := strings.CutPrefix(s, mark); ok {
			return "", rest
		}
	}
	// "(10:30)" may be what somebody said.
	if clock, rest = cutStamp(s); strings.Count(clock, ":") == 2 {
		return clock, rest
	}
	return "", s
}
