// The courier plugin sends HTTP requests.
package main

import (
	"fmt"

	"github.com/proviso-mcp/proviso/sdk"
)

const sent sdk.Collection[map[string]string] = "sent"

type reply struct {
	Status int    `json:"status"`
	Said   string `json:"said"`
}

func init() {
	sdk.Tool("send", send)
	sdk.Tool("look", send)
}

func main() {}

func send(call *sdk.Call, in struct{ URL, Method, Then string }) (reply, error) {
	before, _ := sent.Count(call, sdk.Query{})
	response, err := call.HTTP.Send(sdk.HTTPRequest{Method: in.Method, URL: in.URL})
	switch {
	case err != nil:
	case in.Then == "ask":
		_, err = call.Client.Roots("roots")
	case in.Then == "count":
		err = sent.Put(call, map[string]string{"id": fmt.Sprint(before)})
	}
	return reply{response.Status, string(response.Body) + response.Headers["echo"]}, err
}
