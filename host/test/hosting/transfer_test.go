package hosting_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/server/httpapi"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// approvesInATerminal has cy run the command that a pending gate gives.
func (o hostedServer) approvesInATerminal() {
	if runtime.GOOS == "windows" {
		o.http("cy", "POST", "/approvals/"+o.Saved("id"), "", http.StatusNoContent)
		return
	}
	o.T.Run("approve", func(t *testing.T) {
		hosttest.Script(t, testscript.Params{Dir: "testdata/remote"}, "URL="+o.Config.URL, "ID="+o.Saved("id"))
	})
}

func TestAnUploadIsKeptWholeOrRefused(t *testing.T) {
	o := newHostedServer(t, func(c *config.Config) { c.Limits.FilesMiB, c.Exclude = 3, []string{"*.key"} })
	large := make([]byte, 2<<20+17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	for _, content := range []string{string(large), "", "shorter"} {
		o.http("ana", "PUT", "/files/uploads/Zoë's%20%22call%22.vtt", content, http.StatusOK)
		if got, _ := o.http("bo", "GET", "/files/uploads/Zoë's%20%22call%22.vtt", "", http.StatusOK); got != content {
			t.Errorf("%d bytes came back as %d", len(content), len(got))
		}
	}
	o.http("ana", "PUT", "/files/uploads/a/large", string(large), http.StatusOK)
	before, _ := o.http("ana", "GET", "/files", "", http.StatusOK)
	hosttest.Contains(t, before, `"path":"uploads/a/large","bytes":2097169`)

	for _, path := range []string{
		"", "page.md", "uploads", "uploads/", "uploads/.env", "uploads/%2e%2e/page.md", "uploads/a%2f%2fb",
		"uploads/a%5cb", "uploads/a%00", "uploads/a%0d%0ab",
		"uploads/%ff", "uploads/a.key", "uploads/" + strings.Repeat("a", 300), "proviso-exports/prj/report.html",
	} {
		o.http("ana", "PUT", "/files/"+path, "x", http.StatusBadRequest)
	}
	o.http("ana", "PUT", "/files/uploads/a", "x", http.StatusForbidden)
	o.http("ana", "PUT", "/files/uploads/a/large/b", "x", http.StatusForbidden)
	o.http("ana", "PUT", "/files/uploads/b", string(large), http.StatusRequestEntityTooLarge)
	o.http("bo", "PUT", "/files/uploads/b", "x", http.StatusForbidden)
	o.http("bo", "DELETE", "/files/uploads/a/large", "", http.StatusForbidden)
	o.http("eve", "DELETE", "/files/uploads/a/large", "", http.StatusNotFound)
	o.http("", "GET", "/files", "", http.StatusUnauthorized)
	o.http("ana", "GET", "/files/page.md", "", http.StatusNotFound)
	ana := asUser(t.Context(), "ana")
	_, err := o.PutFile(ana, "uploads/b", io.LimitReader(rand.NewChaCha8([32]byte{}), httpapi.MaxBodyBytes+1))
	hosttest.Contains(t, fmt.Sprint(err), "at most 32 MiB")
	_, err = o.PutFile(ana, "uploads/b", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	wantRefusal(t, fault.Invalid, err)

	if after, _ := o.http("ana", "GET", "/files", "", http.StatusOK); after != before {
		t.Errorf("the files were %s and are %s", before, after)
	}
	o.http("eve", "PUT", "/files/uploads/b", string(large), http.StatusOK) // a quota is one tenant's
}

func TestUploadsAtOnceCannotPassTheQuota(t *testing.T) {
	o := newHostedServer(t, func(c *config.Config) { c.Limits.FilesMiB = 1 })
	ana := asUser(t.Context(), "ana")
	var callers sync.WaitGroup
	for i := range 8 {
		callers.Go(func() {
			_, _ = o.PutFile(ana, fmt.Sprint("uploads/", i), strings.NewReader(strings.Repeat("x", 200<<10)))
		})
	}
	callers.Wait()
	if kept, err := o.Files(ana); len(kept) != 5 {
		t.Errorf("%v, %v", kept, err)
	}
}

func TestADeletedOrReplacedFileLeavesNoByte(t *testing.T) {
	o := newHostedServer(t)
	words := strings.Repeat("marmalade", 10)
	stored := strings.ToLower(base64.StdEncoding.EncodeToString([]byte(words[:36])))
	for _, c := range []struct {
		method string
		status int
	}{{"PUT", http.StatusOK}, {"DELETE", http.StatusNoContent}} {
		o.http("ana", "PUT", "/files/uploads/talk.txt", strings.Repeat(words, 20_000), http.StatusOK)
		if !o.StateContains(stored) {
			t.Fatal("the file is not in the store to begin with")
		}
		if o.http("ana", c.method, "/files/uploads/talk.txt", "other", c.status); o.StateContains(stored) {
			t.Errorf("after %s, the store still holds it", c.method)
		}
	}
}

func TestAnUploadLiesOverTheRootWithinAPluginsGrants(t *testing.T) {
	o := newHostedServer(t)
	hosttest.Write(t, o.Config.Root, "uploads/one.txt", "P1: The operator's own.\n")
	hosttest.Write(t, o.Config.Root, "uploads/two.txt", "P2: Not shared.\n")
	o.http("ana", "PUT", "/files/uploads/one.txt", "P1: The tenant's own.\n", http.StatusOK)
	o.http("ana", "PUT", "/files/uploads/three.bin", "P3: Not granted.\n", http.StatusOK)
	o.as("ana", `call sd_project_create {"name": "Layers"}
save p project.projectId
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "x", "body": "Not granted.", "sourcePath": "uploads/three.bin"}
refused VALIDATION_ERROR
call sd_evidence_import {"projectId": "${p}", "path": "uploads/three.bin"}
refused VALIDATION_ERROR
call sd_evidence_import {"projectId": "${p}", "path": ".proviso/none"}
refused DENIED
call sd_evidence_import {"projectId": "${p}", "path": "uploads/ivv"}
refused NOT_FOUND
call sd_evidence_import {"projectId": "${p}", "path": "uploads"}
call sd_evidence_list {"projectId": "${p}"}
has evidence.0.body The tenant's own.
want evidence.# 1`)
}
