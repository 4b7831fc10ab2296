// Package anchor finds the test or heading that a citation names after #.
// It runs nothing, so of a name that is made at run time it says that it cannot tell.
package anchor

import (
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// Verdict is whether a file has what a citation names.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Missing
	Found
)

// Result is a verdict and, unless that is Found, its reason as a clause.
type Result struct {
	Verdict Verdict
	Reason  string
}

var found = Result{Verdict: Found}

func missing(format string, args ...any) Result { return Result{Missing, fmt.Sprintf(format, args...)} }
func unknown(format string, args ...any) Result { return Result{Unknown, fmt.Sprintf(format, args...)} }

// File looks up a name in one file.
type File func(name string) Result

// Unreadable is a file of which nothing can be told.
func Unreadable(err error) File {
	return func(string) Result {
		return unknown("the file cannot be read (%s)", strings.TrimSuffix(err.Error(), "."))
	}
}

// Parse reads a file as its extension suggests. For Markdown, it calls headings for them as they are written.
func Parse(file, text string, headings func() ([]string, error)) File {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	find := finder(strings.ToLower(path.Ext(file)), text, headings)
	return func(name string) Result {
		result := find(name)
		if decoded, err := url.PathUnescape(name); result.Verdict != Found && err == nil && decoded != name {
			result = find(decoded)
		}
		if last, ok := lastLine(name); ok && result.Verdict != Found {
			if count := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1; last > count {
				return missing("the file ends at line %d", count)
			}
			return found
		}
		return result
	}
}

func finder(extension, text string, headings func() ([]string, error)) File {
	switch extension {
	case ".md", ".markdown", ".mdx":
		written, err := headings()
		if err != nil {
			return Unreadable(err)
		}
		return markdown(text, written)
	case ".go":
		return goOutline(text).find
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return javaScriptOutline(text).find
	case ".py":
		return pythonOutline(text).find
	case ".rs":
		return rustOutline(text).find
	case ".java":
		return javaOutline(text).find
	case ".feature":
		return gherkinOutline(text).find
	case ".txtar":
		return txtarOutline(text).find
	}
	return func(string) Result { return unknown("names are not looked for in this kind of file") }
}

// lastLine reads L10 or L10-L20.
func lastLine(name string) (last int, ok bool) {
	for part := range strings.SplitSeq(name, "-") {
		line, err := strconv.Atoi(strings.TrimPrefix(part, "L"))
		if err != nil || line < 1 {
			return 0, false
		}
		last = max(last, line)
	}
	return last, strings.HasPrefix(name, "L")
}

// fold reduces a title to its words, so that it equals the slugs that people and generators make of it.
func fold(title string) string {
	title = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(title))
	return strings.Join(strings.FieldsFunc(title, func(r rune) bool { return !isWordRune(r) }), " ")
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }
