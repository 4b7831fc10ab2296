//go:build !wasm

package main_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// adapterScript writes a shell script, and returns the setting that makes it an adapter.
func adapterScript(t *testing.T, adapter, body string) string {
	hosttest.Need(t, "sh")
	path := filepath.Join(t.TempDir(), adapter)
	hosttest.Must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
	return fmt.Sprintf("%sCommand=%q", adapter, path)
}

// adapterFixture is the ui plugin, whose adapters do what the files in a folder say. Each leaves its request there.
type adapterFixture struct {
	*hosttest.Host
	t   *testing.T
	dir string
}

const soundEvidence = `{"url":"x","snapshots":[{"state":"default","breakpoint":"390x844","screenshot":"home.png"}],
	"gates":{"adapterAvailable":true,"buildSucceeded":true,"stateRendered":{"default":true},"swiftLintAvailable":true,"swiftLintErrors":[]}}`

func adapters(t *testing.T, dir string) []string {
	arguments := fmt.Sprintf("Args=[%q]", dir)
	return []string{
		adapterScript(t, "swiftui", `cp -P "$1"/out/* "$(tee "$1/request" | sed 's/.*"outDir":"\([^"]*\)".*/\1/')"; echo '{"status":"complete"}'`), "swiftui" + arguments,
		adapterScript(t, "judge", `cat > "$1/request"; . "$1/judge"`), "judge" + arguments, `judgeProvider="local"`,
		`judgeModel="script"`,
		`swiftuiDetectors=["swiftlint"]`,
	}
}

func newAdapterFixture(t *testing.T) adapterFixture {
	dir := t.TempDir()
	return adapterFixture{openUI(t, adapters(t, dir)...), t, dir}
}

func swiftUI(t *testing.T, host *hosttest.Host, more ...string) string {
	hosttest.Write(t, host.Config.Root, "Loans.xcodeproj/project.pbxproj", "")
	return `{"target":{"type":"swiftui","projectPath":"Loans.xcodeproj","scheme":"Loans"}` + phone + strings.Join(more,
		"") + "}"
}

// picture is white, with a black square of the given side.
func picture(width, height, side int) string {
	canvas := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(canvas, image.Rect(0, 0, side, side), image.Black, image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, canvas)
	return out.String()
}

func (s adapterFixture) render(evidence, screenshot string, more ...string) string {
	hosttest.Write(s.t, s.dir, "out/evidence.json", evidence)
	hosttest.Write(s.t, s.dir, "out/home.png", screenshot)
	return hosttest.Call(s.t, s.Host, "ads_render", swiftUI(s.t, s.Host, more...))
}

func (s adapterFixture) request() string {
	data, _ := os.ReadFile(filepath.Join(s.dir, "request"))
	return string(data)
}

func TestSwiftUIIsRenderedByAnAdapter(t *testing.T) {
	t.Parallel()
	s, shot := newAdapterFixture(t), picture(20, 20, 0)
	result := s.render(soundEvidence, shot)
	hosttest.Contains(t, result, `"complete"`, `"configuration":"Debug"`, "screenshots/home.png", "the adapter's own word")
	hosttest.Contains(t, s.request(), `/Loans.xcodeproj","scheme":"Loans"},"states":["default"],"viewports":[{"width":390,"height":844}],"settleMs":450`)
	hosttest.Contains(t, runFile(t, s.Host, runID(t, result), "evidence/evidence.json"), `"target"`, `!"url"`)
	hosttest.Contains(t, runFile(t, s.Host, runID(t, result), "evidence/home.png"), shot)

	hosttest.Write(t, s.dir, "private.png", shot)
	hosttest.Must(t, os.Symlink(filepath.Join(s.dir, "private.png"), filepath.Join(s.dir, "out", "link.png")))
	for _, change := range [][3]string{
		{`"buildSucceeded":true`, `"buildSucceeded":"true"`, "gates.buildSucceeded"},
		{`"swiftLintErrors":[]`, `"swiftLintErrors":["long line"],"touchTargetsUnder44":null`, "swiftlint found faults"},
		{`{"default":true}`, `{}`, "was not rendered"}, {"390x844", "1x1", "there are 0"}, {`{"url"`, `[`, "no evidence.json"},
		{"home.png", "../private.png", "not the name of a .png"}, {"home.png", "link.png", "not the name of a .png"},
	} {
		hosttest.Contains(t, s.render(strings.Replace(soundEvidence, change[0], change[1], 1), shot), `"blocked"`, change[2])
	}
}

