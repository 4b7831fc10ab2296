package layout

import (
	"cmp"
	"math"
	"path"
	"strconv"
	"strings"
)

// Edition is what a path says of a page's language and version.
type Edition struct {
	// Page is what the paths of all its translations and versions share.
	Page string
	// Language is a code in lower case, such as "pt-br". Version is empty for the current one.
	Language, Version string
	// Under is the start of the path, up to the last name that says either. It is empty if none does.
	Under string
	// Depth counts the folders above the page, of which those that only hold a site together count as one.
	Depth int
}

// EditionOf reads a page's path.
func EditionOf(name string) (e Edition) {
	folders := strings.Split(name, "/")
	folders, file := folders[:len(folders)-1], folders[len(folders)-1]
	var page []string
	for i, folder := range folders {
		lowered := strings.ToLower(folder)
		stem, language := cutLanguage(lowered)
		switch version, isVersion := versionOf(lowered); {
		case isVersion:
			e.Version = version
		case isLanguage(lowered):
			e.Language = strings.ReplaceAll(lowered, "_", "-")
		case language != "" && names.Has("scaffolding", stem): // content.fr
			e.Language = language
		case names.Has("scaffolding", lowered), strings.HasSuffix(lowered, "versioned_docs"):
			e.Depth = 1
			continue
		default:
			page = append(page, strings.TrimPrefix(lowered, "docusaurus-plugin-content-docs-"))
			continue
		}
		e.Under, e.Depth = path.Join(folders[:i+1]...), 1
	}
	e.Depth += len(page)
	written := strings.TrimSuffix(file, path.Ext(file))
	file = strings.ToLower(written)
	// "fares.it" and "README_it" are Italian, but "fix-it" is not.
	if stem, language := cutLanguage(file); language != "" &&
		(file[len(stem)] == '.' || len(language) > 2 || names.Has("unmistakable", language) || strings.HasPrefix(written, strings.ToUpper(stem))) {
		file, e.Language, e.Under = stem, language, name
	}
	e.Page = strings.Join(append(page, file), "/")
	return e
}

// IsDoubtful reports whether the language may be something else, as in docs/hr beside docs/it.
func (e Edition) IsDoubtful() bool { return e.Version == "" && names.Has("doubtful", e.Language) }

// isLanguage accepts a code with or without a region or script, as in "zh", "pt_br" and "zh-hans".
func isLanguage(name string) bool {
	if len(name) > 3 && (name[2] == '-' || name[2] == '_') && names.Has("regions", name[3:]) {
		name = name[:2]
	}
	return names.Has("languages", name)
}

// cutLanguage parts a name from the language at its end, if it has one.
func cutLanguage(name string) (stem, language string) {
	for at := max(len(name)-len(".zh-hans"), 1); at < len(name); at++ {
		if strings.ContainsAny(name[at:at+1], "._-") && isLanguage(name[at+1:]) {
			return name[:at], strings.ReplaceAll(name[at+1:], "_", "-")
		}
	}
	return name, ""
}

// versionOf reads "v2", "1.4", "2.x", "version-1.4" and "latest". A bare number is more often a year or a chapter.
func versionOf(folder string) (version string, ok bool) {
	if names.Has("current", folder) {
		return "", true
	}
	version = strings.TrimPrefix(strings.TrimPrefix(folder, "version-"), "v")
	if version == "" || version[0] < '0' || version[0] > '9' {
		return "", false
	}
	return version, strings.HasPrefix(folder, "version-") ||
		strings.Trim(version, "0123456789.x") == "" && (version != folder || strings.Contains(version, "."))
}

// CompareVersions sorts the current version first, and then the newest.
func CompareVersions(a, b string) int {
	for a != b {
		x, restA, _ := strings.Cut(a, ".")
		y, restB, _ := strings.Cut(b, ".")
		if order := cmp.Or(cmp.Compare(number(y), number(x)), strings.Compare(x, y)); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return 0
}

// number takes a part that is missing, or an x, for the highest.
func number(part string) int {
	part, _, _ = strings.Cut(part, "-")
	if n, err := strconv.Atoi(part); err == nil {
		return n
	}
	return math.MaxInt
}
