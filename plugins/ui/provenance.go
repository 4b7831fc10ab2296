package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// manifest is manifest.json: what was rendered, and from which files.
type manifest struct {
	Header
	GeneratedAt       string       `json:"generatedAt"`
	ProjectRootSHA256 string       `json:"projectRootSha256"`
	Platform          string       `json:"platform"`
	Renderer          string       `json:"renderer"`
	Detectors         []string     `json:"detectors"`
	Target            target       `json:"target"`
	AdsRelease        *string      `json:"adsRelease"`
	SkillFiles        []fileRecord `json:"skillFiles"`
	SourceFiles       []fileRecord `json:"sourceFiles"`
	ArtifactFiles     []fileRecord `json:"artifactFiles"`
}

type fileRecord struct {
	Path       string `json:"path"`
	SHA256     string `json:"sha256"`
	Bytes      int64  `json:"bytes"`
	Kind       string `json:"kind"`
	LoadStatus string `json:"loadStatus,omitempty"`
}

const observed = "observed"

// inRoot describes a file or folder that a caller named, by its path under the root.
func (w workspace) inRoot(given string) (sdk.FileInfo, error) {
	found, err := w.Files.Stat(path.Clean(given))
	switch {
	case err != nil:
		return sdk.FileInfo{}, err
	case found[0].Kind == sdk.KindMissing:
		return sdk.FileInfo{}, fmt.Errorf("there is no file %.200q", found[0].Path)
	case found[0].Kind == sdk.KindDenied || found[0].Path == ".":
		return sdk.FileInfo{}, fmt.Errorf("%.200q is outside the root, or hidden from this plugin", given)
	}
	return found[0], nil
}

// hash records a file as it is now.
func (w workspace) hash(given string) (fileRecord, error) {
	file, err := w.inRoot(given)
	if err != nil {
		return fileRecord{}, err
	} else if file.Kind != sdk.KindFile {
		return fileRecord{}, fmt.Errorf("%q is not a file", file.Path)
	}
	digest, err := w.Files.Hash(file.Path)
	return fileRecord{Path: file.Path, SHA256: digest, Bytes: file.Size}, err
}

func (w workspace) manifestOf(p AdsRenderInputProvenance, t target) (manifest, error) {
	m := manifest{SkillFiles: []fileRecord{}, SourceFiles: []fileRecord{}, ArtifactFiles: []fileRecord{}}
	if p.AdsRelease != "" {
		m.AdsRelease = &p.AdsRelease
	}
	if source := cmp.Or(t.Path, t.SourcePath); source != "" {
		p.ArtifactFiles = append(p.ArtifactFiles, source)
	}
	for _, group := range []struct {
		field, kind, status string
		paths               []string
		into                *[]fileRecord
	}{
		{"observedSkillFiles", "skill", observed, p.ObservedSkillFiles, &m.SkillFiles}, // first, so that it wins
		{"declaredSkillFiles", "skill", "declared", p.DeclaredSkillFiles, &m.SkillFiles},
		{"sourceFiles", "source", "", p.SourceFiles, &m.SourceFiles},
		{"artifactFiles", "artifact", "", p.ArtifactFiles, &m.ArtifactFiles},
	} {
		for i, given := range group.paths {
			file, err := w.hash(given)
			if err != nil {
				return m, refuse(fmt.Sprintf("provenance.%s[%d]", group.field, i), err)
			}
			if file.Kind, file.LoadStatus = group.kind, group.status; recorded(*group.into, file.Path) == nil {
				*group.into = append(*group.into, file)
			}
		}
		slices.SortStableFunc(*group.into, func(a, b fileRecord) int { return strings.Compare(strings.ToLower(a.Path), strings.ToLower(b.Path)) })
	}
	return m, nil
}

func recorded(files []fileRecord, path string) *fileRecord {
	if i := slices.IndexFunc(files, func(f fileRecord) bool { return f.Path == path }); i >= 0 {
		return &files[i]
	}
	return nil
}

func refuse(field string, err error) error {
	return sdk.Invalid(field, "%s: %s.", field, strings.TrimSuffix(err.Error(), "."))
}