func findingIn(id, observation string) string {
	return fmt.Sprintf(`{"category":"typography","severity":"minor","rubricRow":"Craft","state":"default","breakpoint":"390x844","artifact":%[1]q,
		"target":{"description":"Title","normalizedBox":{"x":0.1,"y":0,"width":0.9,"height":0.2}},"observation":%[2]q,"evidence":[%[1]q]}`, "ads://runs/"+id, observation)
}

func TestAJudgeIsHeardOnlyIfItIsConsistent(t *testing.T) {
	t.Parallel()
	s := newAdapterFixture(t)
	id := runID(t, s.render(soundEvidence, picture(20, 20, 0)))
	sound := `{"verdict":"satisfied","scores":{"Craft":8,"Tone":4.5},"findings":[` + findingIn(id+"/screenshots/home.png", "<b>Thin</b>") + `],"nextRevisionPrompt":""}`
	judge := func(script string) string {
		hosttest.Write(t, s.dir, "judge", script)
		return hosttest.Call(t, s.Host, "ads_evaluate", runArgs(id, rubric, `,"judge":{"mode":"configured"}`))
	}
	hosttest.Contains(t, hosttest.Call(t, s.Host, "ads_evaluate", runArgs(id, rubric)), `"needs_human"`,
		`"verdict":null`, "A person must look")
	hosttest.Contains(t, s.request(), "!rubric")

	hosttest.Contains(t, judge("echo '"+sound+"'"), `"status":"complete"`, `"verdict":"satisfied"`, `"Tone":4.5`,
		"one judge's opinion")
	hosttest.Contains(t, s.request(), `"path":"/`, id+`/evidence/home.png"`, `"comparison":null`)
	hosttest.Contains(t, runFile(t, s.Host, id, "evaluation/*/receipt.json"), `"adapter": "command:local/script"`,
		`"modelCalls": 1`)
	hosttest.Contains(t, runFile(t, s.Host, id, "evaluation/*/report.md"), `\<b>Thin`)

	for _, change := range [][3]string{
		{`"Craft":8,"Tone":4.5`, `"Craft":0,"Tone":0`, "scores \\\"Craft\\\" 0"},
		{`"Craft":8`, `"Craft":3`, "mean score is under 5"},
		{`"Craft":8`, `"Craft":11`, "from 0 to 10"}, {`"Craft":8`, `"Craft":null`, "from 0 to 10"},
		{`,"Tone":4.5`, ``, "each criterion"},
		{"satisfied", "failed", "needs a nextRevisionPrompt"}, {"minor", "blocker", "rules out satisfied"},
		{`,"nextRevisionPrompt":""`, ``, "required"},
		{`"x":0.1`, `"x":0.2`, "normalizedBox"}, {`"x":0.1,`, ``, "normalizedBox"},
		{"home.png", "other.png", "not the screenshot"},
		{`"description"`, `"mood":1,"description"`, "unknown field"}, {`""}`, `""} {}`, "more than one document"},
		{`"verdict"`, `"Verdict"`, `unknown field \"Verdict\"`}, {`"width"`, `"WIDTH"`, "unknown field"},
		{`"verdict"`, `"verdict":"failed","verdict"`, "duplicate"},
	} {
		hosttest.Contains(t, judge("echo '"+strings.Replace(sound, change[0], change[1], 1)+"'"), `"blocked"`,
			`"verdict":null`, change[2])
	}
	hosttest.Contains(t, judge("true"), `"blocked"`, "printed nothing")
	hosttest.Contains(t, judge("echo '"+sound+"'; exit 3"), `"blocked"`, "exit status 3")
	hosttest.Contains(t, judge("yes"), `"blocked"`, "more than 1 MiB")

	c := s.Config
	hosttest.Set(t, &c, "ui.timeoutMs=100")
	s.Host = hosttest.Open(t, c)
	hosttest.Contains(t, judge("sleep 60; echo '"+sound+"'"), `"blocked"`, "timed out after 100 ms")
}

