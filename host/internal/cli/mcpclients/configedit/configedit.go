// Package configedit sets values in a person's JSON, TOML or YAML file, and leaves every other byte as it was.
//
// Each format proposes an edit to the text. The edit stands only if the result
// reads back as the old document with the new value, and has lost no comment.
package configedit

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// Field is a name with a value, written in the syntax that the three formats share.
type Field struct{ name, literal string }

// String returns a field that holds a string. Its name must need no quotes in TOML or YAML.
func String(name, value string) Field { return Field{name, quote(value)} }

// List returns a field that holds a list of strings.
func List(name string, items []string) Field {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return Field{name, "[" + strings.Join(quoted, ", ") + "]"}
}

func quote(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // any string encodes
	return strings.TrimSuffix(out.String(), "\n")
}

type table = map[string]any

type format struct {
	decode func(text string) (table, error)
	// set returns the text with literal at path, whose parents are tables, null or absent.
	set          func(d *Document, path []string, literal string) (string, error)
	commentMarks []string
}

var formats = map[string]format{
	"JSON": {decodeJSON, setJSON, []string{"//", "/*"}},
	"TOML": {decodeTOML, setTOML, []string{"#"}},
	"YAML": {decodeYAML, setYAML, []string{"#"}},
}

// Document is a file's text, and what it means.
type Document struct {
	format
	bom, text, eol string
	data           table
}

// Parse reads a document in the format named JSON (with or without comments), TOML or YAML. It may be empty.
func Parse(formatName string, data []byte) (*Document, error) {
	const bom = "\uFEFF"
	d := &Document{format: formats[formatName], text: string(data), eol: "\n"}
	if !utf8.Valid(data) || slices.Contains(data, 0) {
		return nil, errors.New("it is not saved as UTF-8")
	}
	if text, marked := strings.CutPrefix(d.text, bom); marked {
		d.bom, d.text = bom, text
	}
	if strings.Contains(d.text, "\r\n") {
		d.eol = "\r\n"
	}
	var err error
	if d.data, err = d.decode(d.text); err != nil {
		return nil, fmt.Errorf("it is not a %s document of names and values: %w", formatName, err)
	}
	return d, nil
}

func (d *Document) String() string { return d.bom + d.text }

// Get returns the value at a path as JSON, or "" if there is none.
func (d *Document) Get(path ...string) string {
	var value any = d.data
	for _, name := range path {
		parent, _ := value.(table)
		if value = parent[name]; value == nil {
			return ""
		}
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// Set puts fields in the table at a path, beside any others there. After an error, discard the document.
func (d *Document) Set(path []string, fields ...Field) error {
	for _, field := range fields {
		at := append(slices.Clone(path), field.name)
		if err := d.setField(at, field.literal); err != nil {
			return fmt.Errorf("%s cannot be set: %w", strings.Join(at, "."), err)
		}
	}
	return nil
}

var errLayout = errors.New("the file is laid out in a way that cannot be edited without changing something else")

func (d *Document) setField(path []string, literal string) error {
	var value any
	_ = json.Unmarshal([]byte(literal), &value) // quote wrote it
	old := d.Get(path...)
	if err := put(d.data, path, value); err != nil || d.Get(path...) == old {
		return err
	}
	text, err := d.set(d, path, literal)
	if err != nil {
		return err
	}
	if got, err := d.decode(text); err != nil || !reflect.DeepEqual(got, d.data) {
		return errLayout
	}
	for _, mark := range d.commentMarks {
		if strings.Count(text, mark)-strings.Count(literal, mark) < strings.Count(d.text, mark)-strings.Count(old, mark) {
			return errors.New("a comment inside its value would be lost")
		}
	}
	d.text = text
	return nil
}

func put(parent table, path []string, value any) error {
	for _, name := range path[:len(path)-1] {
		if parent[name] == nil {
			parent[name] = table{}
		}
		var ok bool
		if parent, ok = parent[name].(table); !ok {
			return fmt.Errorf("%s holds something other than names and values", name)
		}
	}
	parent[path[len(path)-1]] = value
	return nil
}

// replace returns the text with a range replaced by lines, which take the document's line ends.
func (d *Document) replace(start, end int, lines string) string {
	return d.text[:start] + strings.ReplaceAll(lines, "\n", d.eol) + d.text[end:]
}

// addLines returns the text with lines after the one that holds offset.
func (d *Document) addLines(offset int, lines string) string {
	end := lineEnd(d.text, offset)
	return d.replace(end, end, "\n"+lines)
}

// appendLines returns the text with lines at its end.
func (d *Document) appendLines(lines string) string {
	if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		lines = "\n" + lines
	}
	return d.replace(len(d.text), len(d.text), lines+"\n")
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string, offset int) int {
	if i := strings.IndexAny(text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(text)
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
