package transcript

import (
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

const passedNote = "Kept %s as text, not as a speaker"

// A likeness says how much some words look like a speaker's name.
type likeness int

const (
	unlikeName likeness = iota
	maybeName           // "ana", "Ana's iPhone"
	likeName            // "Ana da Silva", "P3", "Lee, Sam (Guest)"
)

const (
	particles      wordList = "particles"
	clauseWords    wordList = "clauseWords"
	leadIns        wordList = "leadIns"
	headerKeys     wordList = "headerKeys"
	keysOrSpeakers wordList = "keysOrSpeakers"
)

func likenessOf(label string) likeness {
	name, aside := cutAside(label)
	if len(label) > maxLabelBytes || !unicode.IsLetter(firstRune(name)) || strings.HasSuffix(name, ",") ||
		strings.ContainsAny(name, `?!;:"“”=<>。、，？！`) || aside != "" && !strings.ContainsRune(")]）", lastRune(aside)) {
		return unlikeName
	}
	words, lower, clause, stopped, last := 0, 0, false, false, ""
	for word := range strings.FieldsSeq(name) {
		words, last = words+1, word
		if unicode.IsLower(firstRune(word)) && !particles.has(word) {
			lower++
		}
		clause = clause || clauseWords.has(strings.ToLower(word))
		stopped = stopped || len(word) > len("Prof.") && strings.HasSuffix(word, ".")
	}
	switch {
	case words > 3 && words <= 8 && lower > 0 && lower*2 < words && unicode.IsUpper(firstRune(name)) && unicode.IsUpper(firstRune(last)):
		return maybeName // "Ana Reis at North Branch"
	case words > 6, lower > 0 && (words > 3 || clause && words > 1), prose.IsUnspaced(firstRune(name)) && prefix(name, 12) != name:
		return unlikeName
	case lower > 0, stopped:
		return maybeName
	}
	return likeName
}

// A cast knows the labels of a whole file. One line cannot tell a speaker from
// a word before a colon, but speakers come again.
type cast struct {
	named     map[string]bool
	members   map[string]member
	recurring bool
	timed     bool // some speaker comes again with a time
	sure      int  // labels that need no second appearance
}

type member struct {
	spelling string // the first
	turns    int
}

func (r *reader) castOf(labels []label) cast {
	c := cast{named: map[string]bool{}, members: map[string]member{}}
	for _, name := range r.Interviewers {
		c.named[squash(name)] = true
	}
	for _, l := range labels {
		if !l.alone {
			c.add(l)
		}
	}
	if c.sure == 0 {
		c.addLoneNames(labels)
	}
	return c
}

func (c *cast) add(l label) {
	key := squash(l.speaker)
	if key == "" || isNobody(key) {
		return
	}
	m := c.members[key]
	if m.turns++; m.turns == 1 {
		m.spelling = l.speaker
		c.recurring = c.recurring || c.expects(l.speaker)
	}
	c.members[key] = m
	c.recurring = c.recurring || m.turns > 1 || l.time != "" && !l.doubtful
	c.timed = c.timed || m.turns > 1 && l.time != ""
	if !l.doubtful {
		c.sure++
	}
}

// addLoneNames admits names on lines of their own, if they come again and there
// is a second speaker: one such line repeated may be a mere "Thanks".
func (c *cast) addLoneNames(labels []label) {
	times, speakers := map[string]int{}, len(c.members)
	for _, l := range labels {
		if l.alone {
			if times[l.speaker]++; times[l.speaker] == 2 {
				speakers++
			}
		}
	}
	for _, l := range labels {
		if l.alone && speakers > 1 && times[l.speaker] > 1 {
			c.add(l)
		}
	}
}

// expects reports whether a label is a speaker's on its face.
func (c *cast) expects(speaker string) bool {
	key := squash(speaker)
	role := stem(key)
	return key == "a" && c.members["q"].turns > 0 || c.named[key] ||
		role == "speaker" || isVoice(speaker) || role == "participant" || isInterviewerRole(speaker)
}

func isNobody(key string) bool {
	word := strings.TrimRight(key, "0123456789")
	return !isCode(key) && (leadIns.has(word) || headerKeys.has(word))
}

// speaks reports whether the file has speakers at all.
func (c *cast) speaks() bool { return c.recurring || c.sure > 1 }

func (c *cast) turns(speaker string) int { return c.members[squash(speaker)].turns }

func (c *cast) accepts(l label) bool {
	if l.alone && c.sure > 0 {
		return false
	}
	turns := c.turns(l.speaker)
	return turns > 1 || turns == 1 && (!l.doubtful || c.timed && l.time != "" || c.expects(l.speaker))
}

// spelling makes one speaker of "Ana" and "ANA".
func (c *cast) spelling(l label) string {
	if first := c.members[squash(l.speaker)].spelling; strings.EqualFold(first, l.speaker) {
		return first
	}
	return l.speaker
}

// isCutShort reports whether a line of at least this width breaks off in the
// middle of a sentence, so that the next probably continues it.
func isCutShort(text string, width int) bool {
	r := lastRune(text)
	return len(text) >= width && (unicode.IsLetter(r) || r == ',')
}
