package main

import (
	"path"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// stemOf returns a path without its extension.
func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// isUnder reports whether a path is in a folder, in any letter case.
func isUnder(name, folder string) bool {
	return strings.HasPrefix(strings.ToLower(name), strings.ToLower(path.Clean(folder))+"/")
}

// exists reports whether there is anything at a path that a record names. If that cannot be told, it says yes.
func exists(call *sdk.Call, name string) bool {
	infos, err := call.Files.Stat(name)
	return err != nil || infos[0].Kind != sdk.KindMissing || infos[0].Unshared
}
