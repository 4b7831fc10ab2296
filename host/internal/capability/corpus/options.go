package corpus

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Every plugin with a corpus has these settings, so that its operator needs no new build to read a page.
const (
	encodingSetting = "encoding"
	sizeSetting     = "maxFileMiB"
)

var settings = map[string]manifest.Setting{
	encodingSetting: {
		Description: "the encoding of the documents that are not UTF-8, such as windows-1251",
		Type:        &contract.Shape{Type: contract.String},
	},
	sizeSetting: {
		Description:  "the size in MiB of the largest document that is read, if not 4",
		Type:         &contract.Shape{Type: contract.Integer},
		OperatorOnly: true,
	},
}

// Options says how the files of one plugin's corpus are read.
type Options struct {
	plugin     string
	encoding   text.Encoding
	maxFileMiB int
}

func newOptions(r *capability.Request) (o Options, err error) {
	// A plugin that declares a setting of the same name may mean something else by it.
	declared := func(setting string) bool { return r.Plugin.Settings[setting].Type != settings[setting].Type }
	o.plugin = r.Plugin.Name
	if o.encoding, err = text.ParseEncoding(r.Values.GetString(encodingSetting)); err != nil && !declared(encodingSetting) {
		return o, config.ChoiceError{Err: fmt.Errorf("the setting %s.%s: %w", o.plugin, encodingSetting, err)}
	}
	if size := r.Values.Get(sizeSetting); size != nil && !declared(sizeSetting) {
		if o.maxFileMiB, _ = strconv.Atoi(size.String()); o.maxFileMiB < 1 || o.maxFileMiB > maxCorpusBytes>>20 {
			return o, config.ChoiceError{Err: fmt.Errorf("the setting %s.%s must be from 1 to %d", o.plugin, sizeSetting, maxCorpusBytes>>20)}
		}
	}
	return o, nil
}

// Decode returns a file's text, or a refusal that names the setting.
func (o Options) Decode(path string, data []byte) (string, error) {
	content, err := o.encoding.Decode(data)
	if err != nil {
		return "", fault.New(fault.BadEncoding, "The file %.200q cannot be read: %v, or name its encoding with --set %s.%s=NAME.",
			path, err, o.plugin, encodingSetting)
	}
	return content, nil
}

func (o Options) maxFileBytes() int64 { return cmp.Or(int64(o.maxFileMiB)<<20, maxFileBytes) }

func (o Options) tooLarge(path string, size int64) error {
	remedy := fmt.Sprintf("To read it, pass --set %s.%s=%d.", o.plugin, sizeSetting, (size-1)>>20+1)
	if size > maxCorpusBytes {
		remedy = "Split it."
	}
	return fault.Limit("file", "The file %.200q is larger than the limit of %d MiB. %s", path, o.maxFileBytes()>>20, remedy)
}

func (o Options) noRoom() string {
	return fmt.Sprintf("The documents before it fill the limit of %d MiB. Narrow the globs or exclude some folders.", maxCorpusBytes>>20)
}
