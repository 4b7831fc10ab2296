// Package npm keeps in the cache the npm packages that a manifest pins.
package npm

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Missing is the code of packages that have not been installed.
const Missing = "SETUP_NEEDED"

const maxFileBytes = 32 << 20

// Pin is one package's exact version, and the hash of its tarball.
type Pin struct {
	Version   string `json:"version"`
	Integrity string `json:"integrity"`
}

// Set is a plugin's packages, and the folder that has them in its node_modules.
type Set struct {
	Pins map[string]Pin
	Dir  string // empty if there is no cache
}

// In places packages beside the cache of compiled modules. Other pins get another folder.
func In(compiled string, pins map[string]Pin) Set {
	if compiled == "" {
		return Set{Pins: pins}
	}
	written, _ := json.Marshal(pins) // sorted by name
	return Set{pins, filepath.Join(filepath.Dir(compiled), "npm", fmt.Sprintf("%.8x", sha256.Sum256(written)))}
}

// Check returns an error unless the packages are installed.
func (s Set) Check() error {
	for name := range s.Pins {
		if _, err := os.Stat(filepath.Join(s.Dir, "node_modules", name, "package.json")); s.Dir == "" || err != nil {
			return fault.New(Missing, "The plugin's npm packages are not installed. Run `proviso setup`.")
		}
	}
	return nil
}

// Open returns a view of the folder, which sees nothing if there is none.
func (s Set) Open() (view confine.View, closeView func()) {
	root, err := confine.Open(s.Dir)
	if err != nil {
		return view, func() {}
	}
	return root.View(confine.Grant{Include: []string{"**"}}), func() { root.Close() }
}

// Read returns a file such as axe-core/axe.min.js.
func (s Set) Read(file string) ([]byte, error) {
	view, closeView := s.Open()
	defer closeView()
	data, _, err := view.Read("node_modules/"+file, maxFileBytes)
	return data, err
}
