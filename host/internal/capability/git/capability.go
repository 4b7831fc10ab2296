package git

import (
	"context"
	_ "embed"
	"errors"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/landlock"
)

//go:embed consent.txt
var consent string

// Capability is the history of the files that a plugin may read.
var Capability = capability.Capability{Name: name, Consent: consent, Grant: capability.Switch(name, open)}

const name = "git"

func open(env *capability.Env) capability.Provider {
	views := capability.Find[files.Grant](env.Granted).Views(env)
	documents := capability.Find[corpus.Grant](env.Granted)
	pages := documents.View(env.Root)
	history := New(views.Stat, views.Read, pages)
	history.decode = func(path string, data []byte) (string, error) {
		if pages.VeilsData(data) {
			return "", errors.New("it is private to another plugin")
		}
		if pages.Allows(path) {
			return documents.Options.Decode(path, data)
		}
		return text.Decode(data)
	}
	return capability.Provider{
		Name: name, Shared: true,
		Begin:    func(*capability.Call) capability.Session { return history.Funcs() },
		Diagnose: capability.Says("may use", "the git history of those files"),
		Places:   func(places *landlock.Places) { addPlaces(places, env.Config.Root) },
	}
}

// addPlaces adds what is read for the history of a root. The top of the work tree is only listed.
func addPlaces(places *landlock.Places, root string) {
	places.Programs = append(places.Programs, "git")
	r, err := find(root)
	if err == nil && !r.vouched {
		err = r.vouchByIndex(context.Background())
	}
	if err == nil {
		places.Read, places.List = append(places.Read, filepath.Join(r.top, ".git"), r.own, r.common), append(places.List, r.top)
	}
}
