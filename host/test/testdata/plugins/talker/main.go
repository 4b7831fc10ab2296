// The talker plugin uses all of MCP.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/sdk"
)

type guest struct {
	ID string `json:"id"`
}

const guests sdk.Collection[guest] = "guests"

var tools = map[string]func(call *sdk.Call, with string) (string, error){
	"attach": func(call *sdk.Call, with string) (string, error) {
		blocks := []sdk.Block{
			sdk.Text("words"), sdk.Image("image/png", []byte("png")), sdk.Audio("audio/wav", []byte("wav")),
			sdk.Embed("talk://page", sdk.Content{Text: "page"}), sdk.LinkTo("talk://name", "A name"),
		}
		if with != "" {
			blocks = nil
			if err := json.Unmarshal([]byte(with), &blocks); err != nil {
				return "", err
			}
		}
		call.Attach(blocks...)
		return "attached", nil
	},
	"report": func(call *sdk.Call, with string) (string, error) {
		call.Client.Progress(1, 2, with)
		call.Client.Log(sdk.LevelDebug, "a detail")
		call.Client.Log(sdk.LevelWarning, with)
		return "reported", nil
	},
	"guests": func(call *sdk.Call, _ string) (string, error) {
		all, err := guests.All(call, sdk.Query{})
		return fmt.Sprint(all), err
	},
	"greet": func(call *sdk.Call, with string) (string, error) {
		if err := guests.Put(call, guest{fmt.Sprint("arrived ", time.Now().UnixNano())}); err != nil {
			return "", err
		}
		return askName(call, with)
	},
	"survey": func(call *sdk.Call, with string) (string, error) {
		roots, rootsErr := call.Client.Roots("folders")
		reply, sampleErr := call.Client.Sample("poem", sdk.Conversation{Messages: []sdk.Message{{Text: "Rhyme: " + with}}, MaxTokens: 9})
		if err := errors.Join(rootsErr, sampleErr); err != nil {
			return "", err
		}
		answer, err := call.Client.Elicit("sign-in", sdk.Form{Message: reply.Content.Text, URL: "https://example.com/sign-in"})
		return fmt.Sprint(roots, " ", reply.Model, " ", answer.Action), err
	},
	"nag": func(call *sdk.Call, _ string) (string, error) { return askName(call, time.Now().String()) },
	"announce": func(call *sdk.Call, with string) (string, error) {
		call.Client.Changed(sdk.Stale{Prompts: true, URIs: []string{"task://board"}})
		if with != "" {
			return "", errors.New(with)
		}
		return "announced", nil
	},
}

func askName(call *sdk.Call, message string) (string, error) {
	const schema = `{"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "age": {"type": "integer"}}}`
	answer, err := call.Client.Elicit("name", sdk.Form{Message: message, Schema: []byte(schema)})
	return string(answer.Action) + " " + string(answer.Content), err
}

func init() {
	for name, talk := range tools {
		sdk.Tool(name, func(call *sdk.Call, in struct{ With string }) (map[string]string, error) {
			said, err := talk(call, in.With)
			return map[string]string{"said": said}, err
		})
	}
	sdk.Resource("talk://name", func(call *sdk.Call, _ sdk.ResourceRequest) (sdk.Content, error) {
		name, err := askName(call, "Who?")
		return sdk.Content{Text: name}, err
	})
	sdk.Prompt("introduce", func(call *sdk.Call, _ struct{}) ([]sdk.Message, error) {
		name, err := askName(call, "Who?")
		return []sdk.Message{{Text: name}, {Assistant: true, Blocks: []sdk.Block{sdk.Image("image/png", []byte("png"))}}}, err
	})
	sdk.Complete("introduce", func(_ *sdk.Call, in sdk.Typing) ([]string, error) {
		return slices.Repeat([]string{strings.TrimSpace(in.Others["tone"] + " " + in.Value)}, 150), nil
	})
}

func main() {}
