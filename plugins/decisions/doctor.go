package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

//go:embed fixes.txt
var fixes string

//go:embed injection.txt
var injections string

// maxFindings keeps a report under the host's limit on output.
const maxFindings = 5000

func doctor(v visit, in DoctorCommandInput) (report sdk.Report[DoctorCommandOutput], err error) {
	f := &findings{config: loadConfig(v.Call)}
	_, err = v.datesOf(v.entries...)
	if err = cmp.Or(f.config.fault, err, v.checkScopes(f), v.checkMentions(f), v.checkInjection(f)); err != nil {
		return report, err
	}
	v.checkLinks(f)
	for _, e := range v.entries {
		examine(f, e, in.HubThreshold)
	}
	out := DoctorCommandOutput{SchemaVersion: schemaVersion, Directory: in.name(), HubThreshold: in.HubThreshold}
	for _, found := range f.list {
		if in.holds(found.entry) {
			out.Findings = append(out.Findings, Diagnosis{Path: in.shown(found.entry), Code: found.code, Severity: found.severity, Problem: found.problem})
		}
	}
	return out.report(), nil
}

func (d DoctorCommandOutput) report() sdk.Report[DoctorCommandOutput] {
	slices.SortFunc(d.Findings, func(a, b Diagnosis) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Problem, b.Problem))
	})
	d.Findings = slices.Compact(d.Findings)
	d.Summary.Errors = len(while(d.Findings, func(f Diagnosis) bool { return f.Severity == record.Error }))
	d.Summary.Warnings, d.Ok = len(d.Findings)-d.Summary.Errors, d.Summary.Errors == 0
	d.Findings, d.Omitted = d.Findings[:min(len(d.Findings), maxFindings)], max(0, len(d.Findings)-maxFindings)
	var text strings.Builder
	var advice []string
	for i := range d.Findings {
		f := &d.Findings[i]
		f.Fix = lookUp(fixes, f.Code)
		fmt.Fprintf(&text, "%s: %s: %s [%s]\n", f.Path, f.Severity, f.Problem, f.Code)
		advice = withOnce(advice, f.Code+": "+f.Fix+"\n")
	}
	if advice != nil {
		text.WriteString("\n" + strings.Join(advice, "") + "\n")
	}
	if d.Omitted > 0 {
		fmt.Fprintf(&text, "%d more findings are not listed.\n", d.Omitted)
	}
	fmt.Fprintf(&text, "%s: errors: %d, warnings: %d", d.Directory, d.Summary.Errors, d.Summary.Warnings)
	return sdk.Report[DoctorCommandOutput]{Text: text.String(), Data: d, Failed: !d.Ok}
}

func examine(f *findings, e *entry, hubThreshold int) {
	if issues, valid := f.config.judge(&e.Record, slices.Concat(e.Issues, f.config.checkTickets(&e.Record))); !valid {
		f.add(e, record.Error, "invalid-artifact", "%s", errorsIn(issues))
	}
	if reason := e.whyUnread(); reason != "" {
		f.add(e, record.Warning, unreadable, "%s", reason)
	}
	// Most ordinary records stand alone, and rightly.
	if e.Type != record.Unknown && !e.Ordinary && len(e.in) == 0 {
		f.add(e, record.Warning, "orphaned-artifact", "No record refers to it.")
	}
	edges := len(e.in)
	for _, edge := range e.out {
		if edge.to == nil {
			continue
		}
		if edges++; !committed(e).IsZero() && committed(edge.to).After(committed(e)) && e.Standing != status.Retired {
			f.add(e, record.Warning, "suspect-artifact", "It refers to %s, which was committed after it.", edge.to.ID())
		}
	}
	if edges > hubThreshold {
		f.add(e, record.Warning, "high-fan-out-hub", "It has %d relationships, and the threshold is %d.", edges, hubThreshold)
	}
}

// checkMentions looks for names of the form ADR-7 in records that have no edge to what they name.
func (v visit) checkMentions(f *findings) error {
	series := []string{"adr-"}
	for _, e := range v.entries {
		for _, alias := range e.Aliases[:len(e.Aliases)-1] { // the last is the file's name
			if prefix, _, dashed := strings.Cut(strings.ToLower(alias), "-"); dashed && len(series) < 100 {
				series = withOnce(series, prefix+"-")
			}
		}
	}
	mentions, err := v.Corpus.Find(series, `[a-z0-9]+-[a-z0-9]+`)
	for _, mention := range mentions {
		e := v.byPath[mention.Path]
		if e == nil || e.Type == record.Unknown || mention.Fenced {
			continue
		}
		if named := v.resolve(e, record.Target{Name: mention.Text}); len(named) == 1 && named[0] != e && !e.leadsTo(named[0], "") {
			f.add(e, record.Warning, "unlinked-reference", "Line %d names %s, and no relationship does.", mention.Line, mention.Text)
		}
	}
	return err
}

func (v visit) checkInjection(f *findings) error {
	for _, rule := range strings.Split(strings.TrimSpace(injections), "\n\n")[1:] {
		lines := strings.Split(rule, "\n")
		phrases := strings.Split(strings.ReplaceAll(lines[1], `\n`, "\n"), ", ")
		found, err := v.Corpus.Find(phrases, strings.ReplaceAll(strings.Join(lines[2:], "|"), " ", `[\s*_]+`))
		if err != nil {
			return err
		}
		for _, at := range found {
			if e := v.byPath[at.Path]; e != nil {
				f.add(e, record.Warning, "injection-style-content", "Line %d reads like an order to a model (%s): %.80q", at.Line, lines[0], at.Text)
			}
		}
	}
	return nil
}
