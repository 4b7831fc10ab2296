package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/sdk"
)

type swiftUIRequest struct {
	SchemaVersion int        `json:"schemaVersion"`
	Root          string     `json:"root"`
	Target        target     `json:"target"`
	States        []string   `json:"states"`
	Viewports     []Viewport `json:"viewports"`
	SettleMs      int        `json:"settleMs"`
	OutDir        string     `json:"outDir"`
	TimeoutMs     int        `json:"timeoutMs"`
}

// detectors gives the gate that says each could run, and the one that lists what it found.
var detectors = map[string]struct{ ran, found string }{
	"swiftlint":         {"swiftLintAvailable", "swiftLintErrors"},
	"swiftsyntax":       {"swiftSyntaxAvailable", "swiftSyntaxErrors"},
	"asset-catalog":     {"assetCatalogAvailable", "assetCatalogErrors"},
	"touch-target-44pt": {"touchTargetsAvailable", "touchTargetsUnder44"},
}

func (r *run) captureSwiftUI(in AdsRenderInput, folders sdk.AdapterFolders) (capture, error) {
	r.Platform, r.Renderer, r.Detectors = "swiftui", r.SwiftuiRenderer, unique(r.SwiftuiDetectors)
	if r.SwiftuiCommand == "" {
		r.Renderer, r.Detectors = "unconfigured", []string{}
	}
	t := in.Target
	if t.ProjectPath = folders.Root + "/" + t.ProjectPath; t.SourcePath != "" {
		t.SourcePath = folders.Root + "/" + t.SourcePath
	}
	var reply struct {
		Status string `json:"status"`
	}
	if err := r.ask("swiftui", swiftUIRequest{1, folders.Root, t, in.States, in.Viewports, in.SettleMs, folders.Scratch, r.TimeoutMs}, &reply); err != nil {
		return r.failed(err.Error())
	} else if reply.Status != complete {
		return r.failed(fmt.Sprintf("The swiftui adapter's status is %.40q.", reply.Status))
	}
	var whole fields
	var e stored
	data, err := r.Adapter.Files().ReadBytes("evidence.json")
	if data = withoutBOM(data); cmp.Or(err, json.Unmarshal(data, &whole), json.Unmarshal(data, &e)) != nil || e.Gates == nil {
		return r.failed("The swiftui adapter left no evidence.json with snapshots and gates in its outDir.")
	}
	c := capture{gates: presentable(e.Gates), blockers: r.swiftUIGates(e.Gates)}
	r.keepShots(&c, e.Snapshots)
	delete(whole, "url")
	whole["target"], _ = json.Marshal(r.Target)
	return c, r.write("evidence/evidence.json", whole)
}

// keepShots holds that each state has exactly one screenshot at each viewport.
func (r *run) keepShots(c *capture, shots []shot) {
	for _, state := range r.States {
		for _, breakpoint := range r.Viewports {
			at := Place{state, breakpoint}
			own := slices.DeleteFunc(slices.Clone(shots), func(s shot) bool { return s.Place != at })
			switch {
			case len(own) != 1:
				c.blockers = append(c.blockers, fmt.Sprintf("There must be one snapshot of %s, and there are %d.", at.key(), len(own)))
			case !pngName.MatchString(own[0].Screenshot) || r.Adapter.Files().Copy(own[0].Screenshot, r.path("evidence/"+own[0].Screenshot)) != nil:
				c.blockers = append(c.blockers, fmt.Sprintf("The screenshot of %s is not the name of a .png file in outDir.", at.key()))
			default:
				c.shots = append(c.shots, own[0])
			}
		}
	}
}

func (r *run) swiftUIGates(g fields) (blockers []string) {
	required := []string{"adapterAvailable", "buildSucceeded"}
	for _, name := range r.Detectors {
		detector, known := detectors[name]
		if !known {
			continue
		}
		required = append(required, detector.ran)
		var found []json.RawMessage
		if list := g[detector.found]; list != nil && json.Unmarshal(list, &found) != nil || len(found) > 0 {
			blockers = append(blockers, fmt.Sprintf("The detector %s found faults: gates.%s is not an empty list.", name, detector.found))
		}
	}
	for _, gate := range required {
		if string(g[gate]) != "true" {
			blockers = append(blockers, fmt.Sprintf("The adapter did not report gates.%s as true.", gate))
		}
	}
	var rendered fields
	_ = json.Unmarshal(g["stateRendered"], &rendered) // anything else says that none was
	for _, state := range r.States {
		if string(rendered[state]) != "true" {
			blockers = append(blockers, fmt.Sprintf("The state %q was not rendered.", state))
		}
	}
	return blockers
}

// presentable leaves out of an adapter's gates what would break the contract of a result.
func presentable(g fields) fields {
	lists := []string{"touchTargetsUnder44", "touchTargetsUnder48", "cumulativeLayoutShiftAt", "axeViolations", "pageErrors", "needsReview", "unchecked"}
	kept := fields{}
	maps.Copy(kept, g)
	maps.DeleteFunc(kept, func(name string, value json.RawMessage) bool { return slices.Contains(lists, name) && value[0] != '[' })
	return kept
}
