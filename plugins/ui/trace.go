package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/sdk"
)

type storedTrace struct {
	SchemaVersion int `json:"schemaVersion"`
	stage
	ManifestSHA256 string `json:"manifestSha256"`
	AdsTraceInput
}

type storedValidation struct {
	Header
	Valid  bool     `json:"valid"`
	Errors []string `json:"errors"`
	stage
	Decisions int `json:"decisions"`
}

func trace(call *sdk.Call, in AdsTraceInput) (out AdsTraceOutput, _ error) {
	w, err := open(call)
	if err != nil {
		return out, err
	}
	r, err := w.find(in.RunID)
	if err != nil {
		return out, err
	}
	var m manifest
	if err := r.read("manifest.json", &m); err != nil {
		return out, err
	}
	out = AdsTraceOutput{Header: r.Header, Errors: listed(r.verify(m, in.Decisions)), Limitation: asset("text/trace.txt")}
	if out.ManifestSha256, err = r.Files.Hash(r.path("manifest.json")); err != nil {
		return out, err
	}
	out.Valid, out.Artifacts.Trace, out.Artifacts.Validation = len(out.Errors) == 0, r.uri("trace"), r.uri("trace-validation")
	r.announce(out.Artifacts.Trace, out.Artifacts.Validation)
	s, err := r.begin("trace")
	return out, errors.Join(err,
		r.write(s.folder+"trace.json", storedTrace{1, s, out.ManifestSha256, in}),
		r.write(s.folder+"trace-validation.json", storedValidation{out.Header, out.Valid, out.Errors, s, len(in.Decisions)}))
}

func (r *run) verify(m manifest, decisions []Decision) (faults []string) {
	if r.Status != complete {
		return []string{"the render is blocked, so its decisions cannot be traced"}
	}
	if lacking := m.lacking(); lacking != nil {
		return []string{"trace not applicable: the render's provenance has no " + strings.Join(lacking, ", no ")}
	}
	readable := map[string]bool{}
	for i, d := range decisions {
		note := func(format string, args ...any) {
			faults = append(faults, fmt.Sprintf("decision[%d] %.100s: ", i, d.ID)+fmt.Sprintf(format, args...))
		}
		if blank(d.ID) || slices.ContainsFunc(decisions[:i], func(e Decision) bool { return strings.TrimSpace(e.ID) == strings.TrimSpace(d.ID) }) {
			note("the id is blank, or is used twice")
		}
		if blank(d.Decision) {
			note("the decision is blank")
		}
		if err := r.quoted(d.Rule, m.SkillFiles); err != nil {
			note("rule: %v", err)
		}
		if err := r.quoted(d.SourceConstraint, m.SourceFiles); err != nil {
			note("sourceConstraint: %v", err)
		}
		if _, err := r.unchanged(d.Artifact.Path, m.ArtifactFiles); err != nil {
			note("artifact: %v", err)
		}
		for _, uri := range d.Evidence {
			if readable[uri] = readable[uri] || r.has(uri); !readable[uri] {
				note("evidence: %.200q is not a resource of this run", uri)
			}
		}
	}
	return faults
}

func (m manifest) lacking() (kinds []string) {
	if !slices.ContainsFunc(m.SkillFiles, func(f fileRecord) bool { return f.LoadStatus == observed }) {
		kinds = append(kinds, "observed skill file")
	}
	if len(m.SourceFiles) == 0 {
		kinds = append(kinds, "source file")
	}
	if len(m.ArtifactFiles) == 0 {
		kinds = append(kinds, "artifact file")
	}
	return kinds
}

// unchanged returns the record of a file that is as it was at the render.
func (r *run) unchanged(path string, files []fileRecord) (*fileRecord, error) {
	now, err := r.hash(path)
	if err != nil {
		return nil, err
	}
	then := recorded(files, now.Path)
	if then == nil {
		return nil, fmt.Errorf("%q is not in the render's manifest as a file of this kind", now.Path)
	} else if then.SHA256 != now.SHA256 {
		return nil, fmt.Errorf("%q has changed since the render", now.Path)
	}
	return then, nil
}

func (r *run) quoted(q Quotation, files []fileRecord) error {
	then, err := r.unchanged(q.Path, files)
	if err != nil {
		return err
	}
	file, err := r.Files.ReadChanged(then.Path, "")
	words := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	switch {
	case err != nil:
		return err
	case file.Hash != then.SHA256:
		return fmt.Errorf("%q has changed since the render", then.Path)
	case then.Kind == "skill" && then.LoadStatus != observed:
		return fmt.Errorf("%q was only declared, not observed", then.Path)
	case !substantial(q.Excerpt):
		return errors.New("the excerpt is too short to show anything: quote at least two words, and 8 characters")
	case !strings.Contains(words(file.Text), words(q.Excerpt)):
		return fmt.Errorf("the excerpt is not in %q", then.Path)
	}
	return nil
}

// substantial reports whether an excerpt is more than a scrap that any file might hold.
func substantial(excerpt string) bool {
	words := strings.FieldsFunc(excerpt, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	unspaced := 0
	for _, r := range excerpt {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai) {
			unspaced++
		}
	}
	return unspaced >= 4 || len(words) >= 2 && len([]rune(strings.Join(words, " "))) >= 8
}

func (r *run) has(uri string) bool {
	artifact, own := strings.CutPrefix(uri, r.uri(""))
	if !own {
		return false
	}
	path, err := r.locate(artifact)
	if err != nil {
		return false
	}
	file, err := r.inRoot(path)
	return err == nil && file.Kind == sdk.KindFile
}
