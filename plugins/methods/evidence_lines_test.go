//go:build !wasm

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// gateCode is fictional.
const gateCode = "package gate\n\nfunc open(card Card) error {\n\tif card.Expired() || card.Fines > 20 {\n\t\treturn errClosed\n\t}\n" +
	"\tif card.Lost {\n\t\treturn errClosed\n\t}\n\treturn nil\n}\n"

func citeLines(path, lines string) string {
	return `call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "code", "sourcePath": "` + path + `", "lines": "` + lines + "\"}\n"
}

func TestLinesAreTakenByteForByteWithACommitThatHasThem(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	hosttest.Write(t, p.Root, "svc/gate.go", gateCode)
	p.RunScript(citeLines("svc/gate.go", "4-5") + `want evidence.body "\tif card.Expired() || card.Fines > 20 {\n\t\treturn errClosed"
want evidence.verified true
want evidence.lines "4-5"
lacks evidence commit`)

	commit := hosttest.NewGitRepo(t, p.Root).Commit("Dockerfile", "FROM scratch\r\nUSER root\r\n", "twin/gate.go", gateCode, ".github/ci.yml", "on: push\n")
	hosttest.Write(t, p.Root, "svc/gate.go", strings.Replace(gateCode, "Lost", "Stolen", 1))
	p.RunScript(citeLines("svc/gate.go", "L4-L5") + "want created false\nhas evidence.commit " + commit + "\n" +
		citeLines("svc/gate.go", "7") + "lacks evidence commit\n" +
		citeLines("twin/gate.go", "7") + "want evidence.sourcePath \"twin/gate.go\"\nhas evidence.commit " + commit + "\n" +
		citeLines(".github/ci.yml", "1") + citeLines("Dockerfile", "1-2") + `want evidence.body "FROM scratch\r\nUSER root"`)
}

func TestLinesThatCannotBeCitedSayWhy(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	for name, content := range map[string]string{
		"gate.go": gateCode, ".hidden": "KEY=1\n", "logo.bin": "a\x00b\n", "old.c": "// caf\xe9\n",
		"site.conf": "-----BEGIN PRIVATE KEY-----\n" + strings.Repeat("QUJD", 16) + "\n-----END PRIVATE KEY-----\n",
		"policy.md": "# Cards\n\nThe desk does not\nkeep your address.\n",
	} {
		hosttest.Write(t, p.Root, name, content)
	}
	const invalid = "VALIDATION_ERROR"
	for _, c := range []struct{ path, lines, code, cause string }{
		{"gate.go", "5-4", invalid, "one range"},
		{"gate.go", "11-12", invalid, "only 11 lines"},
		{"gate.go", "2", invalid, "blank"},
		{".hidden", "1", "DENIED", "not among"},
		{"logo.bin", "1", "BAD_ENCODING", "not text"},
		{"old.c", "1", "BAD_ENCODING", "encoding"},
		{"site.conf", "2", "DENIED", "private key"},
		{"policy.md", "4", invalid, "part of a sentence"},
		{"talks/one.txt", "1-2", invalid, "interviewer"},
	} {
		p.RunScript(citeLines(c.path, c.lines) + "refused " + c.code + "\nhas error.message " + c.cause)
	}
	p.RunScript(citeLines("policy.md", "3-4") + strings.Replace(citeLines("gate.go", "10"), `"kind"`, `"body": "return errClosed", "kind"`, 1) +
		`refused QUOTE_NOT_FOUND
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "code", "sourcePath": "gate.go", "body": "return nil"}
refused VALIDATION_ERROR
has error.message give lines`)
}

