package corpus

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

const (
	maxYAMLBytes = 64 << 10
	maxYAMLDepth = 32
)

func yamlText(_ context.Context, request abi.CorpusParseYamlRequest) (*jsontree.Value, error) {
	value, err := parseYAML(text.WithLF(request.Text))
	if err != nil {
		return nil, fault.New(fault.Invalid, "%v", err)
	}
	return value, nil
}

func parseYAML(source string) (*jsontree.Value, error) {
	if len(source) > maxYAMLBytes {
		return nil, errors.New("yaml: it is larger than 64 KiB")
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source), &root); err != nil || len(root.Content) == 0 {
		return &jsontree.Value{}, err
	}
	return fromYAML(root.Content[0], 0)
}

// fromYAML keeps dates and the like as written. It refuses aliases, with which a short text can stand for a huge value.
func fromYAML(node *yaml.Node, depth int) (*jsontree.Value, error) {
	switch {
	case depth > maxYAMLDepth:
		return nil, fmt.Errorf("yaml: line %d: it is nested more than %d deep", node.Line, maxYAMLDepth)
	case node.Kind == yaml.AliasNode:
		return nil, fmt.Errorf("yaml: line %d: aliases are not supported", node.Line)
	case node.Kind == yaml.MappingNode:
		return fromMapping(node, depth)
	case node.Kind == yaml.SequenceNode:
		list := jsontree.NewList()
		for _, item := range node.Content {
			value, err := fromYAML(item, depth+1)
			if err != nil {
				return nil, err
			}
			list.Items = append(list.Items, value)
		}
		return list, nil
	case node.Tag == "!!null":
		return &jsontree.Value{}, nil
	case node.Tag != "!!str":
		if v, err := jsontree.Parse([]byte(strings.ToLower(node.Value))); err == nil {
			return v, nil
		}
	}
	return jsontree.NewString(node.Value), nil
}

func fromMapping(node *yaml.Node, depth int) (*jsontree.Value, error) {
	object, seen := jsontree.NewObject(), map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		if seen[key.Value] {
			return nil, fmt.Errorf("yaml: line %d: the key %.60q is repeated", key.Line, key.Value)
		}
		value, err := fromYAML(node.Content[i+1], depth+1)
		if err != nil {
			return nil, err
		}
		seen[key.Value], object.Members = true, append(object.Members, jsontree.Member{Name: key.Value, Value: value})
	}
	return object, nil
}
