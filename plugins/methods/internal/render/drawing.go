package render

import (
	"fmt"
	"slices"
)

// band is a part of a drawing that reads on its own. Print keeps it on one
// page if it fits, and otherwise breaks between its strips and never in a card.
type band struct {
	caption string
	strips  []*strip
}

// drawing draws one artifact.
type drawing struct {
	chapter
	// abridged is for a report, which gives each finding in full under the drawing.
	abridged bool
}

func (d drawing) bands() []band {
	switch {
	case len(d.findings) == 0:
		return nil
	case d.Layout.Kind == journey:
		return d.journey()
	case d.Layout.Kind == blueprint:
		return d.blueprint()
	case d.Layout.Kind == timeline:
		return d.timeline()
	case d.Layout.Kind == graph:
		return d.graph()
	}
	return d.cards()
}

// perBand spreads columns evenly over the fewest bands: six are 3 and 3, not 5 and 1.
// Wordy findings get fewer, wider columns.
func (d drawing) perBand(columns int) int {
	most := 5
	if slices.ContainsFunc(d.findings, d.wordy) {
		most = 3
	}
	bands := (columns + most - 1) / most
	return (columns + bands - 1) / bands
}

// wordy reports whether a finding would make a tower of a narrow card.
func (d drawing) wordy(f *finding) bool {
	const narrow, maxLines = 128, 16
	width := labelStyle.width(f.Label)
	for _, value := range f.Fields {
		width += valueStyle.width(value)
	}
	if !d.abridged {
		width += valueStyle.width(f.Detail)
	}
	return width/100 > narrow*maxLines
}

// span says which of a drawing's columns a band has, if it does not have all.
func span(noun string, first, count, total int) string {
	switch count {
	case total:
		return ""
	case 1:
		return fmt.Sprintf("%s %d of %d", noun, first+1, total)
	}
	return fmt.Sprintf("%ss %d–%d of %d", noun, first+1, first+count, total)
}

// cards draws any kind of artifact, a band to a group.
func (d drawing) cards() []band {
	across := 1
	for _, g := range d.groups {
		across = max(across, min(len(g.findings), 3))
	}
	grid := newColumns(0, across)
	var bands []band
	for _, g := range d.groups {
		var b band
		s := heading(g.name)
		for findings := range slices.Chunk(g.findings, across) {
			s.row(grid, d.cells(findings, grid), paper, rule)
			b.strips = append(b.strips, s.washed())
			s = newStrip()
		}
		bands = append(bands, b)
	}
	return bands
}

// heading starts a strip with the name of a group or a lane.
func heading(name string) *strip {
	s := newStrip()
	s.height = gap
	if name != "" {
		s.text(headingStyle, gap+padding, pageWidth-2*(gap+padding), capitalised(name))
		s.height += gap / 2
	}
	return s
}

// cells draws a card for each finding that is not nil, without the named fields.
func (d drawing) cells(findings []*finding, grid columns, except ...string) []*strip {
	cells := make([]*strip, len(findings))
	for i, f := range findings {
		if f != nil {
			cells[i] = d.card(f, d.fields(f, except...), grid.inner())
		}
	}
	return cells
}
