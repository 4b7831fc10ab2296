package confine

import "path"

// Revisit brings the entries of the last walk up to date without walking, and reports whether it could.
// It can if all that Quiet found were files written in place, with names that are inert:
// the content of such a file has no bearing on what a walk or a scan finds.
func (w *Watch) Revisit(v View, entries []Entry, inert func(name string) bool) bool {
	names, only := w.rewritten()
	if !only || w.veil != w.viewer.current() || w.viewer.contentVeil() != nil {
		return false
	}
	written := map[string]bool{}
	for name := range names {
		if written[fold(name)] = true; !inert(name) {
			return false
		}
	}
	w.begin()
	for i, entry := range entries {
		if !written[fold(path.Base(entry.Path))] {
			continue
		}
		info, err := v.Stat(entry.Path)
		if err != nil || !IsFile(info.Mode()) {
			return false
		}
		w.file(info)
		entries[i].Info = info
	}
	return true
}
