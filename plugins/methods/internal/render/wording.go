package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// What every format says in the same words.
const (
	noArtifacts  = "This project has no artifacts yet."
	noFindings   = "This artifact has no findings yet."
	noEvidence   = "No evidence cited"
	linksHeading = "Links between findings"
	importedNote = "imported, not vouched for"
)

// status is an artifact's standing, in words so that it never rests on colour.
type status struct{ name, word, meaning string }

var (
	final  = status{"final", "Final", "Reviewed and passed."}
	draft  = status{"draft", "DRAFT", "Not approved. Do not rely on these findings yet."}
	vetoed = status{"vetoed", "VETOED", "A reviewer rejected this. Do not rely on these findings."}
)

func (a Artifact) status() status {
	switch a.Status {
	case vetoed.name:
		return vetoed
	case final.name:
		if n := len(a.Reviews); n > 0 && a.Reviews[n-1].Imported {
			return status{final.name, final.word, "Its review was " + importedNote + "."}
		}
		if a.passedByWriter() {
			return status{final.name, final.word, "Passed by its own writer, so the review was not independent."}
		}
		return final
	}
	return draft
}

// warning returns the word that marks every part of unfinished work, or "".
func (s status) warning() string {
	if s.name == final.name {
		return ""
	}
	return s.word
}

func (a Artifact) title() string { return cmp.Or(a.Title, "Untitled artifact") }

// unmet labels each failure, since a rule's message alone can read as a claim that it holds.
func (a Artifact) unmet() []string {
	rules := make([]string, len(a.Failures))
	for i, failure := range a.Failures {
		rules[i] = "Rule not met: " + failure
	}
	return append(rules, a.Outdated...)
}

func (a Artifact) builtOn() string { return strings.Join(a.Inputs, "; ") }

// genre says what kind of report a project has.
func (p Project) genre() string { return cmp.Or(humane(p.Pack), "Research") + " report" }

func (a Artifact) byline() string {
	return join(cmp.Or(a.Method, humane(a.Kind)), fmt.Sprint("revision ", a.Revision))
}

func (p Project) title() string { return cmp.Or(p.Name, "Untitled project") }

// facts returns what is known of the project, for the head of a report.
func (r Report) facts() []field {
	facts := []field{{"Client", r.Project.Client}, {"Service", r.Project.Service}, {"Phase", humane(r.Project.Phase)}}
	facts = append(facts, field{"Participants", r.Project.people()})
	facts = append(facts, field{"Generated", date(r.GeneratedAt)})
	return slices.DeleteFunc(facts, func(f field) bool { return blank(f.value) })
}

// briefs returns the brief as the first result if it fits under the title. A longer
// one is the second, and follows the checks so as not to push them off the first page.
func (p Project) briefs() (short, long string) {
	const maxCharacters, maxLines = 600, 10
	if utf8.RuneCountInString(p.Brief) > maxCharacters || strings.Count(p.Brief, "\n") >= maxLines {
		return "", p.Brief
	}
	return p.Brief, ""
}

func (r Report) factcheckResult() string {
	switch {
	case !r.Factcheck.Pass:
		return "Factcheck FAILED"
	case r.Basis.NothingVerified():
		return "Factcheck passed, but with no source to check against"
	}
	return "Factcheck passed"
}

func (g Gate) move() string { return humane(g.From) + " → " + humane(g.To) }

func (g Gate) byline() string { return join(prefixed("approved by ", g.ApprovedBy), date(g.At)) }

func (r Review) byline() string { return join(prefixed("by ", r.By), date(r.At)) }

func (r Row) heading() string { return join(humane(r.Kind), r.Severity) }

// date spells out a timestamp's day, and leaves any other text as it is.
func date(stamp string) string {
	t, err := time.Parse(time.RFC3339, stamp)
	if err != nil {
		return stamp
	}
	return t.Format("2 January 2006")
}

// humane turns a name such as "painPoint" or "journey-map" into words.
func humane(name string) string {
	var words []rune
	var last rune
	for _, r := range name {
		switch {
		case len(words) == 0:
			words = append(words, unicode.ToUpper(r))
		case r == '-', r == '_':
			words = append(words, ' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			words = append(words, ' ', unicode.ToLower(r))
		default:
			words = append(words, r)
		}
		last = r
	}
	return string(words)
}

// excerpt returns at most so many characters of a text, and whether that cut it.
func excerpt(text string, most int) (string, bool) {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…", true
		}
	}
	return text, false
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func join(parts ...string) string { return strings.Join(slices.DeleteFunc(parts, blank), " · ") }

func prefixed(prefix, text string) string {
	if blank(text) {
		return ""
	}
	return prefix + text
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// capitalised makes a heading of a value such as "backstage". One that has a
// capital anywhere, such as "iPhone", is left as its author wrote it.
func capitalised(text string) string {
	if text == "" || strings.ContainsFunc(text, unicode.IsUpper) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

const claimsHeading = "Limitations of the claims that are quoted here"

func (r Report) claimLimitations() (lines []string) {
	for _, l := range r.ClaimLimitations {
		lines = append(lines, strings.TrimPrefix(l.ID+": ", ": ")+l.Limitation)
	}
	return lines
}
