package render

import "fmt"

// SVG returns a standalone picture of one artifact: its title and status, the
// drawing with nothing abridged, the limitation, and a key of its evidence.
func SVG(r Report, a Artifact) []byte {
	const margin = 32
	sources := newBibliography(r.Evidence)
	c := newChapter(a, 1, r.Project, sources)
	status := a.status()

	s := newStrip()
	s.text(noteStyle, 0, pageWidth, join(r.Project.Name, a.byline(), date(r.GeneratedAt)))
	s.height += gap / 2
	s.text(titleStyle, 0, pageWidth, a.title())
	s.text(noteStyle, 0, pageWidth, prefixed("Built on ", a.builtOn()))
	colour, fill := status.colours()
	standing := []string{status.meaning, prefixed("Last review: ", a.lastReview())}
	s.notice(style{16, true, colour}, fill, status.word, append(standing, a.unmet()...)...)
	if a.Basis.NothingVerified() {
		s.notice(style{16, true, danger}, blush, basisHeading(a.Basis), a.Basis.Sentences()...)
	} else if !a.Basis.Sound() {
		s.notice(style{16, true, caution}, amber, basisHeading(a.Basis), a.Basis.Sentences()...)
	}
	for _, b := range (drawing{chapter: c}).bands() {
		s.height += 2 * gap
		s.text(style{12, true, muted}, 0, pageWidth, b.caption)
		for _, part := range b.strips {
			s.place(0, s.height, part)
		}
	}
	if len(c.findings) == 0 {
		s.height += 2 * gap
		s.text(bodyStyle, 0, pageWidth, noFindings)
	}
	s.links(c)
	if !blank(a.Limitation) {
		s.notice(labelStyle, wash, "Limitation", a.Limitation)
	}
	if len(r.ClaimLimitations) > 0 {
		s.notice(labelStyle, wash, claimsHeading, r.claimLimitations()...)
	}
	s.key(c, sources)

	doc := newStrip()
	width, height := pageWidth+2*margin, s.height+2*margin
	doc.put(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	doc.put(`<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}" font-family="{}">`,
		width, height, width, height, typeface)
	doc.put(`<title>{}</title><rect width="100%" height="100%" fill="{}"/>`, join(status.warning(), a.title()), paper)
	doc.place(margin, margin, s)
	doc.put("</svg>\n")
	return doc.out
}

func (s status) colours() (text, fill string) {
	switch s.name {
	case final.name:
		return accent, tint
	case vetoed.name:
		return danger, blush
	}
	return caution, amber
}

// notice adds a box across the page.
func (s *strip) notice(st style, fill, title string, paragraphs ...string) {
	const inset = 14
	inside := newStrip()
	inside.text(st, inset, pageWidth-2*inset, title)
	for _, paragraph := range paragraphs {
		inside.text(bodyStyle, inset, pageWidth-2*inset, paragraph)
	}
	top := s.height + 2*gap
	s.box(0, top, pageWidth, inside.height+2*padding, fill, "none")
	s.place(0, top+padding, inside)
	s.height += padding
}

// links lists the edges that say or cite something. The cards name them all.
func (s *strip) links(c chapter) {
	heading := linksHeading
	for _, l := range c.links {
		if blank(l.Detail) && len(l.citations) == 0 {
			continue
		}
		if heading != "" {
			s.height += 3 * gap
			s.text(style{16, true, ink}, 0, pageWidth, heading)
		}
		heading, s.height = "", s.height+padding
		s.text(labelStyle, 0, pageWidth, l.Label)
		s.text(bodyStyle, 0, pageWidth, l.Detail)
		drawing{chapter: c}.chips(s, l.citations, pageWidth)
	}
}

// key lists the evidence that a chapter cites, under the report's numbers.
func (s *strip) key(c chapter, sources *bibliography) {
	const indent = 48
	cited := map[*citation]bool{}
	for _, f := range c.findings {
		for _, e := range f.citations {
			cited[e] = true
		}
	}
	for _, l := range c.links {
		for _, e := range l.citations {
			cited[e] = true
		}
	}
	if len(cited) == 0 {
		return
	}
	s.height += 3 * gap
	s.text(style{16, true, ink}, 0, pageWidth, "Evidence")
	for _, e := range sources.all {
		if !cited[e] {
			continue
		}
		s.height += padding
		s.put(`<g id="e{}">`, e.number)
		s.line(style{13, true, accent}, 0, s.height+bodyStyle.size, "", fmt.Sprintf("[%d]", e.number))
		s.text(bodyStyle, indent, pageWidth-indent, e.Body)
		s.text(noteStyle, indent, pageWidth-indent, e.attribution())
		s.text(style{12, true, caution}, indent, pageWidth-indent, e.mark)
		s.put("</g>\n")
	}
}
