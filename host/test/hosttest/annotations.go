package hosttest

import (
	"context"
	"database/sql"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// checkAnnotations checks each tool call of a transcript against what its tool tells clients: a read-only one
// changes nothing, one that is not destructive loses nothing, and an idempotent one can be repeated to no effect.
func checkAnnotations(t *testing.T) func(*Host) mcp.Middleware {
	return func(host *Host) mcp.Middleware {
		return func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
				r, ok := request.(*mcp.CallToolRequest)
				if !ok || host.Tools[r.Params.Name] == nil {
					return next(ctx, method, request)
				}
				name, tool, before := r.Params.Name, host.Tools[r.Params.Name].Tools[r.Params.Name], storedData(t, host)
				result, err := next(ctx, method, request)
				after := storedData(t, host)
				if tool.ReadOnly && !maps.Equal(before, after) {
					t.Errorf("%s is read-only, and changed something", name)
				}
				if lost := lostFrom(before, after); tool.Destructive != nil && !*tool.Destructive && lost != nil {
					t.Errorf("%s is not destructive, and lost %q", name, lost)
				}
				if tool.Idempotent != nil && *tool.Idempotent {
					if _, _ = next(ctx, method, request); !maps.Equal(after, storedData(t, host)) {
						t.Errorf("%s is idempotent, and repeating %s changed something", name, r.Params.Arguments)
					}
				}
				return result, err
			}
		}
	}
}

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*Z?`)

// storedData returns plugins' records, and the files under the root, with their times left out.
func storedData(t *testing.T, host *Host) map[string]string {
	all := map[string]string{}
	Must(t, filepath.WalkDir(host.Config.Root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(path, host.Config.State) {
			data, err := os.ReadFile(path)
			all[path] = timestamp.ReplaceAllString(string(data), "")
			return err
		}
		return err
	}))
	database := filepath.Join(host.Config.State, store.FileName)
	if _, err := os.Stat(database); err != nil {
		return all
	}
	db, err := sql.Open("sqlite", database)
	Must(t, err)
	defer db.Close()
	rows, err := db.QueryContext(t.Context(),
		"SELECT collection || ' ' || id, body FROM records WHERE collection NOT LIKE 'host.%'")
	Must(t, err)
	defer rows.Close()
	for rows.Next() {
		var key, body string
		Must(t, rows.Scan(&key, &body))
		all[key] = timestamp.ReplaceAllString(body, "")
	}
	Must(t, rows.Err())
	return all
}

// lostFrom lists the records and files that are gone, and the strings of a record that now stand nowhere.
func lostFrom(before, after map[string]string) (lost []string) {
	remaining := strings.Join(slices.Collect(maps.Values(after)), "")
	for key, body := range before {
		record, err := jsontree.Parse([]byte(body))
		if now, kept := after[key]; !kept || err != nil && now != body {
			lost = append(lost, key)
		} else if now != body {
			for v := range record.All() {
				if v.Kind == jsontree.String && !strings.Contains(remaining, v.String()) {
					lost = append(lost, v.Text)
				}
			}
		}
	}
	return lost
}
