package engagement

// Source is a file that evidence came from.
type Source struct {
	ID        string `json:"id"`
	ProjectID string `json:"projectId"`
	// Path may hold a real name. ShownPath has pseudonyms, and is the one for a model.
	Path      string `json:"path"`
	ShownPath string `json:"shownPath"`
	// Options is how it was last read, as JSON, and Imported a digest of all that its last import depended on.
	Options  string `json:"options,omitempty"`
	Imported string `json:"imported,omitempty"`
}
