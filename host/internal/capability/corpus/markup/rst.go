package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	rstDirective = pattern(`^\.\. +(?:\|[^|]+\| +)?([\w:.+-]+?) ?::(?: +(.*))?$`)
	rstTarget    = pattern("^\\.\\. +_`?([^`]+?)`?: +(\\S+)$")
	rstNote      = pattern(`^\.\. +\[[^\]]+\] +(.*)$`)
	rstField     = pattern("^:([^:`\\s][^:`]*):(?: +(.*))?$")
	rstInline    = pattern("``.+?``|(?::([\\w:.+-]+):)?`([^`]+)`(_{0,2})")
)

// rstReader reads reStructuredText, with the directives of Sphinx.
type rstReader struct {
	*converter
	styles []string // of headings, in the order met, which gives their levels
}

func readRST(c *converter) {
	r := &rstReader{converter: c}
	for i := c.frontMatter(); i < len(c.lines); {
		i = r.block(i)
	}
}

// block converts what starts at a line, and returns the line after it.
func (r *rstReader) block(i int) int {
	line := strings.TrimSpace(r.lines[i])
	if line == "" {
		return i + 1
	}
	if end := r.title(i); end > i {
		return end
	}
	switch {
	case line == ".." || strings.HasPrefix(line, ".. "):
		return r.explicit(i, line)
	case strings.HasPrefix(line, "==") && strings.Contains(line, " ") && strings.Trim(line, "= ") == "":
		return r.simpleTable(i)
	case strings.HasPrefix(line, "+=") && strings.Trim(line, "+=") == "":
		r.out[i] = strings.NewReplacer("+", "|", "=", "-").Replace(line)
	case strings.HasPrefix(line, "+-") && strings.Trim(line, "+-") == "", len(line) >= 4 && isAdornment(line):
	case line[0] == ':' && rstField().MatchString(line):
		return r.fieldAt(i, line)
	case strings.HasSuffix(line, "::") && r.line(i+1) == "":
		r.out[i] = rstProse(strings.TrimSuffix(line[:len(line)-1], " :"))
		if line == "::" {
			r.out[i] = ""
		}
		return r.literal(i+1, r.endOfBlock(i))
	default:
		r.out[i] = rstProse(line)
	}
	return i + 1
}

// title converts a heading that starts at a line and returns the line after it, or returns i if there is none.
func (r *rstReader) title(i int) int {
	at, style := i, ""
	if isAdornment(r.lines[i]) && isAdornment(r.line(i+2)) && r.lines[i][0] == r.lines[i+2][0] {
		at, style = i+1, "over"
	} else if indentOf(r.lines[i]) > 0 || strings.HasPrefix(r.lines[i], ".. ") {
		return i
	}
	title, under := strings.TrimSpace(r.line(at)), r.line(at+1)
	if title == "" || isAdornment(title) && len(title) > 2 || !isAdornment(under) ||
		len(under) < min(4, utf8.RuneCountInString(title)) {
		return i
	}
	if style += under[:1]; !slices.Contains(r.styles, style) {
		r.styles = append(r.styles, style)
	}
	r.heading(at, slices.Index(r.styles, style)+1, rstText(title))
	return at + 2
}

func isAdornment(line string) bool {
	const punctuation = "=-~^\"'`#*+_:.<>!$%&,;?@/\\|"
	return line != "" && strings.Contains(punctuation, line[:1]) && strings.Trim(line, line[:1]) == ""
}

// endOfBlock returns the line after the last of those that are indented under line i.
func (r *rstReader) endOfBlock(i int) int {
	end, indent := i+1, indentOf(r.lines[i])
	if rest := r.lines[i][indent:]; strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "* ") {
		indent += 1 + indentOf(rest[1:]) // an item's own text stands this far in
	}
	for next := end; next < len(r.lines) && (r.lines[next] == "" || indentOf(r.lines[next]) > indent); next++ {
		if r.lines[next] != "" {
			end = next + 1
		}
	}
	return end
}

// literal fences the lines after open and before end. With no blank line to close the fence on, it indents them.
func (r *rstReader) literal(open, end int) int {
	if open+1 >= end {
		return max(open, end)
	}
	if r.line(end) == "" {
		r.code(open, end)
		return end + 1
	}
	for i := open + 1; i < end; i++ {
		r.out[i] = "    " + r.lines[i]
	}
	return end
}

// fieldAt writes ":Status: Accepted" as "Status: Accepted", also if the value is on the next line.
func (r *rstReader) fieldAt(i int, line string) int {
	groups, next := rstField().FindStringSubmatch(line), i+1
	name, value := groups[1], groups[2]
	if value == "" && indentOf(r.line(next)) > indentOf(r.lines[i]) {
		value, next = strings.TrimSpace(r.lines[next]), next+1
	}
	if value = rstText(value); value != "" {
		r.out[i] = prose(name + ": " + value)
		r.field(name, value)
	}
	return next
}

// explicit converts what starts with two dots: a directive, a link's target, a footnote or a comment.
func (r *rstReader) explicit(i int, line string) int {
	if groups := rstDirective().FindStringSubmatch(line); groups != nil {
		return r.directive(i, strings.ToLower(groups[1]), groups[2])
	}
	if groups := rstNote().FindStringSubmatch(line); groups != nil {
		r.out[i] = rstProse(groups[1])
		return i + 1
	}
	if groups := rstTarget().FindStringSubmatch(line); groups != nil {
		r.out[i] = "[" + groups[1] + "]: " + groups[2]
	}
	if strings.HasPrefix(line, ".. _") || line == ".." && r.line(i+1) == "" {
		return i + 1
	}
	return r.endOfBlock(i)
}

func rstProse(line string) string {
	if item, numbered := strings.CutPrefix(line, "#. "); numbered {
		line = "1. " + item
	}
	return prose(rstText(line))
}

// rstText rewrites roles and links.
func rstText(line string) string {
	if !strings.Contains(line, "`") {
		return line
	}
	return replace(rstInline(), line, func(groups []string) string {
		role, label, target := groups[1], groups[2], ""
		if at := strings.LastIndex(label, "<"); at >= 0 && strings.HasSuffix(label, ">") {
			label, target = strings.TrimSpace(label[:at]), label[at+1:len(label)-1]
		}
		switch {
		case role == "doc":
			return link(label, cmp.Or(target, label)+".rst")
		case role == "pep", role == "rfc":
			return strings.ToUpper(role) + " " + cmp.Or(target, label)
		case role != "":
			return "`" + strings.TrimLeft(cmp.Or(label, target), "~.!") + "`"
		case groups[3] == "":
			return groups[0]
		case target != "":
			return link(label, target)
		}
		return label
	})
}
