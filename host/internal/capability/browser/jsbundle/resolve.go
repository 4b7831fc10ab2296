package jsbundle

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// noPackage is the code of an import whose package is in no node_modules.
const noPackage = "NO_PACKAGE"

// tree finds imports as bundlers for the browser do.
type tree struct{ confine.View }

type wanted struct {
	name      string
	condition string // of a package's exports
	nearFirst bool   // in CSS, a bare name is a file beside the importer if there is one
}

// resolve returns the real path of what a file in a folder imports.
func (t tree) resolve(folder string, w wanted) (string, error) {
	if path.IsAbs(w.name) {
		return t.file(w.name) // which refuses it
	}
	relative := w.name == "." || w.name == ".." || strings.HasPrefix(w.name, "./") || strings.HasPrefix(w.name, "../")
	if relative || w.nearFirst {
		if file, err := t.file(path.Join(folder, w.name)); relative || err == nil {
			return file, err
		}
	}
	for _, candidate := range t.aliases(folder, w.name) {
		if file, err := t.file(candidate); err == nil {
			return file, nil
		}
	}
	parts, length := strings.Split(w.name, "/"), 1
	if strings.HasPrefix(w.name, "@") {
		length = min(2, len(parts))
	}
	for above := range upwards(folder) {
		dir := path.Join(above, "node_modules", path.Join(parts[:length]...))
		if _, err := t.Stat(dir); err == nil {
			return t.inPackage(dir, strings.Join(append([]string{"."}, parts[length:]...), "/"), w.condition)
		} else if fault.Is(err, fault.Denied) && t.Allows(dir) {
			return "", err // a link that leaves the root
		}
	}
	return "", fault.New(noPackage, "")
}

func upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path.Clean(folder); yield(at) && at != path.Dir(at); {
			at = path.Dir(at)
		}
	}
}

// file tries a path as it is, with each extension, and as a folder.
func (t tree) file(name string) (string, error) {
	extensions := []string{".tsx", ".ts", ".jsx", ".js", ".mjs", ".cjs", ".css", ".json"}
	candidates := []string{name}
	for _, stem := range []string{name, strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".jsx"), path.Join(name, "index")} {
		for _, extension := range extensions {
			candidates = append(candidates, stem+extension)
		}
	}
	var refusal error
	for _, candidate := range candidates {
		if info, err := t.Stat(candidate); err == nil && !info.IsDir() {
			return t.Real(candidate)
		} else if fault.Is(err, fault.Denied) {
			refusal = cmp.Or(refusal, err)
		}
	}
	return "", cmp.Or(refusal, error(fault.New(fault.NotFound, "")))
}

func (t tree) inPackage(dir, subpath, condition string) (string, error) {
	exports := t.json(path.Join(dir, "package.json")).Get("exports")
	if exports == nil {
		dir = path.Join(dir, subpath)
		described := t.json(path.Join(dir, "package.json"))
		fields := []string{"browser", "module", "main"}
		if condition == "require" {
			fields = []string{"browser", "main", "module"}
		}
		for _, field := range fields {
			if main := described.Get(field); main != nil && main.Kind == jsontree.String {
				return t.file(path.Join(dir, main.Text))
			}
		}
		return t.file(dir)
	}
	star := ""
	if len(exports.Members) > 0 && strings.HasPrefix(exports.Members[0].Name, ".") {
		exports, star = match(exports, subpath)
	} else if subpath != "." {
		exports = nil
	}
	if target := pick(exports, condition); target != "" {
		return t.file(path.Join(dir, strings.ReplaceAll(target, "*", star)))
	}
	return "", fault.New(fault.NotFound, "")
}

// match returns the member that a name fits best, and what its * stands for.
func match(patterns *jsontree.Value, name string) (best *jsontree.Value, star string) {
	if exact := patterns.Get(name); exact != nil || patterns == nil {
		return exact, ""
	}
	longest := -1
	for _, member := range patterns.Members {
		prefix, suffix, wild := strings.Cut(member.Name, "*")
		rest, starts := strings.CutPrefix(name, prefix)
		if middle, ends := strings.CutSuffix(rest, suffix); wild && starts && ends && len(prefix) > longest {
			best, star, longest = member.Value, middle, len(prefix)
		}
	}
	return best, star
}

// pick returns the first path among an export's conditions that holds for a browser.
func pick(target *jsontree.Value, condition string) string {
	if target == nil {
		return ""
	}
	found := ""
	if target.Kind == jsontree.String {
		found = target.Text
	}
	for _, item := range target.Items {
		found = cmp.Or(found, pick(item, condition))
	}
	for _, member := range target.Members {
		if slices.Contains([]string{"browser", "module", "default", condition}, member.Name) {
			found = cmp.Or(found, pick(member.Value, condition))
		}
	}
	return found
}

// aliases returns where the paths and baseUrl of the nearest tsconfig.json send a name.
func (t tree) aliases(folder, name string) (candidates []string) {
	if slices.Contains(strings.Split(folder, "/"), "node_modules") {
		return nil
	}
	for above := range upwards(folder) {
		for _, file := range []string{"tsconfig.json", "tsconfig.app.json", "tsconfig.base.json", "jsconfig.json"} {
			options := t.json(path.Join(above, file)).Get("compilerOptions")
			base := path.Join(above, options.GetString("baseUrl"))
			if targets, star := match(options.Get("paths"), name); targets != nil {
				for _, target := range targets.Items {
					candidates = append(candidates, path.Join(base, strings.Replace(target.Text, "*", star, 1)))
				}
			}
			if options.Get("baseUrl") != nil {
				candidates = append(candidates, path.Join(base, name))
			}
		}
	}
	return candidates
}

// json returns nil for a file that is absent or malformed. It may have comments.
func (t tree) json(name string) *jsontree.Value {
	data, _, err := t.Read(name, 1<<20)
	if err != nil {
		return nil
	}
	if data, err = hujson.Standardize(text.StripMark(data)); err != nil {
		return nil
	}
	parsed, _ := jsontree.Parse(data)
	return parsed
}
