package engagement

import (
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/sdk"
)

// What can become of a source file after evidence was verified against it.
const (
	SourceChanged = "changed"
	SourceMissing = "missing" // deleted, moved, or no longer allowed to be read
)

// FileHashes holds what source files hash to now, by the id of their [Source]. One that cannot be read has "".
type FileHashes map[string]string

// HashSources hashes each file that the evidence was verified against, once.
func HashSources(call *sdk.Call, evidence ...Evidence) (FileHashes, error) {
	hashes := FileHashes{}
	for _, e := range evidence {
		if e.SourceHash != "" {
			hashes[e.File] = ""
		}
	}
	if len(hashes) == 0 {
		return hashes, nil
	}
	sources, err := Sources.GetAll(call, slices.Sorted(maps.Keys(hashes)))
	for _, s := range sources {
		hashes[s.ID], _ = call.Files.Hash(s.Path) // whatever the cause, it cannot be checked again
	}
	return hashes, err
}

// SourceState returns [SourceChanged], [SourceMissing] or, if the file is as it was or there is none, "".
func (h FileHashes) SourceState(e Evidence) string {
	switch now, hashed := h[e.File]; {
	case !hashed, e.SourceHash == "", now == e.SourceHash:
		return ""
	case now == "":
		return SourceMissing
	}
	return SourceChanged
}

// Show returns evidence as it stands now. A file that has changed verifies nothing until it is read again.
// One that is gone is only noted, since raw transcripts are often deleted on purpose.
func (h FileHashes) Show(e Evidence) Shown {
	e.SourceState = h.SourceState(e)
	e.Verified = e.Verified && e.SourceState != SourceChanged
	return e.Shown
}

// Show returns evidence as it stands now, in order. Whatever is shown to anyone goes through it or [FileHashes.Show].
func Show(call *sdk.Call, evidence ...Evidence) ([]Shown, error) {
	hashes, err := HashSources(call, evidence...)
	shown := make([]Shown, len(evidence))
	for i, e := range evidence {
		shown[i] = hashes.Show(e)
	}
	return shown, err
}

// Recheck hashes the files that the state rests on.
func (s *State) Recheck(call *sdk.Call) (err error) {
	s.Hashes, err = HashSources(call, slices.Collect(maps.Values(s.Evidence))...)
	return err
}

// Recheck is [State.Recheck] for several states, which may share files.
func Recheck(call *sdk.Call, states []State) error {
	var evidence []Evidence
	for _, s := range states {
		evidence = slices.AppendSeq(evidence, maps.Values(s.Evidence))
	}
	hashes, err := HashSources(call, evidence...)
	for i := range states {
		states[i].Hashes = hashes
	}
	return err
}
