package transcript

import (
	"archive/zip"
	"strings"
	"testing"
)

// The interviews below are fictional.

func TestLabelStyles(t *testing.T) {
	var samples []sample
	for style, time := range map[string]string{
		"NAME: ": "", "**NAME:** ": "", "**NAME**: ": "", "- NAME:\n": "", "NAME：": "",
		"[00:01:02] NAME: ": "00:01:02", "NAME (00:01): ": "00:01", "**NAME** (00:01): ": "00:01", "NAME: [0:03] ": "0:03",
		"[NAME] 10:02:03\n": "10:02:03", "NAME  0:03\n": "0:03", "NAME   0:03 ": "0:03", "00:00:03 NAME\n": "00:00:03",
		"00:00:03\nNAME: ": "00:00:03", "[00:01 --> 00:04] NAME: ": "00:01",
		"[NAME] ": "", "(NAME) ": "", "（NAME）": "", "[00:00:03] [NAME] ": "00:00:03", "[61.50s -> 64.00s] NAME: ": "00:01:01",
		"NAME 1 hour 2 minutes 3 seconds\n": "1:02:03", "NAME\n0 minutes 3 seconds0:03\n": "0:03", "#00:00:03-1# NAME: ": "00:00:03",
		"![](data:image/png;base64...) **NAME** 0:03\\\n": "0:03", "**NAME** 0:03 ": "0:03", "NAME** 0:03\n": "0:03",
	} {
		by := func(name string) string { return strings.Replace(style, "NAME", name, 1) }
		samples = append(samples, sample{
			name:    style + ".md",
			content: by("Interviewer 1") + "Why?\n\n" + by("Ana da Silva") + "It came\nlate.\n",
			want:    []Turn{asked(1, "Interviewer 1", time, "Why?"), said(3+strings.Count(style, "\n"), "Ana da Silva", time, "It came late.")},
		})
	}
	check(t, samples)
}

func TestDialogue(t *testing.T) {
	check(t, []sample{
		{
			name:    "header.md",
			content: "---\ntitle: Cards\n---\n# Round one: cards\nDate: 3 May\nInterviewer: Sam Lee\nBranch: North\n\nSam: Why?\nAna: Fees.\nSam: Oh\n\n## Notes\nShe seemed tired.\n",
			want:    []Turn{asked(9, "Sam", "", "Why?"), said(10, "Ana", "", "Fees."), asked(11, "Sam", "", "Oh"), said(14, "", "", "She seemed tired.")},
			notes:   []string{"4 lines of titles and details", "1 heading (line 13)", "no speaker for 1 turn"},
		},
		{
			name:    "brief opening.txt",
			content: "Date: 3 May\n\nInterviewer: Hello\nAna: Hi\nInterviewer: Why\n",
			want:    []Turn{asked(3, "Interviewer", "", "Hello"), said(4, "Ana", "", "Hi"), asked(5, "Interviewer", "", "Why")},
		},
		{
			name: "colons.txt",
			content: "Q: Why?\nAna: I rang the branch twice that week and in the end I told\nMaria: never again.\n" +
				"The problem is: fees. See\nhttps://bank.example/fees at\n10:30 or so.\nNote: twice.\nANA: Yes.\n",
			want: []Turn{asked(1, "Q", "", "Why?"), said(2, "Ana", "", "I rang the branch twice that week and in the end I told Maria: never again. "+
				"The problem is: fees. See https://bank.example/fees at 10:30 or so. Note: twice."), said(8, "Ana", "", "Yes.")},
			notes: []string{"2 possible labels as text, not as a speaker (lines 3, 7)"},
		},
		{
			name: "client.txt", content: "Subject: Cards\n\nClient: Late.\nQ: Why?\n\x1b[32mClient:\x1b[0m Fees.\n",
			want: []Turn{said(3, "Client", "", "Late."), asked(4, "Q", "", "Why?"), said(5, "Client", "", "Fees.")},
		},
		{
			name: "names alone.txt", content: "Moderator\nWhy?\nAna\nFees.\nModerator\nAnd?\nAna\nQueues\n",
			want: []Turn{asked(1, "Moderator", "", "Why?"), said(3, "Ana", "", "Fees."), asked(5, "Moderator", "", "And?"), said(7, "Ana", "", "Queues")},
		},
		{
			name: "speaks once.txt", content: "Sam Lee\n0:03\nWhy?\nAna\n0:09\nFees.\nSam Lee\n0:12\nAnd?\nBo Ek 0:20\nQueues.\n",
			want: []Turn{said(1, "Sam Lee", "0:03", "Why?"), said(4, "Ana", "0:09", "Fees."), said(7, "Sam Lee", "0:12", "And?"), said(10, "Bo Ek", "0:20", "Queues.")},
		},
		{
			name: "list.txt", content: "Q. Why?\nA. One thing.\n- Fees: high\n",
			want: []Turn{asked(1, "Q", "", "Why?"), said(2, "A", "", "One thing. - Fees: high")},
		},
		{
			name: "lower case.txt", content: "sam: why\nana: fees\nana: and queues\n", options: Options{Interviewers: []string{"SAM"}},
			want: []Turn{asked(1, "sam", "", "why"), said(2, "ana", "", "fees"), said(3, "ana", "", "and queues")},
		},
		{
			name: "no labels.txt", content: "Card trouble\n\nIt came\nlate.\n\nFees: too high.\n",
			want:  []Turn{said(1, "", "", "Card trouble"), said(3, "", "", "It came late."), said(6, "", "", "Fees: too high.")},
			notes: []string{"No speaker labels"},
		},
	})
}

