package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/proviso-mcp/proviso/sdk"
)

// colourThreshold is pixelmatch's default.
const colourThreshold = 0.1

type comparison struct {
	GeneratedBy    string         `json:"generatedBy"`
	ToolVersion    string         `json:"toolVersion"`
	SchemaVersion  int            `json:"schemaVersion"`
	BaselineURL    string         `json:"baselineUrl"`
	CandidateURL   string         `json:"candidateUrl"`
	Threshold      float64        `json:"pixelmatchThreshold"`
	IncludeAA      bool           `json:"pixelmatchIncludeAA"`
	PairsCompared  int            `json:"pairsCompared"`
	PairsIdentical int            `json:"pairsIdentical"`
	MaxChangedPct  *float64       `json:"maxChangedPct"`
	MeanChangedPct *float64       `json:"meanChangedPct"`
	Incomparable   []incomparable `json:"incomparable"`
	Pairs          []pair         `json:"pairs"`
	BaselineRunID  string         `json:"baselineRunId"`
	CandidateRunID string         `json:"candidateRunId"`
}

type incomparable struct {
	Key                 string `json:"key"`
	Reason              string `json:"reason"`
	Screenshot          string `json:"screenshot,omitempty"`
	BaselineDimensions  string `json:"baselineDimensions,omitempty"`
	CandidateDimensions string `json:"candidateDimensions,omitempty"`
}

type pair struct {
	Key string `json:"key"`
	Place
	BaselineScreenshot  string `json:"baselineScreenshot"`
	CandidateScreenshot string `json:"candidateScreenshot"`
	Dimensions          struct {
		Baseline  string `json:"baseline"`
		Candidate string `json:"candidate"`
		Match     bool   `json:"match"`
	} `json:"dimensions"`
	ChangedPixels     int     `json:"changedPixels"`
	OutOfBoundsPixels int     `json:"outOfBoundsPixels"`
	TotalPixels       int     `json:"totalPixels"`
	ChangedPct        float64 `json:"changedPct"`
	ChangedPctRaw     float64 `json:"changedPctRaw"`
	Identical         bool    `json:"identical"`
	DiffImage         string  `json:"diffImage"`
}

// compare adds to a receipt the comparison with a baseline, and its blockers. The amount of change is never one.
func (r *run) compare(out *receipt, after stored, baselineID string) error {
	baseline, err := r.find(baselineID)
	if err != nil {
		return err
	}
	if baseline.Status != complete {
		out.Blockers = append(out.Blockers, fmt.Sprintf("The baseline %s is not complete, so nothing was compared.", baselineID))
		return nil
	}
	before, err := baseline.evidence()
	if err != nil {
		return err
	}
	c := &comparison{
		GeneratedBy: "proviso", ToolVersion: "0.4.0", SchemaVersion: 1, Threshold: colourThreshold, Incomparable: []incomparable{}, Pairs: []pair{},
		BaselineURL: before.URL, CandidateURL: after.URL, BaselineRunID: baselineID, CandidateRunID: r.RunID,
	}
	deadline, both := time.Now().Add(time.Duration(r.TimeoutMs)*time.Millisecond), paired(before.Snapshots, after.Snapshots)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if err = c.add(key, both[key], baseline, r, out.folder); err == nil && time.Now().After(deadline) {
			err = fmt.Errorf("it timed out after %d ms", r.TimeoutMs)
		}
		if err != nil {
			out.Blockers = append(out.Blockers, fmt.Sprintf("The comparison failed at %s: %v.", key, err))
			return nil
		}
	}
	for _, odd := range c.Incomparable {
		out.Blockers = append(out.Blockers, fmt.Sprintf("%s cannot be compared: %s.", odd.Key, odd.Reason))
	}
	if c.sum(); c.PairsCompared == 0 {
		out.Blockers = append(out.Blockers, "The runs have no screenshots that can be compared.")
	}
	out.Comparison = c
	return r.write(out.folder+"comparison/comparison.json", c)
}

// paired returns the baseline's shot and the candidate's, by key.
func paired(before, after []shot) map[string][2]shot {
	both := map[string][2]shot{}
	for side, shots := range [][]shot{before, after} {
		for _, s := range shots {
			two := both[s.key()]
			two[side] = s
			both[s.key()] = two
		}
	}
	return both
}

func (c *comparison) add(key string, two [2]shot, baseline, candidate *run, folder string) error {
	before, after := two[0], two[1]
	p := pair{Key: key, Place: after.Place, BaselineScreenshot: before.Screenshot, CandidateScreenshot: after.Screenshot}
	p.DiffImage = fmt.Sprintf("diff-%s-%s.png", p.State, p.Breakpoint)
	odd := incomparable{Key: key}
	var d sdk.Difference
	if before.Screenshot != "" && after.Screenshot != "" && pngName.MatchString(p.DiffImage) {
		var err error
		if d, err = candidate.Browser.Compare(sdk.Comparison{
			Before: baseline.path("evidence/" + before.Screenshot), After: candidate.path("evidence/" + after.Screenshot),
			Threshold: colourThreshold, Diff: candidate.path(folder + "comparison/" + p.DiffImage),
		}); err != nil {
			return err
		}
	}
	size := &p.Dimensions
	size.Baseline, size.Candidate, size.Match = Viewport(d.Before).String(), Viewport(d.After).String(), d.Before == d.After
	switch {
	case before.Screenshot == "":
		odd.Reason = "missing-in-baseline"
	case after.Screenshot == "":
		odd.Reason = "missing-in-candidate"
	case d.Before.Width == 0:
		odd.Reason, odd.Screenshot = "screenshot-unreadable-in-baseline", before.Screenshot
	case d.After.Width == 0:
		odd.Reason, odd.Screenshot = "screenshot-unreadable-in-candidate", after.Screenshot
	case d.Before.Width != d.After.Width:
		odd.Reason, odd.BaselineDimensions, odd.CandidateDimensions = "width-mismatch", size.Baseline, size.Candidate
	default:
		p.TotalPixels = d.After.Width * max(d.Before.Height, d.After.Height)
		p.OutOfBoundsPixels = p.TotalPixels - d.After.Width*min(d.Before.Height, d.After.Height)
		p.ChangedPixels, p.Identical, p.ChangedPctRaw = d.Changed, d.Changed == 0, 100*float64(d.Changed)/float64(p.TotalPixels)
		p.ChangedPct = rounded(p.ChangedPctRaw)
		c.Pairs = append(c.Pairs, p)
		return nil
	}
	c.Incomparable = append(c.Incomparable, odd)
	return nil
}

func (c *comparison) sum() {
	var most, total float64
	for _, p := range c.Pairs {
		if most, total = max(most, p.ChangedPct), total+p.ChangedPctRaw; p.Identical {
			c.PairsIdentical++
		}
	}
	if c.PairsCompared = len(c.Pairs); c.PairsCompared > 0 {
		c.MaxChangedPct, c.MeanChangedPct = &most, new(rounded(total/float64(c.PairsCompared)))
	}
}

func rounded(percent float64) float64 { return math.Round(percent*1000) / 1000 }
