// The hyper module is written to hyper-mcp's ABI, with neither a manifest nor the sdk.
package main

import (
	"encoding/json"
	"fmt"
)

type request struct {
	Name, URI string
	Arguments struct{ With string }
	Ref       struct{ Type, Name string }
}

var (
	calls int
	extra string
)

const schema = `{"type": "object", "additionalProperties": false, "$defs": {"short": {"type": "string", "maxLength": 200}},
	"properties": {"with": {"$ref": "#/$defs/short", "description": "What to do it with."}}}`

func describeTools() string {
	listed := `{"name": "tree", "description": "", "inputSchema": {"type": "object", "properties": {"a": {"$ref": "#"}}}},
		{"name": "typed", "inputSchema": {"type": "object"}, "outputSchema": {"type": "object", "required": ["n"], "additionalProperties": false, "properties": {"n": {}}}}`
	for _, name := range []string{"count", "echo", "fail", "grow", "ask", "notify", "config", "fetch", "search_docs", extra} {
		if name != "" {
			listed += fmt.Sprintf(`,{"name": %q, "description": "Does it.", "inputSchema": %s}`, name, schema)
		}
	}
	return `{"tools": [` + listed + `]}`
}

func run(r request) int32 {
	said := r.Arguments.With
	switch r.Name {
	case "count":
		calls++
		said = fmt.Sprint("call ", calls)
	case "typed":
		return output(`{"content": [], "structuredContent": ` + said + `}`)
	case "fail":
		errorSet(share(said))
		return 1
	case "grow":
		extra = said
		toolListChanged()
	case "ask":
		said = take(elicit(share(`{"mode": "form", "message": "Who?", "requestedSchema": {"type": "object", "properties": {"at": {"type": "string", "format": "date_time"}}}}`))) +
			take(listRoots()) + take(keyringSecret(share(`{"service": "s", "user": "u"}`)))
	case "notify":
		logMessage(share(`{"level": "error", "data": {"said": "it"}}`))
		progress(share(`{"progressToken": "x", "progress": 1}`))
		resourceUpdated(share(`{"uri": "hyper://one"}`))
	case "config":
		said = take(configGet(share(said)))
		println(said)
	case "fetch":
		said = take(httpRequest(share(fmt.Sprintf(`{"url": %q, "method": "GET", "headers": {}}`, said)), 0)) + fmt.Sprint(httpStatus())
	}
	text, _ := json.Marshal(said)
	return output(`{"content": [{"type": "text", "text": ` + string(text) + `}], "_meta": {}}`)
}

func received() request {
	var message struct{ Request, Params *request }
	if _ = json.Unmarshal([]byte(take(inputOffset())), &message); message.Params != nil {
		return *message.Params
	}
	return *message.Request
}

//go:wasmexport list_tools
func listTools() int32 { return output(describeTools()) }

//go:wasmexport call_tool
func callTool() int32 { return run(received()) }

// A test mends the names of these two, which makes it a module of the ABI's first version.

//go:wasmexport describ_
func describe() int32 { return listTools() }

//go:wasmexport cal_
func call() int32 { return callTool() }

//go:wasmexport list_prompts
func listPrompts() int32 {
	return output(`{"prompts": [{"name": "hello", "arguments": [{"name": "with", "required": true}]}]}`)
}

//go:wasmexport get_prompt
func getPrompt() int32 {
	r := received()
	return output(`{"messages": [{"role": "user", "content": {"type": "text", "text": "` + r.Name + " " + r.Arguments.With + `"}}]}`)
}

//go:wasmexport list_resources
func listResources() int32 {
	return output(`{"resources": [{"uri": "hyper://one", "name": "one", "size": 3}]}`)
}

//go:wasmexport list_resource_templates
func listTemplates() int32 {
	return output(`{"resourceTemplates": [{"uriTemplate": "hyper://any/{x}", "name": "any"}]}`)
}

//go:wasmexport read_resource
func readResource() int32 {
	return output(`{"contents": [{"uri": "` + received().URI + `", "text": "read", "_meta": {}}]}`)
}

//go:wasmexport complete
func complete() int32 {
	r := received()
	return output(`{"completion": {"values": ["` + r.Ref.Type + " " + r.Ref.Name + `"]}}`)
}

func main() {}
