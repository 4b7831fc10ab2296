package main

import (
	"cmp"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

type projectView struct {
	ProjectID string `json:"projectId"`
	engagement.Details
	Pack      string   `json:"pack,omitempty"`
	Phases    []string `json:"phases"`
	Phase     string   `json:"phase"`
	Status    string   `json:"status"`
	CreatedAt string   `json:"createdAt"`
}

func viewProject(call *sdk.Call, p engagement.Project) (projectView, error) {
	phase, _, err := p.Phase(call)
	return projectView{p.ProjectID, p.Details, p.Pack, p.Phases, phase, p.Status, p.CreatedAt}, err
}

type projectAnswer struct {
	Project projectView `json:"project"`
	Changed *bool       `json:"changed,omitempty"`
}

func createProject(call *sdk.Call, in projectView) (out projectAnswer, err error) {
	p := engagement.Project{ProjectID: engagement.NewID("prj"), Details: in.Details, Status: "briefed", CreatedAt: engagement.Now()}
	if err := putOnPhases(call, &p, in.Pack, in.Phase); err != nil {
		return out, err
	}
	if out.Project, err = viewProject(call, p); err != nil {
		return out, err
	}
	return out, engagement.Projects.Put(call, p)
}

func saveProject(call *sdk.Call, p engagement.Project) error {
	p.Version++
	return engagement.Projects.Put(call, p)
}

// changeProject saves a project if change says that it altered it.
func changeProject(call *sdk.Call, id string, change func(*engagement.Project) bool) (out projectAnswer, err error) {
	p, err := engagement.FindProject(call, id)
	if err != nil {
		return out, err
	}
	if out.Changed = new(change(&p)); *out.Changed {
		if err := saveProject(call, p); err != nil {
			return out, err
		}
	}
	out.Project, err = viewProject(call, p)
	return out, err
}

func updateProject(call *sdk.Call, in projectView) (projectAnswer, error) {
	return changeProject(call, in.ProjectID, func(p *engagement.Project) bool {
		before := p.Details
		p.Name, p.Client, p.Sector = cmp.Or(in.Name, p.Name), cmp.Or(in.Client, p.Client), cmp.Or(in.Sector, p.Sector)
		p.Service, p.Brief = cmp.Or(in.Service, p.Service), cmp.Or(in.Brief, p.Brief)
		return p.Details != before
	})
}

func setStatus(call *sdk.Call, in struct{ ProjectID, Status, Note string }) (projectAnswer, error) {
	return changeProject(call, in.ProjectID, func(p *engagement.Project) bool {
		if in.Status == p.Status && in.Note == "" {
			return false
		}
		p.Status, p.History = in.Status, append(p.History, engagement.StatusChange{Status: in.Status, Note: in.Note, At: engagement.Now()})
		return true
	})
}

type projectQuery struct {
	Status string
	engagement.PageRequest
}

type projectList struct {
	Projects []projectView `json:"projects"`
	engagement.Paging
}

func listProjects(call *sdk.Call, in projectQuery) (projectList, error) {
	query := sdk.Query{Where: engagement.Filter(map[string]string{"status": in.Status})}
	projects, paging, err := engagement.Page(call, engagement.Projects, query, in.PageRequest)
	out := projectList{make([]projectView, len(projects)), paging}
	for i, p := range projects {
		if err == nil {
			out.Projects[i], err = viewProject(call, p)
		}
	}
	return out, err
}

type projectReport struct {
	Project projectView `json:"project"`
	Counts  struct {
		Evidence int `json:"evidence"`
		engagement.Headcount
		Artifacts int `json:"artifacts"`
	} `json:"counts"`
	History []engagement.StatusChange `json:"history"`
}

func getProject(call *sdk.Call, in inProject) (out projectReport, err error) {
	p, err := engagement.FindProject(call, in.ProjectID)
	if err != nil {
		return out, err
	}
	if out.Counts.Evidence, err = engagement.Evidences.Count(call, activeEvidence(p.ProjectID)); err != nil {
		return out, err
	}
	if out.Counts.Headcount, err = engagement.CountParticipants(call, p.ProjectID); err != nil {
		return out, err
	}
	out.History = p.History
	slices.Reverse(out.History)
	if out.Counts.Artifacts, err = engagement.Revisions.Count(call, engagement.Artifacts(p.ProjectID)); err != nil {
		return out, err
	}
	out.Project, err = viewProject(call, p)
	return out, err
}
