package render

func (p *page) chapter(c chapter) {
	status := c.status()
	p.put(`<article id="a{}"><header><p class="eyebrow">{} · <bdi>{}</bdi></p><h2 dir="auto">{}</h2>`, c.number, c.number, c.byline(), c.title())
	p.put(`<div class="notice status {}"><p><strong>{}</strong> {}</p>`, status.name, status.word, status.meaning)
	p.list(c.unmet())
	p.put("</div>\n")
	p.putIf(`<p class="notice marked"><b>Evidence.</b> {}</p>`, c.Basis.Note)
	p.putIf(`<p class="notice"><b>Limitation.</b> <bdi class="prose">{}</bdi></p>`, c.Limitation)
	p.putIf(`<p class="note">Built on <bdi>{}</bdi></p>`, c.builtOn())
	p.put("</header>\n")
	if len(c.findings) == 0 {
		p.put(`<p class="empty">{}</p>`, noFindings)
	} else {
		p.drawing(c)
		p.findings(c)
	}
	p.reviews(c)
	p.put("</article>\n")
}

// warn marks a part of a draft or a vetoed artifact, since a printed page or a
// screenshot can travel without the artifact's heading.
func (p *page) warn(s status) {
	if s.warning() != "" {
		p.put(`<span class="tag {}">{}</span> `, s.name, s.word)
	}
}

func (p *page) drawing(c chapter) {
	p.put(`<p class="note swipe">Scroll sideways to see the whole drawing.</p>`)
	for _, b := range (drawing{c, true}).bands() {
		p.put(`<figure class="band"><figcaption>`)
		p.warn(c.status())
		p.put(`{}</figcaption><div class="strips">`, b.caption)
		for _, s := range b.strips {
			p.put(`<svg viewBox="0 0 {} {}" font-family="{}">`, pageWidth, s.height, typeface)
			p.include(s.markup)
			p.put("</svg>")
		}
		p.put("</div></figure>\n")
	}
}

func (p *page) findings(c chapter) {
	p.put(`<h3>Findings and their evidence</h3>`)
	for _, g := range c.groups {
		p.putIf(`<p class="group" dir="auto">{}</p>`, capitalised(g.name))
		for _, f := range g.findings {
			p.finding(c, "Finding", f)
		}
	}
	if len(c.links) > 0 {
		p.put(`<h3>{}</h3>`, linksHeading)
	}
	for _, l := range c.links {
		p.finding(c, "Link", &l.finding)
	}
}

func (p *page) finding(c chapter, noun string, f *finding) {
	p.put(`<section class="finding" id="f{}"><div><p class="note"><span class="number">{} {}</span> `, f.number, noun, f.number)
	p.warn(c.status())
	p.put(`{}</p><h4 dir="auto">{}</h4>`, f.reach, f.Label)
	p.putIf(`<p><span class="tag marked">{}</span></p>`, f.mark())
	p.putIf(`<p class="prose" dir="auto">{}</p>`, f.Detail)
	p.fields("fields", c.fields(f))
	p.put(`</div><div class="quotes">`)
	for _, e := range f.citations {
		body, cut := excerpt(e.Body, maxRepeatedLen)
		p.put(`<div class="source"><a class="cite" href="#e{}" aria-label="Evidence {}">[{}]</a>`, e.number, e.number, e.number)
		p.quotation(e, body)
		if cut {
			p.put(`<a class="more" href="#e{}">In full at evidence [{}]</a>`, e.number, e.number)
		}
		p.put("</div>\n")
	}
	if len(f.citations) == 0 {
		p.put(`<span class="tag marked">{}</span>`, noEvidence)
	}
	p.put("</div></section>\n")
}

func (p *page) reviews(c chapter) {
	if len(c.Reviews) > 0 {
		p.put(`<h3>Reviews</h3>`)
	}
	for _, r := range c.Reviews {
		p.put(`<section class="review">`)
		p.record(humane(r.Verdict), r.byline(), r.Imported)
		for _, row := range r.Rows {
			p.row(c, row)
		}
		p.put("</section>\n")
	}
}

func (p *page) row(c chapter, row Row) {
	p.put(`<div class="point"><p class="note"><b>{}</b>`, row.heading())
	if f := c.byNodeID[row.NodeID]; f != nil {
		p.put(` · <a href="#f{}">finding {}</a>`, f.number, f.number)
	} else {
		p.putIf(` · node <bdi>{}</bdi>`, row.NodeID)
	}
	if e := p.sources.byID[row.EvidenceID]; e != nil {
		p.put(` · <a href="#e{}">evidence {}</a>`, e.number, e.label())
	} else {
		p.putIf(` · evidence <bdi>{}</bdi>`, row.EvidenceID)
	}
	p.put(`</p><p class="prose" dir="auto">{}</p>`, row.Message)
	p.putIf(`<p><b>Fix.</b> <bdi class="prose">{}</bdi></p>`, row.Fix)
	p.put("</div>\n")
}
