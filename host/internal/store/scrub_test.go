package store

import "testing"

func TestScrub(t *testing.T) {
	// Both speakers are fictional.
	const (
		gone = "I think that the counter staff were lovely, at the end of the day. I can walk there. The fee was fine. " +
			"I was applying for a parking permit. The most difficult part of the whole process was my marmalade allergy. " +
			"I went to the council office last Tuesday with my estranged husband. 窓口の職員はとても親切でした。"
		stays = "Honestly that's a long wait. I can't find the form. The fee was fine. I went to the council office last Tuesday. I queued behind Rook all morning."
	)
	of := func(texts ...string) *wording {
		w := &wording{}
		w.add(texts...)
		return w
	}
	unrelated := scrubber{erased: of(gone, "I hid zanzibarite from them."), standing: func() *wording { return of(stays) }, cited: of(), support: of(), related: of()}
	unrelated.names = of("Zoë van Rook", "Rook", "田中")
	older, related := unrelated, unrelated
	older.older, related.related = true, of(gone)
	citesGone, citesOther := related, related
	citesGone.cited, citesOther.support = of(gone), of(stays)
	citesBoth := citesGone
	citesBoth.support = of(stays)

	for _, c := range []struct {
		scrubber
		text, want string // want is "" if the text stays
	}{
		{citesOther, "Waits: “that's a long wait”. Looks: 'I can't find the form'. Pays: “The fee was fine”.", ""},
		{citesBoth, "“The fee was fine”, and «the counter staff were lovely»", "“The fee was fine”, and [withdrawn]"},
		{citesBoth, "So I went to the council office last Tuesday with my estranged husband", "So I went to the council office last Tuesday [withdrawn]"},
		{citesGone, `Said "lovely" of the users' desk, and 'I think … [they] were lovely'`, "Said … of the users' desk, and [withdrawn]"},
		{citesGone, "P2 said: I can walk there.", "P2 said: [withdrawn]."},
		{citesGone, "Finds the counter staff were lovely to her", "Finds [withdrawn] to her"},
		{citesGone, "Asks the counter staff for a parking permit at the end of the week", ""},
		{citesGone, "「とても親切」だった", "…だった"},
		{related, `Why "the counter" staff were lovely at the end of the day`, "Why [withdrawn]"},
		{related, "Applying for a parking permit", ""},
		{related, "“The fee was fine” or “marmalade allergy”?", "“The fee was fine” or [withdrawn]?"},
		{unrelated, "Ask about “the counter” and, at the end of the day, the fee.", ""},
		{unrelated, "Explain why THE COUNTER STAFF WERE LOVELY at the end of the day", "Explain why [withdrawn]"},
		{unrelated, "Look into “my marmalade allergy", "Look into [withdrawn]"},
		{unrelated, "Ask why I hid zanzibarite from them", "Ask why [withdrawn]"},
		{unrelated, "ZOE VAN ROOK saw a rook by the van, as 田中さん did", "[withdrawn] saw a rook by the van, as …さん did"},
		{citesOther, "Rook left: “behind Rook”. P1 said: I queued behind Rook all morning", "… left: “behind Rook”. P1 said: I queued behind Rook all morning"},
		{older, "What was the most difficult part of the whole process?", ""},
		{older, "She said the most difficult part of the whole process was my marmalade allergy.", "She said [withdrawn]."},
	} {
		if c.want == "" {
			c.want = c.text
		}
		if got := c.scrub(c.text); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}
