package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

const (
	maxOpeningLines = 24
	maxParts        = 5000 // headings, lines and links of one document, each
	maxParsed       = 1000
)

// parse passes over a path that is not a document now.
func (c *Corpus) parse(ctx context.Context, request abi.CorpusParseRequest) ([]abi.Document, error) {
	if len(request.Paths) > maxParsed {
		return nil, fault.Limit("corpus", "At most %d documents can be parsed at once.", maxParsed)
	}
	var documents []*document
	for _, path := range slices.Compact(slices.Sorted(slices.Values(request.Paths))) {
		if d := c.files[path].document; d != nil {
			documents = append(documents, d)
		}
	}
	all := make([]abi.Document, len(documents))
	return all, inParallel(ctx, len(all), func(i int) { all[i] = documents[i].structure(request.Under) })
}

func outlineText(_ context.Context, request abi.CorpusParseTextRequest) (abi.Document, error) {
	if len(request.Text) > maxFileBytes {
		return abi.Document{}, fault.Limit("file", "The text is larger than the limit of %d MiB.", maxFileBytes>>20)
	}
	return newDocument(abi.DocumentInfo{Path: request.Path, Bytes: len(request.Text)}, strings.TrimLeft(request.Text, "\uFEFF")).structure(request.Under), nil
}

func (d *document) structure(under []string) abi.Document {
	o := outliner{document: d, under: under, Document: abi.Document{Path: d.Path, Hash: d.Hash, Bytes: d.Bytes, Parts: []abi.Part{{Line: 1, Empty: true}}}}
	if value, err := d.metadata(); err != nil {
		o.FrontMatterError, o.FrontMatterText = err.Error(), d.frontMatter[:min(len(d.frontMatter), maxYAMLBytes)]
	} else if value.Kind != jsontree.Null {
		o.FrontMatter = value
	} else if d.frontMatter == "" && len(d.lineStarts) > 0 && strings.TrimSpace(d.line(1)) == "---" {
		o.FrontMatterError = "it is never closed with ---"
	}
	var root ast.Node
	if root, o.source = d.tree(); d.sections == nil {
		d.outline(root, o.source) // so that ranking need not parse it again
	}
	_ = ast.Walk(root, o.visit) // it returns no error
	return o.Document
}

type outliner struct {
	abi.Document
	document *document
	source   []byte
	under    []string
	wantedAt int // the level of the wanted heading that the walk is under, or 0
	lines    int
}

func (o *outliner) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	if o.Clipped = o.Clipped || len(o.Parts) > maxParts; o.Clipped {
		return ast.WalkStop, nil
	}
	current := &o.Parts[len(o.Parts)-1]
	switch node := node.(type) {
	case *ast.Heading:
		if node.Lines().Len() > 0 {
			o.open(node)
		}
	case *ast.Paragraph, *ast.TextBlock:
		for _, segment := range node.Lines().Sliced(0, node.Lines().Len()) {
			o.read(current, segment.Start, o.document.text[segment.Start:segment.Stop])
		}
	case *ast.FencedCodeBlock:
		if o.wantedAt > 0 {
			current.Code = append(current.Code, string(node.Lines().Value(o.source)))
		}
	}
	return ast.WalkContinue, nil
}

// read takes one line of a paragraph.
func (o *outliner) read(current *abi.Part, offset int, line string) {
	targets, defines := linksIn(line)
	opening := current.Level <= 1 && len(o.Parts) <= 2 && o.lines < maxOpeningLines
	if o.Clipped = o.Clipped || max(o.lines, len(o.Links)+len(targets)) > maxParts; o.Clipped {
		return
	}
	o.Links, current.Empty = append(o.Links, targets...), current.Empty && defines
	if !defines && (o.wantedAt > 0 || opening) {
		current.Lines, o.lines = append(current.Lines, abi.Line{Line: o.document.lineAt(offset), Text: tidy(line, 2000)}), o.lines+1
	}
}

func (o *outliner) open(heading *ast.Heading) {
	written, _, _ := strings.Cut(string(heading.Lines().Value(o.source)), "<!--")
	written = tidy(written, 500)
	if heading.Level <= o.wantedAt {
		o.wantedAt = 0
	}
	if slices.Contains(o.under, strings.ToLower(strings.Trim(written, "*_: "))) {
		o.wantedAt = cmp.Or(o.wantedAt, heading.Level)
	}
	o.Parts = append(o.Parts, abi.Part{Heading: written, Level: heading.Level, Line: o.document.lineAt(heading.Lines().At(0).Start), Empty: true})
}

// tidy also undoes the non-breaking spaces of text that was pasted from a web page.
func tidy(s string, limit int) string { return text.Clip(strings.ReplaceAll(s, "\u00A0", " "), limit) }
