//go:build !wasm

package main_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// callInto decodes a reply that must succeed within the default budget.
func callInto[T any](p hosttest.Project, tool, format string, args ...any) (reply T) {
	p.T.Helper()
	arguments := fmt.Appendf(nil, `{"projectId": %q, %s}`, p.Saved("p"), fmt.Sprintf(format, args...))
	result, err := p.Session.CallTool(p.T.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	hosttest.Must(p.T, err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError || len(text) > 36_000 {
		p.T.Fatalf("%s gave %d bytes: %.300s", tool, len(text), text)
	}
	hosttest.Must(p.T, json.Unmarshal([]byte(text), &reply))
	return reply
}

func TestLongChineseTextIsReadWholeWithinTheBudget(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	var long strings.Builder
	for i := range 1200 {
		fmt.Fprintf(&long, "第%d笔退款需要十天才能完成。", i)
	}
	type evidence struct {
		ID, Body   string
		NextOffset int
	}
	type one struct{ Evidence evidence }
	for _, body := range []string{long.String(), "退款很慢。"} {
		callInto[one](p, "sd_evidence_add", `"kind": "observation", "source": "访问", "body": %q`, body)
	}
	var bodies []string
	for cursor := "null"; cursor != `""`; {
		page := callInto[struct {
			Evidence   []evidence
			NextCursor string
		}](p, "sd_evidence_list", `"source": "访问", "cursor": %s`, cursor)
		for _, e := range page.Evidence {
			body := e.Body
			for ; e.NextOffset > 0; body += e.Body {
				e = callInto[one](p, "sd_evidence_get", `"evidenceId": %q, "offset": %d`, e.ID, e.NextOffset).Evidence
			}
			bodies = append(bodies, body)
		}
		cursor = fmt.Sprintf("%q", page.NextCursor)
	}
	if len(bodies) != 2 || bodies[0] != long.String() || bodies[1] != "退款很慢。" {
		t.Errorf("read %d bodies: %.100q", len(bodies), bodies)
	}
	p.RunScript(fmt.Sprintf(`call sd_project_update {"projectId": "${p}", "brief": %q}
call sd_project_list {}
want projects.0.briefTruncated true
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${e1}", "offset": 500}
refused VALIDATION_ERROR`, long.String()))
}
