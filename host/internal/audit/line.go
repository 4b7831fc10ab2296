// Package audit writes and verifies the log of who called what.
//
// Each writer numbers its lines and chains them by hash, so several processes
// can share a file with no lock. The chain has no key: it shows damage and
// careless edits, and not a forgery by someone who writes the hashes again.
package audit

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
)

// The outcomes. A call has one line with one of the first four, and may then have the last two.
const (
	OK      = "ok"
	Error   = "error" // a result that has an error field
	Refused = "refused"
	Asked   = "asked" // it put a question to the client, whose answer is another call
	Rerun   = "rerun" // it ran again after a conflict, and returned other references
	Failed  = "failed"
)

// Line is one line of the log, less its hash.
type Line struct {
	SchemaVersion string          `json:"schema_version"`
	Time          string          `json:"ts"`
	Session       string          `json:"session"`
	Principal     string          `json:"principal,omitempty"`
	Transport     string          `json:"transport"`
	Attribution   string          `json:"attribution"`
	Tool          string          `json:"tool"`
	Query         json.RawMessage `json:"query,omitempty"`
	Returned      []Reference     `json:"returned"`
	Outcome       string          `json:"outcome"`
	Milliseconds  int64           `json:"duration_ms"`

	Kind     string `json:"kind"`
	Plugin   string `json:"plugin,omitempty"`
	Digest   string `json:"plugin_digest,omitempty"`
	Tenant   string `json:"tenant,omitempty"`
	Asserted string `json:"asserted,omitempty"` // beside a verified principal
	Code     string `json:"code,omitempty"`
	Omitted  int    `json:"omitted,omitempty"` // references past the limit
	Amends   int    `json:"amends,omitempty"`  // the seq of the call's first line

	Seq      int    `json:"seq"`
	Previous string `json:"prev"`
}

// Reference is something that a call returned.
type Reference struct {
	ID         string     `json:"id"`
	Resolved   bool       `json:"resolved"`
	Provenance Provenance `json:"provenance,omitzero"`
}

// Provenance says where a reference is kept.
type Provenance struct {
	Path string `json:"path"`
}

// The hash is the last field, and covers every byte before it.
const hashField = `,"hash":"`

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (l Line) seal() (data []byte, hash string) {
	data, _ = capability.Marshal(l)               // its query came as JSON
	data = text.PrintableJSON(data[:len(data)-1]) // people read the log in terminals
	hash = hashOf(data)
	return append(data, hashField+hash+"\"}\n"...), hash
}

// unseal returns the hash that a line states, if any, and whether the line has it.
func unseal(data []byte) (hash string, intact bool) {
	at := bytes.LastIndex(data, []byte(hashField))
	if at < 0 {
		return "", false
	}
	hash = string(bytes.TrimSuffix(data[at+len(hashField):], []byte(`"}`)))
	return hash, hash == hashOf(data[:at])
}

// header is what tells a line of the log, this program's or an earlier one's, from other JSON.
type header struct {
	Session  string `json:"session"`
	Outcome  string `json:"outcome"`
	Seq      int    `json:"seq"`
	Previous string `json:"prev"`
}

func readHeader(data []byte) (h header, ok bool) {
	err := json.Unmarshal(data, &h)
	return h, err == nil && h.Session != "" && h.Outcome != ""
}
