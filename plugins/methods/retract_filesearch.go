package main

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/overlap"
	"github.com/proviso-mcp/proviso/sdk"
)

// How much of the root one retraction reads.
const (
	maxSearchedFiles = 2000
	maxSearchedBytes = 16 << 20
	// maxImportTime keeps a folder of PDFs from using up the time that the retraction itself needs.
	maxImportTime = 10 * time.Second
)

// companions are the endings of files that a transcript is made from or saved as.
var companions = strings.Fields(".mp3 .m4a .wav .ogg .flac .mp4 .mov .webm .pdf .doc .odt .rtf .pages .xlsx .html .zip .bak")

// findCopies returns the files that have the chosen words, apart from those that are known to.
func (r *retraction) findCopies(known Remaining) (found []string) {
	files, err := r.call.Files.List("**")
	if err != nil {
		r.notef("The root could not be listed, so no copies were looked for.")
	}
	originals, folders := map[int64][]string{}, map[string]bool{}
	for _, f := range files {
		if slices.Contains(known.SourceFiles, f.Path) {
			originals[f.Size], folders[path.Dir(f.Path)] = append(originals[f.Size], f.Path), true
		}
	}
	r.noteUnsearched(known, files)
	// In a large root, read first where a copy is most likely.
	distance := func(f sdk.FileInfo) int {
		switch ending := path.Ext(f.Path); {
		case originals[f.Size] != nil:
			return 0
		case folders[path.Dir(f.Path)]:
			return 1
		case ending != ".md" && ending != ".json": // those are most of a code repository's
			return 2
		}
		return 3
	}
	listed := known.all()
	files = slices.DeleteFunc(files, func(f sdk.FileInfo) bool { return slices.Contains(listed, f.Path) })
	slices.SortStableFunc(files, func(a, b sdk.FileInfo) int { return cmp.Compare(distance(a), distance(b)) })
	r.importUntil = time.Now().Add(maxImportTime)
	budget, unread := int64(maxSearchedBytes), 0
	for i, f := range files {
		if i >= maxSearchedFiles || f.Size > budget && originals[f.Size] == nil {
			unread++
			continue
		}
		budget -= f.Size
		if isCopy, err := r.holdsWords(f.Path, originals[f.Size]); err != nil {
			unread++
		} else if isCopy {
			found = append(found, f.Path)
		}
	}
	if unread > 0 {
		r.notef("%s could not be searched for copies.", engagement.Counted(unread, "other file"))
	}
	return append(found, r.companionsOf(slices.Concat(known.SourceFiles, found), listed)...)
}

// noteUnsearched owns up to the files that a listing does not reach.
func (r *retraction) noteUnsearched(known Remaining, files []sdk.FileInfo) {
	var shadowed []string
	unlisted := slices.Clone(known.SourceFiles)
	for _, f := range files {
		unlisted = slices.DeleteFunc(unlisted, func(name string) bool { return name == f.Path })
		if f.Shadowed && !slices.Contains(known.all(), f.Path) {
			shadowed = append(shadowed, r.shownPath(f.Path))
		}
	}
	if len(shadowed) > 0 {
		r.notef("Each of these in the store was not searched, since a file on disk has its path: %s.", strings.Join(shadowed, ", "))
	}
	if len(unlisted) > 0 {
		r.notef("A source is in a part of the server's disk that this call cannot read, so no copies were looked for there.")
	}
}

// holdsWords reports whether a file is the same as one of the originals, or has much of what was said, or a long passage of it.
func (r *retraction) holdsWords(name string, originals []string) (bool, error) {
	for _, original := range originals {
		a, errA := r.call.Files.Hash(name)
		if b, errB := r.call.Files.Hash(original); errA == nil && errB == nil && a == b {
			return true, nil
		}
	}
	if r.words.Len() == 0 {
		return false, nil
	}
	candidate := engagement.Source{Path: name}
	for _, s := range r.sources { // a copy is most likely saved as a source is
		candidate.Encoding = cmp.Or(candidate.Encoding, s.Encoding)
	}
	file, err := r.read(candidate)
	if err == nil && transcript.Binary(name) && name != r.imported.path {
		var parsed transcript.Transcript
		var text strings.Builder
		parsed, err = transcript.Parse(name, file.Text, transcript.Options{})
		for _, t := range parsed.Turns {
			text.WriteString(t.Text + "\n")
		}
		file.Text = text.String()
	}
	if slices.Contains([]string{".json", ".jsonl", ".ndjson"}, path.Ext(name)) {
		file.Text = strings.ReplaceAll(file.Text, `\n`, " ")
	}
	runs, phrases := r.words.Runs(file.Text)
	return 3*phrases >= r.words.Len() || slices.ContainsFunc(runs, overlap.Run.Distinctive), err
}

// companionsOf returns the files that are named like one of the transcripts, such as its recording.
func (r *retraction) companionsOf(transcripts, known []string) (found []string) {
	for _, name := range transcripts {
		candidates := mapStrings(companions, func(ending string) string { return stemOf(name) + ending })
		infos, _ := r.call.Files.Stat(append(candidates, name+".bak", name+"~")...)
		for _, info := range infos {
			if (info.Kind == sdk.KindFile || info.Unshared) && !slices.Contains(known, info.Path) && !slices.Contains(found, info.Path) {
				found = append(found, info.Path)
			}
		}
	}
	return found
}
