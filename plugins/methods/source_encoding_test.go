//go:build !wasm

package main_test

import (
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// projectWithFiles starts a project, saved as p, beside files that are given as path, encoding and text.
func projectWithFiles(t *testing.T, files ...[3]string) hosttest.Project {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	for _, file := range files {
		encoding, err := htmlindex.Get(file[1])
		hosttest.Must(t, err)
		saved, err := encoding.NewEncoder().String(file[2])
		hosttest.Must(t, err)
		hosttest.Write(t, c.Root, file[0], saved)
	}
	p := hosttest.OpenProject(t, c, nil)
	p.RunScript("call sd_project_create {\"name\": \"Fictional\"}\nsave p project.projectId")
	return p
}

func TestAnEncodingIsNamedAndThenRemembered(t *testing.T) {
	projectWithFiles(t,
		[3]string{"in/old.txt", "windows-1251", "Q: Как всё прошло?\nP1: Я ждала ответа три недели.\nQ: А потом?\nP1: Карта пришла в мае.\n"},
		[3]string{"in/new.txt", "utf-8", "Q: Как всё прошло?\nP2: Быстро и просто.\n"},
		[3]string{"tokyo.txt", "shift_jis", "Q: どうでしたか。\nP3: 返金を三週間待ちました。\n"},
		[3]string{"wide.txt", "utf-16le", "Q: Well?\nP4: It was shut.\n"},
	).RunScript(`
call sd_evidence_import {"projectId": "${p}", "path": "in"}
refused BAD_ENCODING
has error.message cannot be read: line 1 is not in the encoding UTF-8; save it as UTF-8. Or ask the person
call sd_evidence_import {"projectId": "${p}", "path": "wide.txt"}
refused BAD_ENCODING
has error.message UTF-16 with no byte order mark
call sd_evidence_import {"projectId": "${p}", "path": "in", "encoding": "shift_jis"}
refused BAD_ENCODING
has error.message is not in the encoding shift_jis
call sd_evidence_import {"projectId": "${p}", "path": "in/new.txt", "encoding": "klingon"}
refused VALIDATION_ERROR
has error.message is not a known encoding

# No error can show that this one is wrong. What was retracted stays so when it is put right.
call sd_evidence_import {"projectId": "${p}", "path": "in/old.txt", "encoding": "latin1"}
has files.0.notes It was read as windows-1252.
call sd_evidence_list {"projectId": "${p}"}
save second evidence.1.id
call sd_evidence_retract {"projectId": "${p}", "evidenceId": "${second}", "reason": "Asked to."}
call sd_evidence_import {"projectId": "${p}", "path": "in", "encoding": "CP1251"}
want withheld 1
call sd_evidence_import {"projectId": "${p}", "path": "in"}
want imported 0
call sd_evidence_list {"projectId": "${p}"}
has evidence.*.body Я ждала ответа три недели.
has evidence.*.body Быстро и просто.
lacks evidence.*.body Карта
want total 2
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "in/old.txt", "body": "Я ждала ответа три недели."}
want evidence.verified true
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "in/old.txt", "body": "Я", "encoding": "koi8-r"}
refused VALIDATION_ERROR
has error.message was imported as windows-1251

call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "tokyo.txt", "body": "返金を三週間待ちました。"}
refused BAD_ENCODING
has error.message give that as encoding
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "tokyo.txt", "body": "返金を三週間待ちました。", "encoding": "shift_jis"}
want evidence.participant "P3"
call sd_evidence_import {"projectId": "${p}", "path": "tokyo.txt"}
want imported 1
call sd_evidence_import {"projectId": "${p}", "path": "wide.txt", "encoding": "utf-16le"}
want imported 1`)
}

func TestAPseudonymMapKeepsItsEncoding(t *testing.T) {
	projectWithFiles(t,
		[3]string{"names.csv", "windows-1252", "name,pseudonym\nZoë Müller,P1\n"},
		[3]string{"one.txt", "utf-8", "Q: Well?\nZoë Müller: It was shut.\n"},
		[3]string{"two.txt", "windows-1251", "Q: Ну как?\nP2: Было закрыто.\n"},
		[3]string{"three.txt", "utf-8", "Q: Who told you?\nP3: Zoë Müller did.\n"},
	).RunScript(`
call sd_evidence_import {"projectId": "${p}", "path": "one.txt", "pseudonyms": "names.csv"}
refused VALIDATION_ERROR
has error.message cannot be read: line 2 is not in the encoding UTF-8
call sd_evidence_import {"projectId": "${p}", "path": "one.txt", "pseudonyms": "names.csv", "encoding": "windows-1252"}
has notes The pseudonym map was read as windows-1252.
call sd_evidence_import {"projectId": "${p}", "path": "two.txt", "pseudonyms": "names.csv", "encoding": "windows-1251"}
call sd_evidence_import {"projectId": "${p}", "path": "three.txt"}
call sd_evidence_list {"projectId": "${p}"}
want evidence.*.participant ["P1", "P2", "P3"]
want evidence.*.body ["It was shut.", "Было закрыто.", "P1 did."]`)
}
