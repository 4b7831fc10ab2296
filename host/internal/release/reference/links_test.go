package reference

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var repo = os.DirFS("../../../..")

// page is where a Markdown file leads, and the anchors that GitHub gives its headings.
type page struct{ links, anchors []string }

var (
	notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)
	htmlSource   = regexp.MustCompile(`<img src="([^"]+)"`)
)

func readPage(source []byte) (p page) {
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	_ = ast.Walk(parser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			words := notInAnchors.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(words, " ", "-"))
		}
		return ast.WalkContinue, nil
	})
	for _, image := range htmlSource.FindAllSubmatch(source, -1) {
		p.links = append(p.links, string(image[1]))
	}
	return p
}

// find looks for a file or folder of the repository and, if a part is named, for that heading or Go test in it.
func find(file, part string) error {
	if part == "" {
		_, err := fs.Stat(repo, file)
		return err
	}
	source, err := fs.ReadFile(repo, file)
	switch {
	case err != nil:
		return err
	case path.Ext(file) == ".md" && slices.Contains(readPage(source).anchors, part):
	default:
		return fmt.Errorf("%s has no heading %q", file, part)
	}
	return nil
}

func TestEveryLinkInTheManualLeadsToAFileAndAHeading(t *testing.T) {
	names, _ := fs.Glob(repo, "docs/*.md")
	for _, name := range append(names, "README.md") {
		source, err := fs.ReadFile(repo, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range readPage(source).links {
			target, err := url.Parse(link)
			if err == nil && !target.IsAbs() {
				target = (&url.URL{Path: "/" + name}).ResolveReference(target)
				err = find(strings.Trim(target.Path, "/"), target.Fragment)
			}
			if err != nil {
				t.Errorf("%s links to %s: %v", name, link, err)
			}
		}
	}
}
