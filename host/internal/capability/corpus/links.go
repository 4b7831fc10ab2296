package corpus

import "strings"

const maxTargetLen = 1024

// linksIn returns the targets without a host in a line of prose, and whether the line only defines a link.
// goldmark's own reading of links takes time that grows with the square of a paragraph's length.
func linksIn(line string) (targets []string, defines bool) {
	add := func(rest string) {
		rest = strings.TrimLeft(rest[:min(len(rest), maxTargetLen)], " ")
		ends := " )\n"
		if inner, bracketed := strings.CutPrefix(rest, "<"); bracketed {
			rest, ends = inner, ">"
		}
		if end := strings.IndexAny(rest+"\n", ends); end > 0 && !strings.Contains(rest[:end], "://") {
			targets = append(targets, rest[:end])
		}
	}
	if label, rest, ok := strings.Cut(line, "]: "); ok && strings.LastIndex(label, "[") == 0 && !strings.Contains(label, "]") && isDestination(rest) {
		add(rest)
		return targets, true
	}
	inCode := false
	for piece := range strings.SplitSeq(line, "`") {
		for rest, found := piece, !inCode; found && len(targets) <= maxParts; {
			if _, rest, found = strings.Cut(rest, "]("); found {
				add(rest)
			}
		}
		inCode = !inCode
	}
	return targets, false
}

// isDestination tells what follows a link's label from a sentence.
func isDestination(rest string) bool {
	_, title, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return title == "" || strings.ContainsAny(title[:1], `"'(`)
}
