package render

import (
	_ "embed" // for the style sheet

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
)

//go:embed report.css
var styleSheet literal

// page is an HTML report being written. Its ids are made of numbers alone:
// a2 is an artifact, f2.3 a finding, and e7 a piece of evidence.
type page struct {
	markup
	sources *bibliography
}

// HTML returns a report as one file that runs no script and requests nothing.
func HTML(r Report) []byte {
	chapters, sources := outline(r)
	p := page{newXML(), sources}
	p.put(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
`, r.Project.title())
	p.put(styleSheet)
	p.put("</style>\n</head>\n<body>\n")
	shortBrief, longBrief := r.Project.briefs()
	p.cover(r, shortBrief)
	p.put("<main>\n")
	p.basis(r.Basis)
	if len(r.ClaimLimitations) > 0 {
		p.put(`<section class="notice"><h2>{}</h2>`, claimsHeading)
		p.list(r.claimLimitations())
		p.put("</section>\n")
	}
	p.contents(chapters)
	p.factcheck(r)
	p.gates(r.Project.Gates)
	p.putIf(`<section class="long-brief"><h2 class="eyebrow">Brief</h2><p class="prose" dir="auto">{}</p></section>`, longBrief)
	for _, c := range chapters {
		p.chapter(c)
	}
	p.evidence()
	p.put("</main>\n</body>\n</html>\n")
	return p.out
}

func (p *page) cover(r Report, brief string) {
	p.put(`<header class="cover"><p class="eyebrow">{}</p><h1 dir="auto">{}</h1>`, r.Project.genre(), r.Project.title())
	p.putIf(`<p class="brief prose" dir="auto">{}</p>`, brief)
	p.fields("facts", r.facts())
	p.put("</header>\n")
}

func (p *page) fields(class string, fields []field) {
	if len(fields) == 0 {
		return
	}
	p.put(`<dl class="{}">`, class)
	for _, f := range fields {
		p.put(`<div><dt dir="auto">{}</dt><dd class="prose" dir="auto">{}</dd></div>`, f.name, f.value)
	}
	p.put("</dl>\n")
}

func (p *page) list(items []string) {
	if len(items) == 0 {
		return
	}
	p.put("<ul>")
	for _, item := range items {
		p.put(`<li dir="auto">{}</li>`, item)
	}
	p.put("</ul>\n")
}

func (p *page) contents(chapters []chapter) {
	if len(chapters) == 0 {
		p.put(`<p class="empty">{}</p>`, noArtifacts)
		return
	}
	p.put(`<nav><h2 class="eyebrow">Contents</h2><ol class="contents">`)
	for _, c := range chapters {
		status := c.status()
		p.put(`<li><span class="number">{}</span><a href="#a{}" dir="auto">{}</a><span class="tags">`, c.number, c.number, c.title())
		for _, mark := range c.marks() {
			p.put(`<span class="tag marked">{}</span> `, mark)
		}
		p.put(`<span class="tag {}">{}</span></span></li>`, status.name, status.word)
	}
	p.put("</ol></nav>\n")
}

// basis comes before all else, since a reader may read no further.
func (p *page) basis(b engagement.Basis) {
	if b.Findings == 0 {
		return
	}
	class := "marked"
	if b.NothingVerified() {
		class = "failed"
	} else if b.Sound() {
		class = "passed"
	}
	p.put(`<section class="notice basis {}"><h2>{}</h2>`, class, basisHeading(b))
	for _, sentence := range b.Sentences() {
		p.put("<p>{}</p>", sentence)
	}
	p.put("</section>\n")
}

func (p *page) factcheck(r Report) {
	f, class := r.Factcheck, "passed"
	if !f.Pass {
		class = "failed"
	} else if r.Basis.NothingVerified() {
		class = "marked"
	}
	p.put(`<section class="notice factcheck {}"><h2>{}</h2>`, class, r.factcheckResult())
	p.list(f.Findings)
	p.putIf(`<p><b>Limitation.</b> <bdi class="prose">{}</bdi></p>`, f.Limitation)
	p.put("</section>\n")
}

func (p *page) gates(gates []Gate) {
	if len(gates) == 0 {
		return
	}
	p.put(`<section class="gates"><h2 class="eyebrow">Phase gates</h2>`)
	for _, g := range gates {
		p.record(g.move(), g.byline(), g.Imported)
	}
	p.put("</section>\n")
}

// record says what was decided, and by whom.
func (p *page) record(decision, byline string, imported bool) {
	p.put(`<p class="record"><b>{}</b> <bdi class="note">{}</bdi>`, decision, byline)
	if imported {
		p.put(` <span class="tag marked">{}</span>`, importedNote)
	}
	p.put("</p>\n")
}

// evidence lists every cited piece in full. On a screen, the entry that a
// citation targets docks at the foot of the window, so the page does not move.
func (p *page) evidence() {
	if len(p.sources.all) == 0 {
		return
	}
	p.put(`<section class="evidence"><h2>Evidence</h2><p class="note">Everything cited above, in full.</p>`)
	for _, mark := range legendFor(p.sources.all) {
		p.put(`<p class="note"><span class="tag marked">{}</span> {}</p>`, mark.name, mark.value)
	}
	for _, c := range p.sources.all {
		p.put(`<div class="source" id="e{}"><span class="number">[{}]</span>`, c.number, c.number)
		p.quotation(c, c.Body)
		p.put(`<a class="close" href="#closed">Close</a></div>` + "\n")
	}
	p.put(`<span id="closed"></span></section>` + "\n")
}

func (p *page) quotation(c *citation, body string) {
	class := "reported"
	if c.spoken() {
		class = "spoken"
	}
	p.put(`<figure><blockquote class="prose {}" dir="auto">{}</blockquote><figcaption>`, class, body)
	p.putIf(`<span class="tag marked">{}</span> `, c.mark)
	for i, part := range c.origin() {
		if i > 0 {
			p.put(" · ")
		}
		p.put("<bdi>{}</bdi>", part)
	}
	p.put("</figcaption></figure>")
}
