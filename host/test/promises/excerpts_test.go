package promises_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAnExcerptThatWasNeverJudgedIsJudgedWhenCited(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`write notes.txt "I would not recommend the night ferry.\n\nThe gate was locked."
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "notes", "sourcePath": "notes.txt", "body": "not recommend the night ferry"}
save reversed evidence.id
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "notes", "sourcePath": "notes.txt", "body": "The gate was locked", "participant": "Zed"}
save unnamed evidence.id`)

	// This is how 0.1.0 could have stored them.
	db, err := sql.Open("sqlite", filepath.Join(p.Config.State, store.FileName))
	hosttest.Must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `UPDATE records
		SET body = replace(json_remove(CAST(body AS TEXT), '$.judged', '$.participantUnverified'), 'not recommend', 'recommend')
		WHERE collection = 'methods.evidence'`)
	hosttest.Must(t, err)

	const write = `call sd_artifact_write {"projectId": "${p}", "methodId": "journey-from-transcripts", "title": "Sailing", ` +
		`"nodes": [{"id": "a", "label": "Sails", "evidence": [{"evidenceId": `
	p.RunScript(write + `"${reversed}"}]}]}
refused VALIDATION_ERROR
` + write + `"${unnamed}"}]}]}
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${unnamed}"}
want evidence.participantUnverified true`)
}
