package sdk

// Contributions is the methods, phases and checks that mounted plugins offer. It needs grants.contributions.
type Contributions struct{}

// Methods returns every method, by id.
func (Contributions) Methods() ([]Method, error) { return contributionsMethods() }

// Phases returns the phases of each plugin that has its own, in order, by the plugin's name.
func (Contributions) Phases() (map[string][]string, error) { return contributionsPhases() }

// Method returns one method. The error for an unknown id lists the known ones.
func (Contributions) Method(id string) (Method, error) {
	return contributionsMethod(contributionsMethodRequest{ID: id})
}

// Accept applies a method's rules, and returns up to 20 failures of each.
func (Contributions) Accept(methodID string, artifact Artifact) ([]Failure, error) {
	return contributionsAccept(contributionsAcceptRequest{ID: methodID, Input: artifact})
}

// Checks returns every check.
func (Contributions) Checks() ([]CheckInfo, error) { return contributionsChecks() }

// CheckArtifact runs a check of an artifact, read-only, in the plugin that contributed it.
// A check that crashes or overruns gives an error. A check may run checks, but those may not.
func (Contributions) CheckArtifact(id string, artifact ArtifactCheck) ([]Finding, error) {
	result, err := contributionsRun(contributionsRunRequest{ID: id, Input: artifact})
	return result.Findings, err
}

// CheckGate is CheckArtifact for a check of a gate.
func (Contributions) CheckGate(id string, gate GateCheck) ([]Finding, error) {
	result, err := contributionsRun(contributionsRunRequest{ID: id, Input: gate})
	return result.Findings, err
}
