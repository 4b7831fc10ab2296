package transcript

import (
	"fmt"
	"strings"
	"testing"
)

// The interviews below are fictional, and laid out as the tools in their names do it.

func TestOtter(t *testing.T) {
	const header = "Cards\nFri, May 3, 2026 8:05AM • 1:30\n\nSUMMARY KEYWORDS\nfees, cards\n\nSPEAKERS\nSam Lee, Ana\n\n"
	outline := strings.Repeat("Ana describes the fees.\n", maxHeaderLines)
	check(t, []sample{
		{
			name: "unnamed.txt",
			content: header + "Sam Lee  0:01\nWhy?\n\nAna  0:05\nFees.\n\nAnd queues.\n\n0:09\nReally?\n\nUnknown Speaker  0:11\nYes.\n\n" +
				"Ana  0:14\nTranscribed by hand, it took ages.\n\nTranscribed by https://otter.ai\n",
			want: []Turn{
				said(10, "Sam Lee", "0:01", "Why?"), said(13, "Ana", "0:05", "Fees. And queues."), said(18, "", "0:09", "Really?"),
				said(21, "", "0:11", "Yes."), said(24, "Ana", "0:14", "Transcribed by hand, it took ages."),
			},
			notes: []string{"no speaker for 2 turns (lines 18, 21)", "1 line that a transcription tool added"},
		},
		{
			name: "summary.txt", content: header + "SUMMARY\n" + outline + "\nSam Lee  0:01\nWhy?\nAna  0:05\nFees.\n",
			want: []Turn{said(52, "Sam Lee", "0:01", "Why?"), said(54, "Ana", "0:05", "Fees.")},
		},
		{
			name: "stray voice.txt", content: "Ana  0:01\nIt came late and wrong.\nSpeaker 1  0:05\nOh.\nSpeaker 2  0:09\nMine came on time.\n",
			want: []Turn{
				said(1, "Ana", "0:01", "It came late and wrong."), {Line: 3, Speaker: "Speaker 1", Time: "0:05", Text: "Oh.", Anonymous: true, Stray: true},
				said(5, "Speaker 2", "0:09", "Mine came on time."),
			},
			notes: []string{`one of the named speakers: "Speaker 1".`},
		},
		{
			name: "only voice.txt", content: "Interviewer  0:01\nHow did all of it go?\nSpeaker 1  0:05\nBadly.\n",
			want: []Turn{asked(1, "Interviewer", "0:01", "How did all of it go?"), said(3, "Speaker 1", "0:05", "Badly.")},
		},
		{name: "no names.txt", content: header + "0:01\nWhy?\n\n0:05\nFees.\n", want: []Turn{said(10, "", "0:01", "Why?"), said(13, "", "0:05", "Fees.")}},
		{name: "only words.txt", content: header + "Why?\n\nFees.\n", want: []Turn{said(10, "", "", "Why?"), said(12, "", "", "Fees.")}},
		{
			name: "names once.srt", content: captionFile("Sam: Why?", "Ana: It came", "late.", "Very late.", "And wrong."),
			want: []Turn{said(1, "Sam", "00:00:00", "Why?"), said(4, "Ana", "00:00:01", "It came late. Very late. And wrong.")},
		},
	})
}

func TestOtherLayouts(t *testing.T) {
	check(t, []sample{
		{
			name: "dash.txt", content: "Sam Lee - 0:01\nWhy?\n\nAna - 0:05\nFees.\n\nAna stopped transcription\n",
			want: []Turn{said(1, "Sam Lee", "0:01", "Why?"), said(4, "Ana", "0:05", "Fees.")},
		},
		{
			name: "japanese.txt", content: "日時：2026年5月3日\n場所：港\n\n聞き手：なぜですか。\n\n田中：高いからです。\n",
			want: []Turn{asked(4, "聞き手", "", "なぜですか。"), said(6, "田中", "", "高いからです。")},
		},
		{
			name: "table.md", content: "# Cards\n\n| Time | Speaker | Text |\n|:--|---|---|\n| 0:01 | **Interviewer** | Why? |\n| 0:05 | Ana | Fees \\| queues. |\n",
			want: []Turn{asked(5, "Interviewer", "0:01", "Why?"), said(6, "Ana", "0:05", "Fees | queues.")},
		},
	})
}

