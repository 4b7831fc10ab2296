package consent

import (
	"cmp"
	_ "embed"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/proviso-mcp/proviso/host/internal/capability/all"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

//go:embed consent.txt
var wordingFile string

// What a grant does to a plugin's reach.
const (
	widens  = "+"
	narrows = "-"
)

type wording struct{ effect, kind, words string }

var wordings = sync.OnceValue(func() (parsed []wording) {
	var files string
	for _, c := range all.Capabilities {
		files += c.Consent
	}
	for line := range strings.Lines(files + wordingFile) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[0] != "#" {
			parsed = append(parsed, wording{fields[0], fields[1], strings.Join(fields[2:], " ")})
		}
	}
	return parsed
})

// wordingOf returns a kind's wording, and its place in the file.
func wordingOf(kind string) (wording, int) {
	for i, w := range wordings() {
		if matched, _ := path.Match(slashed(w.kind), slashed(kind)); matched {
			return w, i
		}
	}
	return wording{}, -1
}

func effectOf(grant string) string {
	kind, _, _ := strings.Cut(grant, "=")
	w, _ := wordingOf(kind)
	return w.effect
}

// Words says what grants allow, with a line for each kind.
func Words(grants []string) []string {
	values, places := map[string][]string{}, map[string]int{}
	for _, grant := range grants {
		kind, value, valued := strings.Cut(grant, "=")
		if _, places[kind] = wordingOf(kind); valued {
			values[kind] = append(values[kind], value)
		}
	}
	lines := []string{}
	for _, kind := range slices.SortedFunc(maps.Keys(places), func(a, b string) int { return cmp.Or(places[a]-places[b], strings.Compare(a, b)) }) {
		lines = append(lines, line(kind, values[kind]))
	}
	return lines
}

func line(kind string, values []string) string {
	w, place := wordingOf(kind)
	shown := make([]string, len(values))
	for i, value := range values {
		if shown[i] = plain(value); w.effect == widens && confine.NamesDotFile(value) {
			shown[i] += " (hidden, so it may hold secrets)"
		}
	}
	if place < 0 {
		return strings.TrimSuffix("use the grant "+plain(kind)+": "+strings.Join(shown, ", "), ": ")
	}
	return strings.NewReplacer("{name}", plain(w.nameIn(kind)), "{value}", strings.Join(shown, ", ")).Replace(w.words)
}

// nameIn returns the part of a kind that the wording's * stands for, if it has one.
func (w wording) nameIn(kind string) string {
	if i := slices.Index(strings.Split(w.kind, "."), "*"); i >= 0 {
		return strings.Split(kind, ".")[i]
	}
	return ""
}

func slashed(kind string) string { return strings.ReplaceAll(kind, ".", "/") }

// plain quotes a stranger's text if it could pass for our words. It is never cut, which could hide a grant.
func plain(s string) string {
	if s == "" || strings.ContainsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}
