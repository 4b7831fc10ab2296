package engagement

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
	"github.com/proviso-mcp/proviso/sdk"
)

// Headcount is how many people some evidence comes from. Spellings of one name
// count once, and evidence with no participant counts as nobody.
type Headcount struct {
	// Participants are those whom a source file names.
	Participants int `json:"participants"`
	// UnverifiedParticipants are the others, whose names were only typed in or restored.
	UnverifiedParticipants int `json:"unverifiedParticipants,omitempty"`
}

// Named returns how many people are named at all, verified or not.
func (h Headcount) Named() int { return h.Participants + h.UnverifiedParticipants }

// roll holds each participant by the key of their name, and whether a source file names them.
type roll map[string]bool

func (r roll) add(name string, verified bool) {
	if key := spelling.Key(name); !isNobody(key) {
		r[key] = r[key] || verified
	}
}

// isNobody also knows the names that 0.1.0 stored for speech whose file says that its speaker is unknown.
func isNobody(key string) bool {
	return key == "" || strings.HasPrefix(key, "unknown speaker (") || strings.HasPrefix(key, "unknown (")
}

func (r roll) count() (h Headcount) {
	for _, verified := range r {
		if verified {
			h.Participants++
		} else {
			h.UnverifiedParticipants++
		}
	}
	return h
}

// CountParticipants counts the people in a project's active evidence.
func CountParticipants(call *sdk.Call, projectID string) (Headcount, error) {
	const maxNames = 10_000 // as many as one query returns
	byName := func(where sdk.Where) (sdk.Counts, error) {
		where["state"] = Active
		return Evidences.CountBy(call, sdk.Query{Scope: projectID, Where: where, Limit: maxNames}, "participant")
	}
	verified, err := byName(sdk.Where{"verified": true})
	if err != nil {
		return Headcount{}, err
	}
	unverified, err := byName(sdk.Where{"verified": false})
	if err != nil {
		return Headcount{}, err
	}
	typedNames, err := byName(sdk.Where{"verified": true, "participantUnverified": true})
	if err != nil {
		return Headcount{}, err
	}
	h := rollOf(verified.Groups, typedNames.Groups, unverified.Groups).count()
	// Names past the limit are those of a large survey, and are taken to differ.
	h.Participants += verified.Distinct - len(verified.Groups)
	h.UnverifiedParticipants += unverified.Distinct - len(unverified.Groups)
	return h, nil
}

// rollOf takes counts of evidence by participant. typedNames is the part of verified whose file names no speaker.
func rollOf(verified, typedNames, unverified []sdk.Group) roll {
	typed := make(map[string]int, len(typedNames))
	for _, g := range typedNames {
		typed[g.Value] = g.Count
	}
	r := roll{}
	for _, g := range verified {
		r.add(g.Value, g.Count > typed[g.Value])
	}
	for _, g := range unverified {
		r.add(g.Value, false)
	}
	return r
}
