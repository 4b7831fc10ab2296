package ledger

import (
	"errors"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
)

// contents is a ledger with its text trimmed and its loose forms made regular.
type contents struct {
	Path            string          `json:"path"`
	Hash            string          `json:"hash"`
	Contract        *jsontree.Value `json:"claimsContract,omitempty"`
	MeasuredAgainst *jsontree.Value `json:"measuredAgainst,omitempty"`
	Claims          []entry         `json:"claims,omitempty"`
	Limitations     []entry         `json:"limitations,omitempty"`
}

// entry is a claim or a standing limitation.
type entry struct {
	ID         string `json:"id"`
	Headline   string `json:"headline,omitempty"`
	Text       string `json:"text"`
	Limitation string `json:"limitation,omitempty"`
	// Unsound says why the host will not let this claim be sent.
	Unsound  string   `json:"unsound,omitempty"`
	Evidence evidence `json:"evidence"`
}

type evidence struct {
	Jobs      []string `json:"jtbd"`
	Tests     []string `json:"tests"`
	Docs      []string `json:"docs"`
	RepoFacts []string `json:"repoFacts"`
	TestName  string   `json:"testName,omitempty"`
	Assertion string   `json:"assertion,omitempty"`
}

func (s *State) parse() (err error) {
	if s.tree, err = jsontree.Parse([]byte(s.source)); err != nil {
		return err
	}
	if s.tree.Kind != jsontree.Object {
		return errors.New("it must be a JSON object")
	}
	s.contents = contents{Path: s.path, Hash: s.hash, Contract: s.tree.Get("claimsContract"), MeasuredAgainst: s.tree.Get("measuredAgainst")}
	if s.contents.Claims, err = entries(s.tree, "claims"); err != nil {
		return err
	}
	for i, claim := range s.contents.Claims {
		s.contents.Claims[i].Unsound = pairing.Unsound(claim.Limitation)
	}
	s.contents.Limitations, err = entries(s.tree, "limitations")
	return err
}

func entries(ledger *jsontree.Value, name string) ([]entry, error) {
	list := ledger.Get(name)
	if list == nil || list.Kind != jsontree.List {
		return nil, fmt.Errorf("it must have a list named %q", name)
	}
	found := make([]entry, len(list.Items))
	for i, item := range list.Items {
		if item.Kind != jsontree.Object {
			return nil, fmt.Errorf("%s[%d] must be an object", name, i)
		}
		e := item.Get("evidence")
		found[i] = entry{
			ID: trimmed(item, "id"), Headline: trimmed(item, "headline"), Text: trimmed(item, "text"), Limitation: trimmed(item, "limitation"),
			Evidence: evidence{
				Jobs:  nonBlank(append(strings.Split(e.GetString("jtbd"), ","), texts(e, "jtbd")...)),
				Tests: nonBlank(texts(e, "tests")), Docs: nonBlank(texts(e, "docs")), RepoFacts: nonBlank(texts(e, "repoFacts")),
				TestName: trimmed(e, "testName"), Assertion: trimmed(e, "assertion"),
			},
		}
	}
	return found, nil
}

func trimmed(object *jsontree.Value, name string) string {
	return strings.TrimSpace(object.GetString(name))
}

func texts(object *jsontree.Value, name string) []string {
	var found []string
	for _, item := range object.GetList(name) {
		found = append(found, item.Text)
	}
	return found
}

func nonBlank(all []string) []string {
	kept := []string{}
	for _, s := range all {
		if s = strings.TrimSpace(s); s != "" {
			kept = append(kept, s)
		}
	}
	return kept
}

func (c contents) forPairing() []pairing.Claim {
	claims := make([]pairing.Claim, len(c.Claims))
	for i, e := range c.Claims {
		claims[i] = pairing.Claim{ID: e.ID, Text: e.Text, Limitation: e.Limitation}
	}
	return claims
}
