// Package clients_test runs real MCP clients and a real model server against bin/proviso.
// Its tests need the build tag "clients" and a network namespace of their own: run `task clients`.
package clients_test
