//go:build !wasm

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestExportsHoldOnlyWhatIsCitedAndKeepTextAsText(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	for _, format := range []string{"html", "markdown", "csv", "svg"} {
		p.RunScript(`call sd_export {"projectId": "${p}", "format": "` + format + `"}` + "\nsave file files.0.path")
		got := p.ReadSaved("file")
		if !strings.Contains(got, "marmalade") || !strings.Contains(got, "recalled") || strings.Contains(got, "uncited") || format != "csv" && strings.Contains(got, "<b>Gets") {
			t.Errorf("%s: %s", format, got)
		}
	}
}

func TestARestoreVouchesForNothingThatItCannotCheck(t *testing.T) {
	p := hosttest.NewProject(t, hosttest.ApprovingClient(t, "accept", true))
	p.RunScript(`call sd_phase_advance {"projectId": "${p}"}
call sd_export {"projectId": "${p}", "format": "json"}
save export files.0.path`)
	export, elsewhere := p.ReadSaved("export"), t.TempDir()
	hosttest.Must(t, os.CopyFS(filepath.Join(elsewhere, "talks"), os.DirFS(filepath.Join(p.Root, "talks"))))
	p = p.Reopen(func(c *hosttest.Options) { *c = hosttest.Config(elsewhere) })
	restore := func(content string) error {
		hosttest.Write(t, elsewhere, "export.json", content)
		_, err := p.MethodsCommand("restore", "file", filepath.Join(elsewhere, "export.json"))
		return err
	}
	for want, edited := range map[string]string{
		"not in methods.evidence": strings.Replace(export, `"evidenceId":"`+p.Saved("e1"), `"evidenceId":"ev-forged`, 1),
		"does not fit":            strings.Replace(export, `"kind":"quote"`, `"kind":"hunch"`, 1),
		"Upgrade Proviso":         strings.Replace(export, `"formatVersion":1`, `"formatVersion":2`, 1),
		"not a readable export":   export[:len(export)/2],
	} {
		if err := restore(edited); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	hosttest.Must(t, restore(export))
	if restore(export) == nil {
		t.Error("a project was restored over itself")
	}
	p.RunScript(`call sd_phase_status {"projectId": "${p}"}
want phase "define"
want advances.*.imported [true]
call sd_artifact_get {"projectId": "${p}", "artifactId": "${a}"}
want status "draft"
want artifact.nodes.0.support.unverifiedQuotes ["${e1}"]
call sd_review_list {"projectId": "${p}"}
want reviews []
want importedReviews.*.verdict ["pass"]
call sd_evidence_import {"projectId": "${p}", "path": "talks"}
want imported 0` + hosttest.PassJourney + `call sd_factcheck {"projectId": "${p}"}
want findings []
call sd_export {"projectId": "${p}"}
save report files.0.path`)
	if !strings.Contains(p.ReadSaved("report"), "imported") {
		t.Error("the report does not mark what was imported")
	}
}
