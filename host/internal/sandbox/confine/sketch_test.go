package confine

import "testing"

// Lists of private files keep these, and the file itself may be gone. Another result would make its copies public.
func TestStoredDigestsAndSketchesStayTheSame(t *testing.T) {
	t.Parallel()
	text := []byte("Odile: I ring the fictional kiosk, because the website forgets who I am between one page and the next.\n")
	sketch := NewSketch(text).String()
	for got, want := range map[string]string{
		sketch:                       "81:LRQHnwggWID77w",
		NameDigest("talks/Café.txt"): "c793a08371eeaed4d8553122673b23cec458cf234383e12b83a944913bc58f05",
		ContentDigest(text):          "4470c66c6bd2b99ce3dfdbfc732dac0a1c35bf7cc76cb2813749946f404f8f96",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if again := ParseSketch(sketch).String(); again != sketch {
		t.Errorf("%s is read as %s", sketch, again)
	}
}