func TestTeams(t *testing.T) {
	check(t, []sample{
		{
			name: "pasted.txt",
			content: "Sam Lee started transcription\nSL\n\nSam Lee\n0 minutes 3 seconds0:03\nSam Lee 0 minutes 3 seconds\nHow long?\n" +
				"Ana\n1 minute1:00\nAna 1 minute\nAbout 5 minutes\nAna 1 minute 4 seconds\nOr so.\n",
			want: []Turn{said(4, "Sam Lee", "0:03", "How long?"), said(8, "Ana", "1:00", "About 5 minutes"), said(12, "Ana", "1:04", "Or so.")},
		},
		{
			name: "converted.md",
			content: "**Cards\\_1-Meeting Transcript**\n\nMay 3, 2026, 4:00PM\n\n![](a.png){width=\"1in\"}**\\\nSam Lee** started transcription\n\n" +
				"**\\\nSam Lee** 0:03\\\nWhy?\n\n**Ana**   0:09  \nIt was \\$5.\n\n   0:12  \nUh.\n",
			want: []Turn{said(9, "Sam Lee", "0:03", "Why?"), said(12, "Ana", "0:09", "It was $5."), said(15, "", "0:12", "Uh.")},
		},
		{
			name: "no voice.vtt", content: "0:0:-1.-820 --> 0:0:2.0\n<v Ana>It came</v>\n\n0:0:2.0 --> 0:0:3.0\nreally?\n",
			want: []Turn{said(1, "Ana", "00:00:01", "It came"), said(4, "", "00:00:02", "really?")},
		},
	})
}

func TestWhisper(t *testing.T) {
	late := []Turn{said(1, "", "00:01:01", "It came late.")}
	check(t, []sample{
		{
			name: "whisperx.json",
			content: `{"segments": [{"start": 1, "end": 2, "text": " It came", "speaker": "SPEAKER_00"}, {"start": 2, "end": 3, "text": "late <3", "speaker": "SPEAKER_00"},
				{"start": 3, "end": 4, "text": "so late?"}, {"start": 4, "end": 5, "text": "Yes.", "speaker": 1}], "speakers": ["SPEAKER_00"]}`,
			want:  []Turn{said(1, "SPEAKER_00", "00:00:01", "It came late <3"), said(3, "", "00:00:03", "so late?"), said(4, "speaker 1", "00:00:04", "Yes.")},
			notes: []string{"1 turn (segment 3)"},
		},
		{name: "cpp.json", content: `{"transcription": [{"offsets": {"from": 61000, "to": 62000}, "text": " It came late. [BLANK_AUDIO]"}]}`, want: late},
		{name: "chunks.json", content: `{"speakers": [], "chunks": [{"timestamp": [61.0, null], "text": "It came late."}]}`, want: late},
		{name: "list.json", content: `[{"start": 61.2, "score": NaN, "text": "It came late."}]`, want: late},
		{name: "package.json", content: `{"name": "cards", "segments": [{"text": "Adults"}]}`, err: "This JSON is not a transcript"},
		{name: "comments.json", content: "// settings\n{}", err: "This JSON is not a transcript"},
		{name: "cut.json", content: "{\"segments\": [\n{\"start\": 1, \"text\": \"It", err: "line 2: The JSON is broken"},
		{
			name: "whisperx.txt", content: "[SPEAKER_00]: Why?\nhm\n[SPEAKER_01]: Fees.\n",
			want: []Turn{said(1, "SPEAKER_00", "", "Why?"), said(2, "", "", "hm"), said(3, "SPEAKER_01", "", "Fees.")},
		},
		{
			name: "aTrain.txt", content: "Transcription for cards\n\nSPEAKER_00\n[00:00:01] - Why?\n\nSPEAKER_01\n[00:00:03] - Fees.\n[00:00:05] - And queues.\n",
			want: []Turn{said(3, "SPEAKER_00", "00:00:01", "Why?"), said(6, "SPEAKER_01", "00:00:03", "Fees."), said(8, "SPEAKER_01", "00:00:05", "And queues.")},
		},
		{
			name: "noScribe.txt",
			content: "cards\nTranscribed with noScribe vers. 0.6\nAudio file: cards.wav\n(Start (hh:mm:ss): 00:00:00 | Language: English (en) | Speaker detection: auto | Overlapping speech: 1)\n\n" +
				"S00 [00:00:01]: Why?\n\nS01 [00:00:03]: Fees. [00:01:00] At (10:30) sharp.\n",
			want: []Turn{said(6, "S00", "00:00:01", "Why?"), said(8, "S01", "00:00:03", "Fees. At (10:30) sharp.")},
		},
	})
}

