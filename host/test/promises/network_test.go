package promises_test

import (
	"sync"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestHTTPReachesOnlyWhatTheOperatorAllowed(t *testing.T) {
	t.Setenv("SITE_TOKEN", hosttest.Secret)
	home, ally, stranger := hosttest.NewSite(t), hosttest.NewSite(t), hosttest.NewSite(t)
	dir := hosttest.CourierPlugin(t, home)

	w := hosttest.Dial(t, hosttest.StatelessVersion, hosttest.AllCapabilities, "--plugins", "none", "--plugin", dir)
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL)), "DENIED")
	w.AwaitLog("--grant courier:secret=SITE_TOKEN")

	w = hosttest.Dial(t, hosttest.StatelessVersion, hosttest.AllCapabilities, "--plugins", "none", "--plugin", dir,
		"--grant", "courier:http="+home.Host, "--grant", "courier:http="+ally.Host, "--grant", "courier:secret=SITE_TOKEN")
	hosttest.Contains(t, w.Do("tools/list", ""), `"openWorldHint":true`)
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL, `,"method":"post"`)), "POST with",
		"right: true. Bearer [secret SITE_TOKEN]", "!"+hosttest.Secret)
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL+"/go?"+ally.URL)), `with \"\", which is right: false`)
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL+"/go?"+stranger.URL)), "DENIED")
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs("http://"+home.Host+"@"+stranger.Host)), "DENIED")
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs("file:///etc/hosts")), "DENIED")
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL+"/loop")), "more than 5 times")
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL+"/flood")), "8 MiB")
	hosttest.Contains(t, w.Call("look", hosttest.CourierArgs(home.URL+"/hang")), "TIMEOUT")
	hosttest.Contains(t, w.Call("look", hosttest.CourierArgs(home.URL, `,"method":"DELETE"`)), "only GET and HEAD")
	hosttest.Contains(t, w.Call("send", hosttest.CourierArgs(home.URL, `,"method":"POST","then":"ask"`)), "cannot be undone")
	if n := stranger.Requests.Load(); n > 0 {
		t.Errorf("a host that was not allowed had %d requests", n)
	}

	w = hosttest.Dial(t, hosttest.StatelessVersion, "{}", "--plugins", "none", "--plugin", hosttest.HyperModule(t),
		"--verbose", "--grant", "old:http="+home.Host, "--grant", "old:secret=SITE_TOKEN")
	hosttest.Contains(t, w.Call("fetch", hosttest.WithArg(home.URL)), "GET with", "200")
	hosttest.Contains(t, w.Call("fetch", hosttest.WithArg(home.URL+"/go?"+stranger.URL)), "DENIED")
	hosttest.Contains(t, w.Call("config", hosttest.WithArg("SITE_TOKEN")), "[secret SITE_TOKEN]")
	hosttest.Contains(t, w.AwaitLog("[secret SITE_TOKEN]"), "!"+hosttest.Secret)
}

func TestAConflictDoesNotRepeatARequestThatActed(t *testing.T) {
	t.Parallel()
	home, c := hosttest.NewSite(t), hosttest.Config(t.TempDir())
	c.PluginPaths, c.Grants = []string{hosttest.CourierPlugin(t, home)},
		[]config.Grant{{Plugin: "courier", Kind: "http", Value: home.Host}}
	host := hosttest.Open(t, c)
	for method, want := range map[string]string{"GET": `"status":200`, "POST": "cannot be undone"} {
		home.During = sync.OnceFunc(func() { hosttest.Call(t, host, "send", hosttest.CourierArgs(home.URL, `,"then":"count"`)) })
		hosttest.Contains(t, hosttest.Call(t, host, "send",
			hosttest.CourierArgs(home.URL+"/meanwhile", `,"then":"count","method":"`+method+`"`)), want)
	}
	if n := home.Requests.Load(); n != 5 {
		t.Errorf("there were %d requests, and only the GET should have been repeated", n)
	}
}
