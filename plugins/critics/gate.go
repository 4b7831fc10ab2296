package main

import "github.com/proviso-mcp/proviso/sdk"

// atGate gives other plugins one half of the factcheck: what blocks, or what is advice.
func atGate(blocking bool) func(*sdk.Call, sdk.GateCheck) ([]sdk.Finding, error) {
	return func(call *sdk.Call, in sdk.GateCheck) (found []sdk.Finding, err error) {
		r, err := factcheck(call, SdFactcheckInput{ProjectID: in.ProjectID, ArtifactID: in.ArtifactID})
		if err != nil {
			return nil, err
		}
		said := map[string]bool{}
		for _, f := range r.Findings {
			if f.Blocking == blocking && !said[f.Message] {
				found, said[f.Message] = append(found, sdk.Finding{Message: f.Message}), true
			}
		}
		return found, nil
	}
}
