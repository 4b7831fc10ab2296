package transcript

import "testing"

// The meetings below are fictional.

const zoomCaptions = `WEBVTT

1
00:00:01.000 --> 00:00:03.000
Sam Lee: How did it go?

2
00:00:03.500 --> 00:00:06.000
Ana's iPhone: Badly. The thing is:

3
00:00:06.000 --> 00:00:08.000
Ana's iPhone: it came
at 10:30.

4
00:00:08.000 --> 00:00:09.000
42
`

const teamsCaptions = `WEBVTT
Kind: captions

NOTE made up
Bo: not a cue

STYLE
::cue { color: red }

0f3c2a9e-1111-4222-8333-444455556666/12-0
00:01.000 --> 00:02.000 align:start
<v Silva, Ana>Fees &amp; <i>more</i>
<00:01.500>fees: a < b <inaudible></v>

0f3c2a9e-1111-4222-8333-444455556666/12-1
00:02.000 --> 00:03.000
<v.loud Silva, Ana>Yes.</v><v Lee, Sam>Oh.</v>
`

func TestCaptions(t *testing.T) {
	sam := Options{Interviewers: []string{"sam lee", "Nobody Here"}}
	check(t, []sample{
		{
			name: "zoom.vtt", content: zoomCaptions, options: sam,
			want:  []Turn{asked(3, "Sam Lee", "00:00:01", "How did it go?"), said(7, "Ana's iPhone", "00:00:03", "Badly. The thing is: it came at 10:30."), said(16, "", "00:00:08", "42")},
			notes: []string{"no speaker for 1 turn (line 16). Such speech is nobody's"},
		},
		{
			name: "teams.VTT", content: teamsCaptions, options: sam,
			want: []Turn{said(10, "Silva, Ana", "00:00:01", "Fees & more fees: a < b <inaudible> Yes."), asked(15, "Lee, Sam", "00:00:02", "Oh.")},
		},
		{
			name:    "no blank lines.srt",
			content: "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}Ana: Late.\n2\n01:00:02,000 --> 01:00:03,000\nBo: Fine.\n",
			want:    []Turn{said(1, "Ana", "00:00:01", "Late."), said(4, "Bo", "01:00:02", "Fine.")},
			notes:   []string{"Nobody was taken for the interviewer"},
		},
		{
			name:    "no speakers.srt",
			content: "1\n00:00:01,000 --> 00:00:02,000\nHonestly: it was\n\n2\n00:00:02,000 --> 00:00:03,000\nlate\n\n3\n00:00:09,000 --> 00:00:10,000\nThen it came.\n",
			want:    []Turn{said(1, "", "00:00:01", "Honestly: it was late"), said(9, "", "00:00:09", "Then it came.")},
			notes:   []string{"names no speakers"},
		},
		{
			name:    "dialled in.vtt",
			content: "00:01.0 --> 00:02.0\nQ: Why?\n\n00:02.0 --> 00:03.0\n+1 555 0100: Fees.\n\n00:03.0 --> 00:04.0\n+1 555 0100: Queues.\n",
			want:    []Turn{asked(1, "Q", "00:00:01", "Why?"), said(4, "+1 555 0100", "00:00:02", "Fees. Queues.")},
		},
		{name: "bad arrow.srt", content: "1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n00:00:03,000 -> 00:00:04,000\nHo\n", err: "line 6: The times"},
		{name: "plain.vtt", content: "Ana: Hi.\n", err: "line 1: No caption has times"},
	})
}
