package capability

import "context"

// Report is what `proviso doctor` says of one plugin's grants.
type Report struct {
	Rows []Row
	// Documents counts the files that the plugin can search.
	Documents int
	// Notes are things that are absent. Problems are things that are broken.
	Notes, Problems []string
}

// Row is a labelled list, such as "may read" and some globs.
type Row struct {
	Label string
	Items []string
}

// Add appends a row, unless it has no items.
func (r *Report) Add(label string, items ...string) {
	if len(items) > 0 {
		r.Rows = append(r.Rows, Row{label, items})
	}
}

// Says returns the Diagnose function of a capability that only has one row to show.
func Says(label, item string) func(context.Context, *Report) {
	return func(_ context.Context, r *Report) { r.Add(label, item) }
}

// OrSet returns the end of a sentence of advice, which mentions the plugin's settings if it has any.
func (env *Env) OrSet() string {
	if len(env.Plugin.Settings) == 0 {
		return ""
	}
	return ", or point it elsewhere with --set " + env.Plugin.Name + ".NAME=VALUE"
}
