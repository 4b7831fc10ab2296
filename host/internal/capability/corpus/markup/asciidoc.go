package markup

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	adocHeading    = pattern(`^(={1,6}|#{1,6})[ \t\x{A0}]+(.+?)(?: +=+)?$`)
	adocAttribute  = pattern(`^:(!?\w[\w -]*!?):(?:[ \t]+(.*))?$`)
	adocMacro      = pattern(`^(\w+)::(\S*?)\[(.*)\]$`)
	adocAdmonition = pattern(`^\[(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\b`)
	adocItem       = pattern(`^(?:\*+|\.+|-|<\d+>) +`)
	adocTerm       = pattern(`^(.*?[^:\s])(?::{2,4}|;;)(?: +|$)`)
	adocColumns    = pattern(`cols=(?:"([^"]*)"|([^,\]]*))`)
	adocCellStyle  = pattern(`(?:^|\s)(?:[\d.]+[+*])?[<^>]?(?:\.[<^>])?[adehlms]?$`)
	adocReference  = pattern(`\{[\w-]+\}`)
	adocInline     = pattern("`[^`]+`" + `|\[\[[^\]]*\]\]|<<([^,<>]+)(?:, *([^<>]*))?>>|` +
		`(xref:|link:|image:|kbd:|btn:|pass:|footnote:|https?://)([^\s\[\]]*)\[([^\]]*)\]`)
)

// adocReader reads AsciiDoc. It keeps the text of every branch of a condition.
type adocReader struct {
	*converter
	attributes  map[string]string
	levelOffset int
	room        int // how many more bytes references to attributes may add
}

func readAdoc(c *converter) {
	r := &adocReader{converter: c, attributes: map[string]string{"nbsp": " ", "sp": " ", "empty": ""}, room: 1 << 20}
	for i := c.frontMatter(); i < len(c.lines); {
		i = r.block(i)
	}
}

// block converts what starts at a line, and returns the line after it.
func (r *adocReader) block(i int) int {
	line := r.lines[i]
	switch {
	case line == "", line == "+", line == "--", line == "'''", line == "<<<", isDelimiter(line, "=*_"):
	case isDelimiter(line, "/"):
		return r.closing(i, line) + 1
	case isDelimiter(line, "-.+"), strings.HasPrefix(line, "```"):
		if line[0] == '`' {
			line = "```"
		}
		end := r.closing(i, line)
		r.code(i, end)
		return end + 1
	case strings.HasPrefix(line, "//"):
	case strings.HasPrefix(line, "|==="):
		return r.table(i)
	case line[0] == '[' && line[len(line)-1] == ']' && !strings.Contains(line, "] "):
		if groups := adocAdmonition().FindStringSubmatch(line); groups != nil {
			r.out[i] = labelled(groups[1], "")
		}
	case line[0] == ':' && adocAttribute().MatchString(line):
		r.attribute(i)
	case strings.Contains(line, "::") && adocMacro().MatchString(line):
		r.macro(i)
	case (line[0] == '=' || line[0] == '#') && adocHeading().MatchString(line) && !r.isSource(i-1):
		groups := adocHeading().FindStringSubmatch(line)
		r.heading(i, max(len(groups[1])+r.levelOffset, 1), r.text(groups[2]))
	case r.underlined(i) > 0:
		r.heading(i, r.underlined(i), r.text(line))
		return i + 2
	default:
		r.out[i] = r.paragraphLine(strings.TrimSpace(line))
	}
	return i + 1
}

func isDelimiter(line, characters string) bool {
	return len(line) >= 4 && strings.Contains(characters, line[:1]) && strings.Trim(line, line[:1]) == ""
}

// isSource reports whether a line makes code of the paragraph under it.
func (r *adocReader) isSource(i int) bool { return strings.HasPrefix(r.line(i), "[source") }

// closing returns the next line that is the delimiter, or the end of the text.
func (r *adocReader) closing(open int, delimiter string) int {
	end := open + 1
	for end < len(r.lines) && r.lines[end] != delimiter {
		end++
	}
	return end
}

// underlined returns the level of a heading in the older form, over a line of its own length, or 0.
func (r *adocReader) underlined(i int) int {
	title, under := r.lines[i], r.line(i+1)
	if !isDelimiter(under, "=-~^+") || i > 0 && r.out[i-1] != "" || strings.ContainsAny(title[:1], ". \t") {
		return 0
	}
	if difference := utf8.RuneCountInString(title) - len(under); difference < -1 || difference > 1 {
		return 0
	}
	return strings.Index("=-~^+", under[:1]) + 1
}

