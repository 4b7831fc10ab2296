package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/render"
	"github.com/proviso-mcp/proviso/sdk"
)

// reportOf gathers what an export shows of one artifact or, for "", of all, and returns those artifacts too.
func reportOf(call *sdk.Call, p engagement.Project, artifactID string) (r render.Report, states []engagement.State, err error) {
	phase, advances, err := p.Phase(call)
	if err != nil {
		return r, states, err
	}
	states, discarded, err := engagement.WithDiscarded(call, p.ProjectID, artifactID)
	if err != nil {
		return r, states, err
	}
	for _, s := range discarded {
		if s.Discarded.Reviewed() {
			r.SetAside = append(r.SetAside, "“"+s.Title+"” "+s.Discarded.Sentence())
		}
	}
	r.GeneratedAt = engagement.Now()
	r.Factcheck = factcheckOf(call, sdk.GateCheck{ProjectID: p.ProjectID, From: phase, ArtifactID: artifactID})
	history, err := readHistory(call, p.ProjectID)
	if err != nil {
		return r, states, err
	}
	evidence, err := citedEvidence(call, states)
	if err != nil {
		return r, states, err
	}
	files, err := engagement.ReadSources(call, evidence...)
	if err != nil {
		return r, states, err
	}
	census, methods := engagement.NewCensus(call, p), map[string]sdk.Method{}
	for i := range states {
		s := &states[i]
		if _, read := methods[s.MethodID]; !read {
			methods[s.MethodID], _ = call.Contributions.Method(s.MethodID) // one that is no longer mounted is drawn as cards
		}
		total, err := census.For(methods[s.MethodID])
		if err != nil {
			return r, states, err
		}
		s.Files = files
		r.Artifacts = append(r.Artifacts, renderedArtifact(*s, methods[s.MethodID], total, history))
	}
	for _, e := range evidence {
		r.Evidence = append(r.Evidence, files.Show(e))
	}
	r.Basis = engagement.BasisOf(states...)
	if r.Project, err = studyOf(call, p, census, r.Artifacts); err != nil {
		return r, states, err
	}
	for _, a := range advancesOf(p, advances) {
		r.Project.Gates = append(r.Project.Gates, render.Gate{From: a.From, To: a.To, At: a.At, Imported: a.Imported})
	}
	r.Turns, err = turnsAround(call, p, evidence)
	return r, states, err
}

// reviewHistory has the reviews that decide nothing now, and that a reader must still be told of.
type reviewHistory struct {
	imported map[string][]engagement.Review // by revision
	vetoes   map[string][]engagement.Review // by artifact
}

func readHistory(call *sdk.Call, projectID string) (reviewHistory, error) {
	h := reviewHistory{map[string][]engagement.Review{}, map[string][]engagement.Review{}}
	imported, err := ImportedReviews.All(call, sdk.Query{Scope: projectID})
	if err != nil {
		return h, err
	}
	for _, r := range imported {
		h.imported[r.RevisionID] = append(h.imported[r.RevisionID], r)
	}
	verdicts := sdk.Query{Scope: projectID, Fields: []string{"artifactId", "revisionId", "verdict", "createdAt"}}
	own, err := engagement.Reviews.All(call, verdicts)
	for _, r := range slices.Concat(imported, own) {
		if r.Verdict == engagement.Veto {
			h.vetoes[r.ArtifactID] = append(h.vetoes[r.ArtifactID], r)
		}
	}
	return h, err
}

// citedEvidence returns what the artifacts and their last reviews cite, each once and in order.
func citedEvidence(call *sdk.Call, states []engagement.State) ([]engagement.Evidence, error) {
	var cited []string
	for _, s := range states {
		cited = append(cited, s.RestsOn()...)
	}
	return Evidence.GetAll(call, cited)
}

// factcheckOf runs the factcheck. One that cannot run does not pass.
func factcheckOf(call *sdk.Call, in sdk.GateCheck) render.Factcheck {
	findings, err := call.Contributions.CheckGate(factcheck, in)
	if err != nil {
		findings = []sdk.Finding{{Message: "The factcheck could not run. " + err.Error()}}
	}
	return render.Factcheck{Pass: len(findings) == 0, Limitation: engagement.FactcheckLimitation, Findings: findings}
}

// messagesOf returns each message once, since several artifacts may have the same fault.
func messagesOf(findings []sdk.Finding) (messages []string) {
	said := map[string]bool{}
	for _, f := range findings {
		if !said[f.Message] {
			messages, said[f.Message] = append(messages, f.Message), true
		}
	}
	return messages
}

// renderedArtifact returns an artifact as package render takes it.
func renderedArtifact(s engagement.State, method sdk.Method, total engagement.Tally, history reviewHistory) render.Artifact {
	a := render.Artifact{
		ID: s.ArtifactID, Title: s.Title, Method: cmp.Or(method.Title, s.MethodID), Kind: s.Kind, Revision: s.Number,
		Status: s.Status(), Limitation: s.Limitation, Layout: layoutOf(method), Fields: method.FieldSpecs,
		Reviews: slices.Concat(history.imported[s.ID], s.Reviews), Outdated: s.Outdated(), Basis: engagement.BasisOf(s), Total: total,
	}
	if s.Discarded != nil {
		a.Discard = *s.Discarded
	}
	support := func(statement sdk.Node) render.Support {
		cited := engagement.Cited(statement)
		return render.Support{Tally: s.Tally(total.Unit, cited), OnlyUnverified: s.Support(cited).OnlyUnverified}
	}
	for _, node := range withReferents(s, method) {
		a.Nodes = append(a.Nodes, render.Node{Node: node, Support: support(node)})
	}
	for _, edge := range s.Edges {
		a.Edges = append(a.Edges, render.Edge{Edge: edge, Support: support(engagement.AsNode(edge))})
	}
	for i, input := range s.BuiltOn {
		_, number, _ := strings.Cut(s.Inputs[i], "@")
		a.Inputs = append(a.Inputs, "“"+input.Title+"” (version "+number+")")
	}
	for _, f := range s.Failures {
		if !slices.Contains(a.Failures, f.Message) {
			a.Failures = append(a.Failures, f.Message)
		}
	}
	for _, veto := range history.vetoes[s.ArtifactID] {
		if veto.RevisionID != s.ID {
			a.EarlierVetoes = append(a.EarlierVetoes, veto.CreatedAt)
		}
	}
	return a
}

// layoutOf takes the order of groups and steps from their fields' choices, if the layout gives none.
func layoutOf(method sdk.Method) sdk.Layout {
	l := method.Layout
	for _, spec := range method.FieldSpecs {
		if spec.Name == l.GroupBy && len(l.Groups) == 0 {
			l.Groups = spec.Choices
		}
		if spec.Name == l.StepBy && len(l.Steps) == 0 {
			l.Steps = spec.Choices
		}
	}
	return l
}

// withReferents returns the nodes with each reference to a node of an input as that node's label.
func withReferents(s engagement.State, method sdk.Method) []sdk.Node {
	nodes := slices.Clone(s.Nodes)
	for _, spec := range method.FieldSpecs {
		if spec.Input == "" {
			continue
		}
		referents := s.Referents(spec.Input)
		for i, node := range nodes {
			items := engagement.Items(spec, node.Fields[spec.Name])
			for k, id := range items {
				items[k] = cmp.Or(referents[id].Label, id)
			}
			if len(items) > 0 {
				nodes[i].Fields = maps.Clone(node.Fields)
				nodes[i].Fields[spec.Name] = strings.Join(items, "\n")
			}
		}
	}
	return nodes
}
