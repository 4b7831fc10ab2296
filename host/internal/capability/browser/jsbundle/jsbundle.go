// Package jsbundle bundles JavaScript, TypeScript and CSS with esbuild, which is
// never given a path: every import is found and read here, through a confined view.
package jsbundle

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Failed is the code of sources that cannot be bundled.
const Failed = "BUNDLE_ERROR"

const maxFileBytes = 32 << 20

// The namespaces of esbuild's paths.
const (
	inProject  = "project"
	inPackages = "setup"
	inEntry    = "entry"
)

// Bundle is one script, and the styles that it imports.
type Bundle struct{ JS, CSS []byte }

// Build bundles entry, which is TSX, as if it were a file in a folder of the project.
// A package that the project does not have is looked for in the node_modules of packages.
func Build(ctx context.Context, entry, folder string, project, packages confine.View) (Bundle, error) {
	b := builder{ctx, entry, folder, map[string]tree{inProject: {project}, inPackages: {packages}}}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{inEntry}, Outfile: "bundle.js", Bundle: true, Format: api.FormatESModule,
		JSX: api.JSXAutomatic, LogLevel: api.LogLevelSilent, TsconfigRaw: "{}", MinifyWhitespace: true,
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
		Plugins: []api.Plugin{{Name: "confined", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: ".*"}, b.resolve)
			build.OnLoad(api.OnLoadOptions{Filter: ".*"}, b.load)
		}}},
	})
	if len(result.Errors) > 0 {
		first, at := result.Errors[0], ""
		if l := first.Location; l != nil && !strings.HasPrefix(l.File, inEntry) {
			at = fmt.Sprintf("%s:%d:%d: ", l.File, l.Line, l.Column+1)
		}
		message := strings.ReplaceAll(at+strings.TrimSuffix(first.Text, "."), inProject+":", "")
		return Bundle{}, fault.New(Failed, "The sources cannot be bundled: %s.", text.Clip(message, 500))
	}
	var bundle Bundle
	for _, file := range result.OutputFiles {
		if strings.HasSuffix(file.Path, ".css") {
			bundle.CSS = file.Contents
		} else {
			bundle.JS = file.Contents
		}
	}
	return bundle, nil
}

type builder struct {
	ctx           context.Context
	entry, folder string
	trees         map[string]tree
}

// remote matches what the page fetches for itself.
var remote = regexp.MustCompile(`^(https?:|data:|//)`)

func (b builder) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	inCSS := args.Kind == api.ResolveCSSURLToken || args.Kind == api.ResolveCSSImportRule
	switch {
	case b.ctx.Err() != nil:
		return api.OnResolveResult{}, context.Cause(b.ctx)
	case args.Kind == api.ResolveEntryPoint:
		return api.OnResolveResult{Path: inEntry, Namespace: inEntry}, nil
	case remote.MatchString(args.Path), inCSS && strings.IndexAny(args.Path, "/#") == 0:
		return api.OnResolveResult{Path: args.Path, External: true}, nil
	}
	namespace, folder := args.Namespace, path.Dir(args.Importer)
	if namespace == inEntry {
		namespace, folder = inProject, b.folder
	}
	name := args.Path
	if i := strings.IndexAny(name, "?#"); inCSS && i > 0 {
		name = name[:i]
	}
	wanted := wanted{name: name, condition: "import", nearFirst: inCSS}
	if args.Kind == api.ResolveJSRequireCall {
		wanted.condition = "require"
	} else if inCSS {
		wanted.condition = "style"
	}
	file, err := b.trees[namespace].resolve(folder, wanted)
	if fault.Is(err, noPackage) {
		namespace = inPackages
		file, err = b.trees[namespace].resolve(".", wanted)
	}
	if absent := fault.Is(err, noPackage) || fault.Is(err, fault.NotFound); absent && wanted.condition == "require" {
		return api.OnResolveResult{Path: args.Path, External: true}, nil // it throws when it runs, which packages catch
	} else if absent {
		err = fmt.Errorf("%q is not in the project", args.Path)
	}
	return api.OnResolveResult{Path: file, Namespace: namespace}, err
}

var loaders = map[string]api.Loader{
	".tsx": api.LoaderTSX, ".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS,
	".jsx": api.LoaderJSX, ".js": api.LoaderJSX, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS,
	".json": api.LoaderJSON, ".css": api.LoaderCSS,
}

var asset = regexp.MustCompile(`^\.(png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|otf|eot)$`)

func (b builder) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	if args.Namespace == inEntry {
		return api.OnLoadResult{Contents: &b.entry, Loader: api.LoaderTSX}, nil
	}
	data, _, err := b.trees[args.Namespace].Read(args.Path, maxFileBytes)
	extension := strings.ToLower(path.Ext(args.Path))
	loader, known := loaders[extension]
	switch {
	case err != nil:
		return api.OnLoadResult{}, err
	case asset.MatchString(extension):
		return api.OnLoadResult{Contents: new(string(data)), Loader: api.LoaderDataURL}, nil
	case !known:
		return api.OnLoadResult{}, fmt.Errorf("%q is not JavaScript, TypeScript, JSON, CSS, a picture or a font", args.Path)
	case strings.HasSuffix(args.Path, ".module.css"):
		loader = api.LoaderLocalCSS
	}
	source, err := text.Decode(data)
	if err != nil && strings.Contains("/"+args.Path, "/node_modules/") { // nobody can save it again, and esbuild takes stray bytes
		source = string(text.StripMark(data))
	} else if err != nil {
		return api.OnLoadResult{}, fmt.Errorf("%q cannot be read: %w", args.Path, err)
	}
	return api.OnLoadResult{Contents: &source, Loader: loader}, nil
}
