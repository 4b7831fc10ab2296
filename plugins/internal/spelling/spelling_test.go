package spelling

import (
	"reflect"
	"slices"
	"testing"

	"github.com/proviso-mcp/proviso/sdk"
)

func TestEachRowIsOneNameAndNoOther(t *testing.T) {
	rows := [][]string{
		{"Ana Reis", "ANA  REIS", " ana\u00A0reis ", "Ana Reis:", "Ana Reis :", "Ａｎａ Ｒｅｉｓ：", "\u200EAna Reis", "Ana Reis."},
		{"Оплата", "ОПЛАТА"},
		{"κόστος", "ΚΟΣΤΟΣ", "Κόστος", "κο\u0301στος"},
		{"Μάιος", "ΜΑΪΟΣ"},
		{"결제", "\u1100\u1167\u11AF\u110C\u1166"},
		{"ガイド", "ｶﾞｲﾄﾞ", "カ\u3099イト\u3099"}, {"カイト"},
		{"Straße", "STRASSE", "STRAẞE"},
		{"Işık", "IŞIK"}, {"İpek", "ipek", "İPEK"},
		{"Nguyễn", "NGUYỄN", "Nguye\u0302\u0303n"}, {"Nguyên"},
		{"O'Neil", "O’NEIL"},
		{"Peña", "PEN\u0303A"}, {"Pena"},
		{"Йона"}, {"Иона"}, {"कम"}, {"काम"}, {"ป่า"}, {"ป้า"},
		{"C++"}, {"C#"}, {"C"}, {".NET"}, {"NET"}, {"P1"}, {"P 1"}, {":"}, {"."},
	}
	owner := map[string]int{}
	for i, row := range rows {
		for _, name := range row {
			if !Same(name, row[0]) {
				t.Errorf("%q has the key %q, but %q has %q", name, Key(name), row[0], Key(row[0]))
			}
			if j, taken := owner[Key(name)]; taken && j != i {
				t.Errorf("%q is taken for %q", name, rows[j][0])
			}
			owner[Key(name)] = i
		}
	}
}

func TestGroups(t *testing.T) {
	groups := []sdk.Group{{Value: "Bo", Count: 3}, {Value: "Ana", Count: 2}, {Value: "ANA:", Count: 2}}
	want := sdk.Counts{Total: 8, Distinct: 3, Groups: []sdk.Group{{Value: "Ana", Count: 4}, {Value: "Bo", Count: 3}}}
	if got := Merge(sdk.Counts{Total: 8, Distinct: 4, Groups: groups}); !reflect.DeepEqual(got, want) {
		t.Errorf("Merge = %+v, want %+v", got, want)
	}
	if got := Among(groups, "ana"); !slices.Equal(got, []string{"Ana", "ANA:"}) {
		t.Errorf("Among = %q", got)
	}
}

func TestNearMisses(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Mira Voss", "Mira Vos"}: true, {"Mira", "Mria"}: true, {"Ana", "Anna"}: true, {"José", "Jose"}: true, {"P1", "P 01"}: true,
		{"Voss, Mira", "Mira Voss"}: true, {"Mira", "Mira Voss"}: true, {"Ирина", "Ирена"}: true,
		{"Ottilie Marke", "Ottilie Markley"}: true,
		{"Ana", "ANA"}:                       false, {"P1", "P2"}: false, {"P1", "A1"}: false, {"Participant 1", "Participant 11"}: false,
		{"Nurse A", "Nurse B"}: false, {"Ben", "Bea"}: false, {"Mira Voss", "Mira Holt"}: false,
	} {
		if got := NearMisses(pair[:]); (len(got) > 0) != want {
			t.Errorf("%q: got %q", pair, got)
		}
	}
}
