package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/claims/internal/anchor"
	"github.com/proviso-mcp/proviso/sdk"
)

const (
	failure = "error"
	warning = "warning"
)

func (v *Verification) add(severity, id, format string, args ...any) {
	v.Findings = append(v.Findings, Finding{severity, id, fmt.Sprintf(format, args...)})
}

func verify(call *sdk.Call, in VerifyCommandInput) (report sdk.Report[Verification], err error) {
	ledger, err := loadLedger(call)
	if err != nil {
		return report, err
	}
	faults, err := call.Ledger.Faults()
	if err != nil {
		return report, err
	}
	entries := ledger.entries
	known, err := ledger.examine(call, entries)
	if err != nil {
		return report, err
	}
	v := &Verification{Source: ledger.Path, Claims: len(ledger.Claims.Claims)}
	for _, fault := range faults {
		v.add(failure, fault.Field, "%s", fault.Problem)
	}
	v.checkEntries(entries)
	v.checkMeasurement(ledger.measurement, in.MaxAge)
	if !known && ledger.measurement.SHA != "" {
		v.explainUnknownChanges(call)
	}
	anchors := &anchorChecker{call: call, findings: v, files: map[string]anchor.File{}}
	for _, e := range entries {
		anchors.check(e.id, e.citing(func(c citation) bool { return c.kind == sdk.KindFile || c.kind == sdk.KindFolder }))
	}
	v.checkJobs(call, entries, anchors)
	return v.report(in.Strict), nil
}

func (v *Verification) explainUnknownChanges(call *sdk.Call) {
	const message = "names a commit that git cannot find here, so changes to the evidence were not checked."
	switch gap, _ := call.Git.Gap(); {
	case gap == nil:
		v.add(warning, "measuredAgainst", message)
	case gap.Kind != "no_repository": // an export of the files has no history to hold it to
		v.add(warning, "measuredAgainst", "%s %s", message, gap.Reason)
	}
}

func (v *Verification) checkEntries(entries []*entry) {
	seen := map[string]bool{}
	for _, e := range entries {
		if seen[strings.ToUpper(e.id)] {
			v.add(failure, e.id, "is the id of an earlier entry too.")
		}
		seen[strings.ToUpper(e.id)] = true
		if e.claim != nil && e.claim.Unsound != "" {
			v.add(failure, e.id, "has a limitation that %s, so it will be withheld.", e.claim.Unsound)
		}
		if e.claim != nil && len(e.evidence.Tests)+len(e.evidence.Docs)+len(e.evidence.Jobs)+len(e.evidence.RepoFacts) == 0 {
			v.add(failure, e.id, "cites no evidence.")
		}
		for _, cited := range e.ofKind(sdk.KindMissing) {
			v.add(failure, e.id, "cites %s, which does not exist.", cited)
		}
		for _, cited := range e.changed() {
			v.add(warning, e.id, "cites %s, which changed after the ledger was measured.", cited)
		}
		for _, cited := range e.ofKind(sdk.KindDenied) {
			v.add(warning, e.id, "cites %s, which is hidden or outside the root and was not checked.", cited)
		}
	}
}

func (v *Verification) checkMeasurement(m measurement, maxAge int) {
	const id = "measuredAgainst"
	switch age := m.ageDays(); {
	case age == nil && maxAge > 0:
		v.add(failure, id, "has no date, so its age cannot be checked.")
	case age == nil:
		v.add(warning, id, "has no date.")
	case maxAge > 0 && *age > maxAge:
		v.add(failure, id, "is %d days old, and may be at most %d.", *age, maxAge)
	}
	if m.Failures > 0 {
		v.add(failure, id, "records a run with %v failures.", m.Failures)
	}
}

func (v *Verification) checkJobs(call *sdk.Call, entries []*entry, anchors *anchorChecker) {
	index, err := loadJobs(call)
	if sdk.Is(err, sdk.CodeNotFound) {
		if slices.ContainsFunc(entries, (*entry).citesJobs) {
			v.add(warning, index.path, "does not exist, so the cited jobs were not checked.")
		}
		return
	} else if err != nil {
		v.add(failure, "jobs", "%v", err)
		return
	}
	byID := v.checkIndex(index)
	for _, j := range index.Jobs {
		anchors.check(j.ID, slices.Concat(j.Tests, j.Docs))
	}
	for _, e := range entries {
		for _, id := range e.evidence.Jobs {
			if cited := byID[strings.ToUpper(id)]; cited == nil {
				v.add(failure, e.id, "cites the job %s, which is not in %s.", id, index.path)
			} else if e.claim != nil && cited.strength() == 0 {
				v.add(failure, e.id, "rests on the job %s, which is %s.", id, notSupported)
			}
		}
	}
}

func (v *Verification) checkIndex(index *jobsIndex) map[string]*job {
	byID, counts := map[string]*job{}, map[string]int{"total": len(index.Jobs)}
	for i := range index.Jobs {
		j := &index.Jobs[i]
		if byID[strings.ToUpper(j.ID)] != nil {
			v.add(failure, j.ID, "is the id of an earlier job too.")
		}
		if j.strength() < 0 {
			v.add(warning, j.ID, "has the unknown status %q.", j.Status)
		}
		byID[strings.ToUpper(j.ID)] = j
		counts[j.Status]++
	}
	var stated map[string]int
	_ = json.Unmarshal(index.Counts, &stated) // they are optional
	for _, status := range append(slices.Clone(statuses), "total") {
		if n, ok := stated[status]; ok && n != counts[status] {
			v.add(warning, index.path, "counts %d for %q, and lists %d.", n, status, counts[status])
		}
	}
	return byID
}

func (v *Verification) report(strict bool) sdk.Report[Verification] {
	var text strings.Builder
	bySeverity := map[string]int{}
	for _, f := range v.Findings {
		fmt.Fprintf(&text, "%s: %s %s\n", f.Severity, f.ID, f.Message)
		bySeverity[f.Severity]++
	}
	fmt.Fprintf(&text, "%s: claims: %d, errors: %d, warnings: %d", v.Source, v.Claims, bySeverity[failure], bySeverity[warning])
	v.Ok = bySeverity[failure] == 0 && (!strict || bySeverity[warning] == 0)
	return sdk.Report[Verification]{Text: text.String(), Data: *v, Failed: !v.Ok}
}
