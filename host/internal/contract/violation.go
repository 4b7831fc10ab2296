package contract

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Violation is one way in which a value breaks its contract.
type Violation struct {
	// Field is a path such as nodes[2].evidence, or "" for the whole value.
	Field string `json:"field"`
	// Problem completes a sentence that starts with the field.
	Problem string `json:"problem"`

	// Length and MaxLength are set for a string that is too long.
	Length    int `json:"length,omitempty"`
	MaxLength int `json:"maxLength,omitempty"`

	wrongTag bool
}

func (v Violation) String() string { return cmp.Or(v.Field, "The value") + " " + v.Problem }

// Refusal words a failed report as an error that opens with preface. Its
// details are the first violation's, and list the rest.
func (r Report) Refusal(code, preface string) *fault.Error {
	sentences := []string{preface}
	for _, v := range r.Violations {
		sentences = append(sentences, v.String())
	}
	return fault.New(code, "%s", strings.TrimSpace(strings.Join(sentences, " "))).With(struct {
		Violation
		More []Violation `json:"more,omitempty"`
	}{r.Violations[0], r.Violations[1:]})
}

func shown(s string) string { return text.Clip(s, 60) }

func unknownField(s *Shape, name string) Violation {
	if len(s.Fields) == 0 {
		return Violation{Problem: "is not a known field; there are none."}
	}
	known := s.FieldNames()
	return Violation{Problem: fmt.Sprintf("is not a known field; the fields are %s.%s",
		strings.Join(known, ", "), fault.Suggest(name, known))}
}

func mismatch(s *Shape, v *jsontree.Value) Violation {
	violation := Violation{wrongTag: len(s.Enum) == 1}
	came, hint := v.Text, ""
	switch v.Kind {
	case jsontree.Null:
		came = "null"
	case jsontree.Object:
		came = "an object"
	case jsontree.List:
		came = "a list of " + counted(len(v.Items), "item")
	case jsontree.String:
		came, hint = fmt.Sprintf("%q", shown(v.Text)), fault.Suggest(v.Text, texts(s.Enum))
		if n := utf8.RuneCountInString(v.Text); s.Type == String && s.MaxLength != nil && n > *s.MaxLength {
			came, violation.Length, violation.MaxLength = counted(n, "character"), n, *s.MaxLength
		}
	default:
		came = shown(came)
	}
	violation.Problem = fmt.Sprintf("must be %s; got %s.%s", s.describe(), came, hint)
	return violation
}

func texts(values []*jsontree.Value) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = v.Text
	}
	return out
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

var (
	nouns = map[Type]string{
		Any: "any value", Null: "null", Boolean: "true or false", Integer: "a whole number",
		Number: "a number", String: "text", List: "a list", Object: "an object",
	}
	boundWords = map[string]string{"<": "below", "<=": "at most", ">": "above", ">=": "at least"}

	// plainPatterns words the patterns that contracts use most.
	plainPatterns = map[string]string{`=~\S`: "not blank", `!~\x00`: "without NUL"}
)

// describe says in plain words what the shape allows.
func (s *Shape) describe() string {
	var parts []string
	switch {
	case s.Type == Union:
		for _, branch := range s.Branches {
			parts = append(parts, branch.describe())
		}
		return strings.Join(parts, ", or ")
	case s.Enum != nil:
		for _, value := range s.Enum {
			parts = append(parts, value.String())
		}
		if len(parts) == 1 {
			return parts[0]
		}
		return "one of " + strings.Join(parts, ", ")
	}
	if parts = s.conditions(); len(parts) == 0 {
		return nouns[s.Type]
	}
	return nouns[s.Type] + " (" + strings.Join(parts, ", ") + ")"
}

func (s *Shape) conditions() []string {
	var parts []string
	unit := "character"
	if s.Type == List {
		unit = "item"
	}
	if s.MinLength > 0 {
		parts = append(parts, "at least "+counted(s.MinLength, unit))
	}
	if s.MaxLength != nil {
		parts = append(parts, "at most "+counted(*s.MaxLength, unit))
	}
	for _, b := range s.Bounds {
		parts = append(parts, boundWords[b.Op]+" "+string(b.Limit))
	}
	for _, p := range s.Patterns {
		parts = append(parts, p.describe())
	}
	for _, value := range s.Except {
		parts = append(parts, "not "+value.String())
	}
	if s.DateTime {
		parts = append(parts, "a time such as 2026-01-31T09:00:00Z")
	}
	if len(s.Fields) > 0 {
		parts = append(parts, "with "+strings.Join(s.FieldNames(), ", "))
	}
	return parts
}

// describe shows a pattern only if it is short enough to read.
func (p Pattern) describe() string {
	const maxShownLen = 32
	op, shown, plain := "=~", "matching ", "in the form that is asked for"
	if p.Negated {
		op, shown, plain = "!~", "not matching ", "not a placeholder or other excluded wording"
	}
	if source := p.Regexp.String(); len(source) <= maxShownLen && !strings.HasPrefix(source, "(?") {
		return cmp.Or(plainPatterns[op+source], shown+source)
	}
	return plain
}
