package text

import (
	"slices"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":              "café\r\n",
		"UTF-8 with a mark":  "\xEF\xBB\xBFcafé\r\n",
		"Windows-1252":       "caf\xE9\r\n",
		"UTF-16 with a mark": "\xFE\xFF\x00c\x00a\x00f\x00\xE9\x00\r\x00\n",
		"UTF-16 without one": "c\x00a\x00f\x00\xE9\x00\r\x00\n\x00",
	} {
		if got := Decode([]byte(saved)); got != "café\r\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := Decode([]byte("naïve café \xFF")); got != "naïve café \uFFFD" {
		t.Errorf("one stray byte: got %q", got)
	}
}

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