func TestOtherTranscribers(t *testing.T) {
	check(t, []sample{
		{
			name: "f4.txt", content: "I: Warum? #00:00:03-1#\n\nB: Zu spät. #00:00:09-5#\n\nPlatz #2. #00:00:12-0#\n\nI: #00:00:13-0#\n",
			want: []Turn{asked(1, "I", "00:00:03", "Warum?"), said(3, "B", "00:00:09", "Zu spät. Platz #2.")},
		},
		{
			name: "rev.txt", content: "Sam (00:01):\nWhy?\n\nAna (00:05):\nFees.\n\n(00:30)\nAnd queues.\n",
			want: []Turn{said(1, "Sam", "00:01", "Why?"), said(4, "Ana", "00:05", "Fees."), said(7, "Ana", "00:30", "And queues.")},
		},
		{
			name: "headings.md", content: "# Cards\n### Interviewer\nWhy?\n### Ana\nFees.\n### Interviewer\nAnd?\n### Ana\nQueues.\n## Notes\nTired.\n",
			want: []Turn{
				asked(2, "Interviewer", "", "Why?"), said(4, "Ana", "", "Fees."), asked(6, "Interviewer", "", "And?"), said(8, "Ana", "", "Queues."), said(11, "", "", "Tired."),
			},
		},
		{
			name: "display names.txt", content: "Sam  0:01\nWhy?\n+1 555 0100  0:05\nFees.\nSam  0:09\nOh.\n",
			want: []Turn{said(1, "Sam", "0:01", "Why?"), said(3, "+1 555 0100", "0:05", "Fees."), said(5, "Sam", "0:09", "Oh.")},
		},
		{
			name: "long name.txt", content: "Sam: Why?\nAna Reis at North Branch: Fees.\nAna Reis at North Branch: Queues.\n",
			want: []Turn{said(1, "Sam", "", "Why?"), said(2, "Ana Reis at North Branch", "", "Fees."), said(3, "Ana Reis at North Branch", "", "Queues.")},
		},
		{
			name: "bold.md", content: "**Interviewer** Why?\n\n**Ana** Fees.\n\n**Never** again.\n\n**Ana** So.\n",
			want: []Turn{asked(1, "Interviewer", "", "Why?"), said(3, "Ana", "", "Fees. **Never** again."), said(7, "Ana", "", "So.")},
		},
		{
			name: "codes.txt", content: "[id1] Late.\n\n[id2] Fine.\n\n[laughs] Mostly.\n\n[id1] Oh.\n",
			want: []Turn{said(1, "id1", "", "Late."), said(3, "id2", "", "Fine. [laughs] Mostly."), said(7, "id1", "", "Oh.")},
		},
		{
			name: "redacted.txt", content: "Q: Where?\n\nAna: Two places.\n\n[Clinic] was shut.\n\n[Clinic] is far.\n\nQ: Oh.\n",
			want: []Turn{asked(1, "Q", "", "Where?"), said(3, "Ana", "", "Two places. [Clinic] was shut. [Clinic] is far."), asked(9, "Q", "", "Oh.")},
		},
		{
			name: "typed.txt", content: "This talk was held by phone.\nKeywords: fees, cards\n\nQ: Why?\nAna: Fees.\n\nNotes: she was tired.\n\nKeywords: fees\nqueues\n\n[End of transcript]\n",
			want: []Turn{asked(4, "Q", "", "Why?"), said(5, "Ana", "", "Fees."), said(7, "", "", "Notes: she was tired.")},
		},
	})
}

func TestRepeatedCaptions(t *testing.T) {
	one := func(text string) []Turn { return []Turn{said(1, "", "00:00:00", text)} }
	const youTube = "00:00.000 --> 00:02.000\n \nno<00:00.500><c> no</c>\n\n00:02.000 --> 00:02.010\nno no\n \n\n" +
		"00:02.010 --> 00:04.000\nno no\nno<00:02.500><c> no</c>\n\n00:04.000 --> 00:04.010\nno no\n \n\n" +
		"00:04.010 --> 00:05.000\nno no\nnever\n\n00:05.000 --> 00:05.010\nnever\n \n\n00:05.010 --> 00:06.000\n \nnever\n"
	check(t, []sample{
		{name: "youtube.vtt", content: youTube, want: one("no no no no never never")},
		{name: "rolling.srt", content: captionFile("it came", "it came\nlate", "late\nlate", "late\nagain"), want: one("it came late late again")},
		{name: "growing.srt", content: captionFile("Ana: it", "Ana: it came", "Ana: it came late", "Ana: again"), want: []Turn{said(1, "Ana", "00:00:00", "it came late again")}},
		{name: "highlight.srt", content: captionFile("<u>Too</u> late.", "Too late.", "Too <u>late.</u>", "<u>Too</u> late.", "Too <u>late.</u>"), want: one("Too late. Too late.")},
		{name: "said twice.srt", content: captionFile("No.", "No.", "No. Never.", "<i>Why?</i>", "<i>Why?</i>"), want: one("No. No. No. Never. Why? Why?")},
	})
}

// captionFile gives each cue a second, and no number.
func captionFile(cues ...string) (file string) {
	for i, text := range cues {
		file += fmt.Sprintf("00:00:%02d,000 --> 00:00:%02d,000\n%s\n\n", i, i+1, text)
	}
	return file
}
