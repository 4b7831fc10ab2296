package main

import (
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// affectedBy returns the artifacts that rest on some evidence. One that does so only through its inputs has no EvidenceIDs.
func affectedBy(call *sdk.Call, projectID string, ids map[string]bool) (found []Affected, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	states, err := engagement.AllCurrent(call, projectID, "")
	for _, s := range states {
		if cited := slices.DeleteFunc(s.RestsOn(), func(id string) bool { return !ids[id] }); len(cited) > 0 {
			found = append(found, Affected{s.ArtifactID, s.Title, slices.Compact(slices.Sorted(slices.Values(cited)))})
		}
	}
	direct := found
	for _, s := range states {
		upstream := s.Upstream()
		listed := slices.ContainsFunc(direct, func(a Affected) bool { return a.ArtifactID == s.ArtifactID })
		if !listed && slices.ContainsFunc(direct, func(a Affected) bool { return upstream[a.ArtifactID] }) {
			found = append(found, Affected{ArtifactID: s.ArtifactID, Title: s.Title})
		}
	}
	return found, err
}

// citedIDs returns the evidence that the project's artifacts rest on.
func (im *importer) citedIDs() (map[string]bool, error) {
	if im.cited != nil {
		return im.cited, nil
	}
	states, err := engagement.AllCurrent(im.call, im.ProjectID, "")
	im.cited = map[string]bool{}
	for _, s := range states {
		for _, id := range s.RestsOn() {
			im.cited[id] = true
		}
	}
	return im.cited, err
}
