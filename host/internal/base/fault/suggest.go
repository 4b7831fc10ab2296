package fault

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const maxNameLen = 64

var separators = strings.NewReplacer("_", "", "-", "")

// Suggest returns a sentence, with a leading space, that offers the known
// name nearest to got. It returns "" when none is near.
func Suggest(got string, known []string) string {
	if len(got) > maxNameLen {
		return ""
	}
	plain := func(s string) string { return separators.Replace(strings.ToLower(s)) }
	best, least := "", (len(got)+1)/3+1
	for _, name := range known {
		if d := levenshtein.ComputeDistance(plain(got), plain(name)); d < least {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", best)
}
