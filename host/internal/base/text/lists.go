package text

import (
	"strings"
	"sync"
)

// Lists is named sets of words.
type Lists struct {
	parsed func() map[string]map[string]bool
}

// WordLists reads lines of the form "name: word word" when they are first needed. A line that starts with # is a comment.
func WordLists(source string) Lists {
	return Lists{sync.OnceValue(func() map[string]map[string]bool {
		lists := map[string]map[string]bool{}
		for line := range strings.Lines(source) {
			name, words, ok := strings.Cut(line, ":")
			if !ok || strings.HasPrefix(name, "#") {
				continue
			}
			if lists[name] == nil {
				lists[name] = map[string]bool{}
			}
			for _, word := range strings.Fields(words) {
				lists[name][word] = true
			}
		}
		return lists
	})}
}

// Has reports whether a list holds a word.
func (l Lists) Has(list, word string) bool { return l.parsed()[list][word] }
