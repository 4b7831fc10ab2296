package text

import (
	"slices"
	"testing"
)

func TestAQueryFindsOtherFormsOfItsWords(t *testing.T) {
	for query, written := range map[string]string{
		"migrations": "migrating", "ÜBERWEISUNG": "uberweisung", "strasse": "Straße", "licence": "licenses", "behaviour": "behavior",
		"organisation": "organizations", "package": "definePackage", "http": "parseHTTPHeader", "платежи": "платежей",
		"返金": "返金ポリシー", "金": "返金", "ﾎﾟﾘｼｰ": "ポリシー", "환불": "환불은", "คืนเงิน": "การคืนเงิน", "cafe\u0301": "café",
	} {
		var stems []string
		for _, run := range Runs(written) {
			stems = append(stems, Indexer{}.Stems(run)...)
		}
		words := Query(query)
		if len(words) == 0 || slices.ContainsFunc(words, func(w Word) bool { return !slices.Contains(stems, w.Stem) }) {
			t.Errorf("%s is %v, and %s is %q", query, words, written, stems)
		}
	}
}

func TestFunctionWordsCountOnlyAlone(t *testing.T) {
	if got := Query("How do I renew it? Renewing!"); len(got) != 1 || got[0].Form != "renew" {
		t.Errorf("got %v", got)
	}
	if got := Query("to be"); len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestClip(t *testing.T) {
	for s, want := range map[string]string{"héllo\r\n": "héllo", "héllo!": "héll…", "a\x1b\nb": "a  b"} {
		if got := Clip(s, 5); got != want {
			t.Errorf("%q: got %q", s, got)
		}
	}
}
