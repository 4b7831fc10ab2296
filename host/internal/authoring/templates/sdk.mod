// Proviso's sdk, under Apache-2.0. `proviso plugin build` keeps this copy current, and undoes any edit.
module github.com/proviso-mcp/proviso/sdk

go 1.26
