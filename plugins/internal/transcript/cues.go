package transcript

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A cue is one caption.
type cue struct {
	line       int // of its identifier, if it has one
	start, end time.Duration
	lines      []string
	belowBlank bool // a blank line stands between its times and its text
	rolled     bool // it went on from lines of the cue before
}

// timingOf reads "00:01.000 --> 00:02.500", and any settings after it.
func timingOf(text string) (c cue, ok bool) {
	if strings.HasPrefix(text, "0:") && strings.Contains(text, ":-") { // Teams has written times before the start as 0:0:-6.-820
		text = strings.NewReplacer(":-", ":", ".-", ".").Replace(text)
	}
	start, rest := cutClock(text)
	rest, arrow := strings.CutPrefix(trim(rest), "-->")
	if start == "" || !arrow {
		return c, false
	}
	end, _ := cutClock(trim(rest))
	return cue{start: offsetOf(start), end: offsetOf(end)}, end != ""
}

func isTiming(l line) bool {
	_, ok := timingOf(l.text)
	return ok
}

// isBrokenTiming spots a timing line that would otherwise pass for speech.
func isBrokenTiming(text string) bool {
	clock, rest := cutClock(text)
	return strings.Contains(text, "-->") && (clock != "" || strings.Trim(text, "0123456789:.,-> ") == "") ||
		strings.ContainsAny(clock, ".,") && (rest == "" || strings.ContainsRune("-–—>→", firstRune(trim(rest))))
}

func hasCues(lines []line) bool { return slices.ContainsFunc(lines[:min(len(lines), 10)], isTiming) }

// cuesOf goes by the timing lines, not by blank lines, which editors add and drop.
func (r *reader) cuesOf(lines []line) ([]cue, error) {
	var cues []cue
	var skipped []int
	id, number := 0, 0 // the line of a pending identifier; the last numeric one
	comment := false
	for i, l := range lines {
		if l.opens {
			word, _, _ := strings.Cut(l.text, " ")
			comment = r.Format != "srt" && (word == "NOTE" || word == "WEBVTT" || l.text == "STYLE" || l.text == "REGION")
		}
		if c, ok := timingOf(l.text); ok {
			if c.line = l.number; id > 0 {
				c.line = id
			}
			cues, id, comment = append(cues, c), 0, false
			continue
		}
		switch {
		case comment:
		case isBrokenTiming(l.text):
			return nil, failf(l.number, "The times of this caption cannot be read. Write them as 00:01:02.000 --> 00:01:05.000.")
		case i+1 < len(lines) && isTiming(lines[i+1]) && isIdentifier(l, lines[i+1], number+1):
			id = l.number
			number, _ = strconv.Atoi(l.text)
		case len(cues) == 0, l.opens && cues[len(cues)-1].lines != nil && isBoilerplate(l.text):
			skipped = append(skipped, l.number)
		case l.opens && i == len(lines)-1 && l.text == strconv.Itoa(number+1):
			return nil, failf(l.number, "The file ends in the middle of a caption. Export it again, or delete this line.")
		default:
			last := &cues[len(cues)-1]
			last.belowBlank = last.belowBlank || l.opens && last.lines == nil
			last.lines = append(last.lines, l.text)
		}
	}
	if len(cues) == 0 && len(skipped) > 0 {
		return nil, failf(skipped[0], "No caption has times such as 00:01:02.000 --> 00:01:05.000. If this is a plain transcript, save it as .txt.")
	}
	r.noteLines("Skipped %s outside the captions", "line", skipped)
	return cues, nil
}

// isIdentifier tells a cue's identifier from the last words of the cue before.
func isIdentifier(l, timing line, next int) bool {
	isGUID := len(l.text) >= 36 && strings.Trim(l.text, "0123456789abcdefABCDEF-/") == ""
	return l.opens && !timing.opens || isGUID || l.text == strconv.Itoa(next)
}

const captionTags wordList = "captionTags"

// A phrase is a stretch of a caption's line without its markup.
type phrase struct {
	voice, text string
	voiced      bool // a <v> tag opens it
}

// phrasesOf cuts a line at its <v> tags. What only resembles a tag, such as
// "<inaudible>" or "a < b", is speech.
func phrasesOf(text string) []phrase {
	if strings.HasPrefix(text, `{\`) { // a position in SRT
		if _, rest, ok := strings.Cut(text, "}"); ok {
			text = rest
		}
	}
	phrases := []phrase{{}}
	var said strings.Builder
	flush := func() {
		phrases[len(phrases)-1].text = trim(html.UnescapeString(strings.ReplaceAll(said.String(), "&nbsp;", " ")))
		said.Reset()
	}
	for {
		before, after, found := strings.Cut(text, "<")
		if said.WriteString(before); !found {
			flush()
			return phrases
		}
		tag, _, closed := strings.Cut(after[:min(len(after), 200)], ">")
		name, annotation, _ := strings.Cut(tag, " ")
		name, _, _ = strings.Cut(strings.ToLower(name), ".")
		if clock, rest := cutClock(tag); !closed || !captionTags.has(strings.Trim(name, "/")) && (clock == "" || rest != "") {
			said.WriteByte('<')
			text = after
			continue
		}
		switch text = after[len(tag)+1:]; name {
		case "v":
			flush()
			phrases = append(phrases, phrase{voice: oneLine(html.UnescapeString(annotation)), voiced: true})
		case "br", "br/":
			said.WriteByte(' ')
		}
	}
}
