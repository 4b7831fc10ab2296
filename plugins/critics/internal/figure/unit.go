package figure

import (
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// A unit is what a figure counts.
type unit struct {
	class  prose.Class // People, Participants or Role; 0 for anything else
	role   string
	things []string // the words after "of", if they name no people
	// implied says that its sentence speaks of people, though the figure has no unit of its own.
	implied bool
}

const people = prose.People | prose.Participants | prose.Role

func (r reader) withUnit(f Figure, i int) (Figure, int) {
	u, end := r.unit(i)
	f.unit = u
	return f, end
}

// unit reads "of the older patients" at word i, and returns the index after it if it names people.
func (r reader) unit(i int) (u unit, end int) {
	const maxAdjectives = 2
	const other = prose.Measure | prose.Preposition | prose.Auxiliary | prose.Subject | prose.And | prose.But | prose.Or | prose.That
	adjectives := 0
	for j := i; r.Break(j) == prose.NoBreak && adjectives <= maxAdjectives; j++ {
		word := r.At(j)
		if r.In(i, prose.Of) && !r.In(j, prose.Of) && !r.Is(j, other&^prose.Measure) {
			u.things = append(u.things, strings.TrimSuffix(word.Key, "s"))
		}
		switch {
		case r.Is(j, people):
			end = r.After(j, people)
			switch {
			case r.Is(end, prose.Measure) && r.Break(end) == prose.NoBreak && !isEastAsian(word):
				return u, i // staff hours
			case r.Is(j, prose.Role):
				return unit{class: prose.Role, role: word.Entry}, end
			case r.Is(j, prose.Participants):
				return unit{class: prose.Participants}, end
			}
			return unit{class: prose.People}, end
		case adjectives == 0 && r.In(j, prose.Of):
		case r.Is(j, other) && (r.Gap(j) != "-" && r.Gap(j+1) != "-" || r.Is(j, prose.Measure) && adjectives == 0),
			r.Is(j, prose.Article), adjectives > 0 && r.Is(j, prose.Verb) && !strings.HasSuffix(word.Key, "ed"),
			strings.HasSuffix(word.Key, "s") && !strings.HasSuffix(word.Key, "ss") && !strings.HasSuffix(word.Key, "ous"),
			!unicode.IsLetter(prose.FirstRune(word.Key)):
			return u, i
		default:
			adjectives++
		}
	}
	return u, i
}

// covers reports whether a figure of this unit can be restated in another.
func (u unit) covers(claimed unit) bool {
	switch {
	case claimed.things != nil && (u.things != nil || u.class != 0):
		return slices.ContainsFunc(claimed.things, func(word string) bool { return slices.Contains(u.things, word) })
	case claimed.class == 0:
		return true
	case u.class == 0:
		return u.things == nil && u.implied
	}
	return u.class != prose.Role || claimed.class != prose.Role || u.role == claimed.role
}
