package server

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
)

// edge is how much of each end of an oversized line is kept, to find its id in.
const edge = 256

// readLine returns the next line. One that is over the limit is read to its
// end and dropped, apart from its two edges.
func readLine(in *bufio.Reader, limit int) (line []byte, oversized bool, err error) {
	for {
		chunk, err := in.ReadSlice('\n')
		if line = append(line, chunk...); len(line) > limit+len("\r\n") || oversized && len(line) > 2*edge {
			line, oversized = append(line[:edge], line[len(line)-edge:]...), true
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimPrefix(bytes.TrimSpace(line), []byte("\uFEFF")), oversized, err
		}
	}
}

const idPattern = `"id"\s*:\s*(-?\d+|"[^"\\]*")`

var outerID = regexp.MustCompile(`^\{[^{\[]*?` + idPattern + `|` + idPattern + `[^}\]]*\}$`)

// guessID finds the id of a message that cannot be decoded, so that its
// sender is not left waiting. It returns nil if it finds none.
func guessID(message []byte) json.RawMessage {
	if found := outerID.FindSubmatch(message); found != nil {
		if id := bytes.Join(found[1:], nil); json.Valid(id) {
			return id
		}
	}
	return nil
}