func (r *adocReader) attribute(i int) {
	groups := adocAttribute().FindStringSubmatch(r.lines[i])
	name, value := groups[1], r.text(groups[2])
	r.attributes[strings.ToLower(name)] = value
	r.field(name, value)
	switch strings.Trim(name, "!") {
	case "description", "keywords", "navtitle":
		r.out[i] = "<!-- " + value + " -->" // searched, as front matter is
	case "leveloffset":
		offset, _ := strconv.Atoi(value) // unset, it is 0
		if strings.IndexAny(value, "+-") == 0 {
			offset += r.levelOffset
		}
		r.levelOffset = offset % 6
	}
}

// macro keeps the text of a condition on one line, and the description of an image.
func (r *adocReader) macro(i int) {
	groups := adocMacro().FindStringSubmatch(r.lines[i])
	if name := groups[1]; (name == "ifdef" || name == "ifndef") && !strings.HasPrefix(groups[3], ":") {
		r.out[i] = prose(r.text(groups[3]))
	} else if alt, _, _ := strings.Cut(groups[3], ","); name == "image" && alt != "" && !strings.Contains(alt, "=") {
		r.out[i] = "!" + link(alt, groups[2])
	}
}

func (r *adocReader) paragraphLine(line string) string {
	marker := adocItem().FindString(line)
	if line = strings.TrimSuffix(line[len(marker):], " +"); marker != "" {
		marker = "- "
	} else if len(line) > 1 && line[0] == '.' && line[1] != '.' { // a block's title
		line = line[1:]
	}
	if strings.Contains(line, "::") || strings.Contains(line, ";;") {
		line = adocTerm().ReplaceAllString(line, "$1: ")
	}
	return marker + prose(r.text(line))
}

// table converts a table, whose rows are counted out in cells and not marked.
func (r *adocReader) table(open int) int {
	t, end, columns := table{converter: r.converter}, r.closing(open, r.lines[open]), r.columns(open)
	for i := open + 1; i < end; i++ {
		if strings.HasPrefix(r.lines[i], "//") {
			continue
		}
		pieces := strings.Split(strings.ReplaceAll(r.lines[i], `\|`, "¦"), "|")
		columns = cmp.Or(columns, len(pieces)-1)
		for n, piece := range pieces {
			if n > 0 && len(t.cells) == columns {
				t.endRow()
			}
			if n > 0 {
				t.startCell(i)
			}
			if n < len(pieces)-1 {
				piece = adocCellStyle().ReplaceAllString(piece, "")
			}
			t.add(i, r.text(piece))
		}
	}
	t.endRow()
	return end + 1
}

// columns returns how many a table is said to have, as in [cols="1,2*"], or 0.
func (r *adocReader) columns(open int) (count int) {
	groups := adocColumns().FindStringSubmatch(r.line(open-2) + r.line(open-1))
	if groups == nil {
		return 0
	}
	if n, err := strconv.Atoi(groups[1] + groups[2]); err == nil {
		return n
	}
	for column := range strings.SplitSeq(strings.ReplaceAll(groups[1]+groups[2], ";", ","), ",") {
		times, _, repeated := strings.Cut(strings.TrimSpace(column), "*")
		if n, err := strconv.Atoi(times); repeated && err == nil {
			count += n
		} else {
			count++
		}
	}
	return count
}

// text fills in attributes, and rewrites links and other macros.
func (r *adocReader) text(line string) string {
	if strings.Contains(line, "{") {
		line = adocReference().ReplaceAllStringFunc(line, func(reference string) string {
			value, known := r.attributes[strings.ToLower(strings.Trim(reference, "{}"))]
			if r.room -= len(value); !known || r.room < 0 {
				return reference
			}
			return value
		})
	}
	if !strings.ContainsAny(line, "[<") {
		return line
	}
	return strings.TrimSpace(replace(adocInline(), line, adocLink))
}

func adocLink(groups []string) string {
	macro, target, label := groups[3], groups[1]+groups[4], strings.TrimSuffix(groups[2]+groups[5], "^")
	switch file, anchor, inFile := strings.Cut(target, "#"); {
	case groups[0][0] == '`':
		return groups[0]
	case strings.HasPrefix(macro, "http"):
		return link(label, macro+target)
	case macro == "link:":
		return link(label, target)
	case macro != "xref:" && groups[1] == "":
		return label
	case inFile && file != "" && path.Ext(file) == "":
		return link(label, file+".adoc#"+anchor)
	case inFile || path.Ext(file) == ".adoc":
		return link(label, target)
	}
	return cmp.Or(label, target)
}
