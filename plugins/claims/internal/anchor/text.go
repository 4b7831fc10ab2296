package anchor

import (
	"slices"
	"strconv"
	"strings"
)

// gherkinLevels gives the depth of each keyword that takes a title.
var gherkinLevels = map[string]int{"Feature": 0, "Rule": 1, "Scenario": 2, "Scenario Outline": 2, "Scenario Template": 2, "Example": 2}

func gherkinOutline(text string) *outline {
	o, translated, inString := &outline{}, false, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		keyword, name, _ := strings.Cut(line, ":")
		level, known := gherkinLevels[keyword]
		switch {
		case strings.HasPrefix(line, `"""`) || strings.HasPrefix(line, "```"):
			inString = !inString
		case inString:
		case strings.HasPrefix(line, "#"):
			translated = translated || fold(keyword) == "language" && fold(name) != "en"
		case strings.HasPrefix(line, "@"):
			for tag := range strings.FieldsSeq(line) { // outside the nesting, which they precede
				o.declarations = slices.Insert(o.declarations, 0,
					&declaration{name: tag, indent: 3}, &declaration{name: strings.TrimPrefix(tag, "@"), indent: 3})
			}
		case known:
			o.add(declaration{name: line, kind: title, indent: level})
			o.add(declaration{name: strings.TrimSpace(name), kind: title, indent: level})
			if start, _, ok := strings.Cut(name, "<"); ok {
				o.add(declaration{name: start, kind: computed, indent: level})
			}
		case translated && fold(name) != "" && !strings.HasPrefix(line, "|") && len(strings.Fields(keyword)) <= 3:
			o.add(declaration{name: strings.TrimSpace(name), kind: title})
		}
	}
	return o
}

// txtarOutline has the archive's files, and the comments that head the steps of its script.
func txtarOutline(text string) *outline {
	o, inScript := &outline{}, true
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if name, ok := strings.CutPrefix(line, "-- "); ok && strings.HasSuffix(name, " --") {
			o.add(declaration{name: strings.TrimSpace(strings.TrimSuffix(name, " --"))})
			inScript = false
		} else if comment, ok := strings.CutPrefix(line, "#"); ok && inScript {
			o.add(declaration{name: strings.TrimSpace(comment), kind: title})
		}
	}
	return o
}

// markdown takes a heading's anchor on GitHub, its words however they are joined, or an id that the page gives.
func markdown(text string, headings []string) File {
	anchors, titles, repeats := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, heading := range headings {
		if before, attributes, ok := strings.Cut(heading, "{"); ok && strings.Contains(attributes, "#") {
			_, id, _ := strings.Cut(attributes, "#")
			id, _, _ = strings.Cut(strings.ReplaceAll(id, "}", " "), " ")
			anchors[id], heading = true, before
		}
		heading = strings.TrimSpace(withoutMarkup(heading))
		slug := slugOf(heading)
		if repeats[slug]++; repeats[slug] > 1 {
			slug += "-" + strconv.Itoa(repeats[slug]-1)
		}
		anchors[slug], titles[fold(heading)], titles[fold(slugOf(heading))] = true, true, true
	}
	for _, id := range htmlIDs(text) {
		anchors[id] = true
	}
	return func(name string) Result {
		if name = strings.TrimPrefix(name, "user-content-"); anchors[name] || fold(name) != "" && titles[fold(name)] {
			return found
		}
		return missing("the file has no such heading")
	}
}

func slugOf(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || isWordRune(r):
			return r
		}
		return -1
	}, strings.ToLower(heading))
}

// withoutMarkup drops tags, the targets of links and entities, apart from those in code.
func withoutMarkup(heading string) string {
	parts := strings.Split(heading, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = without(without(without(parts[i], "](", ")"), "<", ">"), "&amp", ";")
	}
	return strings.Join(parts, "")
}

// without drops each stretch from open to end.
func without(text, open, end string) string {
	var kept strings.Builder
	for {
		before, inside, _ := strings.Cut(text, open)
		_, after, closed := strings.Cut(inside, end)
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

// htmlIDs returns the ids and the names of links in a page's tags, outside its code and comments.
func htmlIDs(text string) (ids []string) {
	text = without(without(without(without(text, "```", "```"), "~~~", "~~~"), "<!--", "-->"), "`<", "`")
	for _, tag := range strings.Split(text, "<")[1:] {
		tag, _, _ = strings.Cut(tag, ">")
		for attribute := range strings.FieldsSeq(tag) {
			if key, value, _ := strings.Cut(attribute, "="); key == "id" || key == "name" && strings.HasPrefix(tag, "a ") {
				ids = append(ids, strings.Trim(value, `"'/`))
			}
		}
	}
	return ids
}
