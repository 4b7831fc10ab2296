package engagement

import "github.com/proviso-mcp/proviso/sdk"

// Archived is the lifecycle status in which a project takes no new work.
const Archived = "archived"

// Details is what people say of a project.
type Details struct {
	Client  string `json:"client,omitempty"`
	Sector  string `json:"sector,omitempty"`
	Service string `json:"service,omitempty"`
	Brief   string `json:"brief,omitempty"`
}

// Project is one engagement, and the scope of every other record.
type Project struct {
	ProjectID string `json:"projectId"`
	Name      string `json:"name"`
	Details
	// Status is where it is in its life, whatever its phase.
	Status  string         `json:"status"`
	History []StatusChange `json:"history"`
	// Pack is the plugin whose phases it was put on, or "" for the default ones. Phases
	// is a copy, so that no change to the pack moves a project or strands it.
	Pack       string   `json:"pack,omitempty"`
	Phases     []string `json:"phases"`
	StartPhase string   `json:"startPhase"`
	// ImportedAdvances came in a restored export, and led to StartPhase.
	ImportedAdvances []Advance `json:"importedAdvances,omitempty"`
	// Pseudonyms is the path of the map that is applied to all of its evidence, as it was at PseudonymsHash.
	Pseudonyms     string `json:"pseudonyms,omitempty"`
	PseudonymsHash string `json:"pseudonymsHash,omitempty"`
	// PseudonymsEncoding is that of a map which is not UTF-8.
	PseudonymsEncoding string `json:"pseudonymsEncoding,omitempty"`
	// Interviewers are those that any import has named, by their pseudonyms if they have any.
	Interviewers []string `json:"interviewers,omitempty"`
	CreatedAt    string   `json:"createdAt"`
	// Version rises with each change, so that an approval lapses even if the change is undone.
	Version int `json:"version"`
}

// StatusChange is one entry of a project's history.
type StatusChange struct {
	Status string `json:"status"`
	Note   string `json:"note,omitempty"`
	At     string `json:"at"`
}

// Advance is a move to the next phase. Its key is the approval that it used.
type Advance struct {
	ApprovalID string `json:"approvalId"`
	ProjectID  string `json:"projectId"`
	From       string `json:"from"`
	To         string `json:"to"`
	ApprovedBy string `json:"approvedBy"`
	At         string `json:"at"`
}

// FindProject returns a project, or an error that says how to find one.
func FindProject(call *sdk.Call, id string) (Project, error) {
	project, found, err := Projects.Get(call, id)
	if err == nil && !found {
		err = sdk.NotFound("project", id, "There is no project %q. sd_project_list lists them.", id)
	}
	return project, err
}

// OpenProject is FindProject for a call that adds work.
func OpenProject(call *sdk.Call, id string) (Project, error) {
	project, err := FindProject(call, id)
	if project.Status == Archived {
		err = sdk.Errorf(sdk.CodeConflict, "The project %s is archived. sd_project_status_set opens it again.", id)
	}
	return project, err
}

// Phase returns the phase that a project is in, and the advances that brought it there.
func (p Project) Phase(call *sdk.Call) (string, []Advance, error) {
	advances, err := Advances.All(call, sdk.Query{Scope: p.ProjectID})
	if len(advances) == 0 {
		return p.StartPhase, nil, err
	}
	return advances[len(advances)-1].To, advances, err
}
