// Package markup rewrites MDX, reStructuredText and AsciiDoc as Markdown, line for line.
//
// One parser then outlines every format, and a line's number is the same in the file and in its Markdown.
// Nothing is included, imported or evaluated, and the cost is linear in the length of the text.
package markup

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// Extensions are those of the files that are taken for pages.
var Extensions = []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc"}

// Page is a document as Markdown.
type Page struct {
	// Markdown has as many lines as the source.
	Markdown string
	// Fields holds what stands for front matter: a field list or attributes before the first subheading.
	Fields []Field
}

// Field is a name and its value, as they are written.
type Field struct{ Name, Value string }

const maxFields = 200

// Convert reads a text with LF line ends in the format that its file's name says, or else as Markdown.
func Convert(name, source string) Page {
	var read func(*converter)
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".rst", ext == ".rest", ext == ".txt" && !strings.Contains("\n"+source, "\n# "):
		read = readRST
	case ext == ".adoc", ext == ".asciidoc", ext == ".asc":
		read = readAdoc
	case ext == ".mdx", importsComponents(source):
		read = readMDX
	default:
		return Page{Markdown: source}
	}
	c := &converter{lines: strings.Split(strings.TrimSuffix(source, "\n"), "\n")}
	for i, line := range c.lines {
		c.lines[i] = strings.TrimRight(line, " \t\u00A0")
	}
	c.out = make([]string, len(c.lines))
	read(c)
	return Page{strings.Join(c.out, "\n") + "\n", c.fields}
}

// converter holds a source's lines and their Markdown. A line that no reader writes is left blank.
type converter struct {
	lines, out []string
	fields     []Field
	inBody     bool // past the first subheading
}

// line returns a line of the source, or "" outside it.
func (c *converter) line(i int) string {
	if i < 0 || i >= len(c.lines) {
		return ""
	}
	return c.lines[i]
}

func (c *converter) heading(i, level int, title string) {
	c.out[i], c.inBody = strings.Repeat("#", min(level, 6))+" "+title, c.inBody || level > 1
}

func (c *converter) field(name, value string) {
	if !c.inBody && value != "" && len(c.fields) < maxFields {
		c.fields = append(c.fields, Field{name, value})
	}
}

// code fences the lines between open and end, without the indentation that they share. End may be past the last line.
func (c *converter) code(open, end int) {
	shared := -1
	for _, line := range c.lines[open+1 : end] {
		if line != "" && (shared < 0 || indentOf(line) < shared) {
			shared = indentOf(line)
		}
	}
	c.out[open] = "```"
	for i := open + 1; i < end; i++ {
		if c.out[i] = c.lines[i][min(max(shared, 0), len(c.lines[i])):]; strings.HasPrefix(strings.TrimSpace(c.out[i]), "```") {
			c.out[i] = "    " + c.out[i] // too far in to close the fence
		}
	}
	if end < len(c.out) {
		c.out[end] = "```"
	}
}

// frontMatter copies the YAML that site generators allow above any format, and returns how many lines it has.
func (c *converter) frontMatter() int {
	if c.line(0) != "---" || !yamlKey().MatchString(c.line(1)) {
		return 0
	}
	for i := 1; i < len(c.lines); i++ {
		if c.lines[i] == "---" {
			return copy(c.out, c.lines[:i+1])
		}
	}
	return 0
}

var yamlKey = pattern(`^(#|[\w"'-]+:( |$))`)

// prose keeps Markdown from reading a line of text as a heading, a fence or HTML.
func prose(line string) string {
	line = strings.TrimSpace(line)
	if line != "" && (line[0] == '#' || line[0] == '<' || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") ||
		strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "") {
		return `\` + line
	}
	return line
}

func tableRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }

// labelled words an admonition, as in "Warning: Mind the gap".
func labelled(kind, rest string) string {
	return strings.TrimSpace(strings.ToUpper(kind[:1]) + strings.ToLower(kind[1:]) + ": " + rest)
}

func link(label, target string) string {
	if label == "" {
		label = target
	}
	return "[" + label + "](" + target + ")"
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// pattern compiles an expression when it is first used, so that the server does not as it starts.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// replace rewrites each match in a line from its groups.
func replace(re *regexp.Regexp, line string, with func(groups []string) string) string {
	return re.ReplaceAllStringFunc(line, func(match string) string {
		if groups := re.FindStringSubmatch(match); groups != nil {
			return with(groups)
		}
		return match
	})
}
