package audit

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// KeyVariable holds the log's key, and after it any earlier ones. It has no flag, so that it is in no list of processes.
const KeyVariable = "PROVISO_AUDIT_KEY"

// checkLastKey refuses a writer that lacks the key of the log's last line, since its lines would never verify.
func checkLastKey(path string, keys []string) error {
	const lost = "If that key is lost, move the log and its rotated files to another folder"
	switch has, valid := signed(lastLine(path), keys); {
	case !has || valid:
		return nil
	case len(keys) == 0:
		return fmt.Errorf("the audit log %s has a key, and %s is not set, so nothing was done. "+
			"Set it as for the log's other writers. %s", path, KeyVariable, lost)
	}
	return fmt.Errorf("the last line of the audit log %s was written with another key than %s holds, or was edited, "+
		"so nothing was done. To change keys, put the new one first and the old after a space. %s", path, KeyVariable, lost)
}

// lastLine returns the log's last whole line, which just after a rotation is in the newest of its other files.
func lastLine(path string) []byte {
	if line := lastLineIn(path); line != nil {
		return line
	}
	changed := map[string]time.Time{}
	rotated := slices.DeleteFunc(withRotated([]string{path}), func(file string) bool {
		info, err := os.Lstat(file)
		if err != nil {
			return true
		}
		changed[file] = info.ModTime()
		return !confine.IsFile(info.Mode())
	})
	slices.SortStableFunc(rotated, func(a, b string) int { return changed[b].Compare(changed[a]) })
	for _, file := range rotated {
		if line := lastLineIn(file); line != nil {
			return line
		}
	}
	return nil
}

// lastLineIn returns nil for a file that has none, or that cannot be read.
func lastLineIn(path string) (last []byte) {
	const tailBytes = 64 << 10 // several of the longest lines that have a MAC
	handle, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer handle.Close()
	var content io.Reader = handle
	if !strings.HasSuffix(path, ".gz") {
		_, _ = handle.Seek(-tailBytes, io.SeekEnd) // a shorter file is read from its start
	} else if content, err = gzip.NewReader(handle); err != nil {
		return nil
	}
	for lines := bufio.NewScanner(content); lines.Scan(); {
		line := trimLine(lines.Bytes())
		if _, whole := readHeader(line); whole {
			last = append(last[:0], line...)
		}
	}
	return last
}
