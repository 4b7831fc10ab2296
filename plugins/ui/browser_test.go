//go:build linux

package main_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// listenOnOtherLoopback listens on a loopback address that is not among the three which pages may always reach.
// It counts connections and datagrams.
func listenOnOtherLoopback(t *testing.T) (address string, contacts *atomic.Int32) {
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	hosttest.Must(t, err)
	address, contacts = listener.Addr().String(), new(atomic.Int32)
	server := &httptest.Server{Listener: listener, Config: &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, pageHead, statesPage) }),
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				contacts.Add(1)
			}
		},
	}}
	server.Start()
	t.Cleanup(server.Close)
	packets, err := net.ListenPacket("udp", address)
	hosttest.Must(t, err)
	t.Cleanup(func() { packets.Close() })
	go func() {
		if _, _, err := packets.ReadFrom(make([]byte, 1500)); err == nil {
			contacts.Add(1)
		}
	}()
	return address, contacts
}

func TestPagesReachOnlyAllowedOrigins(t *testing.T) {
	t.Parallel()
	ally, welcomed := listenOnOtherLoopback(t)
	host := openUIWithBrowser(t, fmt.Sprintf(`origins=["http://%s"]`, ally))
	hosttest.Write(t, host.Config.Root, "private.js", `throw new Error("the file was run")`)
	ways := []string{
		`<img alt="" src="http://AT/">`, `<img alt="" src="https://AT/">`, `<img alt="" src="/go?http://AT/">`,
		`<iframe title=Frame src="http://AT/"></iframe>`,
		`<link rel=preconnect href="http://AT"><link rel=prefetch href="http://AT/">`,
		`<script>new WebSocket("ws://AT/")</script>`, `<script>navigator.sendBeacon("http://AT/")</script>`,
		`<script>new Worker(URL.createObjectURL(new Blob(["fetch('http://AT/').catch(() => {})"])))</script>`,
		`<script>new SharedWorker(URL.createObjectURL(new Blob(["fetch('http://AT/').catch(() => {})"])))</script>`,
		// The gate for modals clicks this, which lets it open a popup.
		`<button aria-controls=d onclick="window.open('http://AT/'); setTimeout(() => d.showModal(), 1000)">Open</button><dialog id=d></dialog>`,
	}
	unreported := []string{
		`<script>{ const c = new RTCPeerConnection({iceServers: [{urls: "stun:AT"}]}); c.createDataChannel(""); c.setLocalDescription() }</script>`,
		`<script>{ const t = new WebTransport("https://AT/"); t.ready.catch(() => {}); t.closed.catch(() => {}) }</script>`,
	}
	body := fmt.Sprintf(`<main><h1>Ways out</h1><img alt="" src="http://%s/"><script src="file://%s/private.js"></script>`, ally, host.Config.Root)
	wanted, strangers := []string{`"file:"`, "!the file was run", "!" + ally, "!google", "!Not captured"},
		map[string]*atomic.Int32{}
	for i, way := range append(ways, unreported...) {
		address, contacts := listenOnOtherLoopback(t)
		if body, strangers[way] = body+strings.ReplaceAll(way, "AT", address), contacts; i < len(ways) {
			wanted = append(wanted, "://"+address+`"`)
		}
	}
	stranger, contacts := listenOnOtherLoopback(t)
	strangers["the page itself"] = contacts
	site := servePages(t, map[string]string{"": body,
		"leaves": `<script>setTimeout(() => location = "http://` + stranger + `/", 50)</script>`})

	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site, phone)), wanted...)
	for _, url := range []string{site + "go?http://" + stranger, site + "leaves"} {
		hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(url, phone)), `"blocked"`,
			stranger+" is not an allowed origin")
	}
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render",
		urlTarget(site+"go?file://"+host.Config.Root+"/private.js", phone)), `"blocked"`, "did not load", `"screenshots":[]`)
	for _, url := range []string{"http://" + stranger, "https://" + ally, "http://localhost@" + stranger, "file://" + host.Config.Root, "about:version", "/"} {
		hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(url)), "DENIED")
	}
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site+"go?http://"+ally, phone)), `"complete"`)
	secure := httptest.NewUnstartedServer(nil)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(secure.URL, phone)), "ERR_CERT_AUTHORITY_INVALID") // so the tunnel carried it
	for way, contacts := range strangers {
		if contacts.Load() > 0 {
			t.Errorf("%s reached an origin that is not allowed", way)
		}
	}
	if welcomed.Load() == 0 {
		t.Error("the allowed origin was not reached")
	}
}

