package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// Headings lists those whose text is read.
var Headings = []string{
	"id", "status", "category", "horizon", "requirements", "code constraints", "superseded by",
	"related requirements", "related decisions", "related roadmaps", "related prompts", "related designs",
	"supersedes", "related tickets", "verified by", "applies to",
}

// page is a document by its sections.
type page struct {
	sdk.Document
	sections []section
}

// section is a second-level heading, with the parts from it to the next.
type section struct {
	name  string
	parts []sdk.Part
}

func newPage(d sdk.Document) page {
	p, end := page{Document: d}, len(d.Parts)
	for i := len(d.Parts) - 1; i >= 0; i-- {
		name, level := strings.Trim(d.Parts[i].Heading, "*_: "), d.Parts[i].Level
		if level == 2 {
			p.sections = append(p.sections, section{name, d.Parts[i:end]})
		}
		if level <= 2 {
			end = i
		}
	}
	slices.Reverse(p.sections)
	return p
}

// same compares a heading with an English one in either letter case. Most differ in length, which is quick to see.
func same(heading, english string) bool {
	return len(heading) == len(english) && strings.EqualFold(heading, english)
}

// parts returns those of every section that has a name.
func (p *page) parts(name string) (all []sdk.Part) {
	for _, s := range p.sections {
		if same(s.name, name) {
			all = append(all, s.parts...)
		}
	}
	return all
}

func (p *page) has(name string) bool {
	for _, s := range p.sections {
		if same(s.name, name) {
			return true
		}
	}
	return false
}

func (p *page) lines(section string) (all []sdk.Line) {
	for _, part := range p.parts(section) {
		all = append(all, part.Lines...)
	}
	return all
}

// opening returns the lines around the title, where many records list their status and date.
func (p *page) opening() (all []sdk.Line) {
	for _, part := range p.Parts[:min(len(p.Parts), 2)] {
		if part.Level <= 1 {
			all = append(all, part.Lines...)
		}
	}
	return all
}

func (p *page) titles() (found []sdk.Part) {
	for i := range p.Parts {
		if p.Parts[i].Level == 1 {
			found = append(found, p.Parts[i])
		}
	}
	return found
}

func (p *page) title() string { return first(p.titles()).Heading }

// labelled returns the value in a line such as "Status: accepted", "**Status** : accepted" or "| Status | accepted |".
func labelled(line, label string) (string, bool) {
	rest, ok := cutFolded(strings.TrimLeft(line, "|*_ "), label)
	if rest = strings.TrimLeft(rest, "*_ "); !ok || rest == "" || !strings.ContainsAny(rest[:1], ":|=") {
		return "", false
	}
	value, _, _ := strings.Cut(rest[1:], "<!--")
	return strings.Trim(value, `|*_"' \`), true
}

// cutFolded is strings.CutPrefix in either letter case.
func cutFolded(s, prefix string) (string, bool) {
	if len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix) {
		return s[len(prefix):], true
	}
	return s, false
}

// words returns the runs of ASCII letters and digits, in lower case.
func words(s string) []string {
	s = strings.ToLower(s)
	found := make([]string, 0, len(s)/5+1)
	for start, end := 0, 0; start < len(s); start = end + 1 {
		for end = start; end < len(s) && ('a' <= s[end] && s[end] <= 'z' || '0' <= s[end] && s[end] <= '9'); {
			end++
		}
		if end > start {
			found = append(found, s[start:end])
		}
	}
	return found
}
