package compat_test

import (
	"os"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// Release 0.1.0 made this fictional project, from a transcript and a pseudonym map that it took for Windows-1252.
func TestAProjectImportedFromWindows1252StaysFinal(t *testing.T) {
	t.Parallel()
	const dir, stillFinal = "testdata/windows1252", `
call sd_factcheck {"projectId": "${p}"}
want pass true
want findings []
call sd_artifact_list {"projectId": "${p}"}
want artifacts.*.status ["final"]
`
	const quote = `call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "talks/cafe.txt", ` +
		`"body": "The desk was très helpful in the end."}`
	c := hosttest.Config(t.TempDir())
	hosttest.Must(t, os.CopyFS(c.Root, os.DirFS(dir+"/root")))
	hosttest.Write(t, c.State, store.FileName, hosttest.Read(t, dir, store.FileName))
	hosttest.RunScript(t, c, "call sd_project_list\nsave p projects.0.projectId"+stillFinal+quote+`
refused VALIDATION_ERROR
has error.message give that as encoding

# The upgrade step, which changes no evidence.
call sd_evidence_import {"projectId": "${p}", "path": "talks", "encoding": "windows-1252"}
want imported 0
want superseded 0
want reviewAgain []`+stillFinal+quote+`
want evidence.verified true
want evidence.participant "P1"`)
}
