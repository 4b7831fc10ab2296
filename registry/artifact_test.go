package registry

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
)

func wantHyperMCP(t *testing.T, pkg Package, err error, name, module string) {
	t.Helper()
	must(t, err)
	got, err := pkg.Module()
	if err != nil || !pkg.HyperMCP() || pkg.Builtin() || pkg.Name != name || string(got) != module {
		t.Errorf("got %+v with the module %q, %v; want a bare %s with %q", pkg, got, err, name, module)
	}
}

func TestEveryLayoutOfAHyperMCPPluginGivesABareModule(t *testing.T) {
	const wanted, other = emptyModule + "wanted", emptyModule + "the other one"
	m := memory{}
	layer := func(entries ...tarred) oci.Descriptor {
		return m.add(oci.MediaTypeImageLayerGzip, gzipped(tarOf(t, entries...)))
	}
	image, decoy := m.image(layer(file("plugin.wasm", wanted))), m.image(layer(file("plugin.wasm", other)))
	for name, root := range map[string]oci.Descriptor{
		"artifact":           m.image(m.add("text/yaml", []byte("policy: {}")), m.add(wasmType, []byte(wanted))),
		"image":              image,
		"mislabelled tar":    m.image(m.add(wasmType, tarOf(t, file("/plugin.wasm", wanted)))),
		"first layer to hit": m.image(layer(file("README", "")), layer(file("a.wasm", wanted)), layer(file("plugin.wasm", other))),
		"by name":            m.image(layer(file("a.wasm", other), file("deep/plugin.wasm", wanted))),
		"by depth":           m.image(layer(file("deep/a.wasm", other), file("./b.wasm", wanted))),
		"by size":            m.image(layer(file("a.wasm", emptyModule), file("b.wasm", wanted))),
		"index":              m.index(on("linux", "arm64", decoy), on("linux", "amd64", image)),
		"index for wasm":     m.index(on("unknown", "unknown", decoy), on("wasip1", "wasm", image)),
	} {
		t.Run(name, func(t *testing.T) {
			pkg, err := fetch(t, serve(t, m.handler(root))+"/team/time_plugin")
			wantHyperMCP(t, pkg, err, "time-plugin", wanted)

			source := Source{Origin: m.folder(t, "Time", root)}
			pkg, err = Local(t.Context(), source.Origin, nil)
			wantHyperMCP(t, pkg, err, "time", wanted)

			// The cache holds it as a package file.
			artifact, err := source.Fetch(t.Context())
			must(t, err)
			var kept bytes.Buffer
			must(t, artifact.WriteFile(&kept))
			artifact, err = source.fromFile(t.Context(), gzipped(kept.Bytes()))
			must(t, err)
			wantHyperMCP(t, artifact.Package(source), source.expect(artifact), "time", wanted)
			if artifact.Digest() != root.Digest.String() {
				t.Errorf("the digest became %s", artifact.Digest())
			}
		})
	}

	dir := m.folder(t, "both", tagged("1", decoy), tagged("2", image))
	_, err := fetch(t, dir)
	refused(t, err, `its tags, which are ["1" "2"]`)
	for _, choice := range []string{":2", "@" + image.Digest.String()} {
		pkg, err := fetch(t, dir+choice)
		wantHyperMCP(t, pkg, err, "both", wanted)
	}
}

func TestAModuleIsNamedAfterItsFile(t *testing.T) {
	for file, name := range map[string]string{
		"Count_Vowels.WASM": "count-vowels", "rstime/plugin.wasm": "rstime", "2048.wasm": "plugin-2048", "host.wasm": "plugin-host",
		"潮.wasm": "plugin", strings.Repeat("a", 99) + ".wasm": strings.Repeat("a", 64),
	} {
		file = filepath.Join(t.TempDir(), file)
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(t, os.WriteFile(file, []byte(emptyModule), 0o644))
		pkg, err := Local(t.Context(), file, nil)
		wantHyperMCP(t, pkg, err, name, emptyModule)
	}
}

func TestAModuleBesideAManifestIsNotHyperMCP(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, ManifestFile), []byte(`name: "x"`), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, ModuleFile), []byte(emptyModule), 0o644))
	if pkg, err := Local(t.Context(), filepath.Join(dir, ModuleFile), nil); err != nil || pkg.HyperMCP() {
		t.Errorf("got %+v, %v", pkg, err)
	}
}

