package transcript

import "strings"

// chatLabel reads the labels that only chat logs have. It leaves "[14:02] Ana: text" to labelOf.
func chatLabel(text string) (found label, ok bool) {
	text = strings.TrimPrefix(text, "\u200E") // WhatsApp marks some lines so
	if !hasClock(text[:min(len(text), maxLabelBytes)]) {
		return label{}, false
	}
	if m, rest := cutMoment(text); m.text != "" {
		found, ok = afterMoment(m, rest, text[0] == '[')
		found.time = m.text
		return found, ok
	}
	return beforeMoment(text)
}

// afterMoment reads what follows the time that starts a line.
func afterMoment(m moment, rest string, bracketed bool) (label, bool) {
	if text, marked := cutNoticeMark(trim(rest)); marked {
		return label{text: text, notice: true}, true
	}
	rest, _ = withoutEmphasis(strings.TrimLeft(rest, " \t-–—|"))
	if nick, text, closed := strings.Cut(strings.TrimPrefix(rest, "<"), ">"); closed && rest[0] == '<' && isHandle(strings.TrimLeft(nick, " @+%~")) {
		return label{speaker: strings.TrimLeft(nick, " @+%~"), text: trim(text)}, true // IRC
	}
	if route, text, ok := strings.Cut(rest+" ", ": "); ok && strings.HasPrefix(route, "From ") { // Zoom
		if from, _, _ := strings.Cut(strings.Replace(route[len("From "):], " To ", " to ", 1), " to "); likenessOf(trim(from)) != unlikeName {
			return label{speaker: oneLine(from), text: trim(text)}, true
		}
	}
	// Speech may well begin "Monday at 10:30", and not with the figures of a date.
	sure := bracketed || isNumber(prefix(m.text, 1)) && m.dated
	bare := strings.TrimLeft(rest, "@~ \u202F")
	name, text, _ := strings.Cut(bare+" ", ": ")
	switch found := colonLabel(bare); {
	case found.speaker != "" && (!m.plain || bare != rest || bracketed && isHandle(found.speaker)):
		return label{speaker: found.speaker, text: found.text, doubtful: found.doubtful && !sure}, true
	case bracketed && found.speaker == "" && (strings.Contains(rest, " joined #") || strings.HasSuffix(rest, " joined the channel")):
		return label{text: rest, notice: true}, true
	case m.plain:
		return label{}, false
	case sure && strings.HasPrefix(name, "+") && isNumber(squash(name)): // a phone number
		return label{speaker: name, text: trim(text)}, true
	case rest == "":
		// A date alone is a heading, unless it is a chat's own "Today at 2:02 PM".
		return label{}, !m.dated || bracketed || strings.Contains(m.text, " at ")
	case sure && likenessOf(rest) == likeName && !endsSentence(rest):
		return label{speaker: oneLine(rest), doubtful: !bracketed}, true // Teams
	}
	return label{text: rest, notice: m.dated}, sure
}

// beforeMoment reads a line of a name and a time, as Slack and Discord put above a message.
func beforeMoment(text string) (label, bool) {
	for i := 1; i < len(text) && len(text) <= maxLabelBytes; i++ {
		if text[i-1] != ' ' && text[i-1] != '\t' {
			continue
		}
		m, rest := cutMoment(text[i:])
		if m.text == "" || rest != "" {
			continue
		}
		name := strings.TrimRight(text[:i], " \t,-–—")
		setOff, app := i-len(name) > 1 || text[i] == '[' || text[i-1] == '\t', strings.HasSuffix(name, " APP")
		name = trim(strings.TrimSuffix(name, " APP"))
		if m.plain && !app && !strings.HasSuffix(m.text, "M") || !isHandle(name) && likenessOf(name) != likeName {
			break
		}
		if m.dated && !setOff && !isNumber(prefix(m.text, 1)) {
			continue // "Deployed Monday at 10:30"
		}
		return label{speaker: oneLine(name), time: m.text, doubtful: !setOff && !app || m.dated && !isHandle(name) && !strings.Contains(text, "—")}, true
	}
	return label{}, false
}

// isHandle recognises one word such as ana, ana.silva or deploy-bot.
func isHandle(name string) bool {
	return !strings.Contains(name, " ") && likenessOf(name) != unlikeName
}

// cutNoticeMark recognises how IRC clients begin a line of their own, such as who joined.
func cutNoticeMark(text string) (rest string, found bool) {
	mark, rest, _ := strings.Cut(text, " ")
	return trim(rest), noticeMarks.has(mark) && strings.Contains(rest, " ") && !isNumber(prefix(rest, 1))
}

const noticeMarks wordList = "noticeMarks"

// doubtUntimed keeps "Impact: 900 orders", inside a message, from being a speaker where most speakers have a time.
func doubtUntimed(labels []label) {
	lead := 0
	for _, l := range labels {
		if l.speaker != "" && l.time != "" {
			lead++
		} else if l.speaker != "" && !l.alone {
			lead--
		}
	}
	for i := range labels {
		labels[i].doubtful = labels[i].doubtful || lead > 0 && labels[i].time == ""
	}
}
