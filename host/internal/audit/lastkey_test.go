package audit

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
)

func TestAWriterNeedsTheKeyOfTheLastLine(t *testing.T) {
	line := func(keys ...string) string {
		return written(t, config.Auditing{Keys: keys}, func(l *Log) {
			must(t, l.Begin(identity.Caller{Remote: true}, Subject{Name: "tool"}).Answer(OK, nil, false))
		})[0]
	}
	keyed, unkeyed := line(testKey), line()
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err := zipper.Write([]byte(unkeyed + keyed))
	must(t, err)
	must(t, zipper.Close())

	type file struct{ suffix, content string }
	for name, c := range map[string]struct {
		files []file // the oldest first
		keys  []string
		want  string
	}{
		"no key":         {[]file{{"", keyed}}, nil, "is not set"},
		"another key":    {[]file{{"", keyed}}, []string{"another"}, "another key"},
		"a long log":     {[]file{{"", strings.Repeat(unkeyed, 1000) + keyed}}, nil, "is not set"},
		"a torn line":    {[]file{{"", keyed + keyed[:50]}}, nil, "is not set"},
		"rotated":        {[]file{{".2", unkeyed}, {".1", keyed}}, nil, "is not set"},
		"compressed":     {[]file{{".1.gz", zipped.String()}, {"", ""}}, nil, "is not set"},
		"the key":        {[]file{{"", keyed}}, []string{testKey}, "<nil>"},
		"a new key":      {[]file{{"", keyed}}, []string{"newer", testKey}, "<nil>"},
		"a first key":    {[]file{{"", unkeyed}}, []string{testKey}, "<nil>"},
		"a key long ago": {[]file{{"-20260101", keyed}, {"-20270101", unkeyed}}, nil, "<nil>"},
	} {
		path := filepath.Join(t.TempDir(), "audit.jsonl")
		for i, f := range c.files {
			must(t, os.WriteFile(path+f.suffix, []byte(f.content), 0o600))
			must(t, os.Chtimes(path+f.suffix, time.Time{}, time.Unix(int64(1+i)*1000, 0)))
		}
		l, err := Open(t.Context(), config.Config{Audit: path, Auditing: config.Auditing{Keys: c.keys}}, log.New(t.Output(), "", 0))
		if l.Close(); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
