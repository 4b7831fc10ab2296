package layout

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/capability/corpus/markup"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const maxValues = 100 // of one key in one configuration

// generatorOf returns what reads the configuration with a file name, or nil.
func generatorOf(name string) func(site) {
	stem, ext := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
	isYAML := ext == ".yml" || ext == ".yaml"
	switch {
	case name == "book.toml":
		return func(s site) { s.addValuesOr("src", "src") }
	case isYAML && (stem == "mkdocs" || strings.HasPrefix(stem, "mkdocs.")), name == "zensical.toml":
		return func(s site) { s.addValuesOr("docs_dir", "docs") }
	case stem == "docusaurus.config":
		return docusaurus
	case name == "conf.py":
		return sphinx
	case (stem == "hugo" || stem == "config") && (isYAML || ext == ".toml" || ext == ".json"):
		return hugo
	case name == "antora.yml":
		return func(s site) { s.add("modules") }
	}
	return nil
}

// site is one configuration, whose paths start from a folder.
type site struct {
	*Layout
	file, folder, source string
}

func docusaurus(s site) {
	s.add("docs")
	for _, folder := range s.values("path") {
		// The key has other uses, such as the route "/".
		if folder != "" && !path.IsAbs(folder) && folder != "i18n" && path.Clean(folder) != "." {
			s.add(folder)
		}
	}
	for _, folder := range s.Folders {
		name, parent := path.Base(folder), path.Dir(folder)
		if strings.HasSuffix(name, "versioned_docs") && parent == s.folder ||
			strings.HasPrefix(name, "docusaurus-plugin-content-docs") && path.Dir(path.Dir(parent)) == s.folder {
			s.Trees[folder] = markup.Extensions
		}
	}
}

func sphinx(s site) {
	if !s.sets("project|extensions|html_theme|master_doc|root_doc") &&
		!slices.Contains(s.Files, path.Join(s.folder, "index.rst")) {
		return // some other conf.py
	}
	s.add(".")
	if regexp.MustCompile(`(?m)^source_suffix\s*=[^=]{0,200}['"]\.txt['"]`).MatchString(s.source) {
		s.Trees[s.folder] = append(slices.Clip(markup.Extensions), ".txt")
	}
}

func hugo(s site) {
	if path.Base(s.folder) == "_default" { // config/_default/hugo.toml
		s.folder = path.Dir(path.Dir(s.folder))
	} else if !strings.HasPrefix(path.Base(s.file), "hugo.") && !s.sets("baseURL|contentDir|languageCode|theme|title") {
		return // some other config.toml
	}
	s.add("content")
	for _, folder := range s.values("contentDir") {
		s.add(folder)
	}
	// A mount gives a source and a target, in either order.
	if sources, targets := s.values("source"), s.values("target"); len(sources) == len(targets) {
		for i, target := range targets {
			if target == "content" || strings.HasPrefix(target, "content/") {
				s.add(sources[i])
			}
		}
	}
	for _, language := range s.values("defaultContentLanguage") {
		s.Language = cmp.Or(s.Language, language)
	}
}

// values returns the plain values that TOML, YAML, JSON, JavaScript or Python gives a key, outside comments.
func (s site) values(key string) (values []string) {
	assignment := regexp.MustCompile(`(?i)(?:^|[\s{,.])["']?(?:` + key + `)["']?\s*[:=]\s*(?:["'\x60]([^"'\x60]*)|([\w./-]*)(?:\s|$)|)`)
	for line := range strings.Lines(s.source) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
			continue
		}
		line, _, _ = strings.Cut(line, " # ")
		for _, groups := range assignment.FindAllStringSubmatch(line, maxValues-len(values)) {
			values = append(values, groups[1]+groups[2])
		}
	}
	return values
}

func (s site) sets(keys string) bool { return len(s.values(keys)) > 0 }

func (s site) addValuesOr(key, usual string) {
	s.add(cmp.Or(append(s.values(key), usual)...))
}

// add takes a folder for documentation, unless it is out of bounds.
func (s site) add(relative string) {
	relative = strings.ReplaceAll(relative, `\`, "/")
	switch folder := path.Join(s.folder, relative); {
	case relative == "":
	case path.IsAbs(relative), !fs.ValidPath(folder), folder != "." && confine.NamesDotFile(folder):
		if !slices.Contains(s.Refused, s.file) {
			s.Refused = append(s.Refused, s.file)
		}
	case s.Trees[folder] == nil:
		s.Trees[folder] = markup.Extensions
	}
}
