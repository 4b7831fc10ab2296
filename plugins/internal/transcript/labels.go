package transcript

import "strings"

// wrapWidth is the least length at which editors wrap lines.
const wrapWidth = 50

// labelsOf weighs each line's label by the lines around it.
func labelsOf(lines []line) []label {
	labels := make([]label, len(lines))
	bullets, paragraphs := 0, 0
	for _, l := range lines {
		if withoutBullet(l.text) != l.text {
			bullets++
		}
		if l.opens {
			paragraphs++
		}
	}
	bulleted := bullets*3 > len(lines)
	for i, l := range lines {
		if l.heading {
			continue
		}
		labels[i] = labelOf(l)
		if i == 0 {
			continue
		}
		this, above := &labels[i], &labels[i-1]
		switch {
		case above.speaker != "" && above.time != "" && above.text == "" && !above.doubtful && this.time == "":
			*this = label{} // the speech that a "Name  0:03" line announced
		case *above == label{} && this.isBareTime() && strings.HasSuffix(this.time, "M") && lines[i-1].opens && isHandle(lines[i-1].text) && !endsSentence(lines[i-1].text):
			*above = label{speaker: lines[i-1].text, time: this.time, doubtful: true} // a handle above a time, as copied from Slack
		case above.alone && this.isBareTime() && (i < 2 || !listHeadings.has(squash(lines[i-2].text))) && (i < 2 || !labels[i-2].isBareTime()):
			above.alone, above.time = false, this.time // a name above a time, as copied from Teams
		case this.time == "" && !l.opens && isCutShort(lines[i-1].text, wrapWidth):
			this.doubtful = true
		case withoutBullet(l.text) != l.text && !bulleted:
			this.doubtful = true // an item in a speaker's list
		}
	}
	labelHeadings(lines, labels)
	weighBrackets(labels, paragraphs)
	doubtUntimed(labels)
	return labels
}

// labelHeadings reads "### Ana" as a speaker, where the headings have times or one that comes again is the interviewer.
func labelHeadings(lines []line, labels []label) {
	headings, times, speakers := map[int]label{}, map[string]int{}, false
	for i, l := range lines {
		if !l.heading {
			continue
		}
		found := labelOf(line{text: l.text})
		if found.speaker == "" || found.text != "" {
			continue
		}
		headings[i] = label{speaker: found.speaker, time: found.time}
		times[found.speaker]++
		speakers = speakers || times[found.speaker] > 1 && (found.time != "" || isVoice(found.speaker) || isInterviewerRole(found.speaker))
	}
	for i, heading := range headings {
		if speakers && times[heading.speaker] > 1 {
			labels[i], lines[i].heading = heading, false
		}
	}
}
