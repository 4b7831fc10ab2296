package corpus

import (
	"fmt"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Every plugin with a corpus has this setting, so that its operator needs no new build to read a page.
const encodingSetting = "encoding"

var settings = map[string]manifest.Setting{encodingSetting: {
	Description: "the encoding of the documents that are not UTF-8, such as windows-1251",
	Type:        &contract.Shape{Type: contract.String},
}}

// Decoder turns the files of one plugin's corpus into text.
type Decoder struct {
	plugin   string
	encoding text.Encoding
}

func newDecoder(r *capability.Request) (Decoder, error) {
	encoding, err := text.ParseEncoding(r.Values.GetString(encodingSetting))
	// A plugin that declares a setting of this name may mean something else by it.
	if declared := r.Plugin.Settings[encodingSetting].Type != settings[encodingSetting].Type; err != nil && !declared {
		return Decoder{}, config.ChoiceError{Err: fmt.Errorf("the setting %s.%s: %w", r.Plugin.Name, encodingSetting, err)}
	}
	return Decoder{r.Plugin.Name, encoding}, nil
}

// Decode returns a file's text, or a refusal that names the setting.
func (d Decoder) Decode(path string, data []byte) (string, error) {
	content, err := d.encoding.Decode(data)
	if err != nil {
		return "", fault.New(fault.BadEncoding, "The file %.200q cannot be read: %v, or name its encoding with --set %s.%s=NAME.",
			path, err, d.plugin, encodingSetting)
	}
	return content, nil
}
