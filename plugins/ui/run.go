package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/proviso-mcp/proviso/sdk"
)

const runsURI = "ads://runs/"

// The statuses of a run and of an evaluation.
const (
	complete   = "complete"
	blocked    = "blocked"
	needsHuman = "needs_human"
)

var (
	runID   = regexp.MustCompile(`^run_[0-9a-z]+_[0-9a-f]{12}$`)
	stageID = regexp.MustCompile(`^(evaluation|trace)_[0-9a-z]+_[0-9a-f]{8}$`)
	pngName = regexp.MustCompile(`^[^./\\\x00][^/\\\x00]*\.png$`)
)

// newID returns an id that sorts by time.
func newID(kind string, randomBytes int) string {
	random := make([]byte, randomBytes)
	rand.Read(random)
	return fmt.Sprintf("%s_%s_%x", kind, strconv.FormatInt(time.Now().UnixMilli(), 36), random)
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// record is run.json.
type record struct {
	Header
	CreatedAt   string   `json:"createdAt"`
	CompletedAt string   `json:"completedAt"`
	DurationMs  int64    `json:"durationMs"`
	Status      string   `json:"status"`
	Platform    string   `json:"platform"`
	Renderer    string   `json:"renderer"`
	Detectors   []string `json:"detectors"`
	Target      target   `json:"target"`
	States      []string `json:"states"`
	Viewports   []string `json:"viewports"`
	Blockers    []string `json:"blockers"`
}

// run is a run's folder, and its record.
type run struct {
	workspace
	record
}

// find returns a stored run.
func (w workspace) find(id string) (*run, error) {
	r := &run{w, record{Header: Header{1, id}}}
	var err error
	if runID.MatchString(id) {
		err = r.read("run.json", &r.record)
		if r.RunID = id; !sdk.Is(err, sdk.CodeNotFound) {
			return r, err
		}
	}
	return nil, sdk.NotFound("run", id, "There is no run %.80q. Use a runId that ads_render returned.", id)
}

func (r *run) path(name string) string { return path.Join(r.RunsDir, r.RunID, name) }

func (r *run) uri(name string) string { return runsURI + r.RunID + "/" + name }

func (r *run) limitation() string {
	if r.Platform == "swiftui" {
		return asset("text/swiftui.txt")
	}
	if !slices.Contains(r.Detectors, keyboardWalk) {
		return asset("text/web-wcag20.txt")
	}
	return asset("text/web.txt")
}

func (r *run) read(name string, into any) error {
	text, err := r.Files.Read(r.path(name))
	if err == nil && json.Unmarshal([]byte(text), into) != nil {
		err = sdk.Errorf(sdk.CodeOther, "The file %q is damaged. Render again.", r.path(name))
	}
	return err
}

func (r *run) write(name string, document any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	return r.Files.Write(r.path(name), out.Bytes())
}

// stage is one evaluation or trace of a run.
type stage struct {
	StageID     string `json:"stageId"`
	GeneratedAt string `json:"generatedAt"`
	folder      string
}

type stageIndex struct {
	SchemaVersion int    `json:"schemaVersion"`
	Latest        string `json:"latest"`
	UpdatedAt     string `json:"updatedAt"`
}

// begin returns a new stage, which is the latest of its kind once the call commits.
func (r *run) begin(kind string) (stage, error) {
	id, now := newID(kind, 4), stamp(time.Now())
	return stage{id, now, kind + "/" + id + "/"}, r.write(kind+"/index.json", stageIndex{1, id, now})
}

// latest returns the folder of the last stage of a kind.
func (r *run) latest(kind string) (string, error) {
	var index stageIndex
	err := r.read(kind+"/index.json", &index)
	if sdk.Is(err, sdk.CodeNotFound) || err == nil && !stageID.MatchString(index.Latest) {
		err = sdk.NotFound(kind, r.RunID, "The run has no %s yet.", kind)
	}
	return kind + "/" + index.Latest + "/", err
}

// announce links a tool's result to what it stored.
func (r *run) announce(uris ...string) {
	for _, uri := range uris {
		link := sdk.LinkTo(uri, path.Base(uri))
		link.MIMEType = mimeType(uri)
		r.Attach(link)
	}
	r.Client.Changed(sdk.Stale{Resources: true})
}

// listed is never nil, which JSON would write as null.
func listed[T any](items []T) []T { return append([]T{}, items...) }

// unique keeps the first of each item, in order. It never returns nil.
func unique[T comparable](items []T) []T {
	seen, kept := map[T]bool{}, []T{}
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}
