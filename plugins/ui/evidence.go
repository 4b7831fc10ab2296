package main

import (
	"cmp"
	"slices"
)

// evidence is evidence.json for the web, and for any capture that failed as a whole.
type evidence struct {
	EvidenceFormat int        `json:"evidenceFormat"`
	URL            string     `json:"url"`
	CapturedStates []string   `json:"capturedStates"`
	Breakpoints    []string   `json:"breakpoints"`
	AxeAvailable   bool       `json:"axeAvailable"`
	Snapshots      []snapshot `json:"snapshots"`
	Gates          fields     `json:"gates"`
	CaptureError   string     `json:"captureError,omitempty"`
}

func (r *run) newEvidence() evidence {
	return evidence{
		EvidenceFormat: 2, URL: cmp.Or(r.Target.URL, r.Target.Type+":"+r.Target.Path+r.Target.ProjectPath),
		CapturedStates: r.States, Breakpoints: r.Viewports, Snapshots: []snapshot{}, Gates: fields{},
	}
}

// failed stores a run in which nothing was captured.
func (r *run) failed(reason string) (capture, error) {
	e := r.newEvidence()
	e.CaptureError = reason
	return capture{gates: e.Gates, blockers: []string{"Nothing was captured. " + reason}}, r.write("evidence/evidence.json", e)
}

func (p Place) key() string { return p.State + "@" + p.Breakpoint }

// shot is what the snapshots of every platform have.
type shot struct {
	Place
	Screenshot string `json:"screenshot"`
}

// stored is what is read back from a run's evidence.
type stored struct {
	URL       string `json:"url"`
	Snapshots []shot `json:"snapshots"`
	Gates     fields `json:"gates"`
}

func (r *run) evidence() (stored, error) {
	var e stored
	err := r.read("evidence/evidence.json", &e)
	e.Snapshots = slices.DeleteFunc(e.Snapshots, func(s shot) bool { return !pngName.MatchString(s.Screenshot) })
	return e, err
}
