package corpus

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// metadata returns a document's front matter, or else its fields. Of two with one name, both values are kept.
func (d *document) metadata() (*jsontree.Value, error) {
	if d.frontMatter != "" || d.fields == nil {
		return parseFrontMatter(d.frontMatter)
	}
	object := jsontree.NewObject()
	for _, f := range d.fields {
		name, value := strings.ToLower(f.Name), f.Value
		if earlier := object.GetString(name); earlier != "" {
			value = earlier + ", " + value
		}
		object.Set(name, jsontree.NewString(value))
	}
	return object, nil
}

// statedTitle returns the title in the front matter, which site generators show in place of a first heading.
func (d *document) statedTitle() string {
	value, err := d.metadata()
	if err != nil {
		return ""
	}
	return text.Clip(value.GetString("title"), 200)
}

// parseFrontMatter takes a block with its fences, which tell TOML from YAML.
func parseFrontMatter(block string) (*jsontree.Value, error) {
	source, isTOML := strings.CutPrefix(strings.TrimSpace(block), "+++")
	if !isTOML {
		return parseYAML(block)
	}
	if len(block) > maxYAMLBytes {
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
