package overlap

import (
	"fmt"
	"testing"
)

func TestRuns(t *testing.T) {
	var s Set
	s.Add("The form wasn't a marmalade maze of little boxes.", "")
	s.Add("The hardest part of the whole thing was the ferry to Zanzibar and back.", "What was the hardest part of the whole thing?")
	s.Add("窓口の職員はとても親切でした。", "")
	for text, want := range map[string]string{
		"So THE FORM wasn’t a marmalade\n00:01 --> 00:02\nmaze, of little boxes?": "[{3 70 9 true}]",
		"a marmalade maze of little boxes, she said":                              "[{0 32 6 false}]",
		"And what was the hardest part of the whole thing for you?":               "[]",
		"a marmalade maze of little cards":                                        "[]",
		"あの職員はとても親切です":                                                            "[{3 33 5 false}]",
	} {
		if runs, _ := s.Runs(text); fmt.Sprint(runs) != want {
			t.Errorf("%q: got %v, want %s", text, runs, want)
		}
	}
}