func TestTheFactcheckFollowsLinesThatMoveAndNamesAFindingWhoseLinesChange(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	hosttest.Write(t, p.Root, "gate.go", gateCode)
	const factcheck = "call sd_factcheck {\"projectId\": \"${p}\"}\n"
	p.RunScript(citeLines("gate.go", "8") + "save e2 evidence.id" + hosttest.RewriteJourney(1) + hosttest.PassRevision(2))

	hosttest.Write(t, p.Root, "gate.go", "// Package gate opens it.\n"+gateCode)
	p.RunScript(factcheck + `want pass true
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${e2}"}
want evidence.verified true
want evidence.lines "9"
want evidence.movedFrom "8"`)

	// Line 5 still says the same as the cited line did.
	hosttest.Write(t, p.Root, "gate.go", strings.Replace(gateCode, "Lost {\n\t\treturn errClosed", "Lost {\n\t\treturn nil", 1))
	p.RunScript(factcheck + `want pass false
want findings.0.nodeId "b"
has findings.0.message lines 8 of gate.go, which have changed`)

	hosttest.Must(t, os.Remove(filepath.Join(p.Root, "gate.go")))
	p.RunScript(factcheck + "want pass false\nwant findings.0.code \"source-missing\"")
}

func TestLinesOfAnInterviewAreItsSpeakersAndGoWithThem(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(citeLines("talks/one.txt", "2") + `want evidence.participant "Ilse Quarn"
save cited evidence.id`)
	hosttest.Write(t, p.Root, "talks/one.txt", "Q: Ready?\nIlse Quarn: Yes.\n"+hosttest.Read(t, p.Root, "talks/one.txt"))
	hosttest.Write(t, p.Root, "map.csv", "Ilse Quarn,P1\n")
	p.RunScript(`call sd_evidence_import {"projectId": "${p}", "path": "talks"}
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${cited}"}
want evidence.lines "4"
want evidence.state "active"
call sd_evidence_import {"projectId": "${p}", "path": "talks", "pseudonyms": "map.csv"}
` + citeLines("talks/one.txt", "2") + `want evidence.body "P1: Yes."
call sd_evidence_retract {"projectId": "${p}", "participant": "P1", "reason": "Consent withdrawn."}`)
	hosttest.Write(t, p.Root, "one.log", hosttest.Read(t, p.Root, "talks/one.txt"))
	p.RunScript(citeLines("talks/one.txt", "4-4") + "refused RETRACTED\n" + citeLines("one.log", "6") + "refused RETRACTED")
	hosttest.Write(t, p.Root, "edited.log", hosttest.Read(t, p.Root, "talks/one.txt")+"Q: Thanks.\n")
	p.RunScript(citeLines("edited.log", "6") + "refused RETRACTED")
	if p.StateContains("little boxes") {
		t.Error("the store still has the cited line")
	}
}

func TestNoExportHasLinesToCite(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	for _, format := range []string{"html", "svg", "markdown", "csv", "json"} {
		hosttest.Write(t, p.Root, "moved."+format+".log", exported(p, format)+"\n")
		p.RunScript(citeLines("moved."+format+".log", "1") + "refused DENIED\nhas error.message own exports")
	}
}

func TestNoSecretCanBeCited(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const fictional = "quince" + "Jelly42"
	settings := "user: desk\npassword: " + fictional + "\nbackup_password: ${BACKUP_PASSWORD}\n"
	for name, content := range map[string]string{
		"deploy/prod.env": "DSN=" + fictional, "id_rsa": fictional, "infra/main.tfstate": fictional, "app.yml": settings,
		".github/ci.yml": "run: publish ghp" + "_" + strings.Repeat(fictional, 3),
	} {
		hosttest.Write(t, p.Root, name, content)
		lines := "1"
		if content == settings {
			lines = "1-3"
		}
		p.RunScript(citeLines(name, lines) + "refused DENIED\nhas error.message must not show\nlacks error.message " + fictional)
	}
	p.RunScript(citeLines("app.yml", "1") + citeLines("app.yml", "3") + "want evidence.verified true")
	if p.StateContains(strings.ToLower(fictional)) {
		t.Error("the store has the secret")
	}
}
