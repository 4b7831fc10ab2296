package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
)

const emptyGuidance = "There are no decision records in the files that were read. Check --root, or start some with `proviso decisions init` and `proviso decisions new`."

// summaryFrame is about the length of a summary without its lists.
const summaryFrame = 700

// summary is kept until the records or the configuration change.
type summary struct {
	GetSummaryOutput
	configHash string
}

func getSummary(v visit, _ GetSummaryInput) (GetSummaryOutput, error) {
	c := loadConfig(v.Call)
	if v.summary == nil || v.summary.configHash != c.hash {
		v.summary = v.summarise(c)
	}
	s, onDisk := v.summary.GetSummaryOutput, findings{config: c}
	if s.Guidance != "" {
		s.Guidance = v.withUnsearched(s.Guidance)
	}
	s.Artifacts, s.ValidationStatus = new(*s.Artifacts), new(*s.ValidationStatus) // the kept ones stay whole
	status := s.ValidationStatus
	if status.RelationshipsOk { // files other than records can come and go unseen
		if err := v.checkScopes(&onDisk); err != nil {
			return s, err
		}
	}
	status.RelationshipsOk = status.RelationshipsOk && onDisk.list == nil
	status.Ok = status.ArtifactsOk && status.RelationshipsOk
	s.Caveats = v.unread()

	left, whole := room(v.Budget-summaryFrame), len(s.Attention)+len(s.Artifacts.UnknownPaths)
	s.Attention = while(s.Attention, func(a Attention) bool {
		return left.holds(len(`{"path":"","identifier":"","severity":"","code":"","message":""},`), a.Path, a.Identifier, a.Severity, a.Code, a.Message)
	})
	left = max(left, room(v.Budget/10)) // so that neither list crowds out the other
	s.Artifacts.UnknownPaths = while(s.Artifacts.UnknownPaths, func(path string) bool { return left.holds(len(`"",`), path) && left >= 0 })
	s.omit(whole-len(s.Attention)-len(s.Artifacts.UnknownPaths), "`proviso decisions doctor` and `index` list everything.")
	return s, nil
}

func (l *library) summarise(c *config) *summary {
	s := &summary{configHash: c.hash, GetSummaryOutput: GetSummaryOutput{
		Reply: answered, Directory: ".", Recursive: new(true), Empty: new(len(l.entries) == 0), Attention: []Attention{},
		Artifacts: &GetSummaryOutputArtifacts{}, Validation: &GetSummaryOutputValidation{},
		Completeness: &GetSummaryOutputCompleteness{}, Relationships: &GetSummaryOutputRelationships{},
		Health: &GetSummaryOutputHealth{}, ValidationStatus: &GetSummaryOutputValidationStatus{},
	}}
	s.Artifacts.Total, s.Artifacts.ByType = len(l.entries), map[string]int{record.Unknown: 0}
	for _, t := range record.Types {
		s.Artifacts.ByType[t.Name] = 0
	}
	related := 0
	for _, e := range l.entries {
		if s.Artifacts.ByType[e.Type]++; e.Type == record.Unknown {
			s.Artifacts.UnknownPaths = append(s.Artifacts.UnknownPaths, e.path)
			continue
		}
		s.count(e, c)
		related += min(1, len(e.out))
	}
	links := findings{config: c}
	l.checkLinks(&links)
	for _, f := range links.list {
		if strings.HasPrefix(f.code, "duplicate-") || f.code == supersededButLive || f.code == conflictingStatus {
			s.attend(f.entry, f.severity, f.code, f.problem)
		} else if f.code == notFound || f.code == ambiguous || f.code == selfReference {
			s.attend(f.entry, record.Warning, "broken-relationship", f.problem)
		}
	}
	if c.fault != nil {
		s.Attention = append(s.Attention, Attention{configFile, "", record.Error, "invalid-config", c.fault.Error() + " The defaults hold."})
	}
	slices.SortStableFunc(s.Attention, func(a, b Attention) int {
		return cmp.Or(strings.Compare(a.Severity, b.Severity), strings.Compare(a.Path, b.Path), strings.Compare(a.Code, b.Code))
	})
	typed, r := s.Validation.Valid+s.Validation.Invalid, s.Relationships
	if typed == 0 {
		s.Guidance = emptyGuidance
	}
	r.Valid, r.Coverage, s.Completeness.Ratio = r.Total-r.Broken, ratio(related, typed), ratio(s.Completeness.Filled, s.Completeness.RecommendedSlots)
	s.Health.Score = int(math.RoundToEven(50*ratio(s.Validation.Valid, len(l.entries)) + 25*s.Completeness.Ratio + 25*ratio(r.Valid, r.Total)))
	s.ValidationStatus.ArtifactsOk, s.ValidationStatus.RelationshipsOk = s.Validation.Invalid == 0, links.list == nil
	return s
}

func (s *summary) count(e *entry, c *config) {
	if issues, valid := c.judge(&e.Record, e.Issues); valid {
		s.Validation.Valid++
	} else {
		s.Validation.Invalid++
		s.attend(e, record.Error, "invalid-artifact", errorsIn(issues))
	}
	s.Completeness.RecommendedSlots += e.Slots()
	if s.Completeness.Filled += e.Slots(); len(e.Missing) > 0 && (e.sidecar == nil || !e.stated().Standing.Stated()) {
		s.Completeness.Filled -= len(e.Missing)
		s.attend(e, record.Warning, "missing-recommended-sections", "It lacks "+strings.Join(e.Missing, ", ")+".")
	}
	for _, edge := range e.out {
		if !record.External(edge.kind) {
			s.Relationships.Total++
		}
		if edge.fault != "" {
			s.Relationships.Broken++
		}
	}
	if len(e.in) == 0 {
		s.Relationships.Orphaned++
	}
}

func (s *summary) attend(e *entry, severity, code, message string) {
	s.Attention = append(s.Attention, Attention{e.path, e.ID(), severity, code, message})
}

func errorsIn(issues []record.Issue) string {
	var codes []string
	for _, issue := range issues {
		if issue.Severity == record.Error {
			codes = withOnce(codes, issue.Code)
		}
	}
	return "It fails validation: " + strings.Join(codes, ", ") + "."
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 1
	}
	return math.Round(1e4*float64(part)/float64(whole)) / 1e4
}
