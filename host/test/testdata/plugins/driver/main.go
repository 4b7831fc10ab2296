// The driver plugin uses the browser and adapters as it is told to.
package main

import (
	"errors"

	"github.com/proviso-mcp/proviso/sdk"
)

func init() {
	sdk.Tool("drive", drive)
	sdk.Tool("look", drive)
	sdk.Tool("ask", func(call *sdk.Call, in struct{}) (map[string]string, error) {
		said, _ := drive(call, in)
		_, err := call.Client.Roots("roots")
		return said, err
	})
}

func main() {}

func drive(call *sdk.Call, _ struct{}) (map[string]string, error) {
	_, visited := call.Browser.Visit(sdk.Visit{Pages: []sdk.WebPage{{URL: "about:blank", Width: 1, Height: 1}}})
	_, echoed := call.Adapter.Run(sdk.AdapterJob{Name: "echo"})
	_, other := call.Adapter.Run(sdk.AdapterJob{Name: "other"})
	return map[string]string{"said": errors.Join(visited, echoed, other).Error()}, nil
}
