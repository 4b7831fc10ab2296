package script

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/atomicfile"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// edit gives a statement a new expected value, after the words that it keeps.
type edit struct {
	statement
	kept  int
	value string
}

// spell writes a value for a want line. What the script saved goes in by name,
// because an id differs from run to run. A short value could match by chance,
// so it is named only if the line named it before.
func (r *Runner) spell(v *jsontree.Value) string {
	const distinctive = 8
	pairs := []string{"${", `\u0024{`}
	longestFirst := func(a, b string) int { return cmp.Or(len(r.saved[b])-len(r.saved[a]), strings.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(r.saved), longestFirst) {
		value, named := r.saved[name], "${"+name+"}"
		if len(value) >= distinctive || value != "" && strings.Contains(r.current.text, named) {
			pairs = append(pairs, value, named)
		}
	}
	return strings.NewReplacer(pairs...).Replace(spaced(v))
}

// spaced is JSON on one line, as a person types it.
func spaced(v *jsontree.Value) string {
	if v == nil || v.Kind != jsontree.List && v.Kind != jsontree.Object {
		return v.String()
	}
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, spaced(item))
	}
	for _, m := range v.Members {
		parts = append(parts, jsontree.NewString(m.Name).String()+": "+spaced(m.Value))
	}
	if v.Kind == jsontree.List {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

var (
	lineAndEnd = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n|$)`)
	word       = regexp.MustCompile(`[^\s\v\x{85}\p{Z}]+`) // as cut parts them
)

// rewrite changes the edited values in a file, and no other byte of it.
func rewrite(file string, saved []byte, edits []edit) (updated []int, err error) {
	if len(edits) == 0 {
		return nil, nil
	}
	if !utf8.Valid(saved) || bytes.IndexByte(saved, 0) >= 0 {
		return nil, fmt.Errorf("%s:%d: only a transcript that is saved as UTF-8 can be updated", file, edits[0].first)
	}
	lines, removed := lineAndEnd.FindAllString(string(saved), -1), 0
	for _, e := range edits {
		span := lines[e.first-1 : e.last]
		old := strings.Join(span, "")
		words := word.FindAllStringIndex(old, e.kept)
		clear(span)
		span[0] = old[:words[len(words)-1][1]] + " " + e.value + old[len(strings.TrimRight(old, "\r\n")):]
		updated, removed = append(updated, e.first-removed), removed+e.last-e.first
	}
	return updated, atomicfile.Write(file, []byte(strings.Join(lines, "")))
}
