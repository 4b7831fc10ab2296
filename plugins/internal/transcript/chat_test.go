package transcript

import (
	"strings"
	"testing"
)

// The chats below are fictional.

func TestChatStyles(t *testing.T) {
	var samples []sample
	for style, time := range map[string]string{
		"[TIME] NAME: ": "14:02", "TIME NAME: ": "14:02", "[TIME] @NAME: ": "2:02 pm", "[TIME] **NAME:** ": "2026-03-14 14:02:11",
		"TIME NAME:  ": "2026-03-14T14:02:11.123Z", "TIME | NAME: ": "2026-03-14 14:02:11 +01:00", "TIME - NAME: ": "14/03/2026, 14:02",
		"[TIME]  NAME: ": "3/14/26, 2:02:11\u202FPM", "TIME — NAME: ": "Mar 14, 2026 14:02 UTC", "(TIME) NAME: ": "14.03.2026 14:02",
		"TIME From NAME to Everyone:\n\t": "14:02:11", "TIME\t From  NAME : ": "14:02:11",
		"NAME  TIME\n": "2:02 PM", "NAME TIME\n": "2:02 PM", "NAME [TIME]\n": "2:02 pm", "NAME APP  TIME\n": "14:02",
		"NAME\n  TIME\n": "Today at 2:02 PM", "NAME\nTIME\n": "2:02 PM", "NAME   TIME\n": "Mar 14th at 2:02 PM", "NAME — TIME\n": "03/14/2026 2:02 PM",
		"[TIME] NAME\n": "3/14 2:02 PM",
	} {
		by := func(name string) string { return strings.NewReplacer("NAME", name, "TIME", time).Replace(style) }
		height := 1 + strings.Count(style, "\n")
		samples = append(samples, sample{
			name:    style + ".txt",
			content: by("Ana May") + "Errors are up: see the graph.\n" + by("Ben") + "Since 13:58?\n" + by("Ana May") + "yes\n",
			want: []Turn{
				said(1, "Ana May", time, "Errors are up: see the graph."), said(1+height, "Ben", time, "Since 13:58?"), said(1+2*height, "Ana May", time, "yes"),
			},
		})
	}
	check(t, samples)
}

func TestChats(t *testing.T) {
	check(t, []sample{
		{
			name:    "handles.txt",
			content: "[14:02] ana.silva: it is down\n[14:03] deploy-bot: rolled back\n",
			want:    []Turn{said(1, "ana.silva", "14:02", "it is down"), said(2, "deploy-bot", "14:03", "rolled back")},
		},
		{
			name:    "colons and hard spaces.txt",
			content: "Ana\n2:02 PM\nRollback: done.\nImpact: small.\n\n[2026-03-14\u00A014:03]\u00A0Ben: Good.\n\nAna\n2:04 PM\nYes.\n",
			want:    []Turn{said(1, "Ana", "2:02 PM", "Rollback: done. Impact: small."), said(6, "Ben", "2026-03-14 14:03", "Good."), said(8, "Ana", "2:04 PM", "Yes.")},
		},
		{
			name: "zoom.txt",
			content: "14:02:11 From Ana to Everyone:\n\tIt is down.\n14:02:20 From Ben to Everyone:\n\tReacted to \"It is down.\" with 👍\n" +
				"14:02:31 From Ben to Everyone:\n\tReplying to \"It is down.\"\n\t\n\tNot for me.\n",
			want: []Turn{said(1, "Ana", "14:02:11", "It is down."), said(5, "Ben", "14:02:31", "Not for me.")},
		},
		{
			name:    "irc.txt",
			content: "14:02 <@ana> ben: it is down\n14:03 -!- ben has joined #ops\n--- Day changed Sun Mar 15 2026\n00:04 < ben> back\n",
			want:    []Turn{said(1, "ana", "14:02", "ben: it is down"), said(2, "", "14:03", "ben has joined #ops"), said(4, "ben", "00:04", "back")},
		},
		{
			name:    "phone.txt",
			content: "14/03/2026, 14:02 - Ana: Down.\n14/03/2026, 14:03 - Ana added you\n14/03/2026, 14:04 - +44 7700 900123: Looking.\n",
			want: []Turn{
				said(1, "Ana", "14/03/2026, 14:02", "Down."), said(2, "", "14/03/2026, 14:03", "Ana added you"), said(3, "+44 7700 900123", "14/03/2026, 14:04", "Looking."),
			},
		},
		{
			name: "window.txt",
			content: "Saturday, March 14th\n\nAna Silva\n  2:02 PM\nIt is down.\n:eyes:\n2\n3 replies\nLast reply today at 2:30 PMView thread\n2:03\nWhen was the deploy?\n\n" +
				"ben\n  2:04 PM\nYesterday\n\nToday\n\nAna Silva\n  9:00 AM\nFixed.\n",
			want: []Turn{
				said(3, "Ana Silva", "2:02 PM", "It is down."), said(10, "Ana Silva", "2:03", "When was the deploy?"),
				said(13, "ben", "2:04 PM", "Yesterday"), said(19, "Ana Silva", "9:00 AM", "Fixed."),
			},
			notes: []string{"6 lines of day headings"},
		},
		{
			name:    "times in speech.txt",
			content: "[14:02] Ana: We agreed on\nMonday at 10:30 and then\nDeployed Monday at 10:30\nback by 2:30 pm\n[14:03] Ben: Yes.\n[14:04] Ana: So.\n",
			want: []Turn{
				said(1, "Ana", "14:02", "We agreed on Monday at 10:30 and then Deployed Monday at 10:30 back by 2:30 pm"), said(5, "Ben", "14:03", "Yes."), said(6, "Ana", "14:04", "So."),
			},
		},
	})
}
