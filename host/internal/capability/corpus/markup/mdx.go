package markup

import (
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

var (
	mdxImport     = pattern(`^import .+ from ['"][^'"]+['"];?\s*$`)
	mdxModule     = pattern(`^(?:import (?:['"{*]|\w+(?:,| from ))|export (?:const|let|var|function|default|async|class|[{*]))`)
	mdxAdmonition = pattern(`^:{3,} *(\w*)\[?(.*?)\]?$`)
	mdxShown      = pattern(`\s(?:title|label|alt|text|name|description|summary|caption|header|status)=(?:"([^"]*)"|'([^']*)')`)
)

// fence follows the code blocks of a Markdown text. It holds the marker that opened the current one.
type fence string

// holds reports whether the next line belongs to a code block, as its fences do.
func (f *fence) holds(line string) bool {
	line = strings.TrimSpace(line)
	if *f != "" {
		if strings.HasPrefix(line, string(*f)) && strings.Trim(line, line[:1]) == "" {
			*f = ""
		}
		return true
	}
	if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
		if info := strings.TrimLeft(line, line[:1]); !strings.Contains(info, "`") {
			*f = fence(line[:len(line)-len(info)])
		}
	}
	return *f != ""
}

// importsComponents tells MDX that is saved as .md, as Docusaurus allows.
func importsComponents(source string) bool {
	if !strings.HasPrefix(source, "import ") && !strings.Contains(source, "\nimport ") {
		return false
	}
	var code fence
	for line := range strings.Lines(source) {
		if !code.holds(line) && strings.HasPrefix(line, "import ") && mdxImport().MatchString(line) {
			return true
		}
	}
	return false
}

// mdxReader takes the JavaScript out of MDX, and keeps the text inside components.
type mdxReader struct {
	*converter
	room int // how many more bytes may be searched for the ends of tags that turn out to have none
}

func readMDX(c *converter) {
	source := strings.Join(c.lines, "\n") + "\n"
	r := &mdxReader{c, 1 << 20}
	at := len(text.FrontMatter(source))
	i := copy(c.out, c.lines[:strings.Count(source[:at], "\n")])
	var code fence
	for margin, inModule := 0, false; i < len(c.lines); {
		line, wasCode, spans := c.lines[i], code != "", 1
		switch trimmed := strings.TrimSpace(line); {
		case inModule && (line == "" || indentOf(line) > 0 || c.line(i-1) != "" && line[0] != '#' || strings.ContainsAny(line[:1], "})")):
		case code.holds(line):
			if inModule = false; !wasCode {
				margin = indentOf(line)
			}
			c.out[i] = line[min(margin, indentOf(line)):]
		case (strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "export ")) && mdxModule().MatchString(line):
			inModule = true
		case strings.HasPrefix(trimmed, ":::"):
			if groups := mdxAdmonition().FindStringSubmatch(trimmed); groups[1] != "" {
				c.out[i] = labelled(groups[1], strings.TrimSpace(groups[2]))
			}
			inModule = false
		default:
			inModule, spans = false, r.text(i, source[at:])
		}
		for range spans {
			at, i = at+len(c.lines[i])+1, i+1
		}
	}
}

// text converts line i, with which rest starts, and any others that its tags run into. It returns how many it took.
func (r *mdxReader) text(i int, rest string) int {
	var kept strings.Builder
	first, inCode := i, false
	for {
		next := strings.IndexAny(rest, "<{`\\\n")
		kept.WriteString(rest[:next])
		if rest = rest[next:]; rest[0] == '\n' {
			r.out[i] = strings.TrimSpace(kept.String()) // MDX has no indented code
			return i - first + 1
		}
		length := 0
		if inCode = inCode != (rest[0] == '`'); !inCode {
			length = r.markupLength(rest)
		}
		if length == 0 {
			if length = 1; !inCode && rest[0] == '\\' && rest[1] != '\n' {
				length = 2
			}
			kept.WriteString(rest[:length])
		} else if rest[0] == '<' {
			kept.WriteString(shownIn(rest[:length]))
		}
		if lines := strings.Count(rest[:length], "\n"); lines > 0 {
			r.out[i], i = strings.TrimSpace(kept.String()), i+lines
			kept.Reset()
		}
		rest = rest[length:]
	}
}

// shownIn returns what stands for a tag: the values of the attributes that a component shows as text.
func shownIn(tag string) string {
	if !strings.Contains(tag, "=") {
		if strings.HasPrefix(tag, "<br") || strings.HasPrefix(tag, "</t") || tag == "</li>" || tag == "</p>" {
			return " "
		}
		return ""
	}
	var shown strings.Builder
	for _, groups := range mdxShown().FindAllStringSubmatch(tag, -1) {
		shown.WriteString(strings.ReplaceAll(groups[1]+groups[2], "\n", " ") + " ")
	}
	return shown.String()
}

// markupLength returns the length of the tag or comment that s starts with, or 0.
func (r *mdxReader) markupLength(s string) int {
	s, length := s[:min(len(s), max(r.room, 2))], 0
	switch letter := s[1] | 0x20; {
	case strings.HasPrefix(s, "{/*"):
		length = lengthThrough(s, "*/}")
	case strings.HasPrefix(s, "<!--"):
		length = lengthThrough(s, "-->")
	case s[0] == '<' && ('a' <= letter && letter <= 'z' || s[1] == '/' || s[1] == '>'):
		var searched int
		if length, searched = tagLength(s); length == 0 {
			s = s[:searched]
		}
	default:
		return 0
	}
	if length == 0 {
		r.room -= len(s)
	}
	return length
}

func lengthThrough(s, end string) int {
	if at := strings.Index(s, end); at >= 0 {
		return at + len(end)
	}
	return 0
}

// tagLength finds the end of a tag, past its strings and expressions. It returns 0 for what is no tag, such as
// <https://example.com> or "a <b, c", and how far it looked.
func tagLength(s string) (length, searched int) {
	var quote byte
	depth := 0
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '{':
			depth++
		case c == '}':
			depth--
		case depth > 0:
		case (c == '"' || c == '\'') && s[i-1] == '=':
			quote = c
		case c == '>':
			return i + 1, i
		case strings.IndexByte("<,@(`#", c) >= 0, c == '/' && s[i-1] == ':', c == '\n' && s[i-1] == '\n':
			return 0, i
		}
	}
	return 0, len(s)
}
