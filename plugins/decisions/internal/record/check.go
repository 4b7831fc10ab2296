package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
)

var categories = []string{"Architecture", "Product", "Process", "Technical", "Other"}

func among(values []string, value string) bool {
	return slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, value) })
}

// check reports the faults of structure in a record of a known type.
func (r *reader) check() {
	if r.Title == "" {
		r.report(r.strictness(), "missing-title", 0, "There is no first-level heading.")
	}
	if r.Clipped {
		r.report(Warning, "body-truncated", 0, "It has more than 5,000 headings, links or lines of relationships, and the rest were not read.")
	}
	t := TypeNamed(r.Type)
	if r.Ordinary {
		r.checkOrdinary(t)
	} else {
		r.checkNative(t)
	}
	switch r.Type {
	case Requirement:
		r.checkRequirement()
	case Roadmap:
		r.checkRoadmap()
	case Decision:
		if category := first(r.lines("category")); category.Text != "" && !among(categories, category.Text) && !r.inSeries() {
			r.report(Error, "invalid-decision-category", category.Line, "The category %.60q is not one of %s.", category.Text, strings.Join(categories, ", "))
		}
		r.checkConstraints()
	}
}

// inSeries reports whether an ordinary record is named as adr-tools, MADR and log4brains name theirs, or has no strict headings.
func (r *reader) inSeries() bool {
	return r.Ordinary && (r.Line > 0 || leadingDigits(r.stem) != "" || bestFit(&r.page) != Decision)
}

// strictness is the severity of what only the strict form forbids.
func (r *reader) strictness() string {
	if r.inSeries() {
		return Warning
	}
	return Error
}

// checkOrdinary is lenient about words and sections, in which each team has its own habits.
func (r *reader) checkOrdinary(t Type) {
	if !r.Own.Standing.Stated() {
		r.Missing = []string{"Status"}
	}
	if !r.inSeries() {
		r.checkSections(t)
	}
	if r.Own.Standing == status.Unclear {
		r.report(r.strictness(), "invalid-decision-status", 0, "The status %.60q does not say whether the decision is proposed, accepted or retired.", r.Own.Status)
	}
}

func (r *reader) checkNative(t Type) {
	r.Missing = t.lacking(&r.page, t.Recommended)
	r.checkSections(t)
	written := first(r.lines("status"))
	if written.Text != "" && !among(t.Statuses, written.Text) && status.Read(written.Text, status.Value).Successors == nil {
		r.report(Error, "invalid-"+t.Name+"-status", written.Line, "The status %.60q is not one of %s.", written.Text, strings.Join(t.Statuses, ", "))
	}
}

func (r *reader) checkSections(t Type) {
	if titles := r.titles(); len(titles) > 1 {
		r.report(Error, "multiple-titles", titles[1].Line, "There is more than one first-level heading.")
	}
	for _, section := range t.Required {
		if !r.has(section) {
			r.report(Error, "missing-"+strings.Join(words(section), "-"), 0, "A %s needs the section ## %s.", t.Name, section)
		}
	}
}

func (r *reader) checkRoadmap() {
	horizon := first(r.lines("horizon"))
	quarter, year, _ := strings.Cut(horizon.Text, " ")
	isQuarter := among([]string{"Q1", "Q2", "Q3", "Q4"}, quarter) && len(year) == 4 && leadingDigits(year) == year
	if horizon.Text != "" && !isQuarter && !among([]string{"now", "next", "later"}, horizon.Text) {
		r.report(Error, "invalid-roadmap-horizon", horizon.Line, "The horizon %.60q is not now, next, later or a quarter such as Q3 2026.", horizon.Text)
	}
	if r.Declared[Requirements] == nil && r.Declared[Decisions] == nil {
		r.report(Warning, "roadmap-no-advancement-link", 0, "The roadmap names no requirement or decision that it advances.")
	}
}
