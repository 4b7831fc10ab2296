package configedit

import (
	"errors"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

func decodeYAML(text string) (table, error) {
	var data table
	if err := yaml.Unmarshal([]byte(text), &data); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if data == nil {
		data = table{}
	}
	return data, nil
}

// setYAML edits block mappings, which is how these files are written.
func setYAML(d *Document, path []string, literal string) (string, error) {
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(d.text), &file); err != nil || len(file.Content) == 0 || file.Content[0].Tag == "!!null" {
		return d.appendLines(nestYAML(path, literal, "", "  ")), err
	}
	mapping, step := file.Content[0], "  "
	for ; mapping.Kind == yaml.MappingNode && mapping.Style&yaml.FlowStyle == 0; path = path[1:] {
		key, value := yamlEntry(mapping, path[0])
		start, end := yamlExtent(d.text, key)
		indent := indentOf(d.text[start:])
		switch {
		case key.Value != path[0]:
			return d.addLines(end, nestYAML(path, literal, indent, step)), nil
		case len(path) == 1:
			return replaceYAML(d, start, end, " "+literal)
		case len(value.Content) == 0 && value.Kind != yaml.AliasNode: // null or {}
			text, err := replaceYAML(d, start, lineEnd(d.text, start), "")
			emptied := Document{text: text, eol: d.eol}
			return emptied.addLines(start, nestYAML(path[1:], literal, indent+step, step)), err
		case len(value.Content) > 0:
			step = strings.Repeat(" ", max(1, value.Content[0].Column-key.Column))
		}
		mapping = value
	}
	return "", errLayout
}

// yamlEntry returns the entry with a name, or else the last.
func yamlEntry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; i < len(mapping.Content) && (key == nil || key.Value != name); i += 2 {
		key, value = mapping.Content[i], mapping.Content[i+1]
	}
	return key, value
}

// yamlExtent returns the lines of an entry: its key's, and those below that indentation gives to it.
func yamlExtent(text string, key *yaml.Node) (start, end int) {
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		number++
		depth, content := len(indentOf(line))+1, strings.TrimSpace(line)
		continues := depth > key.Column || depth == key.Column && (strings.HasPrefix(content+" ", "- ") || strings.HasPrefix(content, "]"))
		switch {
		case number == key.Line:
			start, end = offset, lineEnd(text, offset)
		case number < key.Line || content == "":
		case continues:
			end = lineEnd(text, offset)
		case content[0] != '#':
			return start, end
		}
		offset += len(line)
	}
	return start, end
}

// yamlLine splits a key's line into the key and any comment after its value.
var yamlLine = regexp.MustCompile(`^([^:]*:)(?:"(?:[^"\\]|\\.)*"|'[^']*'|.)*?([ \t]+#.*)?$`)

// replaceYAML gives an entry another value, and keeps the comment on its first line.
func replaceYAML(d *Document, start, end int, value string) (string, error) {
	parts := yamlLine.FindStringSubmatch(d.text[start:lineEnd(d.text, start)])
	if parts == nil {
		return d.text, errLayout
	}
	return d.replace(start, end, parts[1]+value+parts[2]), nil
}

func nestYAML(path []string, literal, indent, step string) string {
	if len(path) == 1 {
		return indent + path[0] + ": " + literal
	}
	return indent + path[0] + ":\n" + nestYAML(path[1:], literal, indent+step, step)
}
