//go:build !wasm

package main_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestThePersonAtTheClientDecides(t *testing.T) {
	for _, c := range []struct {
		action        string
		ticked        bool
		status, phase string
	}{
		{"accept", true, "advanced", "define"}, {"accept", false, "declined", "discover"},
		{"decline", true, "pending", "discover"}, {"cancel", true, "pending", "discover"},
	} {
		t.Run(fmt.Sprint(c.action, c.ticked), func(t *testing.T) {
			hosttest.NewProject(t, hosttest.ApprovingClient(t, c.action, c.ticked)).RunScript(fmt.Sprintf(hosttest.AdvancePhase+`want status %q
call sd_project_get {"projectId": "${p}"}
want project.phase %q`, c.status, c.phase))
		})
	}
}

func TestAnApprovalLapsesWithAnyChangeAndIsUsedOnce(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const pending = hosttest.AdvancePhase + "want status \"pending\"\nsave approval approvalId\nhas command approve ${approval} --root"
	p.RunScript(pending)
	for _, change := range []string{
		hosttest.PassJourney,
		hosttest.WriteJourney + `, "artifactId": "${a}"}` + hosttest.AdvancePhase + "refused GATE_BLOCKED" + hosttest.PassJourney,
		`call sd_project_update {"projectId": "${p}", "name": "Other"}` + "\n" + `call sd_project_update {"projectId": "${p}", "name": "Library cards"}`,
		`call sd_evidence_add {"projectId": "${p}", "kind": "metric", "source": "log", "body": "12 joined."}`,
	} {
		p.ApprovePending()
		p.RunScript(change + pending)
	}
	p.ApprovePending()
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
	p.RunScript(`call sd_phase_status {"projectId": "${p}"}
want advances.*.approvedBy ["a tester"]
want ready false`)
}

func TestWithoutCriticsTheGateStaysShut(t *testing.T) {
	hosttest.NewProject(t, nil).Reopen(func(c *hosttest.Options) { c.Plugins = []string{"methods", "servicedesign"} }).
		RunScript(hosttest.AdvancePhase + "refused GATE_BLOCKED\nhas error.message no factcheck")
}

func TestAnAnswerCountsOnlyWithTheServersOwnState(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	server := hosttest.Serve(t, p.Root)
	call := func(id int, more string) string {
		return hosttest.Request(id, "tools/call", fmt.Sprintf(`"name":"sd_phase_advance","arguments":{"projectId":%q},`+
			`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}%s`, p.Saved("p"), more))
	}
	asked := server.Exchange(call(1, ""), "input_required").Get("result")
	state := asked.GetString("requestState")
	yes := fmt.Sprintf(`,"inputResponses":{%q:{"action":"accept","content":{"approve":true}}}`,
		asked.Get("inputRequests").Members[0].Name)
	server.Exchange(call(2, yes), "input_required")
	server.Exchange(call(3, yes+`,"requestState":"`+state+`x"`), "-32602")
	server.Exchange(call(4, yes+`,"requestState":"`+state+`"`), `"status":"advanced"`)
	server.Exchange(call(5, yes+`,"requestState":"`+state+`"`), "GATE_BLOCKED")
}

func TestAnOlderClientIsAskedDirectly(t *testing.T) {
	hosttest.SkipIfShort(t, "it starts many processes")
	p := hosttest.NewProject(t, nil)
	start := func() (hosttest.Server, string) {
		server := hosttest.Serve(t, p.Root)
		server.Exchange(hosttest.Request(0, "initialize",
			`"protocolVersion":"2025-06-18","capabilities":{"elicitation":{}},"clientInfo":{"name":"t","version":"1"}`))
		id := server.Exchange(hosttest.ToolCall(9, "sd_phase_advance", fmt.Sprintf(`{"projectId":%q}`, p.Saved("p"))),
			"elicitation/create").Get("id")
		return server, `{"jsonrpc":"2.0","id":` + id.String() + `,`
	}
	server, reply := start()
	server.Exchange(reply+`"error":{"code":-32603,"message":"no screen"}}`, `"status":"pending"`)
	server, _ = start()
	server.In.Close()
	hosttest.Must(t, server.Wait())
	server, reply = start()
	server.Exchange(reply+`"result":{"action":"accept","content":{"approve":true}}}`, `"status":"advanced"`)
}
