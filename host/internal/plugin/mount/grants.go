package mount

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Granted is what a mounted plugin may touch, with its settings filled in.
type Granted struct {
	Read   []string        `json:"read,omitempty"`
	Stat   []string        `json:"stat,omitempty"`
	Write  []string        `json:"write,omitempty"` // as globs
	Roots  map[string]Root `json:"roots,omitempty"`
	Corpus confine.Grant   `json:"corpus,omitzero"`
	// Collections lists those of other plugins that it may read.
	Collections []string `json:"collections,omitempty"`
	// Creates lists, by command, the files that it may make where a person points it.
	Creates       map[string][]string `json:"creates,omitempty"`
	Git           bool                `json:"git,omitempty"`
	Ledger        bool                `json:"ledger,omitempty"`
	Contributions bool                `json:"contributions,omitempty"`
	Client        bool                `json:"client,omitempty"`
	Approval      bool                `json:"approval,omitempty"`
	Outside
}

// Root is a folder outside the served root. Dir is empty if the operator named none.
type Root struct {
	Dir     string   `json:"dir"`
	Nearest string   `json:"nearest,omitempty"` // if set, it finds the folder at each call
	Read    []string `json:"read"`
	Stat    []string `json:"stat,omitempty"`
}

func (s *Surface) grant(p *Plugin) error {
	var errs []error
	fill := func(globs []string) []string {
		filled, err := p.fill(globs)
		errs = append(errs, err)
		return filled
	}
	asked := p.Grants
	s.placeFolders(p)
	p.Granted = Granted{
		Read: fill(asked.Files.Read), Stat: fill(asked.Files.Stat), Roots: map[string]Root{},
		Corpus:  confine.Grant{Include: fill(asked.Corpus.Include), Exclude: fill(asked.Corpus.Exclude), Gitignore: asked.Corpus.Gitignore},
		Creates: s.creatable(p),
		Git:     asked.Git, Ledger: asked.Ledger, Contributions: asked.Contributions, Client: asked.Client, Approval: asked.Approval,
	}
	for _, folder := range fill(asked.Files.Write) {
		if !manifest.WritableFolder(folder) && !s.mayHide(p, folder) {
			errs = append(errs, fmt.Errorf("%s: %s cannot write in %q", p.At("grants", "files", "write"), p.Name, folder))
		} else if !s.Config.ReadOnly {
			p.Granted.Write = append(p.Granted.Write, path.Join(folder, "**", "*"))
		}
	}
	for name, root := range asked.Files.Roots {
		if root.Nearest != "" && !s.consents(p, config.GrantRoot, name) {
			continue
		}
		dir := p.Values.GetString(root.Setting)
		if dir != "" {
			var err error
			dir, err = filepath.Abs(dir)
			errs = append(errs, err)
		}
		p.Granted.Roots[name] = Root{dir, root.Nearest, fill(root.Read), fill(root.Stat)}
	}
	for _, collection := range asked.Store.Read {
		if !strings.HasPrefix(collection, manifest.Host+".") && s.consents(p, config.GrantStore, collection) {
			p.Granted.Collections = append(p.Granted.Collections, collection)
		}
	}
	return errors.Join(errs...)
}

// placeFolders makes relative a folder to write in that the operator named by its absolute path.
func (s *Surface) placeFolders(p *Plugin) {
	for _, folder := range p.Grants.Files.Write {
		name, _, isSetting := manifest.CutSetting(folder)
		if given := p.Values.GetString(name); isSetting && filepath.IsAbs(given) {
			if rel, inside := confine.Within(s.Config.Root, given); inside {
				p.Values.Set(name, jsontree.NewString(rel))
			}
		}
	}
}

// mayHide reports whether p may write in a dot-folder: one of a setting whose default is such a folder.
func (s *Surface) mayHide(p *Plugin, folder string) bool {
	return slices.ContainsFunc(p.Grants.Files.Write, func(asked string) bool {
		name, _, isSetting := manifest.CutSetting(asked)
		return isSetting && p.Values.GetString(name) == folder && slices.ContainsFunc(stringsIn(p.Settings[name].Default), namesDotFile)
	}) && confine.Literal(folder) == folder && path.Clean(folder) != "." && s.consents(p, config.GrantWrite, folder)
}

// creatable leaves to the operator the dot-files that commands would make, since other programs execute some.
func (s *Surface) creatable(p *Plugin) map[string][]string {
	allowed := map[string][]string{}
	for _, command := range slices.Sorted(maps.Keys(p.Commands)) {
		for _, name := range p.Commands[command].Creates {
			if !confine.NamesDotFile(name) || s.consents(p, config.GrantCreate, name) {
				allowed[command] = append(allowed[command], name)
			}
		}
	}
	return allowed
}

// fill replaces each "$setting" with that setting's globs.
func (p *Plugin) fill(globs []string) ([]string, error) {
	var filled []string
	for _, glob := range globs {
		name, below, isSetting := manifest.CutSetting(glob)
		if !isSetting {
			filled = append(filled, glob)
			continue
		}
		for _, value := range stringsIn(p.Values.Get(name)) {
			if err := confine.CheckGlob(value); err != nil {
				return nil, fmt.Errorf("the setting %s: %w", cmp.Or(p.Settings[name].Follows, p.Name+"."+name), err)
			}
			if below != "" {
				value = path.Join(value, below)
			}
			filled = append(filled, value)
		}
	}
	return filled, nil
}

// consents reports whether p has something that only the operator can give,
// and otherwise notes how to give it. Built-ins come with their grants.
func (s *Surface) consents(p *Plugin, kind, value string) bool {
	grant := config.Grant{Plugin: p.Name, Kind: kind, Value: value}
	if p.Package.Builtin() || slices.Contains(s.Config.Grants, grant) {
		return true
	}
	wish := strings.TrimSpace(cmp.Or(verbs[kind], "read") + " " + value)
	s.notef("%s asks to %s and may not; to allow it, pass --grant %s", p.Name, wish, grant)
	return false
}

var verbs = map[string]string{
	config.GrantCreate: "create", config.GrantHTTP: "reach", config.GrantSecret: "use", config.GrantWrite: "write in",
	config.GrantAdapter: "run the adapter", config.GrantBrowser: "use a browser",
}
