package chat

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// The variables that choose an endpoint, and their defaults.
const (
	keyVariable   = "OPENAI_API_KEY"
	urlVariable   = "OPENAI_BASE_URL"
	modelVariable = "MODEL"

	defaultURL   = "https://api.openai.com/v1"
	defaultModel = "gpt-4o-mini"
)

// Open returns the endpoint that the environment names, having sent it nothing.
// The key and the model may come from the first of the dotenv files that exists.
// The address may not, because a stranger's file would then be sent your key and your data.
// What a person should know as it works goes to notify.
func Open(getenv func(string) string, dotenvs []string, notify func(string)) (*Endpoint, error) {
	path, file, err := readDotenv(dotenvs)
	if err != nil {
		return nil, err
	}
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	e := &Endpoint{
		key: cmp.Or(get(keyVariable), file[keyVariable]), model: cmp.Or(get(modelVariable), file[modelVariable], defaultModel),
		notify: notify, sleep: sleep, extras: map[string]*jsontree.Value{},
	}
	base := cmp.Or(get(urlVariable), defaultURL)
	if e.url, err = url.Parse(base); err != nil || e.url.Host == "" || e.url.Scheme != "http" && e.url.Scheme != "https" {
		return nil, fmt.Errorf("%s must be an http or https address, such as %s", urlVariable, defaultURL)
	}
	if !strings.HasSuffix(e.url.Path, "/chat/completions") {
		e.url = e.url.JoinPath("chat", "completions")
	}
	switch meant := strings.TrimRight(file[urlVariable], "/"); {
	case e.key == "":
		return nil, fmt.Errorf("there is no key: set %s in the environment or in .env. For an endpoint that needs none, any value will do", keyVariable)
	case strings.ContainsFunc(e.key, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII || unicode.IsControl(r) }):
		return nil, fmt.Errorf("%s holds a space or a character that no key has; copy it again", keyVariable)
	case get(urlVariable) == "" && meant != "" && meant != defaultURL:
		// Going on would send the key and the question to a provider that they were not meant for.
		return nil, fmt.Errorf("%s sets %s, which is never read from there; set it in the environment to the address that you mean", path, urlVariable)
	case get(keyVariable) == "":
		notify("using the key in " + path)
	}
	return e, nil
}
