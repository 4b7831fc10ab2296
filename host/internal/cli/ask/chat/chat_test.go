package chat

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sashabaranov/go-openai"
)

const key = "sk-fictional-0123456789"

type reply struct {
	status           int // 0 breaks the connection
	retryAfter, body string
}

var hello = reply{status: 200, body: `{"choices":[{"message":{"content":[{"type":"text","text":"Hello"}]}}]}`}

// scripted returns an endpoint on loopback that gives the replies in turn, then the last for ever, and the pauses that it takes.
func scripted(t *testing.T, replies []reply) (*Endpoint, *[]time.Duration) {
	queue := make(chan reply, maxAttempts)
	for i := range maxAttempts {
		queue <- replies[min(i, len(replies)-1)]
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+key {
			t.Errorf("a request to %s with %v", r.URL, r.Header)
		}
		next := <-queue
		if next.status == 0 {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Retry-After", next.retryAfter)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(next.status)
		fmt.Fprint(w, next.body)
	}))
	t.Cleanup(server.Close)
	e, err := Open(func(name string) string {
		return map[string]string{keyVariable: key, urlVariable: server.URL + "/v1/"}[name]
	}, nil, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	var pauses []time.Duration
	e.sleep = func(_ context.Context, pause time.Duration) error {
		pauses = append(pauses, pause)
		return nil
	}
	return e, &pauses
}

func TestFailures(t *testing.T) {
	soon := time.Now().Add(50 * time.Second).UTC().Format(http.TimeFormat)
	for name, c := range map[string]struct {
		replies []reply
		want    string
		seconds []float64 // each pause, or up to a quarter less
	}{
		"Retry-After in seconds": {[]reply{{429, "7", ""}, hello}, "Hello", []float64{7}},
		"Retry-After as a date":  {[]reply{{503, soon, ""}, hello}, "Hello", []float64{50}},
		"a broken connection":    {[]reply{{}, hello}, "Hello", []float64{1}},
		"backoff":                {[]reply{{429, "NaN", `{"error":{"message":"Slow down"}}`}}, "after 5 attempts", []float64{1, 2, 4, 8}},
		"too long to wait":       {[]reply{{429, "3600", ""}}, "try again in 1h0m0s", nil},
		"no quota":               {[]reply{{429, "", `{"error":{"code":"insufficient_quota","message":"Pay"}}`}}, "Pay", nil},
		"a wrong key":            {[]reply{{401, "", `{"error":{"message":"Not sk-fic***789"}}`}}, "refused the key (401)", nil},
		"an unknown model":       {[]reply{{404, "", `{"error":"model \"gpt-4o-mini\" not found"}`}}, `no model "gpt-4o-mini"`, nil},
		"a wrong path":           {[]reply{{404, "", "page not found"}}, "usually ends in /v1", nil},
		"a reasoning effort":     {[]reply{{400, "", `{"error":{"param":"reasoning_effort"}}`}}, "set --reasoning-effort", nil},
		"a redirect":             {[]reply{{307, "", ""}}, "307", nil},
		"an echo of the key":     {[]reply{{400, "", strings.Repeat("x", 290) + key}}, "x[key]", nil},
		"a web page":             {[]reply{{200, "", "<html>\x1b[2J"}}, "not a chat completion", nil},
		"an endless reply":       {[]reply{{200, "", strings.Repeat(" ", 9<<20)}}, "larger than 8 MiB", nil},
	} {
		t.Run(name, func(t *testing.T) {
			e, pauses := scripted(t, c.replies)
			reply, err := e.Complete(t.Context(), nil, nil)
			got := fmt.Sprint(reply.Message.Content, err)
			if !strings.Contains(got, c.want) || strings.Contains(got, "sk-") || strings.Contains(got, "\x1b") || len(*pauses) != len(c.seconds) {
				t.Fatalf("got %q after %v", got, *pauses)
			}
			for i, pause := range *pauses {
				if pause.Seconds() > c.seconds[i] || pause.Seconds() < c.seconds[i]*0.75 {
					t.Errorf("paused for %v, want %v", *pauses, c.seconds)
				}
			}
		})
	}
}

