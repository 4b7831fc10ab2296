package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// relay stands between a store and its server, and can drop the connection at a commit.
type relay struct {
	server string
	armed  atomic.Bool
	// delivers says whether the server gets that commit, and staysDown whether any connection is made after it.
	delivers, staysDown bool
}

func (r *relay) serve(listener net.Listener) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		go r.pass(client, listener)
	}
}

func (r *relay) pass(client net.Conn, listener net.Listener) {
	defer client.Close()
	server, err := net.Dial("unix", r.server)
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(client, server) }()
	for buffer := make([]byte, 1<<16); ; {
		n, err := client.Read(buffer)
		if bytes.HasSuffix(buffer[:n], []byte("commit\x00")) && r.armed.Swap(false) {
			if r.staysDown {
				listener.Close()
			}
			if client.Close(); !r.delivers {
				return
			}
		}
		if _, _ = server.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func testAnUnansweredCommit(t *testing.T, server *hosttest.Postgres, address string) {
	defer func(usual time.Duration) { *store.FindOutFor = usual }(*store.FindOutFor)
	direct := open(t, store.Options{URL: address})
	for i, c := range []struct {
		delivers, staysDown bool
		says, total         string
	}{{true, false, "<nil>", "1"}, {false, false, "Nothing was written", "0"}, {true, true, "either written whole or not at all", "1"}} {
		if c.staysDown {
			*store.FindOutFor = 300 * time.Millisecond
		}
		port := fmt.Sprint(6000 + i) // only a part of the socket's name
		listener, err := net.Listen("unix", filepath.Join(server.Dir, ".s.PGSQL."+port))
		hosttest.Must(t, err)
		t.Cleanup(func() { listener.Close() })
		r := &relay{server: filepath.Join(server.Dir, ".s.PGSQL.5432"), delivers: c.delivers, staysDown: c.staysDown}
		go r.serve(listener)

		s := open(t, store.Options{URL: strings.Replace(address, "port=5432", "port="+port, 1)})
		hosttest.Must(t, s.Ping(t.Context()))
		r.armed.Store(true)
		err = putIn(t, s, "p.notes", `{"id":"`+port+`","room":"`+port+`"}`)
		if r.armed.Load() || !strings.Contains(fmt.Sprint(err), c.says) || errors.Is(err, store.ErrStale) {
			t.Errorf("%+v: got %v", c, err)
		}
		put(t, direct, `{"id":"after","room":"hall"}`) // which waits for the lock of that commit
		answers(t, direct, []exchange{{"count", `"scope":"` + port + `"`, `{"total":` + c.total + `}`}})
	}
}
