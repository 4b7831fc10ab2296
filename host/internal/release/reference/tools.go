package reference

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"strings"
	"text/template"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

//go:embed tools.md.tmpl
var toolsLayout string

// Tools returns the page on what the plugins offer, in the order given.
func Tools(plugins []*manifest.Manifest) ([]byte, error) {
	return render(toolsLayout, template.FuncMap{
		"code": code, "prose": prose, "sentence": sentence, "join": strings.Join,
		"arguments": arguments, "flags": flags, "typed": typed, "typeOf": typeOf,
		"records": func() records { return records{} },
		"hint":    func(stated *bool, otherwise bool) bool { return *cmp.Or(stated, &otherwise) },
		"method":  parseMethod,
	}, plugins)
}

// sentence makes one of a phrase that was written for a flag's help.
func sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	return prose(strings.ToUpper(phrase[:1]) + strings.TrimSuffix(phrase[1:], ".") + ".")
}

// method is what the page says of a contributed method.
type method struct {
	manifest.Outline
	Summary string `json:"summary"`
}

func parseMethod(data json.RawMessage) (m method, err error) {
	err = json.Unmarshal(data, &m)
	return m, err
}
