package transcript

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Captions with no speakers are cut at a pause, at a sentence's end once a turn
// has some length, and regardless when it has run on unpunctuated.
const (
	pause       = 2 * time.Second
	enoughBytes = 200
	runOnBytes  = 1000
)

// A caption is a phrase with its place among the cues.
type caption struct {
	phrase
	cue   *cue
	first bool // in its cue
}

func (r *reader) readCaptions(lines []line) error {
	cues, err := r.cuesOf(lines)
	if err != nil {
		return err
	}
	captions := captionsOf(r.withoutRepeats(cues))
	if slices.ContainsFunc(captions, isVoiced) {
		r.joinCaptions(captions, false)
	} else {
		r.nameVoices(captions)
		r.joinCaptions(captions, true)
	}
	return nil
}

func isVoiced(c caption) bool { return c.voiced }

// joinCaptions makes a turn of each speaker's run of captions. A cue with no name is nobody's, unless
// the names were labels in the text and the cue plainly goes on from the one before.
func (r *reader) joinCaptions(captions []caption, labelled bool) {
	var b turnBuilder
	var carried []int
	var previous caption
	namesChanges := labelled && namesOnlyChanges(captions)
	for _, c := range captions {
		fresh := previous.cue == nil || c.voiced && c.voice != b.current.Speaker
		if !fresh && c.first {
			broken := c.cue.start-previous.cue.end >= pause || strings.HasPrefix(c.text, ">>") || strings.HasPrefix(c.text, "- ")
			switch {
			case b.current.Speaker == "":
				fresh = broken || len(b.text) >= runOnBytes || len(b.text) >= enoughBytes && endsSentence(previous.text)
			case c.voiced:
			case !broken && (namesChanges || c.cue.rolled):
				carried = append(carried, c.cue.line)
			default:
				fresh = true
			}
		}
		if fresh {
			b.start(Turn{Speaker: c.voice, Line: c.cue.line, Time: clockOf(c.cue.start)})
		}
		b.add(c.text)
		previous = c
	}
	r.Turns = b.finish()
	r.noteLines("The captions name a speaker only where one begins, so read %s with no name as going on", "caption", carried)
}

// namesOnlyChanges recognises captions such as Otter's, which name a speaker once and then run on: the name hardly
// ever comes twice in a row, and the cues without one are most of the file or all finish a sentence.
func namesOnlyChanges(captions []caption) bool {
	named, again, unnamed, midSentence := 0, 0, 0, 0
	var above caption
	for i, c := range captions {
		switch {
		case !c.first:
			continue
		case strings.HasPrefix(c.voice, machinePrefix):
			return false
		case c.voiced:
			if named++; c.voice == above.voice {
				again++
			}
		case named > 0:
			if unnamed++; isCutShort(captions[i-1].text, 0) && !unicode.IsUpper(firstRune(c.text)) {
				midSentence++
			}
		}
		above = c
	}
	return again*10 <= named && (unnamed > named && midSentence > 0 || midSentence == unnamed)
}

func captionsOf(cues []cue) []caption {
	captions := make([]caption, 0, len(cues))
	named := namesStandAlone(cues)
	for i := range cues {
		from := len(captions)
		for j, text := range cues[i].lines {
			phrases := []phrase{{voice: text, voiced: true}}
			if j > 0 || !named {
				phrases = phrasesOf(text)
			}
			for _, p := range phrases {
				if p.voiced || p.text != "" {
					captions = append(captions, caption{p, &cues[i], len(captions) == from})
				}
			}
		}
	}
	return captions
}

// namesStandAlone recognises Teams' older Word files, where each cue has the
// speaker on its first line.
func namesStandAlone(cues []cue) bool {
	return len(cues) > 1 && !slices.ContainsFunc(cues, func(c cue) bool {
		return len(c.lines) < 2 || likenessOf(c.lines[0]) != likeName || endsSentence(c.lines[0])
	})
}

// nameVoices turns Zoom's "Name: text" into voices.
func (r *reader) nameVoices(captions []caption) {
	labels, cues := make([]label, len(captions)), 0
	for i, c := range captions {
		text := trim(strings.TrimLeft(c.text, ">-"))
		if labels[i] = colonLabel(text); c.first {
			labels[i], cues = cmp.Or(labels[i], bracketLabel(text)), cues+1
		}
		labels[i].doubtful = labels[i].doubtful || !c.first && isCutShort(captions[i-1].text, 0)
	}
	weighBrackets(labels, cues)
	cast, names := r.castOf(labels), displayNames(captions)
	var passed []int
	for i, l := range labels {
		c := &captions[i]
		switch name, text, _ := strings.Cut(c.text, ": "); {
		case cast.accepts(l) && (cast.speaks() || len(captions) == 1), c.first && names != nil && l.speaker != "":
			c.phrase = phrase{voice: cast.spelling(l), text: l.text, voiced: true}
		case c.first && names[name] > 1 && text != "":
			c.phrase = phrase{voice: oneLine(name), text: trim(text), voiced: true}
		case l.speaker != "":
			passed = append(passed, c.cue.line)
		}
	}
	r.noteLines(passedNote, "possible label", passed)
}

// displayNames counts what stands before a colon, if nearly every cue begins
// so: then even a phone number is a speaker. Otherwise it returns nil.
func displayNames(captions []caption) map[string]int {
	names := map[string]int{}
	cues, named := 0, 0
	for _, c := range captions {
		if !c.first {
			continue
		}
		cues++
		if name, _, ok := strings.Cut(prefix(c.text, maxLabelBytes), ": "); ok {
			names[name]++
			named++
		}
	}
	if named < 2 || named*10 < cues*9 {
		return nil
	}
	return names
}
