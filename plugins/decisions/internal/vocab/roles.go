// Package vocab splits text into words, and says what each means in a decision record. The words are in words.txt.
package vocab

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// Role is a set of meanings.
type Role uint64

// The roles, in the order of roleNames.
const (
	// Statuses.
	Accepted   Role = 1 << iota
	Built           // in force, unless the same line calls it proposed
	Proposed        // not decided
	Paused          // not decided, even if it once was
	Rejected        // retired; also said of the options in a record that holds
	Deprecated      // retired
	Replaced        // retired, for a successor
	Loose           // marks a status too common a word to count anywhere but at the start of one

	// The words around a status.
	Supersedes
	By
	Instead // marks a By that names a successor even after Rejected
	Not
	Yet // marks a Not that leaves the matter open
	Partly
	Then
	And
	This
	Self   // what a record calls itself
	Filler // may come before a status
	Joiner // may follow one
	Note   // opens a banner
	Blank  // fills a field that does not apply
	Placeholder
	Yes
	Month

	// Headings and labels.
	Status
	State // as often about something else
	History
	Metadata
	Context
	Decision
	Outcome // marks MADR's heading for the Decision
	Consequences
	Options
	Motivation
	Proposal // any other heading of an RFC

	// The names of files and folders.
	Shelf // holds decisions
	ProposalShelf
	Archive
	Docs
	Template
	Index
	Series // comes before a record's number

	// Number is a run of digits.
	Number
)

// Sets of roles.
const (
	Retiring  = Rejected | Deprecated | Replaced
	AnyStatus = Accepted | Built | Proposed | Paused | Retiring
	Heading   = Status | State | History | Metadata | Context | Decision | Outcome | Consequences | Options | Motivation | Proposal
)

const roleNames = `accepted built proposed paused rejected deprecated replaced loose
	supersedes by instead not yet partly then and this self filler joiner note blank placeholder yes month
	status state history metadata context decision outcome consequences options motivation proposal
	shelf proposals archive docs template index series`

// Has reports whether r has any of the roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

//go:embed words.txt
var wordList string

// phrase is a term of the list, less its first word.
type phrase struct {
	rest []string
	role Role
}

// phrases is by first word, longest first. An instance that answers from cached records never builds it.
var phrases = sync.OnceValue(func() map[string][]phrase {
	table, names := make(map[string][]phrase, 1024), strings.Fields(roleNames)
	var role Role
	var words []Word
	for line := range strings.Lines(wordList) {
		if header, ok := strings.CutPrefix(line, "["); ok {
			role = 0
			for name := range strings.FieldsSeq(strings.Trim(header, "]\r\n")) {
				role |= 1 << slices.Index(names, name)
			}
		} else if _, terms, ok := strings.Cut(line, ": "); ok && role != 0 {
			for term := range strings.SplitSeq(terms, ", ") {
				words = split(words[:0], term)
				table[words[0].Text] = withPhrase(table[words[0].Text], words[1:], role)
			}
		}
	}
	return table
})

func withPhrase(known []phrase, words []Word, role Role) []phrase {
	rest := make([]string, len(words))
	for i, w := range words {
		rest[i] = w.Text
	}
	for i, p := range known {
		if slices.Equal(p.rest, rest) {
			known[i].role |= role
			return known
		}
		if len(p.rest) < len(rest) {
			return slices.Insert(known, i, phrase{rest, role})
		}
	}
	return append(known, phrase{rest, role})
}