func TestWord(t *testing.T) {
	check(t, []sample{
		{
			name: "teams.docx",
			content: wordFile(paragraphs("Cards-20260503-Meeting Recording", "May 3, 2026, 10:02AM", "4m 3s", "Sam Lee started transcription",
				"\nSam Lee   0:03\nWhy?", "\nSilva, Ana   0:09\nFees: all of them.\nAnd queues.", "Sam Lee stopped transcription")),
			want: []Turn{said(5, "Sam Lee", "0:03", "Why?"), said(6, "Silva, Ana", "0:09", "Fees: all of them. And queues.")},
		},
		{
			name:    "older teams.docx",
			content: wordFile(paragraphs("0:0:1.0 --> 0:0:2.5\nSam Lee\nWhy?", "0:0:3.0 --> 0:0:4.0\nAna Silva\nFees.", "0:0:4.0 --> 0:0:5.0\nAna Silva\nQueues.")),
			want:    []Turn{said(1, "Sam Lee", "00:00:01", "Why?"), said(2, "Ana Silva", "00:00:03", "Fees. Queues.")},
		},
		{
			name:    "transcribe.docx",
			content: wordFile(paragraphs("Audio file", "cards.m4a", "Transcript", "00:00:01 Speaker 1", "Why?", "00:00:03 Speaker 2", "Fees")),
			want:    []Turn{said(4, "Speaker 1", "00:00:01", "Why?"), said(6, "Speaker 2", "00:00:03", "Fees")},
		},
		{
			name:    "otter.docx",
			content: wordFile(paragraphs("Cards", "SUMMARY KEYWORDS", "fees, cards", "SPEAKERS", "Sam, Ana", "", "Sam  00:01", "Why?", "Ana  00:05", "Fees.")),
			want:    []Turn{said(7, "Sam", "00:01", "Why?"), said(9, "Ana", "00:05", "Fees.")},
		},
		{
			name: "tracked.docx",
			content: wordFile(paragraphs("Q: Why?") + `<w:p><w:r><w:t>Ana: It was </w:t></w:r><w:del><w:r><w:delText>not </w:delText></w:r></w:del>` +
				`<w:ins><w:r><w:t>la</w:t></w:r></w:ins><w:r><w:t>te &amp; wrong.</w:t></w:r></w:p>`),
			want:  []Turn{asked(1, "Q", "", "Why?"), said(2, "Ana", "", "It was late & wrong.")},
			notes: []string{"marked as deleted (paragraph 2)"},
		},
		{name: "not a zip.docx", content: "Ana: Hi.", err: "This is not a Word document"},
		{name: "cut short.docx", content: wordFile("<w:p>"), err: "This is not a Word document"},
		{name: "huge.docx", content: wordFile(strings.Repeat(" ", maxUnpackedBytes)), err: "The document unpacks"},
	})
}

func paragraphs(texts ...string) (body string) {
	for _, text := range texts {
		body += "<w:p><w:r><w:t>" + strings.ReplaceAll(text, "\n", "</w:t><w:br/><w:t>") + "</w:t></w:r></w:p>"
	}
	return body
}

// wordFile ignores errors, since writing to memory cannot fail.
func wordFile(body string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	part, _ := archive.Create("word/document.xml")
	_, _ = part.Write([]byte(`<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>` + body + `</w:body></w:document>`))
	_ = archive.Close()
	return file.String()
}
