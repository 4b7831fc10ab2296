// The keeper plugin owns records, to show that they outlive it.
package main

import "github.com/proviso-mcp/proviso/sdk"

type thing struct {
	ID string `json:"id"`
}

type count struct {
	Before int `json:"before"`
}

const things sdk.Collection[thing] = "things"

func init() { sdk.Tool("keep", keep) }

func main() {}

func keep(call *sdk.Call, in thing) (count, error) {
	before, err := things.Count(call, sdk.Query{})
	if err != nil {
		return count{}, err
	}
	return count{before}, things.Put(call, in)
}
