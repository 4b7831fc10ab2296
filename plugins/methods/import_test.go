//go:build !wasm

package main_test

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const importInto = `call sd_project_create {"name": "Fictional"}
save p project.projectId
call sd_evidence_import {"projectId": "${p}", "path": "in"}
`

func TestWordAndUTF16FilesAreImported(t *testing.T) {
	t.Parallel()
	var word strings.Builder
	archive := zip.NewWriter(&word)
	document, err := archive.Create("word/document.xml")
	hosttest.Must(t, err)
	_, err = io.WriteString(document, `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`+
		`<w:p><w:r><w:t>Interviewer: And then?</w:t></w:r></w:p><w:p><w:r><w:t>P1: The café was shut.</w:t></w:r></w:p></w:body></w:document>`)
	hosttest.Must(t, err)
	hosttest.Must(t, archive.Close())

	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "in/A.DOCX", word.String())
	hosttest.Write(t, c.Root, "in/b.tsv", "\xFF\xFE"+strings.Join(strings.Split("speaker\ttext\r\nP2\tIt was open.\r\n",
		""), "\x00")+"\x00")
	hosttest.RunScript(t, c, importInto+`call sd_evidence_list {"projectId": "${p}"}
want evidence.*.body ["The café was shut.", "It was open."]
want evidence.*.participant ["P1", "P2"]
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "in/A.DOCX", "body": "café was shut"}
want evidence.verified true`)
}

func TestAnImportHoldsThirtyThousandRowsInTheDefaultMemory(t *testing.T) {
	hosttest.SkipIfShort(t, "it is large")
	t.Parallel()
	var table strings.Builder
	table.WriteString("participant,comment\n")
	for n := range 30_000 {
		fmt.Fprintf(&table, "P%d,The card for order%d came late and nobody told me why.\n", n%500, n)
	}
	c := hosttest.Config(t.TempDir())
	c.Limits.Seconds = 3600 // a busy machine is no failure
	hosttest.Write(t, c.Root, "in/rows.csv", table.String())
	hosttest.RunScript(t, c, importInto+`want imported 30000
call sd_evidence_list {"projectId": "${p}", "query": "order29999"}
want evidence.*.line [30001]`)
}

func TestATagKeepsItsFirstSpelling(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "in/a.csv", "participant,comment,tags\nP1,It was shut.,Café; C++\nP2,It was open.,CAFE\u0301; C#\n")
	hosttest.Write(t, c.Root, "later.csv", "participant,comment,tags\nP3,It was full.,ｃａｆé; café.\n")
	hosttest.RunScript(t, c, importInto+`call sd_evidence_import {"projectId": "${p}", "path": "later.csv", "tags": ["c#"]}
call sd_evidence_list {"projectId": "${p}", "tag": "café"}
want evidence.*.tags [["Café", "C++"], ["Café", "C#"], ["Café", "C#"]]
save e evidence.0.id
call sd_evidence_add {"projectId": "${p}", "evidenceId": "${e}", "tags": ["c#", "Wait", "WAIT"], "removeTags": ["CAFÉ"]}
want evidence.tags ["C++", "C#", "Wait"]`)
}

func TestAnImportReportsProgressOnlyWhenAsked(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	server := hosttest.Serve(t, p.Root).Initialize("2025-06-18")
	arguments := fmt.Sprintf(`{"projectId":%q,"path":"talks"}`, p.Saved("p"))
	server.Exchange(hosttest.ToolCall(1, "sd_evidence_import", arguments), `"id":1`)
	server.Exchange(hosttest.ToolCall(2, "sd_evidence_import", arguments+`,"_meta":{"progressToken":"t"}`),
		"notifications/progress", "Reading talks/one.txt")
}