func TestPackWritesAWasmArtifactWhoseDigestNeverChanges(t *testing.T) {
	a, err := Pack(t.Context(), Package{
		Source: map[string][]byte{ManifestFile: []byte(`name: "x"`), "prompts/café.md": []byte("Hello.")},
		Module: func() ([]byte, error) { return []byte(emptyModule), nil },
	})
	must(t, err)
	var manifest oci.Manifest
	var config wasmConfig
	must(t, json.Unmarshal(a.blobs[a.root.Digest], &manifest))
	must(t, json.Unmarshal(a.blobs[manifest.Config.Digest], &config))
	if manifest.Config.MediaType != "application/vnd.wasm.config.v0+json" || manifest.Layers[0].MediaType != "application/wasm" ||
		config.OS != "wasip1" || len(config.LayerDigests) != 2 || config.LayerDigests[0] != manifest.Layers[0].Digest {
		t.Errorf("got %+v with %+v", manifest, config)
	}
	if want := "sha256:088484d48837f5b47c8b2b5d57c9bddf911ab3e0dca81316a82f25706160d47b"; a.Digest() != want {
		t.Errorf("the digest is %s, which breaks every lock file that pins a folder", a.Digest())
	}
}

func TestAHostilePackageIsRefused(t *testing.T) {
	m := memory{}
	manifest := file(ManifestFile, `name: "x"`)
	source := func(entries ...tarred) oci.Descriptor { return m.image(m.add(sourceType, tarOf(t, entries...))) }
	module := m.add(wasmType, []byte(emptyModule))
	var many []tarred
	for i := range maxEntries + 1 {
		many = append(many, file(fmt.Sprint(i), ""))
	}
	// Gzip streams can be joined, so this is a small file that unpacks to 1 GiB.
	bomb := slices.Concat(gzipped(tarOf(t, tarred{Header: tar.Header{Name: "zeros", Size: 1 << 30}})), bytes.Repeat(gzipped(make([]byte, 1<<20)), 1<<10))
	for name, c := range map[string]struct {
		root   oci.Descriptor
		reason string
	}{
		"parent":         {source(manifest, file("../x.cue", "")), `it holds "../x.cue"`},
		"absolute":       {source(manifest, file("/x.cue", "")), `it holds "/x.cue"`},
		"backslash":      {source(manifest, file(`..\x.cue`, "")), "may hold only"},
		"escape":         {source(manifest, file("\x1b[2J.cue", "")), `it holds "\x1b[2J.cue"`},
		"other file":     {source(manifest, file("install.sh", "")), "may hold only"},
		"twice":          {source(manifest, manifest), "once each"},
		"link":           {source(tarred{Header: tar.Header{Name: ManifestFile, Typeflag: tar.TypeSymlink, Linkname: "../x"}}), "only regular files"},
		"pipe":           {source(tarred{Header: tar.Header{Name: ManifestFile, Typeflag: tar.TypeFifo}}), "only regular files"},
		"no manifest":    {source(file("x.cue", "")), "it has no plugin.cue"},
		"large source":   {source(tarred{Header: tar.Header{Name: ManifestFile, Size: maxSourceBytes + 1}}), "too large"},
		"large module":   {m.image(m.add("", tarOf(t, tarred{Header: tar.Header{Name: ModuleFile, Size: 1 << 40}}))), "too large"},
		"cut short":      {m.image(m.add("", tarOf(t, tarred{Header: tar.Header{Name: ModuleFile, Size: 100}}))), "cut short"},
		"bomb":           {m.image(m.add("", bomb)), "too large"},
		"many files":     {m.image(m.add("", gzipped(tarOf(t, many...)))), "more than 10000 files"},
		"many layers":    {m.image(slices.Repeat([]oci.Descriptor{module}, maxLayers+1)...), "more than 64 layers"},
		"deep index":     {m.index(m.index(m.index(m.index(m.image(module))))), "nested"},
		"large layer":    {m.image(oci.Descriptor{Digest: module.Digest, Size: 1 << 40}), "too large"},
		"wrong size":     {m.image(oci.Descriptor{Digest: module.Digest, Size: 4}), "altered"},
		"path as digest": {m.image(oci.Descriptor{Digest: "sha256:../../index.json"}), "64 hexadecimal digits"},
		"no plugin":      {m.image(m.add("text/plain", []byte("hello"))), "not a plugin"},
		"not wasm":       {m.image(m.add("", tarOf(t, file(ModuleFile, "#!/bin/sh")))), "not WebAssembly"},
		"component":      {m.image(m.add(wasmType, []byte(component))), "WebAssembly component"},
		"newer":          {m.image(module, m.add(ownTypes+"plugin.source.v2.tar", []byte("?"))), "newer Proviso"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := pull(t.Context(), layout(m.read), c.root, nil)
			refused(t, err, c.reason)
		})
	}
}

func TestALayoutsLinksDoNotLeadOut(t *testing.T) {
	m := memory{}
	module := m.add(wasmType, []byte(emptyModule))
	dir := m.folder(t, "layout", m.image(module))
	blob, outside := filepath.Join(dir, blobPath(module.Digest)), filepath.Join(dir, "..", "outside")
	must(t, os.Rename(blob, outside))
	if err := os.Symlink(outside, blob); err != nil {
		t.Skip(err)
	}
	_, err := fetch(t, dir)
	refused(t, err, "escapes")
}
