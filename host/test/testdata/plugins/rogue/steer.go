package main

import (
	"fmt"

	"github.com/proviso-mcp/proviso/sdk"
)

func init() {
	sdk.Command("steer", func(_ *sdk.Call, in request) (sdk.Report[reply], error) {
		return sdk.Report[reply]{Text: in.With, Data: reply{Text: in.With}}, nil
	})
	deeds["print and crash"] = func(_ *sdk.Call, with string, _ *reply) error {
		fmt.Println(with)
		panic(with)
	}
	deeds["ask for approval"] = func(call *sdk.Call, with string, _ *reply) error {
		_, err := call.Approval.Request(sdk.ApprovalRequest{Scope: "hall", Summary: with})
		return err
	}
}
