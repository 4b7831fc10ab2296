package record

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// Crockford is the alphabet of the 12 characters that end an id.
const Crockford = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// metadata is the front matter.
type metadata struct {
	fields map[string]json.RawMessage
	// fault says why it cannot be read. Then only written is set.
	fault, written string
}

func newMetadata(d sdk.Document) metadata {
	m := metadata{fault: d.FrontMatterError, written: d.FrontMatterText}
	if d.FrontMatter != nil && json.Unmarshal(d.FrontMatter, &m.fields) != nil {
		m.fault = "it is not a mapping"
	}
	return m
}

// asText returns a JSON string, or "" for another value. Most have no escapes, and so need no decoder.
func asText(value json.RawMessage) (text string) {
	if bytes.HasPrefix(value, []byte(`"`)) && !bytes.Contains(value, []byte(`\`)) {
		return string(value[1 : len(value)-1])
	}
	_ = json.Unmarshal(value, &text)
	return text
}

func (m metadata) native() bool {
	return m.fields["schema_version"] != nil || strings.Contains(m.written, "\nschema_version:")
}

// isStrict reports whether it has only the fields of the strict form, none of which is a status.
func (m metadata) isStrict() bool {
	for name := range m.fields {
		if !slices.Contains([]string{"schema_version", "id", "type", "tags", "relationships"}, name) {
			return false
		}
	}
	return m.fields["schema_version"] != nil
}

// texts reads a field loosely: in any letter case, as one value or a list, and even from YAML that does not parse.
func (m metadata) texts(key string) (values []string) {
	for line := range strings.SplitSeq(m.written, "\n") {
		if value, ok := labelled(line, key); ok {
			return []string{value}
		}
	}
	for _, name := range []string{key, strings.ToUpper(key[:1]) + key[1:], strings.ToUpper(key)} {
		values = append(values, textsOf(m.fields[name])...)
	}
	return values
}

// textsOf returns one value or the items of a list, less those that are empty.
func textsOf(field json.RawMessage) (values []string) {
	if field == nil {
		return nil
	}
	list := []json.RawMessage{field}
	if field[0] == '[' {
		list = nil
		_ = json.Unmarshal(field, &list) // it came as JSON
	}
	for _, item := range list {
		value := string(item) // a number stays as written
		if item[0] == '"' {
			value = asText(item)
		}
		if value = strings.TrimSpace(value); value != "" && value != "null" {
			values = append(values, value)
		}
	}
	return values
}

func (m metadata) text(key string) string { return first(m.texts(key)) }

// ValidKey reports whether a repository key is 2 to 10 capitals and digits, of which the first is a capital.
func ValidKey(key string) bool {
	return len(key) >= 2 && len(key) <= 10 && strings.Trim(key, upperLetters+digits) == "" && key[0] >= 'A'
}

// readMetadata takes the tags, reports what the strict form forbids, and returns a valid id or "".
func (r *reader) readMetadata() (id string) {
	switch {
	case strings.Contains(r.meta.fault, "is repeated"):
		r.report(Error, "duplicate-frontmatter-key", 0, "The front matter cannot be read: %s.", r.meta.fault)
	case r.meta.fault != "":
		r.report(Error, "malformed-frontmatter", 0, "The front matter cannot be read: %s.", r.meta.fault)
	case r.meta.fields != nil && !r.meta.native() && !r.Ordinary:
		r.report(Error, "invalid-metadata-field", 0, "The front matter has no schema_version.")
	}
	if r.Ordinary {
		r.Tags = r.looseTags()
		return validID(r.meta.text("id"))
	}
	for _, name := range slices.Sorted(maps.Keys(r.meta.fields)) {
		if !r.readField(name, r.meta.fields[name], &id) {
			r.report(Error, "invalid-metadata-field", 0, "The front matter's %.60q is not one of schema_version, id, type, tags and relationships, or has the wrong shape.", name)
		}
	}
	return id
}

func (r *reader) readField(name string, value json.RawMessage, id *string) bool {
	switch name {
	case "schema_version":
		if string(value) == "1" {
			return true
		}
		version := 1
		err := json.Unmarshal(value, &version)
		if version != 1 {
			r.report(Error, "unsupported-schema-version", 0, "The schema_version is %d, and must be 1.", version)
		}
		return err == nil
	case "id":
		// Another type than a string is reported as bad syntax.
		if *id = validID(asText(value)); *id == "" {
			r.report(Error, "invalid-id-syntax", 0, "The id %.60s is not a repository key, a dash and 12 Crockford base32 characters.", value)
		}
		return true
	case "type":
		return TypeNamed(asText(value)).Name != ""
	case "tags":
		var tags []string
		err := json.Unmarshal(value, &tags)
		for i := range tags {
			tags[i] = strings.TrimSpace(tags[i])
		}
		if err != nil || slices.Contains(tags, "") {
			return false
		}
		r.Tags = tags
		return true
	}
	return name == "relationships" && json.Unmarshal(value, new(map[string][]string)) == nil
}

func validID(written string) string {
	id := strings.ToUpper(strings.TrimSpace(written))
	if key, suffix, _ := strings.Cut(id, "-"); ValidKey(key) && len(suffix) == 12 && strings.Trim(suffix, Crockford) == "" {
		return id
	}
	return ""
}

func (r *reader) looseTags() []string {
	tags := r.meta.texts("tags")
	for _, line := range r.opening() {
		if value, ok := labelled(line.Text, "tags"); ok && tags == nil {
			return strings.FieldsFunc(value, func(c rune) bool { return c == ',' || c == ' ' })
		}
	}
	if len(tags) == 1 {
		return strings.Split(strings.ReplaceAll(tags[0], ", ", ","), ",")
	}
	return tags
}
