package configedit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

func decodeTOML(text string) (table, error) {
	data := table{}
	err := toml.Unmarshal([]byte(text), &data)
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := placed.Position()
		err = fmt.Errorf("line %d: %s", line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return data, err
}

func setTOML(d *Document, path []string, literal string) (string, error) {
	parent, assignment := path[:len(path)-1], path[len(path)-1]+" = "+literal
	var parser unstable.Parser
	var section []string
	parentEnd, indent := -1, ""
	for parser.Reset([]byte(d.text)); parser.NextExpression(); {
		node := parser.Expression()
		key, keyEnd := tomlKey(node)
		end := keyEnd
		if node.Kind != unstable.KeyValue {
			section = key
		} else if end = int(node.Raw.Offset + node.Raw.Length); slices.Equal(slices.Concat(section, key), path) {
			return d.replace(end-len(strings.TrimLeft(d.text[keyEnd:end], " \t=")), end, literal), nil
		}
		if slices.Equal(section, parent) {
			parentEnd, indent = end, indentAt(d.text, keyEnd)
		}
	}
	if parentEnd >= 0 {
		return d.addLines(parentEnd, indent+assignment), parser.Error()
	}
	header := "[" + strings.Join(parent, ".") + "]\n"
	if strings.TrimSpace(d.text) != "" {
		header = "\n" + header
	}
	return d.appendLines(header + assignment), parser.Error()
}

// tomlKey returns the parts of a dotted key, and where it ends.
func tomlKey(node *unstable.Node) (key []string, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		key, end = append(key, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return key, end
}