// processesUsing lists the processes whose command line has a folder in it.
func processesUsing(dir string) (found []string) {
	lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range lines {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(dir+"/")) {
			found = append(found, path)
		}
	}
	return found
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatal(what)
		}
	}
}

func TestChromiumStartsAtFirstUseAndEndsWithTheServer(t *testing.T) {
	openUIWithBrowser(t)
	site := servePages(t, map[string]string{"": statesPage})
	for _, killed := range []bool{false, true} {
		profiles, err := os.MkdirTemp("/tmp", "") //nolint:usetesting // it must be short, since Chromium puts a socket in it
		hosttest.Must(t, err)
		t.Cleanup(func() { os.RemoveAll(profiles) })
		cache := hosttest.CacheHome()
		hosttest.Must(t, os.Symlink(cache, filepath.Join(profiles, filepath.Base(cache))))
		t.Setenv("TMPDIR", profiles)
		w := hosttest.Dial(t, hosttest.StatelessVersion, "{}", "--plugins", "ui", "--timeout-ms", "200000")
		hosttest.Contains(t, w.Do("tools/list", ""), `"resourceUri":"ui://ads/review"`, `"openWorldHint":false`)
		if started := processesUsing(profiles); started != nil {
			t.Fatalf("%v started before it was needed", started)
		}
		hosttest.Contains(t, w.Call("ads_render", urlTarget(site, phone)), `"status":"complete"`, `"type":"resource_link"`)
		if processesUsing(profiles) == nil {
			t.Fatal("Chromium was not kept warm")
		}
		if killed {
			hosttest.Must(t, w.Process.Kill())
		} else {
			w.In.Close()
		}
		eventually(t, "Chromium outlived the server", func() bool { return processesUsing(profiles) == nil })
		eventually(t, "the profile outlived the server", func() bool {
			left, _ := filepath.Glob(profiles + "/proviso-chromium*")
			return killed || left == nil
		})
		t.Setenv("TMPDIR", filepath.Dir(cache))
	}
}

func TestAPageStartsNoOtherProgram(t *testing.T) {
	dir := t.TempDir()
	for _, opener := range []string{"xdg-email", "xdg-open"} {
		hosttest.Must(t, os.WriteFile(filepath.Join(dir, opener), []byte("#!/bin/sh\ntouch "+dir+"/started\n"), 0o700))
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	host := openUIWithBrowser(t)
	for _, scheme := range []string{"mailto:", "news:", "madeup:"} {
		site := servePages(t, map[string]string{"": `<main><h1>Write</h1><iframe title=Mail src="` + scheme + `desk@library.invalid"></iframe></main>`})
		hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site, phone)), `"blockedOrigins":["`+scheme+`"]`)
	}
	if _, err := os.Stat(dir + "/started"); err == nil {
		t.Error("a page started a program")
	}
}

func TestAMissingBrowserBlocksTheRun(t *testing.T) {
	openUIWithBrowser(t)
	const variable = "PLAYWRIGHT_CHROMIUM_EXECUTABLE_PATH"
	t.Setenv(variable, filepath.Join(t.TempDir(), "chromium"))
	w := hosttest.Dial(t, hosttest.StatelessVersion, "{}", "--plugins", "ui")
	hosttest.Contains(t, w.Call("ads_render", urlTarget(servePages(t, nil))), `"status":"blocked"`,
		variable+" does not name a program")
}

func TestAnAdaptersChildrenEndWithIt(t *testing.T) {
	hosttest.SkipIfShort(t, "it waits")
	t.Parallel()
	for ending, wanted := range map[string]string{"wait": "timed out after 1000 ms", `echo '{"status":"done"}'`: `status is \"done\"`} {
		dir := t.TempDir()
		script := `tail -f "$1/log" > /dev/null & echo > "$1/started"; ` + ending
		host := openUI(t, "timeoutMs=1000", adapterScript(t, "swiftui", script), fmt.Sprintf("swiftuiArgs=[%q]", dir))
		hosttest.Write(t, dir, "log", "")
		hosttest.Contains(t, hosttest.Call(t, host, "ads_render", swiftUI(t, host)), `"blocked"`, wanted)
		_, err := os.Stat(dir + "/started")
		hosttest.Must(t, err)
		eventually(t, "the adapter's child outlived it", func() bool { return processesUsing(dir) == nil })
	}
}
