//go:build clients

package clients_test

import (
	"context"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const prompt = "Map the journey in interview.txt."

// platform is how npm names this machine, in the packages that hold the programs.
var platform = "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

// client is how to run one without a terminal. Its files are in testdata/homes.txtar.
type client struct {
	name    string // as mount knows it
	program string // under node_modules
	args    []string
	env     []string
	dialect dialect
}

var clients = []client{{
	name: "claude-code", program: "@anthropic-ai/claude-code-" + platform + "/claude", dialect: anthropicMessages,
	args: []string{"--print", prompt, "--allowedTools", "mcp__proviso"},
	env: []string{
		"ANTHROPIC_BASE_URL=$ENDPOINT", "ANTHROPIC_API_KEY=$KEY",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
	},
}, {
	name: "codex", program: ".bin/codex", dialect: openAIResponses,
	args: []string{
		"exec", "--skip-git-repo-check", prompt,
		"--config", `mcp_servers.proviso.default_tools_approval_mode="approve"`, // or it refuses every destructive tool
	},
	env: []string{"OPENAI_API_KEY=$KEY"},
}, {
	name: "gemini", program: ".bin/gemini", dialect: geminiContent,
	args: []string{"--approval-mode", "yolo", "--prompt", prompt},
	env:  []string{"GOOGLE_GEMINI_BASE_URL=$ENDPOINT", "GEMINI_API_KEY=$KEY"},
}, {
	name: "opencode", program: "opencode-" + platform + "/bin/opencode", dialect: openAIChat,
	args: []string{"run", prompt},
	env:  []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1"},
}}

func TestClients(t *testing.T) {
	headline, _, _ := strings.Cut(newUser(t).request("server/discover").GetString("instructions"), "\n")
	hosttest.Contains(t, headline, "evidence", "limitation")
	var tools []string
	for _, tool := range newUser(t).request("tools/list").GetList("tools") {
		tools = append(tools, tool.GetString("name"))
	}
	for _, c := range clients {
		t.Run(c.name, func(t *testing.T) {
			u, m := newUser(t), newModel(t, c.dialect)
			endpoint := httptest.NewServer(m)
			t.Cleanup(endpoint.Close)
			c.setUp(u, endpoint.URL)
			hosttest.Write(t, u.root, "interview.txt", interview)
			hosttest.Write(t, u.root, "README.md", chinesePage())
			u.run(proviso, "mount", c.name, "--write")

			wait := c.start(u, m)
			m.await()
			checkIntroduction(m, headline, tools)
			runEngagement(m, u)
			readChinese(m)
			m.reply(m.say("The report is ready."))
			hosttest.Contains(t, wait(), "The report is ready.")
		})
	}
}

func (c client) setUp(u *user, endpoint string) {
	fill := strings.NewReplacer("$ENDPOINT", endpoint, "$ROOT", u.root, "$KEY", dummyKey).Replace
	for _, variable := range c.env {
		u.env = append(u.env, fill(variable))
	}
	for _, file := range txtar.Parse([]byte(hosttest.Read(u.t, testdata("homes.txtar")))).Files {
		if name, own := strings.CutPrefix(file.Name, c.name+"/"); own {
			hosttest.Write(u.t, u.home, name, fill(string(file.Data)))
		}
	}
}

// start runs the client. wait returns what it printed, once it has ended well.
func (c client) start(u *user, m *model) (wait func() string) {
	ctx, cancel := context.WithTimeout(u.t.Context(), 6*time.Minute)
	var output []byte
	var err error
	go func() {
		defer close(m.exited)
		output, err = u.command(ctx, testdata("node_modules/"+c.program), c.args...).CombinedOutput()
	}()
	u.t.Cleanup(func() {
		cancel()
		if <-m.exited; u.t.Failed() {
			hosttest.Write(u.t, u.t.ArtifactDir(), "request.json", m.sent.String())
			u.t.Logf("%s printed: %.4000s", c.name, output)
		}
	})
	return func() string {
		<-m.exited
		hosttest.Must(u.t, err)
		return string(output)
	}
}
