package main

import (
	"encoding/json"
	"fmt"

	"github.com/proviso-mcp/proviso/sdk"
)

// gates is the web's. Whatever fails one is also noted in faults.
type gates struct {
	AxeAvailable         bool            `json:"axeAvailable"`
	SeriousAxeViolations int             `json:"seriousAxeViolations"`
	AxeViolations        []axeFailure    `json:"axeViolations"`
	HorizontalOverflowAt []string        `json:"horizontalOverflowAt"`
	LandmarkFailures     []failure       `json:"landmarkFailures"`
	LiveRegionFailures   []failure       `json:"liveRegionFailures"`
	StateRendered        map[string]bool `json:"stateRendered"`
	TouchTargetMinimum   int             `json:"touchTargetMinimum"`
	TouchTargetsUnder48  []touchFailure  `json:"touchTargetsUnder48"`
	TouchTargetsUnder44  []touchFailure  `json:"touchTargetsUnder44"`
	CLSAvailable         bool            `json:"clsAvailable"`
	CLSUnavailableAt     []string        `json:"clsUnavailableAt"`
	CLSThreshold         float64         `json:"clsThreshold"`
	MaxCLS               float64         `json:"maxCumulativeLayoutShift"`
	CLSAt                []shiftAt       `json:"cumulativeLayoutShiftAt"`
	CLSFailures          []failure       `json:"clsFailures"`
	ModalInteractions    modalGate       `json:"modalInteractions"`
	PageErrors           []failure       `json:"pageErrors"`
	KeyboardWalked       bool            `json:"keyboardWalked"` // from end to end, in every snapshot
	KeyboardTraps        []failure       `json:"keyboardTraps"`
	// These never block.
	NeedsReview    reviewList `json:"needsReview"`
	Unchecked      reviewList `json:"unchecked"`
	RenderedFonts  []string   `json:"renderedFonts"`
	BlockedOrigins []string   `json:"blockedOrigins"`

	faults faults
}

// failure has the fields that its own gate gives.
type failure struct {
	Place
	Missing   []string `json:"missing,omitempty"`
	Expected  string   `json:"expected,omitempty"`
	Value     float64  `json:"value,omitempty"`
	Threshold *float64 `json:"threshold,omitempty"`
	Message   string   `json:"message,omitempty"`
	Selectors []string `json:"selectors,omitempty"`
}

type axeFailure struct {
	Place
	ID        string   `json:"id"`
	Selectors []string `json:"selectors"`
}

type touchFailure struct {
	Selector string `json:"selector"`
	Size     string `json:"size"`
	Viewport
	Place
}

type shiftAt struct {
	Place
	shift
}

func newGates(maxCLS float64, touchTarget int) *gates {
	return &gates{
		AxeAvailable: true, CLSAvailable: true, KeyboardWalked: true,
		CLSThreshold: maxCLS, TouchTargetMinimum: touchTarget, StateRendered: map[string]bool{},
	}
}

// visited judges how a page loaded.
func (g *gates) visited(at Place, outcome sdk.PageOutcome, redact func(string) string) {
	var messages []string
	if outcome.Error != "" {
		g.AxeAvailable, g.CLSAvailable, g.CLSUnavailableAt = false, false, append(g.CLSUnavailableAt, at.key())
		g.KeyboardWalked = false
		messages = append(messages, "Not captured: "+outcome.Error)
	} else if outcome.Status >= 400 {
		messages = append(messages, fmt.Sprintf("The server answered HTTP %d", outcome.Status))
	}
	for _, exception := range outcome.Exceptions[:min(len(outcome.Exceptions), 5)] {
		messages = append(messages, "Uncaught exception: "+exception)
	}
	for _, message := range messages {
		g.PageErrors = append(g.PageErrors, failure{Place: at, Message: redact(message)})
		g.faults.add(at, "%s", redact(message))
	}
	for _, origin := range outcome.Blocked {
		g.BlockedOrigins = append(g.BlockedOrigins, redact(origin))
	}
}

