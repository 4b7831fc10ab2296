// Package schemas holds the CUE definitions of the files that Proviso reads
// (#Plugin, #Method, #Config and #Ledger) and of the ABI. Their comments are the reference.
package schemas

import (
	"embed"
	"strings"
)

//go:embed *.cue
var files embed.FS

// Formats returns the files of the CUE package that defines what Proviso reads, by name.
func Formats() map[string]string { return sources(false) }

// ABI returns the files of the CUE package that defines the ABI, by name.
func ABI() map[string]string { return sources(true) }

func sources(abi bool) map[string]string {
	found := map[string]string{}
	entries, _ := files.ReadDir(".") // they are embedded
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, "abi") == abi {
			data, _ := files.ReadFile(name)
			found[name] = string(data)
		}
	}
	return found
}
