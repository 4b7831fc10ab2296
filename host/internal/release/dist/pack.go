package dist

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
)

const (
	namePrefix   = "proviso_"
	bundleEnding = ".mcpb"
)

// Artifact is one file of a release.
type Artifact struct {
	Path string

	folder string // the one that everything unpacks into, if there is one
	launch launcher
}

// layout is how the program is packed for one way of installing it.
type layout struct {
	ending    string            // of the artifact's name
	folder    string            // holds everything else
	program   string            // the executable's folder
	copied    []string          // from the repository, beside its licence and README
	templates map[string]string // by the path of the file that each makes
	launch    launcher
}

// layouts are a plain archive, a bundle for Claude Desktop and a plugin for Claude Code.
func layouts(name string, target Target) []layout {
	plain := layout{ending: ".tar.gz", folder: name, copied: []string{"docs"}, launch: launchByHand}
	if target.Windows() {
		plain.ending = ".zip"
	}
	return []layout{plain, {
		ending: bundleEnding, program: "server", launch: launchBundle,
		templates: map[string]string{bundleManifest: "mcpb.json"},
	}, {
		// Not bin, which Claude Code adds to the agent's PATH: the program can also give approvals.
		ending: "_claude-code.zip", program: "server", launch: launchPlugin,
		templates: map[string]string{pluginManifest: "plugin.json", ".claude-plugin/marketplace.json": "marketplace.json"},
	}}
}

// label is what the templates say about an artifact.
type label struct {
	version.Stamp
	Target Target
}

// Pack writes a target's artifacts. It does not look inside the program.
func (r Release) Pack(target Target, program, notices []byte) ([]Artifact, error) {
	name := fmt.Sprintf("%s%s_%s_%s", namePrefix, r.Source.Stamp.Version, target.OS, target.Arch)
	var artifacts []Artifact
	for _, l := range layouts(name, target) {
		files, err := l.documents(os.DirFS(r.Source.Dir), label{r.Source.Stamp, target})
		if err != nil {
			return nil, err
		}
		files = append(files,
			file{"THIRD-PARTY-NOTICES.txt", 0o644, notices},
			file{path.Join(l.program, target.Program()), 0o755, program})
		for i := range files {
			files[i].name = path.Join(l.folder, files[i].name)
		}
		artifact := Artifact{Path: filepath.Join(r.Out, name+l.ending), folder: l.folder, launch: l.launch}
		if err := writeArchive(artifact.Path, files, r.Source.Time); err != nil {
			return nil, err
		}
		artifacts = append(artifacts, artifact)
	}
	return artifacts, nil
}

// documents returns the files that are made from templates or copied from the repository.
func (l layout) documents(repo fs.FS, about label) ([]file, error) {
	source, err := render("source.txt", about)
	if err != nil {
		return nil, err
	}
	files := []file{{"SOURCE.txt", 0o644, source}}
	for name, template := range l.templates {
		content, err := render(template, about)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, content})
	}
	for _, top := range append([]string{"LICENSE", "README.md"}, l.copied...) {
		err := fs.WalkDir(repo, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(name, "/.") {
				return err
			}
			content, err := fs.ReadFile(repo, name)
			files = append(files, file{name, 0o644, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