func TestRunsAreComparedPixelByPixel(t *testing.T) {
	t.Parallel()
	s := newAdapterFixture(t)
	baseline := runID(t, s.render(soundEvidence, picture(20, 20, 0)))
	compare := func(screenshot, with string) string {
		return hosttest.Call(t, s.Host, "ads_evaluate",
			runArgs(runID(t, s.render(soundEvidence, screenshot)), rubric, `,"compareToRunId":"`+with+`"`))
	}
	hosttest.Contains(t, compare(picture(20, 20, 0), baseline), `"needs_human"`, `"pairsIdentical":1`)
	taller := compare(picture(20, 25, 5), baseline)
	hosttest.Contains(t, taller, `"needs_human"`,
		`"changedPixels":125,"outOfBoundsPixels":100,"totalPixels":500,"changedPct":25`)
	hosttest.Contains(t, runFile(t, s.Host, runID(t, taller), "evaluation/*/comparison/diff-default-390x844.png"), "PNG")
	hosttest.Contains(t, compare(picture(30, 20, 0), baseline), `"blocked"`,
		`"reason":"width-mismatch","baselineDimensions":"20x20"`, `"maxChangedPct":null`)
	hosttest.Contains(t, compare("no picture", baseline), `"blocked"`, "screenshot-unreadable-in-candidate")
	hosttest.Contains(t, compare("", runID(t, s.render("{}", ""))), `"blocked"`, `"comparison":null`, "is not complete")
	hosttest.Contains(t, compare("", "../"+baseline), "NOT_FOUND")
}

const provenance = `,"provenance":{"observedSkillFiles":[".agents/skills/rule.md"],"declaredSkillFiles":["other.md"],"sourceFiles":["brief.md"],"artifactFiles":["page.html"]}`

func writeProvenance(t *testing.T, root string) {
	hosttest.Write(t, root, ".agents/skills/rule.md", "\ufeffControls need\r\na reachable target.")
	for name, text := range map[string]string{"other.md": "Controls need\na reachable target.", "brief.md": "Renew on a phone.", "page.html": ""} {
		hosttest.Write(t, root, name, text)
	}
}

func decisionIn(id, words string) string {
	return runArgs(id, fmt.Sprintf(`,"context":"Renewal","decisions":[{"id":"big","decision":%q,"artifact":{"path":"page.html"},"evidence":["ads://runs/%s/evidence"],
		"rule":{"path":".agents/skills/rule.md","excerpt":"Controls need\na reachable"},"sourceConstraint":{"path":"./brief.md","excerpt":"on a phone"}}]`, words, id))
}

func TestATraceIsCheckedAgainstTheFilesHashedAtRender(t *testing.T) {
	t.Parallel()
	s := newAdapterFixture(t)
	writeProvenance(t, s.Config.Root)
	sound := decisionIn(runID(t, s.render(soundEvidence, "", provenance)), "Make it tall.")
	hosttest.Contains(t, hosttest.Call(t, s.Host, "ads_trace", sound), `"valid":true`, "does not show that anyone read them")
	for _, change := range [][3]string{
		{"on a phone", "a", "decision[0] big: sourceConstraint: the excerpt is too short"},
		{"on a phone", "On a phone", "is not in"},
		{".agents/skills/rule.md", "other.md", "only declared"}, {"page.html", "brief.md", "not in the render's manifest"},
		{"./brief.md", "../brief.md", "outside the root"}, {"/evidence", "/receipt", "not a resource of this run"},
		{"Make it tall.", " ", "is blank"},
	} {
		hosttest.Contains(t, hosttest.Call(t, s.Host, "ads_trace", strings.Replace(sound, change[0], change[1], 1)),
			`"valid":false`, change[2])
	}
	hosttest.Write(t, s.Config.Root, "page.html", "changed")
	hosttest.Contains(t, hosttest.Call(t, hosttest.Open(t, s.Config), "ads_trace", sound), `"valid":false`,
		"has changed since the render")
	hosttest.Contains(t, hosttest.Call(t, s.Host, "ads_trace",
		decisionIn(runID(t, s.render(soundEvidence, "")), "Any.")), "trace not applicable")
}
