package transcript

import (
	"slices"
	"strings"
)

const maxHeaderLines = 40 // lines

const (
	participantRoles wordList = "participantRoles"
	listHeadings     wordList = "listHeadings"
)

// skipHeader returns how many lines of titles and details, such as "Date: 3 May",
// stand before the talk. A detail that names the interviewer is believed.
func (r *reader) skipHeader(lines []line, labels []label) int {
	cast := r.castOf(labels)
	isDetail := func(i int) bool {
		if i >= len(labels) || labels[i].alone {
			return false
		}
		key := squash(labels[i].speaker)
		return headerKeys.has(key) || keysOrSpeakers.has(key) && cast.turns(key) == 1 && !endsSentence(labels[i].text)
	}
	end, detailed := 0, false
scan:
	for i, l := range lines[:min(len(lines), maxHeaderLines)] {
		label := labels[i]
		brief := !endsSentence(l.text) && wordCount(prefix(l.text, 200)) <= 12
		near := detailed || isDetail(i+1) || isDetail(i+2)
		once := cast.turns(label.speaker) < 2
		switch {
		case l.heading:
		case isDetail(i):
			detailed = true
		case brief && namesRole(label) && (cast.turns(cast.labelFor(label.text)) > 0 || near && (once || !l.opens || isDetail(i+1))):
			if detailed = true; isInterviewerRole(label.speaker) {
				r.Interviewers = append(slices.Clip(r.Interviewers), cast.labelFor(label.text))
			}
		case brief && near && label.text != "" && label.time == "" && once && (isDetail(i+1) || !l.opens && cast.recurring):
			// A detail with a key of its own, among known ones.
		case cast.accepts(label) || label.speaker == "" && label.time != "":
			if cast.speaks() {
				end = i
			}
			break scan
		case brief:
			continue // a title, if a detail or a speaker follows
		default:
			break scan
		}
		end = i + 1
	}
	end = max(end, longHeaderEnd(lines, labels, cast))
	r.noteLines("Skipped %s of titles and details", "line", numbersOf(lines[:end]))
	return end
}

// longHeaderEnd finds the end of a header that has sentences in it, such as Otter's summary and outline. Where nearly all
// speakers have a time, the talk starts at the first time. Elsewhere it starts after the last detail or list above it.
func longHeaderEnd(lines []line, labels []label, cast cast) (end int) {
	timed, untimed := 0, 0
	for _, l := range labels {
		if cast.accepts(l) && l.time != "" {
			timed++
		} else if cast.accepts(l) {
			untimed++
		}
	}
	for i, l := range lines {
		this, allTimed := labels[i], timed > 1 && timed > 10*untimed || end > 0 && timed > untimed
		switch {
		case this.time != "" && (this.speaker == "" || cast.accepts(this)):
			if allTimed {
				return i
			}
			return end
		case len(l.text) < maxLabelBytes && listHeadings.has(squash(l.text)) && (cast.speaks() || i < maxHeaderLines):
			end = min(i+2, len(lines))
			if i+1 < len(lines) && (labels[i+1].time != "" || labels[i+1].text != "" && cast.accepts(labels[i+1])) {
				end = i + 1 // the list is empty
			}
		case i < end, allTimed:
		case cast.accepts(this):
			return end
		case cast.speaks() && !this.alone && headerKeys.has(squash(this.speaker)):
			end = i + 1
		}
	}
	return end
}

// namesRole recognises "Interviewer: Sam Lee", which could also be speech.
func namesRole(l label) bool {
	return l.time == "" && likenessOf(l.text) == likeName && (isInterviewerRole(l.speaker) || participantRoles.has(squash(l.speaker)))
}

// labelFor returns a full name if someone speaks under it, or else its first word.
func (c *cast) labelFor(name string) string {
	if c.turns(name) == 0 {
		name, _, _ = strings.Cut(name, " ")
	}
	return name
}
