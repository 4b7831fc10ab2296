package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// approving is a client whose person always answers the same.
func approving(t *testing.T, action string, ticked bool) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		for _, shown := range []string{`"Library cards" from discover to define`, `"Joining"`, "Limitation:"} {
			if !strings.Contains(r.Params.Message, shown) {
				t.Errorf("the person is not shown %s: %s", shown, r.Params.Message)
			}
		}
		return &mcp.ElicitResult{Action: action, Content: map[string]any{"approve": ticked}}, nil
	}}
}

const advance = "\ncall sd_phase_advance {\"projectId\": \"${p}\"}\n"

func TestThePersonAtTheClientDecides(t *testing.T) {
	for _, c := range []struct {
		action        string
		ticked        bool
		status, phase string
	}{
		{"accept", true, "advanced", "define"}, {"accept", false, "declined", "discover"},
		{"decline", true, "declined", "discover"}, {"cancel", true, "pending", "discover"},
	} {
		t.Run(fmt.Sprint(c.action, c.ticked), func(t *testing.T) {
			newPractice(t, approving(t, c.action, c.ticked)).run(fmt.Sprintf(advance+`want status %q
call sd_project_get {"projectId": "${p}"}
want project.phase %q`, c.status, c.phase))
		})
	}
}

func (p practice) approveWaiting() {
	p.t.Helper()
	waiting, err := p.Waiting(p.t.Context())
	if err != nil || len(waiting) != 1 || waiting[0].ID != p.Saved("approval") {
		p.t.Fatalf("waiting: %v, %v", waiting, err)
	}
	hosttest.Must(p.t, p.Approve(p.t.Context(), waiting[0], "a tester"))
}

func TestAnApprovalLapsesWithAnyChangeAndIsUsedOnce(t *testing.T) {
	p := newPractice(t, nil)
	const pending = advance + "want status \"pending\"\nsave approval approvalId\nhas command approve ${approval} --root"
	p.run(pending)
	for _, change := range []string{
		passJourney,
		writeJourney + `, "artifactId": "${a}"}` + advance + "refused GATE_BLOCKED" + passJourney,
		`call sd_project_update {"projectId": "${p}", "name": "Other"}` + "\n" + `call sd_project_update {"projectId": "${p}", "name": "Library cards"}`,
		`call sd_evidence_add {"projectId": "${p}", "kind": "metric", "source": "log", "body": "12 joined."}`,
	} {
		p.approveWaiting()
		p.run(change + pending)
	}
	p.approveWaiting()
	var callers sync.WaitGroup
	results := make([]error, 4)
	for i := range results {
		callers.Go(func() {
			_, results[i] = p.CallTool(t.Context(), "sd_phase_advance", fmt.Appendf(nil, `{"projectId":%q}`, p.Saved("p")))
		})
	}
	callers.Wait()
	if refused := strings.Count(fmt.Sprint(results), "No artifact written in the define phase"); refused != 3 {
		t.Errorf("of four calls at once, %d were refused: %v", refused, results)
	}
	p.run(`call sd_phase_status {"projectId": "${p}"}
want advances.*.approvedBy ["a tester"]
want ready false`)
}

func TestWithoutCriticsTheGateStaysShut(t *testing.T) {
	newPractice(t, nil).reopen(func(c *config.Config) { c.Plugins = []string{"methods", "servicedesign"} }).
		run(advance + "refused GATE_BLOCKED\nhas error.message no factcheck")
}

func TestAPluginCannotWriteOrAssumeAnApproval(t *testing.T) {
	c := newCell(t)
	c.stops("misbehave", "put", `host.approvals {"id": "apr-1", "scope": "hall"}`, fault.Denied)
	c.stops("misbehave", "query", "host.requests", fault.Denied)
	c.stops("misbehave", "use an approval unasked", "", fault.DanglingReference)
	c.stops("misbehave_reading", "use an approval unasked", "", fault.Denied)
	c.stops("misbehave", "purge", "", fault.Denied)
	c.stops("misbehave", "erase", "methods.evidence", fault.Denied)
	c.stops("misbehave", "elicit", "", fault.Unsupported)
}

func TestAnAnswerCountsOnlyWithTheServersOwnState(t *testing.T) {
	p := newPractice(t, nil)
	server := serve(t, p.Root)
	call := func(id int, more string) string {
		return request(id, "tools/call", fmt.Sprintf(`"name":"sd_phase_advance","arguments":{"projectId":%q},`+
			`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}%s`, p.Saved("p"), more))
	}
	asked := server.ask(call(1, ""), "input_required").Get("result")
	state := asked.GetString("requestState")
	yes := fmt.Sprintf(`,"inputResponses":{%q:{"action":"accept","content":{"approve":true}}}`, asked.Get("inputRequests").Members[0].Name)
	server.ask(call(2, yes), "input_required")
	server.ask(call(3, yes+`,"requestState":"`+state+`x"`), "-32602")
	server.ask(call(4, yes+`,"requestState":"`+state+`"`), `"status":"advanced"`)
	server.ask(call(5, yes+`,"requestState":"`+state+`"`), "GATE_BLOCKED")
}

func TestAnOlderClientIsAskedDirectly(t *testing.T) {
	p := newPractice(t, nil)
	start := func() (process, string) {
		server := serve(t, p.Root)
		server.ask(request(0, "initialize", `"protocolVersion":"2025-06-18","capabilities":{"elicitation":{}},"clientInfo":{"name":"t","version":"1"}`))
		id := server.ask(toolCall(9, "sd_phase_advance", fmt.Sprintf(`{"projectId":%q}`, p.Saved("p"))), "elicitation/create").Get("id")
		return server, `{"jsonrpc":"2.0","id":` + id.String() + `,`
	}
	server, reply := start()
	server.ask(reply+`"error":{"code":-32603,"message":"no screen"}}`, `"status":"pending"`)
	server, _ = start()
	server.in.Close()
	hosttest.Must(t, server.Wait())
	server, reply = start()
	server.ask(reply+`"result":{"action":"accept","content":{"approve":true}}}`, `"status":"advanced"`)
}

func TestAnImportReportsProgressOnlyWhenAsked(t *testing.T) {
	p := newPractice(t, nil)
	server := serve(t, p.Root).initialize("2025-06-18")
	arguments := fmt.Sprintf(`{"projectId":%q,"path":"talks"}`, p.Saved("p"))
	server.ask(toolCall(1, "sd_evidence_import", arguments), `"id":1`)
	server.ask(toolCall(2, "sd_evidence_import", arguments+`,"_meta":{"progressToken":"t"}`), "notifications/progress", "Reading talks/one.txt")
}
