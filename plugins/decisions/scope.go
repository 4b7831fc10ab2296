package main

import (
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
)

func (v visit) decisionsFor(asked string) (FindDecisionsOutput, error) {
	file, err := v.inRepository(asked)
	out := FindDecisionsOutput{Reply: answered, InRepository: new(file != ""), Decisions: []Scoped{}}
	if out.Query = &file; file == "" {
		out.Query, out.Note = new(strings.TrimSpace(asked)), "The path is not in the repository. Give it from the repository's root."
		return out, err
	}
	covering, left := v.covering(file), room(v.Budget)
	kept := left.take(covering, len(`"matching_entry":""`))
	dates, err := v.datesOf(kept...)
	out.Caveats = v.unread()
	out.omit(len(covering)-len(kept), "Search by topic to see the rest.")
	for _, e := range kept {
		out.Decisions = append(out.Decisions, Scoped{dates.card(e), e.scopeOver(file)})
	}
	if len(v.scoped) == 0 {
		out.Note = "No decision in force has an Applies To section. Search by topic instead."
	} else if len(covering) == 0 {
		out.Note = "No decision in force covers this path under Applies To. One may still bear on it: search by topic."
	}
	return out, err
}

// inRepository returns a path as it is from the repository's root, or "" if it is outside.
func (v visit) inRepository(asked string) (string, error) {
	if asked = strings.TrimSpace(asked); strings.HasPrefix(asked, "/") || strings.Index(asked, ":") == 1 {
		found, err := v.Files.In(repository).Stat(asked)
		if err != nil || found[0].Path == asked {
			return "", err
		}
		asked = found[0].Path
	}
	return cleanPath(strings.ReplaceAll(asked, `\`, "/")), nil
}

// cleanPath returns "" for a path that is empty or absolute, or goes up.
func cleanPath(name string) string {
	if clean := path.Clean(name); clean != "." && clean[0] != '/' && !strings.Contains("/"+name+"/", "/../") {
		return clean
	}
	return ""
}

// homesOf returns the packages with records that a file is in, from the innermost out to the repository, or nil if it is in none.
func (l *library) homesOf(file string) (homes []string) {
	for ; file != "" && file != "."; file = path.Dir(file) {
		if l.homes[file] {
			homes = append(homes, file)
		}
	}
	if homes != nil {
		homes = append(homes, "")
	}
	return homes
}

func (e *entry) isHomeOf(file string) bool {
	return e.Home != "" && strings.HasPrefix(file+"/", e.Home+"/")
}

func (l *library) covering(file string) []*entry {
	return slices.DeleteFunc(slices.Clone(l.scoped), func(e *entry) bool { return e.scopeOver(file) == "" })
}

// scopeOver returns the first of a decision's Applies To entries that covers a file, or "".
func (e *entry) scopeOver(file string) string {
	for _, written := range e.Declared[record.AppliesTo] {
		scope := strings.Trim(written, "`")
		if isGlob(scope) && globMatches(scope, file) {
			return written
		}
		if named := scopePath(scope); named != "" && strings.HasPrefix(file, named) && (file == named || file[len(named)] == '/') {
			return written
		}
	}
	return ""
}

func isGlob(scope string) bool { return strings.ContainsAny(scope, "*?[") }

// scopePath returns "" for a glob, and for a word without a slash, which is only a label.
func scopePath(scope string) string {
	if isGlob(scope) || !strings.Contains(scope, "/") {
		return ""
	}
	return cleanPath(strings.Trim(scope, "`"))
}

// globMatches advances every position in the file at once, so no glob takes long.
// * and ? stay within a name, **/ is any number of folders, and any other ** is anything.
func globMatches(glob, file string) bool {
	literal := glob[:strings.IndexAny(glob, "*?[")]
	if !strings.HasPrefix(file, literal) {
		return false
	}
	pattern, name := []rune(glob[len(literal):]), []rune(file[len(literal):])
	reached := make([]bool, len(name)+1)
	for reached[0] = true; len(pattern) > 0; {
		length := 1
		switch {
		case len(pattern) > 1 && pattern[0] == '*' && pattern[1] == '*':
			folders := len(pattern) > 2 && pattern[2] == '/'
			if length = 2; folders {
				length = 3
			}
			for i, open := 0, false; i < len(name); i++ {
				open = open || reached[i]
				reached[i+1] = reached[i+1] || open && (!folders || name[i] == '/')
			}
		case pattern[0] == '*':
			for i, c := range name {
				reached[i+1] = reached[i+1] || reached[i] && c != '/'
			}
		default:
			var accepts func(rune) bool
			accepts, length = oneCharacter(pattern)
			for i, c := range slices.Backward(name) {
				reached[i+1] = reached[i] && accepts(c)
			}
			reached[0] = false
		}
		pattern = pattern[length:]
	}
	return reached[len(name)]
}

// oneCharacter reads a ?, a class or a literal at the start of a pattern.
func oneCharacter(pattern []rune) (accepts func(rune) bool, length int) {
	end := slices.Index(pattern, ']')
	if pattern[0] != '[' || end < 2 {
		return func(c rune) bool { return c == pattern[0] || pattern[0] == '?' && c != '/' }, 1
	}
	class, negated := pattern[1:end], pattern[1] == '!' || pattern[1] == '^'
	if negated {
		class = class[1:]
	}
	return func(c rune) bool {
		within := false
		for i := 0; i < len(class); i++ {
			low, high := class[i], class[i]
			if i+2 < len(class) && class[i+1] == '-' {
				high, i = class[i+2], i+2
			}
			within = within || low <= c && c <= high
		}
		return c != '/' && within != negated
	}, end + 1
}
