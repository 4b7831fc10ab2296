package record

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
)

// The kinds of relationship. Each but SupersededBy is declared under a heading of the same words.
const (
	Requirements = "related_requirements"
	Decisions    = "related_decisions"
	Roadmaps     = "related_roadmaps"
	Prompts      = "related_prompts"
	Designs      = "related_designs"
	Supersedes   = "supersedes"
	SupersededBy = "superseded_by"
	Tickets      = "related_tickets"
	VerifiedBy   = "verified_by"
	AppliesTo    = "applies_to"
)

const maxLinks = 1000

// Kinds is in the order in which relationships are listed.
var Kinds = []string{Requirements, Decisions, Roadmaps, Prompts, Designs, Supersedes, SupersededBy, Tickets, VerifiedBy, AppliesTo}

// External reports whether a kind names something other than a record.
func External(kind string) bool { return kind == Tickets || kind == VerifiedBy || kind == AppliesTo }

// Link is a relationship that is not declared in a section.
type Link struct {
	// Kind is empty for a link in the text, which counts only if it leads to a record.
	Kind string `json:"kind,omitempty"`
	Target
	// Partly marks a record that is superseded only in part.
	Partly bool `json:"partly,omitempty"`
}

// Target is a file, by its path under the root, or else a name.
type Target struct {
	Path string `json:"path,omitempty"`
	Name string `json:"name,omitempty"`
	// Anchor picks a record in a file that holds several.
	Anchor string `json:"anchor,omitempty"`
}

// TargetsIn returns the records that a line of the file at from points to: by its links, or else by ADR numbers.
func TargetsIn(from, line string) (targets []Target) {
	for _, after := range strings.Split(line, "](")[1:] {
		destination, _, _ := strings.Cut(after, ")")
		if file := linkedFile(from, strings.Trim(first(strings.Split(destination, ` "`)), "<> ")); file != "" {
			targets = append(targets, Target{Path: file, Name: NameOf(file)})
		}
	}
	if targets == nil {
		for _, number := range numbersIn(line) {
			targets = append(targets, Target{Name: "ADR-" + number})
		}
	}
	return targets
}

// linkedFile returns "" for a link that is not to a document.
func linkedFile(from, destination string) string {
	destination, _, _ = strings.Cut(destination, "#")
	if plain, err := url.PathUnescape(destination); err == nil {
		destination = plain
	}
	if path.Ext(destination) == "" && !strings.Contains(destination, ":") && NamesOneRecord(path.Base(destination)) {
		destination = path.Join(destination, "README.md")
	}
	switch {
	case !isDocument(destination):
		return ""
	case strings.HasPrefix(destination, "/"):
		return path.Clean(destination)[1:]
	}
	return path.Join(path.Dir(from), strings.ReplaceAll(destination, `\`, "/"))
}

func (r *reader) readRelations() {
	allowed := TypeNamed(r.Type).Kinds
	for _, kind := range Kinds {
		if kind == SupersededBy {
			continue // it is a status
		}
		for _, line := range r.lines(strings.ReplaceAll(kind, "_", " ")) {
			if r.Declared == nil {
				r.Declared = map[string][]string{}
			}
			r.Declared[kind] = append(r.Declared[kind], unlisted(line.Text))
		}
		if r.Declared[kind] != nil && !slices.Contains(allowed, kind) {
			r.Unsupported = append(r.Unsupported, kind)
			delete(r.Declared, kind)
		}
	}
	r.linkSuccession()
	if !r.Ordinary {
		return
	}
	for _, destination := range r.Links {
		if file := linkedFile(r.Path, destination); file != "" && file != r.Path {
			r.link(Link{Target: Target{Path: file}})
		}
	}
}

func unlisted(line string) string {
	if marker, rest, ok := strings.Cut(line, " "); ok && (marker == "-" || marker == "*" || marker == "+") {
		return strings.TrimSpace(rest)
	}
	return line
}

// linkSuccession adds the records that the signs name. A native record declares its predecessors in a section.
func (r *reader) linkSuccession() {
	found := r.survey()
	for _, named := range found.successors {
		r.link(Link{Kind: SupersededBy, Target: r.target(named)})
	}
	if !r.Ordinary && r.Type != Unknown {
		return
	}
	for _, line := range found.supersessions {
		predecessors, partly := status.Predecessors(line)
		for _, named := range predecessors {
			r.link(Link{Kind: Supersedes, Target: r.target(named), Partly: partly})
		}
	}
}

// target is empty for a reference to what cannot be a record here, such as a pull request or a standard.
func (r *reader) target(named status.Reference) Target {
	if file := linkedFile(r.Path, strings.Trim(first(strings.Split(named.Link, ` "`)), "<> ")); file != "" {
		_, anchor, _ := strings.Cut(named.Link, "#")
		return Target{Path: file, Name: NameOf(file), Anchor: anchor}
	}
	if anchor, ok := strings.CutPrefix(named.Link, "#"); ok && r.Line > 0 && named.Name == "" {
		return Target{Path: r.Path, Anchor: anchor}
	}
	if isDocument(named.Name) {
		return Target{Name: NameOf(named.Name)}
	}
	if s := SerialOf(named.Name); s.Series == "rfc" && !r.In(s.Series) || named.Name == "" {
		return Target{}
	}
	return Target{Name: path.Base(named.Name)}
}

func (r *reader) link(link Link) {
	if link.Target != (Target{}) && !r.linked[link] && len(r.Linked) < maxLinks {
		r.Linked, r.linked[link] = append(r.Linked, link), true
	}
}
