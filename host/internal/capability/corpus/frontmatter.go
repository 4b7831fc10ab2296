package corpus

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// parseFrontMatter takes a block with its fences, which tell TOML from YAML.
func parseFrontMatter(block string) (*jsontree.Value, error) {
	source, isTOML := strings.CutPrefix(strings.TrimSpace(block), "+++")
	if !isTOML {
		return parseYAML(block)
	}
	if len(block) > largestYAML {
		return nil, errors.New("toml: it is larger than 64 KiB")
	}
	var table map[string]any
	if err := toml.Unmarshal([]byte(strings.TrimSuffix(source, "+++")), &table); err != nil {
		return nil, err
	}
	data, err := json.Marshal(table)
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}
