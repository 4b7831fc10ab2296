package transcript

import (
	"slices"
	"strings"
)

// withoutFurniture drops what a chat window shows between messages: days, reactions and counts of replies.
func (r *reader) withoutFurniture(lines []line, labels []label) ([]line, []label) {
	if !slices.ContainsFunc(labels, func(l label) bool { return l.speaker != "" && l.time != "" }) {
		return lines, labels
	}
	drop, between := make([]bool, len(lines)), true
	for i, l := range slices.Backward(lines) {
		above := ""
		if i > 0 {
			above = lines[i-1].text
		}
		announced := i > 0 && labels[i-1].time != "" && labels[i-1].text == "" // so it is the message itself
		drop[i] = between && !announced && isFurniture(l, above)
		between = drop[i] || labels[i].time != ""
	}
	var dropped []int
	kept := 0
	for i, l := range lines {
		if drop[i] {
			dropped = append(dropped, l.number)
		} else {
			lines[kept], labels[kept], kept = l, labels[i], kept+1
		}
	}
	r.noteLines("Skipped %s of day headings, reactions or counts of replies", "line", dropped)
	return lines[:kept], labels[:kept]
}

func isFurniture(l line, above string) bool {
	if len(l.text) > maxLabelBytes {
		return false
	}
	count, noun, _ := strings.Cut(l.text, " ")
	rest, dated := cutDate(strings.Trim(strings.TrimPrefix(l.text, "--- Day changed"), "-—= "))
	return dated && rest == "" && !endsSentence(l.text) && (l.opens || l.text[0] == '-' || !isCutShort(above, wrapWidth)) ||
		isEmojiCode(l.text) || isNumber(l.text) && isEmojiCode(above) || l.text == "(edited)" ||
		isNumber(count) && (noun == "reply" || noun == "replies") || strings.HasSuffix(l.text, "View thread")
}

func isEmojiCode(text string) bool {
	return len(text) > 2 && text[0] == ':' && text[len(text)-1] == ':' && !strings.Contains(text, " ")
}
