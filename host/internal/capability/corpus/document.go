package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	markdown "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus/layout"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus/markup"
)

// document is one file. What takes parsing is set when it is first needed, by the holder of its corpus.
type document struct {
	abi.DocumentInfo
	text        string // as Markdown, line for line, with LF line ends
	rewritten   bool   // the text differs from the file's in more than its line ends
	lineStarts  []int32
	frontMatter string
	fields      []markup.Field // what stands for front matter in another format

	sections []section      // nil until it is outlined, which also gives it its title and description
	index    *index         // for ranking its sections
	edition  layout.Edition // set with the index
	folded   string         // for finding patterns
}

// section runs from a heading to the next one of any level. Lines count from 1.
type section struct {
	Heading   string // empty for what precedes the first heading
	Level     int
	StartLine int
	EndLine   int
	parent    int // the index of the enclosing section, or -1
}

var (
	blockParser = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	// flatParser knows no lists or quotations, and so no nesting.
	flatParser = parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewATXHeadingParser(), 1), util.Prioritized(parser.NewFencedCodeBlockParser(), 2),
		util.Prioritized(parser.NewParagraphParser(), 3)))
)

func newDocument(file abi.DocumentInfo, content string) *document {
	written := text.WithLF(content)
	page := markup.Convert(file.Path, written)
	d := &document{DocumentInfo: file, fields: page.Fields}
	d.text = strings.ReplaceAll(page.Markdown, "#\u00A0", "# ") // a heading pasted from a web page
	d.rewritten, d.frontMatter = d.text != written, text.FrontMatter(d.text)
	d.lineStarts = make([]int32, 0, strings.Count(d.text, "\n")+1)
	var offset int32
	for line := range strings.Lines(d.text) {
		d.lineStarts, offset = append(d.lineStarts, offset), offset+int32(len(line))
	}
	return d
}

// parse returns a document that is outlined.
func parse(path, content string) *document {
	d := newDocument(abi.DocumentInfo{Path: path}, content)
	d.outline(d.tree())
	return d
}

// outlineAll outlines the documents that are not yet.
func outlineAll(ctx context.Context, documents []*document) error {
	var waiting []*document
	for _, d := range documents {
		if d.sections == nil {
			waiting = append(waiting, d)
		}
	}
	return inParallel(ctx, len(waiting), func(i int) { waiting[i].outline(waiting[i].tree()) })
}

// tree parses the text after the front matter, with every offset kept. The
// parser's cost is lines times their nesting, so a text that is nested beyond
// what any writer does is read flat.
func (d *document) tree() (ast.Node, []byte) {
	const deepest, maxWork = 200, 1_000_000
	usual, source := blockParser, []byte(d.text)
	depth, work := 0, 0
	for i, start := range d.lineStarts {
		line := d.line(i + 1)
		if int(start) < len(d.frontMatter) {
			copy(source[start:], strings.Repeat(" ", len(line)))
		} else if strings.TrimSpace(line) != "" {
			prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-*+.)0123456789"))]
			depth = len(prefix) + 3*strings.Count(prefix, "\t")
		}
		if work += depth; depth > deepest || work > maxWork {
			usual = flatParser
		}
	}
	return usual.Parse(markdown.NewReader(source)), source
}

func (d *document) outline(root ast.Node, source []byte) {
	d.sections = []section{{StartLine: 1, parent: -1}}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Lines().Len() > 0 {
			d.open(text.Clip(withoutID(string(heading.Lines().Value(source))), 200), heading.Level, d.lineAt(heading.Lines().At(0).Start))
		} else if d.Description == "" {
			d.Description = text.Clip(firstProse(node, source), 160)
		}
	}
	d.sections[len(d.sections)-1].EndLine = len(d.lineStarts)
	if first := slices.IndexFunc(d.sections, func(s section) bool { return s.Level > 0 }); first < 0 || d.sections[first].Level > 1 {
		d.Title = cmp.Or(d.statedTitle(), d.Title, d.Path)
	}
}

// withoutID drops the anchor that site generators allow after a heading, as in "Fares {#fares}".
func withoutID(heading string) string {
	if at := strings.LastIndex(heading, "{"); at > 0 && strings.HasSuffix(heading, "}") &&
		strings.HasPrefix(strings.TrimLeft(heading[at+1:], ": "), "#") {
		return heading[:at]
	}
	return heading
}

// open starts a section, in place of the one before if that has no lines.
func (d *document) open(heading string, level, line int) {
	d.Title = cmp.Or(d.Title, heading)
	d.sections[len(d.sections)-1].EndLine = line - 1
	if line == 1 {
		d.sections = nil
	}
	parent := len(d.sections) - 1
	for parent >= 0 && d.sections[parent].Level >= level {
		parent = d.sections[parent].parent
	}
	d.sections = append(d.sections, section{Heading: heading, Level: level, StartLine: line, parent: parent})
}

func firstProse(node ast.Node, source []byte) string {
	for ; node != nil; node = node.FirstChild() {
		if kind := node.Kind(); (kind == ast.KindParagraph || kind == ast.KindTextBlock) && node.Lines().Len() > 0 {
			first := node.Lines().At(0)
			return string(first.Value(source))
		}
	}
	return ""
}

func (d *document) lineAt(offset int) int {
	line, _ := slices.BinarySearch(d.lineStarts, int32(offset)+1)
	return line
}

func (d *document) line(n int) string { return strings.TrimSuffix(d.lines(n, n), "\n") }

func (d *document) lines(first, last int) string {
	switch {
	case first > last:
		return ""
	case last == len(d.lineStarts):
		return d.text[d.lineStarts[first-1]:]
	}
	return d.text[d.lineStarts[first-1]:d.lineStarts[last]]
}

// sectionAt returns the index of the section that holds a line.
func (d *document) sectionAt(line int) int {
	i, _ := slices.BinarySearchFunc(d.sections, line, func(s section, line int) int { return cmp.Compare(s.EndLine, line) })
	return i
}

func (d *document) headingOf(s section) string { return cmp.Or(s.Heading, d.Title) }
