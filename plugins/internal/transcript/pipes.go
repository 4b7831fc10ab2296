package transcript

import (
	"slices"
	"strings"
)

// withoutPipes rewrites the rows of a Markdown table that has a speaker and a text column as "Ana (0:05): text".
func withoutPipes(lines []line) []line {
	kept := lines[:0]
	speaker, text, time := -1, -1, -1
	for _, l := range lines {
		cells := pipeCells(l.text)
		column := func(sure, likely wordList) int {
			return slices.IndexFunc(cells, func(cell string) bool { return sure.has(squash(cell)) || likely.has(squash(cell)) })
		}
		switch {
		case cells == nil:
			speaker = -1
		case speaker < 0 || text < 0:
			speaker, text = column("sureSpeaker", "likelySpeaker"), column("sureText", "likelyText")
			if time = column("sureTime", "likelyTime"); speaker >= 0 && text >= 0 {
				continue
			}
		case strings.Trim(l.text, "|-: ") == "":
			continue
		case max(speaker, text, time) < len(cells):
			name := strings.Trim(cells[speaker], "*_: ")
			if name == "" {
				name = "Unknown"
			}
			if time >= 0 && hasClock(cells[time]) {
				name += " (" + cells[time] + ")"
			}
			l.text, l.opens = name+": "+cells[text], true
		}
		kept = append(kept, l)
	}
	return kept
}

// pipeCells returns the cells of a row of a Markdown table, or nil.
func pipeCells(row string) []string {
	if !strings.HasPrefix(row, "|") {
		return nil
	}
	const escaped = "\x00"
	cells := strings.Split(strings.ReplaceAll(row[1:], `\|`, escaped), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), escaped, "|")
	}
	return cells
}
