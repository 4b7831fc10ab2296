// Package status says what the words of a status mean, and weighs the statuses that a record gives in different places.
package status

import (
	"fmt"
	"slices"
)

// Standing is what a status means.
type Standing string

// The standings.
const (
	InForce  Standing = ""
	Partial  Standing = "partial" // superseded in part
	Unstated Standing = "unstated"
	Unfound  Standing = "unfound" // none was recognised, but the record may state one
	Proposed Standing = "proposed"
	Retired  Standing = "retired"
	Unclear  Standing = "unclear"
)

// weakestFirst leaves out the standings that are not stated.
var weakestFirst = []Standing{Retired, Proposed, Unclear, Partial, InForce}

// Stated reports whether a status was found.
func (s Standing) Stated() bool { return s != Unstated && s != Unfound }

// Known reports whether a status was found and understood.
func (s Standing) Known() bool { return s.Stated() && s != Unclear }

// Live reports whether a decision is to be followed. One with no status is, since many teams write none.
func (s Standing) Live() bool { return s == InForce || s == Partial || !s.Stated() }

// Weaker reports whether s is stated, and gives less reason to follow a record than other does.
func (s Standing) Weaker(other Standing) bool {
	return s.Stated() && (!other.Stated() || slices.Index(weakestFirst, s) < slices.Index(weakestFirst, other))
}

// Verdict is a record's status.
type Verdict struct {
	// Status is as written.
	Status   string   `json:"status,omitempty"`
	Standing Standing `json:"standing,omitempty"`
	// Dissent is a sentence that gives the other side, if the record's signs disagree or may.
	Dissent string `json:"dissent,omitempty"`
}

// Sign is a status, and the place that gives it, such as "the title".
type Sign struct {
	Verdict
	Where string
}

// Weigh returns the weakest of the signs, or the first of several as weak.
func Weigh(signs ...Sign) Verdict {
	weakest := Sign{Verdict: Verdict{Standing: Unstated}}
	for _, s := range signs {
		if s.Standing.Weaker(weakest.Standing) || s.Standing == weakest.Standing && weakest.Dissent == "" && s.Dissent != "" {
			weakest = s
		}
	}
	for _, s := range signs {
		// To be superseded in part is no contradiction of being accepted.
		if s.Standing.Known() && s.Standing != weakest.Standing && weakest.Standing != Partial {
			weakest.Dissent = fmt.Sprintf("Its signs disagree: %s says %.80q, and %s says %.80q.",
				weakest.Where, weakest.Status, s.Where, s.Status)
			break
		}
	}
	return weakest.Verdict
}
