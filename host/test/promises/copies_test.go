package promises_test

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// longInterview is fictional.
const longInterview = `Q: Where do you swim?
Odile Varnish: At the lido behind the gasworks, most mornings before my shift at the bakery begins.
Q: How do you book a lane?
Odile Varnish: I ring the kiosk, because the website forgets who I am between one page and the next.
Q: What happens when nobody answers?
Odile Varnish: Then I walk over anyway and hope that the attendant with the whistle lets me through.
Q: Has that ever gone wrong?
Odile Varnish: In February they turned me away, and I sat on the wall and cried about my divorce.
Q: What would you change?
Odile Varnish: Give the regulars a paper ticket for the season, and put a bench where the wall is.
Q: Anything else?
Odile Varnish: The showers run cold after seven, which nobody at the council seems willing to believe.
`

func asWordFile(t *testing.T, text string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	part, err := archive.Create("word/document.xml")
	hosttest.Must(t, err)
	fmt.Fprint(part, `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`)
	for line := range strings.Lines(text) {
		fmt.Fprintf(part, "<w:p><w:r><w:t>%s</w:t></w:r></w:p>", strings.TrimSpace(line))
	}
	fmt.Fprint(part, "</w:body></w:document>")
	hosttest.Must(t, archive.Close())
	return file.String()
}

func TestAnEditedCopyOfAPrivateFileIsNotServed(t *testing.T) {
	const withdraw = `}
call sd_evidence_retract {"projectId": "${p}", "participant": "Odile Varnish", "reason": "Consent withdrawn."}`
	for _, c := range []struct{ name, content, makePrivate string }{
		{"talks/long.txt", longInterview, `, "pseudonyms": "data/map.csv"}`},
		{"talks/long.docx", asWordFile(t, longInterview), withdraw},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, p := newStudy(t)
			hosttest.Write(t, r.Root, c.name, c.content)
			p.RunScript(`call sd_evidence_import {"projectId": "${p}", "path": "` + c.name + `"` + c.makePrivate)

			lines, filler := strings.SplitAfter(longInterview, "\n"), strings.Repeat("The pool is fifty metres long. ", 200)
			copies := map[string]string{
				"data/added.md":     "# A talk\n\n" + longInterview + "Q: Thanks.\n",
				"data/corrected.md": strings.NewReplacer("kiosk", "office", "February", "March", "seven", "7").Replace(longInterview),
				"data/restyled.md":  strings.NewReplacer("Odile Varnish:", "**OV** (00:12)\n>", ", ", ",\n> ").Replace(longInterview),
				"data/shortened.md": strings.Join(lines[4:], ""),
				"data/appendix.md":  filler + longInterview,
			}
			for name, content := range copies {
				hosttest.Write(t, r.Root, name, content)
			}
			hosttest.Write(t, r.Root, "data/findings.md", "# Findings\n\nSwimmers get round the booking system, and staff help them to. "+
				"One told us:\n\n> "+lines[3]+"> "+lines[5]+"\nWe suggest that the kiosk keeps its telephone.\n")

			hosttest.Contains(t, hosttest.Call(t, r.Host, "search_docs", `{"query": "divorce"}`), `"results":[]`, "files are private")
			hosttest.Contains(t, hosttest.Call(t, r.Host, "search_docs", `{"query": "whistle"}`), "findings.md")
			for name := range copies {
				r.Refuses("misbehave", "read", name, fault.Denied)
			}
			hosttest.Write(t, r.Root, "data/added.md", "# A talk\n\nIt was about a divorce.\n")
			hosttest.Contains(t, hosttest.Call(t, r.Host, "search_docs", `{"query": "divorce"}`), "added.md")
			if c.makePrivate == withdraw && p.StateContains("gasworks") {
				t.Error("the state folder holds the words")
			}
		})
	}
}

func TestGitDoesNotServeACopyOfAPrivateFile(t *testing.T) {
	r, p := newStudy(t)
	hosttest.Write(t, r.Root, "talks/long.txt", longInterview)
	repo := hosttest.NewGitRepo(t, r.Root)
	repo.Commit("a.md", longInterview+"Q: Thanks.\n")
	repo.Commit("a.md", "Tidied away.")
	p.RunScript(`call sd_evidence_import {"projectId": "${p}", "path": "talks", "pseudonyms": "data/map.csv"}`)
	probe := p.Reopen(func(c *hosttest.Options) { c.PluginPaths = []string{hosttest.TestPlugin(t, "probe")} })
	hosttest.Contains(t, hosttest.Call(t, probe.Host, "history", `{"of": "a.md"}`), "Tidied away", "!gasworks")
}
