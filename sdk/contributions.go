package sdk

// Contributions is the methods, phases and checks that mounted plugins offer. It needs grants.contributions.
type Contributions struct{}

// Method is a contributed method; schemas/method.cue describes each field.
type Method struct {
	ID       string   `json:"id"`
	Plugin   string   `json:"plugin"`
	Version  int      `json:"version"`
	Title    string   `json:"title"`
	Summary  string   `json:"summary"`
	Phases   []string `json:"phases"`
	Source   string   `json:"source,omitempty"`
	Keywords []string `json:"keywords"`

	OutputKind string            `json:"outputKind"`
	Node       string            `json:"node"`
	Fields     map[string]string `json:"fields"`
	OwnFigures []string          `json:"ownFigures,omitempty"`
	Edges      map[string]string `json:"edges"`
	Inputs     map[string]string `json:"inputs"`
	Evidence   struct {
		Items   int      `json:"items"`
		Sources int      `json:"sources"`
		Kinds   []string `json:"kinds"`
	} `json:"evidence"`
	Layout Layout `json:"layout"`

	Steps      []Step `json:"steps"`
	Acceptance []Rule `json:"acceptance"`
	// RulesDigest changes whenever the rules do, even if the version does not.
	RulesDigest string `json:"rulesDigest"`
	ReviewGate  string `json:"reviewGate"`
	Limitation  string `json:"limitation"`
}

// Layout says how an artifact is drawn.
type Layout struct {
	Kind    string   `json:"kind"`
	GroupBy string   `json:"groupBy,omitempty"`
	Groups  []string `json:"groups"`
	StepBy  string   `json:"stepBy,omitempty"`
}

// Step is one instruction of a method, and the role that follows it.
type Step struct {
	Role        string `json:"role"`
	Instruction string `json:"instruction"`
}

// Rule is an acceptance rule. Its test stays with the host.
type Rule struct {
	ID      string `json:"id"`
	Message string `json:"message"`
}

// Artifact is what a method's rules are applied to.
type Artifact struct {
	Title string `json:"title"`
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
}

// Node is one statement of an artifact, with the evidence that it rests on.
type Node struct {
	ID       string            `json:"id"`
	Label    string            `json:"label"`
	Detail   string            `json:"detail,omitempty"`
	Fields   map[string]string `json:"fields"`
	Evidence []Citation        `json:"evidence"`
}

// Edge joins two nodes, by their ids. An artifact has at most one of each type from one node to another.
type Edge struct {
	From     string     `json:"from"`
	Type     string     `json:"type"`
	To       string     `json:"to"`
	Label    string     `json:"label,omitempty"`
	Evidence []Citation `json:"evidence"`
}

// Citation points at a piece of evidence.
type Citation struct {
	EvidenceID string `json:"evidenceId"`
}

// Failure is one way in which an artifact breaks a rule.
type Failure struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	NodeID  string `json:"nodeId,omitempty"`
	Violation
}

type contributionRequest[T any] struct {
	ID    string `json:"id"`
	Input T      `json:"input,omitzero"`
}

// Methods returns every method, by id.
func (Contributions) Methods() ([]Method, error) {
	return ask[[]Method](contributionsMethods, struct{}{})
}

// Phases returns the phases of each plugin that has its own, in order, by the plugin's name.
func (Contributions) Phases() (map[string][]string, error) {
	return ask[map[string][]string](contributionsPhases, struct{}{})
}

// Method returns one method. The error for an unknown id lists the known ones.
func (Contributions) Method(id string) (Method, error) {
	return ask[Method](contributionsMethod, contributionRequest[struct{}]{ID: id})
}

// Accept applies a method's rules, and returns up to 20 failures of each.
func (Contributions) Accept(methodID string, artifact Artifact) ([]Failure, error) {
	return ask[[]Failure](contributionsAccept, contributionRequest[Artifact]{methodID, artifact})
}

// CheckInfo is a contributed check; schemas/contributions.cue describes each field.
type CheckInfo struct {
	ID          string   `json:"id"` // "plugin.check"
	Description string   `json:"description"`
	Of          string   `json:"of"`
	Version     int      `json:"version"`
	Blocking    bool     `json:"blocking"`
	Methods     []string `json:"methods"`
	Kinds       []string `json:"kinds"`
}

// ArtifactCheck is what a check of an artifact is given.
type ArtifactCheck struct {
	ProjectID  string `json:"projectId"`
	ArtifactID string `json:"artifactId"`
	MethodID   string `json:"methodId"`
	Kind       string `json:"kind"`
	Artifact
	// Evidence is what the nodes and edges cite, by id.
	Evidence map[string]CitedEvidence `json:"evidence"`
}

// CitedEvidence is a quote, an observation or a metric.
type CitedEvidence struct {
	Kind        string `json:"kind"`
	Source      string `json:"source"`
	Participant string `json:"participant,omitempty"`
	Body        string `json:"body"`
	Verified    bool   `json:"verified"`
}

// GateCheck is what a check of a gate is given.
type GateCheck struct {
	ProjectID string `json:"projectId"`
	From      string `json:"from"`
	To        string `json:"to"`
	// ArtifactID is set when only that artifact matters, as in an export of it.
	ArtifactID string `json:"artifactId,omitempty"`
}

// Checks returns every check.
func (Contributions) Checks() ([]CheckInfo, error) {
	return ask[[]CheckInfo](contributionsChecks, struct{}{})
}

// CheckArtifact runs a check of an artifact, read-only, in the plugin that contributed it.
// A check that crashes or overruns gives an error. A check may run checks, but those may not.
func (Contributions) CheckArtifact(id string, artifact ArtifactCheck) ([]Finding, error) {
	result, err := ask[findings](contributionsRun, contributionRequest[ArtifactCheck]{id, artifact})
	return result.Findings, err
}

// CheckGate is CheckArtifact for a check of a gate.
func (Contributions) CheckGate(id string, gate GateCheck) ([]Finding, error) {
	result, err := ask[findings](contributionsRun, contributionRequest[GateCheck]{id, gate})
	return result.Findings, err
}
