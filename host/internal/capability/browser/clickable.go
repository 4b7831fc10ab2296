package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const maxClickable = 1000

// nativeControls answer a click with no listener.
var nativeControls = []string{"BUTTON", "INPUT", "LABEL", "OPTION", "SELECT", "SUMMARY", "TEXTAREA", "#text"}

// clickable hands a script the nodes that answer a click, since it cannot see the page's listeners from its own world.
// It returns the answer as JavaScript.
func clickable(tab context.Context, world runtime.ExecutionContextID) (string, error) {
	snapshot, err := chromedp.Call(tab, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: []string{}})
	if err != nil {
		return "", err
	}
	var ids []cdp.BackendNodeID
	for _, document := range snapshot.Documents {
		nodes := document.Nodes
		if nodes.IsClickable == nil {
			continue
		}
		for _, i := range nodes.IsClickable.Index {
			name, linked := snapshot.Strings[nodes.NodeName[i]], false
			for attribute := range slices.Chunk(nodes.Attributes[i], 2) {
				linked = linked || name == "A" && snapshot.Strings[attribute[0]] == "href"
			}
			if !linked && !slices.Contains(nativeControls, name) {
				ids = append(ids, nodes.BackendNodeID[i])
			}
		}
	}
	var found []*runtime.CallArgument
	for _, id := range ids[:min(len(ids), maxClickable)] {
		// A node that has gone meanwhile is left out.
		node, err := chromedp.Call(tab, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: id, ExecutionContextID: world})
		if err == nil && node.Object.ObjectID != "" {
			found = append(found, &runtime.CallArgument{ObjectID: node.Object.ObjectID})
		}
	}
	_, err = chromedp.Call(tab, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "(...nodes) => { globalThis.provisoNodes = nodes }", ExecutionContextID: world, Arguments: found,
	})
	return fmt.Sprintf("{nodes: provisoNodes, clipped: %t}", len(ids) > maxClickable), err
}
