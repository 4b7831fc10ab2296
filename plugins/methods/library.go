package main

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

const (
	booksURI    = "asd://books/"
	articlesURI = "asd://articles/"
)

// libraryFile is a file of the library, and the resource that it is.
type libraryFile struct {
	sdk.ResourceInfo
	root, path string
}

// libraryFiles returns the library by URI. A root that is absent holds nothing.
func libraryFiles(call *sdk.Call) (all []libraryFile, err error) {
	for root, describe := range map[string]func(stem string) (uri, title string){"books": book, "articles": article} {
		files, err := call.Files.In(root).List("**")
		if err != nil && !sdk.Is(err, sdk.CodeNotFound) {
			return nil, err
		}
		for _, file := range files {
			if uri, title := describe(strings.TrimSuffix(file.Path, path.Ext(file.Path))); uri != "" {
				all = append(all, libraryFile{sdk.ResourceInfo{URI: uri, Name: file.Path, Title: title, MIMEType: "text/markdown"}, root, file.Path})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b libraryFile) int { return strings.Compare(a.URI, b.URI) })
	return slices.CompactFunc(all, func(a, b libraryFile) bool { return a.URI == b.URI }), nil
}

var spaced = strings.NewReplacer("-", " ", "_", " ")

func book(stem string) (uri, title string) {
	name, chapter := path.Dir(stem), path.Base(stem)
	if strings.EqualFold(chapter, "README") {
		return booksURI + url.PathEscape(name), spaced.Replace(name)
	}
	return booksURI + url.PathEscape(name) + "/" + url.PathEscape(chapter), spaced.Replace(name + ": " + chapter)
}

func article(stem string) (uri, title string) {
	rest := strings.TrimLeft(stem, "0123456789")
	if rest == stem || rest != "" && rest[0] != '-' {
		return "", ""
	}
	return articlesURI + strings.TrimSuffix(stem, rest), strings.TrimSpace(spaced.Replace(rest))
}

func listLibrary(call *sdk.Call, in sdk.ListRequest) (page sdk.ResourcePage, err error) {
	all, err := libraryFiles(call)
	for _, item := range all {
		if len(page.Resources) == in.Limit {
			page.NextCursor = page.Resources[in.Limit-1].URI
			break
		}
		if item.URI > in.Cursor {
			page.Resources = append(page.Resources, item.ResourceInfo)
		}
	}
	return page, err
}

func readLibrary(call *sdk.Call, in sdk.ResourceRequest) (sdk.Content, error) {
	all, err := libraryFiles(call)
	if err != nil {
		return sdk.Content{}, err
	}
	for _, item := range all {
		if plain, _ := url.PathUnescape(item.URI); in.URI == item.URI || in.URI == plain {
			text, err := call.Files.In(item.root).Read(item.path)
			return sdk.Content{Text: text}, err
		}
	}
	return sdk.Content{}, sdk.NotFound("MCP resource", in.URI, "The library has no %s.", in.URI)
}