// examine applies the gates that need only one snapshot.
func (g *gates) examine(s snapshot, waitFor string) {
	at := s.Place
	if s.WaitForError != "" {
		g.faults.add(at, "waitFor %q %s", waitFor, s.WaitForError)
	}
	g.accessibility(at, s.Axe)
	if s.HorizontalOverflow {
		g.HorizontalOverflowAt = append(g.HorizontalOverflowAt, at.key())
		g.faults.add(at, "Horizontal overflow: the page is wider than the viewport")
	}
	if !s.Landmarks["main"] {
		g.LandmarkFailures = append(g.LandmarkFailures, failure{Place: at, Missing: []string{"main"}})
		g.faults.add(at, "No main landmark is visible")
	}
	if expected := missingRegion(s); expected != "" {
		g.LiveRegionFailures = append(g.LiveRegionFailures, failure{Place: at, Expected: expected})
		g.faults.add(at, "No live region is visible: the state needs %s", expected)
	}
	g.touchTargets(s)
	g.layoutShift(at, s.Shift.shift)
	g.modals(at, s.Modals)
	g.keyboard(at, s.Keyboard)
	g.NeedsReview.add(at, s.NeedsReview...)
	g.Unchecked.add(at, s.Unchecked...)
	g.RenderedFonts = append(g.RenderedFonts, s.Body.FontFamily)
}

func missingRegion(s snapshot) string {
	switch {
	case s.State == "loading" && !s.StatusRegion:
		return "role=status, aria-live or aria-busy=true"
	case s.State == "error" && !s.AlertRegion:
		return "role=alert or aria-live=assertive"
	}
	return ""
}

func (g *gates) accessibility(at Place, a audit) {
	if a.ViolationCount == nil {
		g.AxeAvailable = false
		g.faults.add(at, "axe could not run: %s", a.Error)
	}
	for _, v := range a.Violations {
		if v.Impact != "serious" && v.Impact != "critical" {
			g.NeedsReview.add(at, note{v.ID, fmt.Sprintf("axe (%s): %s", v.Impact, v.Help), v.Nodes, v.Regions})
			continue
		}
		found := axeFailure{Place: at, ID: v.ID, Selectors: selectorsOf(v.Regions)}
		g.SeriousAxeViolations, g.AxeViolations = g.SeriousAxeViolations+1, append(g.AxeViolations, found)
		g.faults.add(at, "axe %s (%s): %s", v.ID, v.Impact, v.Help)
	}
}

func (g *gates) keyboard(at Place, w walk) {
	if g.KeyboardWalked = g.KeyboardWalked && w.Complete; len(w.Trap) > 0 {
		selectors := unique(selectorsOf(w.Trap))
		g.KeyboardTraps = append(g.KeyboardTraps, failure{Place: at, Selectors: selectors})
		g.faults.add(at, "Keyboard trap: Tab cannot get past %s, even after Escape", some(selectors))
	}
}

func (g *gates) touchTargets(s snapshot) {
	var selectors []string
	for _, t := range s.SmallTouchTargets {
		found := touchFailure{t.Selector, t.String(), t.Viewport, s.Place}
		if g.TouchTargetsUnder48 = append(g.TouchTargetsUnder48, found); min(t.Width, t.Height) < 44 {
			g.TouchTargetsUnder44 = append(g.TouchTargetsUnder44, found)
		}
		selectors = append(selectors, t.Selector)
	}
	if selectors != nil {
		g.faults.add(s.Place, "Touch targets under %d px: %s", g.TouchTargetMinimum, some(unique(selectors)))
	}
}

func (g *gates) layoutShift(at Place, s shift) {
	g.CLSAt, g.MaxCLS = append(g.CLSAt, shiftAt{at, s}), max(g.MaxCLS, s.Value)
	if !s.Supported {
		g.CLSAvailable, g.CLSUnavailableAt = false, append(g.CLSUnavailableAt, at.key())
		g.faults.add(at, "Layout shift could not be measured")
	} else if s.Value > g.CLSThreshold {
		g.CLSFailures = append(g.CLSFailures, failure{Place: at, Value: s.Value, Threshold: &g.CLSThreshold})
		g.faults.add(at, "Cumulative layout shift is above %v", g.CLSThreshold)
	}
}

// fields returns the gates as JSON, with an empty list where nothing failed.
func (g *gates) fields() (all fields, err error) {
	g.RenderedFonts, g.BlockedOrigins = unique(g.RenderedFonts), unique(g.BlockedOrigins)
	data, err := json.Marshal(g)
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	for name, value := range all {
		if string(value) == "null" {
			all[name] = json.RawMessage("[]")
		}
	}
	return all, err
}
