package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// How much of a finding an abridged card shows. These keep a row short enough to print.
const (
	maxFields    = 4
	maxValue     = 120
	maxCitations = 12
)

func (d drawing) card(f *finding, fields []field, width int) *strip {
	s := newStrip()
	if d.abridged {
		s.put(`<a href="#f{}">`, f.number)
		s.text(style{12, true, accent}, 0, width, f.number)
		s.put(`</a>`)
	} else if len(d.links) > 0 {
		s.text(style{12, true, accent}, 0, width, f.number)
	}
	s.text(labelStyle, 0, width, f.Label)
	if !d.abridged && !blank(f.Detail) {
		s.height += gap / 2
		s.text(valueStyle, 0, width, f.Detail)
	}
	for i, field := range fields {
		s.height += gap * 3 / 4
		if d.abridged && i == maxFields {
			s.text(noteStyle, 0, width, fmt.Sprintf("%d more below", len(fields)-i))
			break
		}
		s.text(noteStyle, 0, width, field.name)
		s.text(valueStyle, 0, width, d.short(field.value))
	}
	d.pointers(s, f, width)
	s.height += gap
	s.text(noteStyle, 0, width, f.reach)
	d.chips(s, f.citations, width)
	return s
}

// short cuts a value, if the drawing is abridged.
func (d drawing) short(value string) string {
	if d.abridged {
		value, _ = excerpt(oneLine(value), maxValue)
	}
	return value
}

// pointers says where a finding's edges lead, so that no reader depends on following a line.
func (d drawing) pointers(s *strip, f *finding, width int) {
	targets := map[string][]string{}
	for _, l := range f.leaving {
		targets[l.kind] = append(targets[l.kind], l.to.number)
	}
	for _, kind := range slices.Sorted(maps.Keys(targets)) {
		s.height += gap / 2
		s.text(style{12, true, muted}, 0, width, "→ "+verb(kind)+" "+d.short(strings.Join(targets[kind], ", ")))
	}
}

// chips adds a link to each piece of evidence.
func (d drawing) chips(s *strip, citations []*citation, width int) {
	const height, space = 20, 4
	if len(citations) == 0 {
		s.text(style{12, false, caution}, 0, width, noEvidence)
		return
	}
	shown := citations
	if d.abridged {
		shown = citations[:min(len(citations), maxCitations)]
	}
	x, y := 0, s.height+space
	for _, c := range shown {
		st, fill := style{12, true, accent}, tint
		if c.mark != "" {
			st.colour, fill = caution, amber
		}
		w := st.width(c.label())/100 + 10
		if x > 0 && x+w > width {
			x, y = 0, y+height+space
		}
		preview, _ := excerpt(c.Body, maxValue)
		s.put(`<a href="#e{}"><title>{}</title>`, c.number, join(c.label(), preview))
		s.box(x, y, w, height, fill, "none")
		s.centred(st, x+w/2, y+14, c.label())
		s.put(`</a>`)
		x += w + space
	}
	s.height = y + height
	if more := len(citations) - len(shown); more > 0 {
		s.height += space
		s.text(noteStyle, 0, width, fmt.Sprintf("%d more below", more))
	}
}
