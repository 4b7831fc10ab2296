// Package corpus parses, indexes and ranks the Markdown that a plugin is granted.
package corpus

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Limits on one corpus.
const (
	largestFile = 4 << 20
	mostFiles   = 50_000
	mostBytes   = 256 << 20
)

// readAtOnce is how many files are read before their total is held to the limit.
const readAtOnce = 32

// Corpus is one plugin's Markdown. It outlives calls, and is safe for concurrent use.
type Corpus struct {
	decoder Decoder
	view    confine.View
	busy    chan struct{} // held while any field below is in use

	watch   *confine.Watch
	current bool // the last look at the files was finished
	files   map[string]file
	now     snapshot
	history history
	cache   Cache
	models  []*model // the longest unused first
}

// file is a path's document, or the reason why it has none.
type file struct {
	stamp    confine.Stamp
	document *document
	skipped  string
	changed  int // the generation in which it last did
}

// snapshot is the corpus at one moment, in path order.
type snapshot struct {
	documents []*document
	skipped   []abi.Skipped
}

// New returns the corpus of a view. It reads nothing yet.
func New(view confine.View, decoder Decoder, watch *confine.Watch, cache Cache) *Corpus {
	return &Corpus{view: view, decoder: decoder, watch: watch, busy: make(chan struct{}, 1), files: map[string]file{}, cache: cache}
}

// refresh looks at every file, unless the watch knows that none has changed, and reads those
// that have. What it has read is kept when it is interrupted, so a large corpus still loads in the end.
func (c *Corpus) refresh(ctx context.Context) error {
	if c.watch.Quiet() && c.current {
		return nil
	}
	c.current = false
	entries, err := c.watch.Walk(ctx, c.view, mostFiles)
	if err != nil {
		return err
	}
	var now snapshot
	total := 0
	for i, entry := range entries {
		if i%readAtOnce == 0 {
			if err := c.reload(ctx, entries[i:min(i+readAtOnce, len(entries))]); err != nil {
				return err
			}
		}
		f := c.files[entry.Path]
		if f.document == nil {
			now.skipped = append(now.skipped, abi.Skipped{Path: entry.Path, Reason: f.skipped})
			continue
		}
		if total += f.document.Bytes; total > mostBytes {
			return fault.Limit("corpus", "The documents hold more than %d MiB. Narrow the globs or exclude some folders.", mostBytes>>20)
		}
		now.documents = append(now.documents, f.document)
	}
	c.forgetAllBut(entries)
	c.now, c.current = now, true
	return nil
}

// reload reads those of the files that may have changed.
func (c *Corpus) reload(ctx context.Context, entries []confine.Entry) error {
	var stale []string
	for _, entry := range entries {
		if !c.files[entry.Path].stamp.Current(entry.Info) {
			stale = append(stale, entry.Path)
		}
	}
	loaded := make([]file, len(stale))
	if err := inParallel(ctx, len(stale), func(i int) { loaded[i] = c.load(stale[i]) }); err != nil {
		return err
	}
	for i, f := range loaded {
		earlier, known := c.files[stale[i]]
		if f.changed = earlier.changed; !known || f.document != earlier.document || f.skipped != earlier.skipped {
			f.changed = c.history.advance()
		}
		c.files[stale[i]] = f
	}
	return nil
}

func (c *Corpus) forgetAllBut(entries []confine.Entry) {
	if len(c.files) == len(entries) {
		return
	}
	for path := range c.files {
		if _, found := slices.BinarySearchFunc(entries, path, func(e confine.Entry, path string) int { return strings.Compare(e.Path, path) }); !found {
			delete(c.files, path)
			c.history.remove(path)
		}
	}
}

// load reads a file. If its content is that of the earlier document, that is kept.
func (c *Corpus) load(path string) file {
	data, stamp, err := c.view.Read(path, largestFile)
	if err != nil {
		return file{skipped: fault.From(err).Message}
	}
	d := c.files[path].document
	if hash := hashOf(data); d == nil || d.Hash != hash {
		content, err := c.decoder.Decode(path, data)
		if err != nil {
			return file{stamp: stamp, skipped: err.Error()}
		}
		d = newDocument(abi.DocumentInfo{Path: path, Bytes: len(data), Hash: hash}, content)
	}
	return file{stamp: stamp, document: d}
}

func hashOf(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:16])
}

// firstSkipped returns as many of the skipped files as a search names, and how many there are.
func (s snapshot) firstSkipped() ([]abi.Skipped, int) {
	const maxNamed = 20
	return s.skipped[:min(len(s.skipped), maxNamed)], len(s.skipped)
}

// after returns the documents whose paths sort after the given one.
func (s snapshot) after(path string) []*document {
	i, found := slices.BinarySearchFunc(s.documents, path, func(d *document, path string) int { return strings.Compare(d.Path, path) })
	if found {
		i++
	}
	return s.documents[i:]
}