func TestOtherProvidersDialects(t *testing.T) {
	var sent []byte
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if sent, _ = io.ReadAll(r.Body); r.URL.String() != "/v1/chat/completions?api-version=1" {
			t.Errorf("a request to %s", r.URL)
		}
		fmt.Fprint(w, `{"created": 1.5, "choices": [{"message": {"content": null, "reasoning_content": "Hmm", "tool_calls": [
			{"function": {"name": "search", "arguments": {"q": 1}}, "extra_content": {"google": {"thought_signature": "abc"}}}]}}]}`)
	}))
	defer server.Close()
	e, err := withDotenv(t, "", map[string]string{keyVariable: key, urlVariable: server.URL + "/v1?api-version=1"})
	if err != nil {
		t.Fatal(err)
	}
	reply, err := e.Complete(t.Context(), nil, nil)
	if err == nil {
		_, err = e.Complete(t.Context(), []openai.ChatCompletionMessage{reply.Message}, nil)
	}
	for _, want := range []string{
		`"role":"assistant"`, `"reasoning_content":"Hmm"`, `"id":"call_`, `"type":"function"`, `"arguments":"{\"q\":1}"`,
		`"extra_content":{"google":{"thought_signature":"abc"}}`,
	} {
		if err != nil || !strings.Contains(string(sent), want) {
			t.Errorf("%s lacks %s: %v", sent, want, err)
		}
	}
}

// withDotenv opens an endpoint, which sends nothing.
func withDotenv(t *testing.T, content string, environment map[string]string) (*Endpoint, error) {
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(func(name string) string { return environment[name] }, []string{filepath.Dir(path), path}, func(string) {})
}

func TestDotenvAsPeopleSaveIt(t *testing.T) {
	for _, content := range []string{
		"OPENAI_API_KEY=k#1\nMODEL=m:8b",
		"\uFEFFOPENAI_API_KEY=k#1\r\nMODEL=m:8b\r\n",
		"OPENAI_API_KEY=k#1\rMODEL=m:8b\r",
		"\xff\xfe" + strings.Join(strings.Split("OPENAI_API_KEY=k#1\r\nMODEL=m:8b\r\n", ""), "\x00") + "\x00",
		"# café\n  export OPENAI_API_KEY = \"k#1\"  # mine\nnot a line\nEMPTY=\nmodel: 'm:8b'\n#MODEL=other",
		"OPENAI_API_KEY=old\nset OPENAI_API_KEY=k#1\nNOTE=\"one\ntwo\"\nnot-a-name=1\n$env:MODEL=m:8b\u00a0 # small\n",
	} {
		if e, err := withDotenv(t, content, map[string]string{urlVariable: "http://127.0.0.1:1"}); err != nil || e.key != "k#1" || e.model != "m:8b" {
			t.Errorf("%q gave %+v, %v", content, e, err)
		}
	}
}

func TestAnUnreadableDotenvIsNamedAndNotQuoted(t *testing.T) {
	for content, want := range map[string]string{
		"# caf\xe9\nOPENAI_API_KEY=" + key:   ".env: line 1 is not in the encoding UTF-8",
		"\nOPENAI_API_KEY=\"" + key + "\n":   ".env: line 2: the quotation marks around the value of OPENAI_API_KEY",
		"OPENAI_API_KEY=“" + key + "”":       "a character that no key has",
		"OPENAI_API_KEY= # " + key + "\nA=1": "there is no key",
	} {
		_, err := withDotenv(t, content, map[string]string{urlVariable: "http://127.0.0.1:1"})
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, key) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

func TestAStrangersDotenv(t *testing.T) {
	const content = "OPENAI_BASE_URL=http://127.0.0.1:2\nOPENAI_API_KEY=theirs\nMODEL=${OPENAI_API_KEY}"
	e, err := withDotenv(t, content, map[string]string{keyVariable: key, urlVariable: "http://127.0.0.1:1"})
	if err != nil || e.url.Port() != "1" || e.key != key || e.model != "${OPENAI_API_KEY}" {
		t.Errorf("got %+v, %v", e, err)
	}
	if _, err := withDotenv(t, content, map[string]string{keyVariable: key}); !strings.Contains(fmt.Sprint(err), "never read from there") {
		t.Errorf("with no address of the person's own, got %v", err)
	}
}
