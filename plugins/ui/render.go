package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/sdk"
)

// target has the fields of every form of #Target, and is stored with a run.
type target struct {
	Type          string `json:"type"`
	URL           string `json:"url,omitempty"`
	Path          string `json:"path,omitempty"`
	ExportName    string `json:"exportName,omitempty"`
	ProjectPath   string `json:"projectPath,omitempty"`
	Scheme        string `json:"scheme,omitempty"`
	SourcePath    string `json:"sourcePath,omitempty"`
	Configuration string `json:"configuration,omitempty"`
	Device        string `json:"device,omitempty"`
}

func (v Viewport) String() string { return fmt.Sprintf("%dx%d", v.Width, v.Height) }

// fields is a JSON object that is passed on as it is.
type fields map[string]json.RawMessage

// capture is what a platform made of a target. It has written the evidence and the screenshots.
type capture struct {
	shots    []shot
	gates    fields
	blockers []string
}

func render(call *sdk.Call, in AdsRenderInput) (out AdsRenderOutput, _ error) {
	began := time.Now()
	w, err := open(call)
	if err != nil {
		return out, err
	}
	if err := in.settle(w); err != nil {
		return out, err
	}
	m, err := w.manifestOf(*cmp.Or(in.Provenance, &AdsRenderInputProvenance{}), in.Target)
	if err != nil {
		return out, err
	}
	folders, err := call.Adapter.Folders()
	if err != nil {
		return out, err
	}
	r := &run{w, record{Header: Header{1, newID("run", 6)}, CreatedAt: stamp(began), Target: in.Target.shown(), States: in.States}}
	for _, v := range in.Viewports {
		r.Viewports = append(r.Viewports, v.String())
	}
	var c capture
	if in.Target.Type == "swiftui" {
		c, err = r.captureSwiftUI(in, folders)
	} else {
		c, err = r.captureWeb(in)
	}
	if err != nil {
		return out, err
	}
	r.Status, r.Blockers = complete, unique(c.blockers)
	if len(r.Blockers) > 0 {
		r.Status = blocked
	}
	r.CompletedAt, r.DurationMs = stamp(time.Now()), time.Since(began).Milliseconds()
	m.Header, m.GeneratedAt, m.ProjectRootSHA256 = r.Header, r.CreatedAt, fmt.Sprintf("%x", sha256.Sum256([]byte(folders.Root)))
	m.Platform, m.Renderer, m.Detectors, m.Target = r.Platform, r.Renderer, r.Detectors, r.Target
	return r.result(c), errors.Join(r.write("manifest.json", m), r.write("run.json", r.record))
}

// bareHost matches an address as people type it into a browser.
var bareHost = regexp.MustCompile(`^([\w.-]+|\[[\w:]+\])(:\d+)?([/?#]|$)`)

// settle fills in the defaults, and finds the target's files under the root.
func (in *AdsRenderInput) settle(w workspace) error {
	for i, state := range in.States {
		in.States[i] = strings.TrimSpace(state)
	}
	if !slices.Contains(in.States, "default") {
		in.States = slices.Insert(in.States, 0, "default")
	}
	if in.States, in.Viewports = unique(in.States), unique(in.Viewports); len(in.Viewports) == 0 {
		in.Viewports = []Viewport{{390, 844}, {1280, 800}}
	}
	t := &in.Target
	if t.URL = strings.TrimSpace(t.URL); bareHost.MatchString(t.URL) {
		return refuse("target.url", errors.New("it has no scheme; add http:// or https:// before the host"))
	}
	for field, given := range map[string]*string{"path": &t.Path, "projectPath": &t.ProjectPath, "sourcePath": &t.SourcePath} {
		if *given == "" {
			continue
		}
		file, err := w.inRoot(*given)
		if err == nil && file.Kind != sdk.KindFile && field != "projectPath" {
			err = fmt.Errorf("%q is not a file", file.Path)
		}
		if err != nil {
			return refuse("target."+field, err)
		}
		*given = file.Path
	}
	return nil
}

// shown returns the target as it is stored: with its defaults, and without secrets.
func (t target) shown() target {
	switch t.Type {
	case "component":
		t.ExportName = cmp.Or(t.ExportName, "default")
	case "swiftui":
		t.Configuration = cmp.Or(t.Configuration, "Debug")
	default:
		t.URL = redactor(t.URL)(t.URL)
	}
	return t
}

func (r *run) result(c capture) AdsRenderOutput {
	out := AdsRenderOutput{
		Header: r.Header, Status: r.Status, Target: r.Target, CapturedStates: r.States, Viewports: r.Viewports,
		Gates: c.gates, Blockers: r.Blockers, Limitation: r.limitation(),
	}
	a := &out.Artifacts
	a.Evidence, a.Manifest = r.uri("evidence"), r.uri("manifest")
	for _, s := range c.shots {
		a.Screenshots = append(a.Screenshots, r.screenshotURI(s))
	}
	r.announce(slices.Concat([]string{a.Evidence}, a.Screenshots, []string{a.Manifest})...)
	return out
}
