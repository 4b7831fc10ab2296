package prose

import (
	"slices"
	"testing"
)

func TestKeys(t *testing.T) {
	got := Keys("> L’été, ＣＡＮ’T pay -1,5€ ≥ C++ 高い 12명")
	want := []string{"l", "été", "can't", "pay", "-1,5", "€", ">=", "c++", "高", "い", "12", "명"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAWordIsClassedByItsSentencesLanguage(t *testing.T) {
	text := Read("A mí no me gusta el barco. Eu fiquei no barco com os meus filhos.")
	if spanish, portuguese := text.Is(2, Negation), text.Is(9, Negation); !spanish || portuguese {
		t.Errorf("“no” negates in Spanish: %v, in Portuguese: %v", spanish, portuguese)
	}
}

func TestEveryNumberInTheListsHasAValue(t *testing.T) {
	for _, entries := range loadLexicon().entries {
		for _, e := range entries {
			if hasValue := e.value > 0; hasValue != (e.class&(Number|Fraction) != 0) {
				t.Errorf("%q has the value %v", e.keys, e.value)
			}
		}
	}
}
