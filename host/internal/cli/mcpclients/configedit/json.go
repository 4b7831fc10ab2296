package configedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// parseJSON returns nil for a text of nothing but space and comments.
func parseJSON(text string) (*hujson.Value, error) {
	if tooDeep(text) {
		return nil, errors.New("it nests too deeply")
	}
	root, err := hujson.Parse([]byte(text + "\n")) // a last comment needs its line end
	if err == nil {
		return &root, nil
	}
	if root, blank := hujson.Parse([]byte(text + "\n{}")); blank == nil && root.StartOffset > len(text) {
		return nil, nil
	}
	return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
}

// tooDeep guards the parser, which recurses without a limit.
func tooDeep(text string) bool {
	const deepest = 1000
	depth, inString := 0, false
	for ; text != "" && depth <= deepest; text = text[min(1, len(text)):] {
		switch {
		case text[0] == '\\':
			text = text[1:]
		case text[0] == '"':
			inString = !inString
		case inString:
		case strings.HasPrefix(text, "//"):
			text = from(text, "\n")
		case strings.HasPrefix(text, "/*"):
			text = strings.TrimPrefix(from(text[2:], "*/"), "*")
		case text[0] == '[' || text[0] == '{':
			depth++
		case text[0] == ']' || text[0] == '}':
			depth--
		}
	}
	return depth > deepest
}

// from returns the text from a mark on, or "" without one.
func from(text, mark string) string {
	before, _, _ := strings.Cut(text, mark)
	return text[len(before):]
}

func decodeJSON(text string) (table, error) {
	data := table{}
	root, err := parseJSON(text)
	if root == nil {
		return data, err
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it does not start with {")
	}
	root.Standardize()
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	return data, decoder.Decode(&data)
}

func setJSON(d *Document, path []string, literal string) (string, error) {
	value, err := parseJSON(d.text)
	if value == nil {
		return d.appendLines(nestJSON(path, literal, "\n", "  ")), err
	}
	for ; len(path) > 0 && value.Value.Kind() == '{'; path = path[1:] {
		member := lastMember(value.Value.(*hujson.Object), path[0])
		if member == nil {
			return addMember(d, value, path, literal), nil
		}
		value = member
	}
	return d.replace(value.StartOffset, value.EndOffset, nestJSON(path, literal, "\n"+indentAt(d.text, value.StartOffset), jsonStep(d.text))), nil
}

// lastMember takes the last of two with one name, as clients do.
func lastMember(object *hujson.Object, name string) *hujson.Value {
	for i, member := range slices.Backward(object.Members) {
		if member.Name.Value.(hujson.Literal).String() == name {
			return &object.Members[i].Value
		}
	}
	return nil
}

// addMember adds to the end of an object, after any comment there, and in the manner of its last member.
func addMember(d *Document, object *hujson.Value, path []string, literal string) string {
	closing, step := object.EndOffset-1, jsonStep(d.text)
	at := len(strings.TrimRight(d.text[:closing], " \t\r\n"))
	closesBelow := lineEnd(d.text, at) < closing
	if closesBelow {
		at = lineEnd(d.text, at)
	}
	outer := "\n" + indentAt(d.text, object.StartOffset)
	member := func(lead, step string) string {
		return lead + quote(path[0]) + ": " + nestJSON(path[1:], literal, lead, step)
	}
	members := object.Value.(*hujson.Object).Members
	if len(members) == 0 {
		if closesBelow {
			return d.replace(at, at, member(outer+step, step))
		}
		return d.replace(at, at, member(outer+step, step)+outer)
	}
	last := members[len(members)-1]
	added := member("\n"+indentAt(d.text, last.Name.StartOffset), step)
	if !strings.Contains(d.text[object.StartOffset:closing], "\n") {
		added = member(" ", "")
	}
	if trailingComma := last.Value.AfterExtra != nil; trailingComma {
		return d.replace(at, at, added+",")
	}
	text := d.replace(at, at, added)
	return text[:last.Value.EndOffset] + "," + text[last.Value.EndOffset:]
}

// nestJSON wraps a literal in an object for each name. lead is the space before a closing brace.
func nestJSON(path []string, literal, lead, step string) string {
	if len(path) == 0 {
		return literal
	}
	return "{" + lead + step + quote(path[0]) + ": " + nestJSON(path[1:], literal, lead+step, step) + lead + "}"
}

var firstIndent = regexp.MustCompile(`(?m)^([ \t]+)"`)

// jsonStep returns one level of the text's indentation.
func jsonStep(text string) string {
	if match := firstIndent.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return "  "
}

func indentAt(text string, offset int) string { return indentOf(text[lineStart(text, offset):]) }
