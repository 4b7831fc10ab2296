package corpus

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

func (v *visit) read(ctx context.Context, at abi.Span) (found abi.Passage, err error) {
	switch {
	case at.Line == 0:
		found.Text, err = v.textOf(ctx, at.Path)
	case at.EndLine > 0:
		found.Text, err = v.textOf(ctx, at.Path)
		found.Text = linesOf(found.Text, at.Line, at.EndLine)
	default:
		found, err = v.sectionOf(ctx, at.Path, at.Line)
	}
	if err != nil {
		return found, err
	}
	found.Characters = utf8.RuneCountInString(found.Text)
	if _, found.Text = cutAt(found.Text, at.Offset); at.Limit > 0 {
		found.Text, _ = cutAt(found.Text, at.Limit)
	}
	return found, nil
}

// textOf goes to the file unless this call has already looked at them all.
func (v *visit) textOf(ctx context.Context, path string) (string, error) {
	if v.looked && v.hold(ctx) == nil {
		d := v.files[path].document
		if v.release(); d != nil && !d.rewritten {
			return d.text, nil
		}
	}
	content, err := v.readFile(ctx, path)
	return text.WithLF(content), err
}

func (v *visit) sectionOf(ctx context.Context, path string, line int) (abi.Passage, error) {
	content, err := v.readFile(ctx, path)
	if err != nil {
		return abi.Passage{}, err
	}
	found, err := parse(path, content).passageAt(line)
	found.Text = linesOf(text.WithLF(content), found.StartLine, found.EndLine)
	return found, err
}

func (v *visit) readFile(ctx context.Context, path string) (string, error) {
	view, err := v.readable(ctx)
	if err != nil {
		return "", err
	}
	data, _, err := view.Read(path, v.options.maxFileBytes())
	if fault.Is(err, fault.LimitExceeded) {
		if info, err := view.Stat(path); err == nil {
			return "", v.options.tooLarge(path, info.Size())
		}
	}
	if err != nil {
		return "", err
	}
	return v.options.Decode(path, data)
}

// readable returns the files that the call may read. Where they must be found, those are the ones that are listed.
func (v *visit) readable(ctx context.Context) (confine.View, error) {
	if v.finder == nil {
		return v.view, nil
	}
	if v.seen == nil {
		if err := v.hold(ctx); err != nil {
			return confine.View{}, err
		}
		defer v.release()
		if !v.looked {
			if err := v.walk(ctx); err != nil {
				return confine.View{}, err
			}
		}
		v.seen = new(v.listed)
	}
	return *v.seen, nil
}

// linesOf returns those of the lines from first to last that a text has.
func linesOf(s string, first, last int) string {
	start, end, n := 0, 0, 0
	for line := range strings.Lines(s) {
		if n++; n > last {
			break
		}
		if end += len(line); n < first {
			start = end
		}
	}
	return s[start:end]
}

// cutAt parts a text after n characters.
func cutAt(s string, n int) (before, after string) {
	for i := range s {
		if n--; n < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// passageAt says where the section that holds a line is, with its heading's line and the sections under it.
func (d *document) passageAt(line int) (abi.Passage, error) {
	if line < 1 || line > len(d.lineStarts) {
		return abi.Passage{}, fault.Missing("line", d.Path, "There is no line %d in %q, which has %d.", line, d.Path, len(d.lineStarts))
	}
	i := d.sectionAt(line)
	whole := d.sections[i]
	for _, next := range d.sections[i+1:] {
		if whole.Level == 0 || next.Level <= whole.Level {
			break
		}
		whole.EndLine = next.EndLine
	}
	return abi.Passage{
		Title: d.Title, Heading: d.headingOf(whole),
		Level: whole.Level, StartLine: whole.StartLine, EndLine: whole.EndLine,
	}, nil
}
