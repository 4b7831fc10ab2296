//go:build clients

package clients_test

import (
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// A dialect is one provider's API, as far as one client needs it to call Proviso's tools.
type dialect struct {
	// tools selects the tools in a request. One that has none asks for a title, or the like.
	tools string
	// results selects values of which the last is the newest result.
	results string
	// discover is the reply that loads the tools, for a client that holds them back at first.
	discover func(tools []string) []string
	// call and say return the events of a reply. The arguments are JSON.
	call func(tool, arguments string) []string
	say  func(text string) []string
}

func quote(s string) string { return jsontree.NewString(s).String() }

func newID() string { return "id_" + rand.Text() }

var anthropicMessages = dialect{
	tools: "tools[]", results: "messages[].content[].content",
	discover: func(tools []string) []string {
		query := "select:mcp__proviso__" + strings.Join(tools, ",mcp__proviso__")
		return anthropicCall("ToolSearch", fmt.Sprintf(`{"query":%q,"max_results":%d}`, query, len(tools)))
	},
	call: func(tool, arguments string) []string { return anthropicCall("mcp__proviso__"+tool, arguments) },
	say: func(text string) []string {
		return anthropicEvents("end_turn", `{"type":"text","text":""}`, `{"type":"text_delta","text":`+quote(text)+`}`)
	},
}

func anthropicCall(tool, arguments string) []string {
	return anthropicEvents("tool_use", fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, newID(), tool),
		`{"type":"input_json_delta","partial_json":`+quote(arguments)+`}`)
}

func anthropicEvents(stop, block, delta string) []string {
	return []string{
		`{"type":"message_start","message":{"id":"` + newID() + `","type":"message","role":"assistant",` +
			`"model":"scripted","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	}
}

// Codex's default model reaches MCP tools only through JavaScript that it writes.
var openAIResponses = dialect{
	tools: "input[].tools[]", results: "input[].output",
	discover: func([]string) []string {
		return codexScript(`const ours = ALL_TOOLS.filter(t => t.name.startsWith("mcp__proviso__"));
			text(ours.map(t => t.name)); text(ours.find(t => t.name.endsWith("search_docs")).description)`)
	},
	call: func(tool, arguments string) []string {
		return codexScript(fmt.Sprintf(`text((await tools.mcp__proviso__%s(%s)).content[0].text)`, tool, arguments))
	},
	say: func(text string) []string {
		return responseEvents(`{"type":"message","role":"assistant","content":[{"type":"output_text","text":` + quote(text) + `}]}`)
	},
}

func codexScript(source string) []string {
	const wait = `// @exec: {"yield_time_ms": 120000}` + "\n"
	return responseEvents(fmt.Sprintf(`{"type":"custom_tool_call","call_id":%q,"name":"exec","input":%s}`, newID(), quote(wait+source)))
}

func responseEvents(item string) []string {
	return []string{
		`{"type":"response.output_item.done","item":` + item + `}`, `{"type":"response.completed","response":{"id":"resp_1"}}`,
	}
}

var openAIChat = dialect{
	tools: "tools[]", results: "messages[].content",
	call: func(tool, arguments string) []string {
		const delta = `{"tool_calls":[{"index":0,"id":%q,"type":"function","function":{"name":%q,"arguments":%s}}]}`
		return chatEvents("tool_calls", fmt.Sprintf(delta, newID(), "proviso_"+tool, quote(arguments)))
	},
	say: func(text string) []string { return chatEvents("stop", `{"content":`+quote(text)+`}`) },
}

func chatEvents(finish, delta string) []string {
	return []string{`{"choices":[{"index":0,"delta":` + delta + `,"finish_reason":"` + finish + `"}]}`, "[DONE]"}
}

var geminiContent = dialect{
	tools: "tools[].functionDeclarations[]", results: "contents[].parts[].functionResponse.response",
	call: func(tool, arguments string) []string {
		return geminiEvents(fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q,"args":%s}}`, newID(), "mcp_proviso_"+tool, arguments))
	},
	say: func(text string) []string { return geminiEvents(`{"text":` + quote(text) + `}`) },
}

func geminiEvents(part string) []string {
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
