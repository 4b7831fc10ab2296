//go:build clients

package clients_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// A fictional interview.
const interview = "Q: How was it?\nP1: The form was a maze of little boxes.\nQ: And then?\nP1: I waited for three weeks.\n" +
	"Q: And in the end?\nP1: The card came to the desk.\n"

const journey = `{"projectId": %q, "methodId": "journey-from-transcripts", "title": "Joining", "nodes": [
	{"id": "a", "label": "Applies", "fields": {"emotion": "2", "touchpoint": "web"}, "evidence": [{"evidenceId": %q}]},
	{"id": "b", "label": "Waits", "fields": {"emotion": "1", "touchpoint": "post"}, "evidence": [{"evidenceId": %q}]},
	{"id": "c", "label": "Collects", "fields": {"emotion": "4", "touchpoint": "desk"}, "evidence": [{"evidenceId": %q}]}]}`

// chinesePage is one section of about 120,000 bytes, in which no two lines are the same.
func chinesePage() string {
	var page strings.Builder
	page.WriteString("# 退款\n")
	for i := range 3000 {
		fmt.Fprintf(&page, "\n第%d笔退款需要十天才能完成。", i)
	}
	return page.String()
}

// checkIntroduction holds that the model learns what the server is for, and of every tool.
func checkIntroduction(m *model, headline string, tools []string) {
	if m.discover != nil {
		m.reply(m.discover(tools))
		m.await()
	}
	sent := strings.Join(m.sent.Strings(), "\n")
	for _, want := range append(tools, headline) {
		if !strings.Contains(sent, want) {
			m.t.Errorf("the model was not told of %q", want)
		}
	}
}

// runEngagement goes from an interview to a report, with nobody there to approve the gate.
func runEngagement(m *model, u *user) {
	t := m.t
	project := m.use("sd_project_create", `{"name": "Library cards"}`).Get("project").GetString("projectId")
	m.use("sd_evidence_import", `{"projectId": %q, "path": "interview.txt"}`, project)
	evidence := m.use("sd_evidence_list", `{"projectId": %q}`, project).GetList("evidence")
	if len(evidence) != 3 {
		t.Fatalf("the model was sent the evidence %v", evidence)
	}
	id := func(i int) string { return evidence[i].GetString("id") }
	artifact := m.use("sd_artifact_write", journey, project, id(0), id(1), id(2)).Get("artifact").GetString("id")
	m.use("sd_review", `{"projectId": %q, "artifactId": %q, "verdict": "pass",
		"rows": [{"rowKind": "proposal", "message": "Shorten the wait.", "evidenceId": %q}]}`, project, artifact, id(1))
	hosttest.Contains(t, m.use("sd_factcheck", `{"projectId": %q}`, project).String(), `"pass":true`, `"limitation":"`)

	gate := m.use("sd_phase_advance", `{"projectId": %q}`, project)
	approval := gate.GetString("approvalId")
	hosttest.Contains(t, gate.String(), `"status":"pending"`, `"phase":"discover"`, " approve "+approval, "!declined")
	hosttest.Contains(t, u.run(proviso, "approve"), approval)

	report := last(m.use("sd_export", `{"projectId": %q}`, project), "files[].path")
	hosttest.Contains(t, hosttest.Read(t, filepath.Join(u.root, report.Text)), "a maze of little boxes")
}

// readChinese follows the offsets through a long section, and holds that the model was sent all of it, once.
func readChinese(m *model) {
	var read strings.Builder
	for offset, omitted := 0, 1; omitted > 0; {
		reply := m.use("search_docs", `{"path": "README.md", "offset": %d}`, offset)
		read.WriteString(reply.Get("section").GetString("text"))
		characters, _ := strconv.Atoi(reply.Get("section").Get("characters").String())
		omitted, _ = strconv.Atoi(reply.Get("omitted").String())
		offset = characters - omitted
	}
	if page := chinesePage(); read.String() != page {
		m.t.Errorf("the model was sent %d bytes of a section of %d, or other text", read.Len(), len(page))
	}
}
