package pseudonym

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

// The people, places and numbers below are fictional.

const names = `name,pseudonym
Ana Silva,P1
Will Silva,P2
José de Melo O'Neil,P3
田中 太郎,P4
Don,Rex
Willow Green Surgery,[Surgery A]
Chloë Thistlewood,P5
Mark Brown,P6
May Okafor,P7
박서연,P8
Марина Волкова,P9
Иван Волков,P10
Γιώργος Λαμπρίδης,P11
王小明,P12
Jürgen Weiß,P13
Jan Kowalski,P14
Victoria Marsh,P15
アン・リー,P16
أحمد منصور,P17
Brightwater Ltd,[Firm A]
Brown Owl,Brown Owl
help@brightwater.example,[helpdesk]
`

func fixture(t testing.TB) Map {
	t.Helper()
	m, err := Parse("names.csv", names)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func check(t *testing.T, apply func(string) string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := apply(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		} else if again := apply(got); again != got {
			t.Errorf("%q: a second pass gives %q", text, again)
		}
	}
}

func TestListedNamesGo(t *testing.T) {
	check(t, fixture(t).Apply, map[string]string{
		"ANA SILVA and ana\nsilva’s card":                       "P1 and P1’s card",
		"Silva, Ana: Ana's banana":                              "P1: P1's banana",
		"Will will ask Mrs Silva.":                              "P2 will ask Mrs [name].",
		"I asked Ana. Silva said no.":                           "I asked P1. [name] said no.",
		"ana_silva-01.vtt AnaSilva ana2.md @cthistlewood":       "P1-01.vtt P1 P12.md @P5",
		"Jose O’Neil de Lisboa, or Mr de Melo":                  "P3 de Lisboa, or Mr de P3",
		"Don't tell Don, and ask chloe.":                        "Don't tell Rex, and ask P5.",
		"THISTLEWOOD's dog, the Thistlewoods":                   "P5's dog, the P5",
		"C. Thistlewood; Chloe T. and Chloe Thistelwood":        "P5; P5. and P5",
		"Her aunt is Edna Thistlewood.":                         "Her aunt is Edna [name].",
		"at willow green surgery, or just Willow Green.":        "at [Surgery A], or just [Surgery A].",
		"I spoke to Will. Thanks, Will. Will, come in.":         "I spoke to P2. Thanks, P2. P2, come in.",
		"Will never came. Will's late. Mark and I left.":        "P2 never came. P2's late. P6 and I left.",
		"so i spoke to will and mark said no":                   "so i spoke to P2 and P6 said no",
		"it was with victoria, no una victoria muy grande":      "it was with P15, no una victoria muy grande",
		"Dr. Brown saw May, and mark brown paid.":               "Dr. P6 saw P7, and P6 paid.",
		"Juergen WEISS, Jurgen und Herr Weiß":                   "P13, P13 und Herr P13",
		"z Janem Kowalskim, u Kowalskiego":                      "z P14, u P14",
		"田中太郎さんと田中さん、アンさんのアンケート":                                "P4さんとP4さん、P16さんのアンケート",
		"我和王小明去了，小明说王先生是国王":                                     "我和P12去了，P12说P12先生是国王",
		"박서연은 서연이랑 박 선생님을 박물관에서":                                "P8은 P8이랑 P8 선생님을 박물관에서",
		norm.NFD.String("박서연이 Chloë"):                           "P8" + norm.NFD.String("이") + " P5",
		"с Мариной Волковой, у Ивана Волкова, Марине":           "с P9, у P10, P9",
		"Ο ΓΙΩΡΓΟΣ ΛΑΜΠΡΙΔΗΣ, του Γιώργου Λαμπρίδη":             "Ο P11, του P11",
		"قال احمد وأحمد":                                        "قال P17 وP17",
		"Brightwater said to write to help@brightwater.example": "[Firm A] said to write to [helpdesk]",
	})
	if got := (Map{}).Apply("Ana, 07700 900456"); got != "Ana, 07700 900456" {
		t.Errorf("the zero value gives %q", got)
	}
}

func TestOtherWordsStay(t *testing.T) {
	m := fixture(t)
	for _, text := range []string{
		"The Green party met at Oakfield Surgery, under a willow.", "Green is nice. The surgery was shut.",
		"Will you believe it? I said, Will the bus come? It will. WILL YOU STOP", "Will do. Will prices rise? Will also come, in April or May.",
		"Mark the box with a brown mark.", "Brown bread, and the Brown report.", "Will Smith was on.", "Brown Owl ran it.",
		"May I? It was in May, on 5 May, or May 2024. You may.", "We met at Victoria Station by the marsh.",
		"Willow Green Road", "the people I asked will come", "Analysis of a banana at McDonald's", "I don't know",
		"On 01.02.2024, 01/02/24 or 2024-02-01 10:30, from 09.00-10.30 11.00-12.00, or 0900-1700.",
		"It cost £1 250 000, 2 050 000 123 people, 0.123456789, 12,345,678.90 or 012345678 €.",
		"I called in 2019 2020 2021, and rang 1000000 times. Call 999 or 111.",
		"Order number 0123456789, ISBN 978-0-306-40615-7, at 192.168.100.200, GMT20240305-140012, 1709647321",
	} {
		if got := m.Apply(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAsReleased(t *testing.T) {
	got := fixture(t).AsReleased("Will you ask chloe or ana silva about the Willow Green form on 07700 900456? Don't, Mrs Silva.")
	if want := "P2 you ask chloe or P1 about the [Surgery A] form on 07700 900456? Don't, Mrs [name]."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestContactsGo(t *testing.T) {
	m := fixture(t)
	for _, address := range []string{"chloe.thistlewood@example.org", "c.t+x@mail.example.co.uk", "07700900456@example.org", "zoë_1@bücher.example"} {
		check(t, m.Apply, map[string]string{"Write (to " + address + ").": "Write (to [email]).", "メールは" + address + "です": "メールは[email]です"})
	}
	for _, number := range []string{
		"07700 900456", "07700900456", "+44 (0)20 7946 0958", "(020) 7946 0958", "+1-202-555-0143", "(202) 555-0143", "202.555.0143",
		"555-0143", "01 99 00 12 34", "01.99.00.12.34", "030/23125-456", "0044 7700 900456", "+34 612 345 678", "8 (912) 555-01-43",
		"010-5550-0143", "０９０－５５５０－０１４３", "0 7 7 0 0 9 0 0 4 5 6",
	} {
		check(t, m.Apply, map[string]string{"It is " + number + ", ok?": "It is [phone], ok?"})
	}
	check(t, m.Apply, map[string]string{
		"Ring 612 345 678. My number is 5550143.":         "Ring [phone]. My number is [phone].",
		"Since 2019 07700 900456 24 hours (07700 900456)": "Since 2019 [phone] 24 hours ([phone])",
		"Tel:07700 900456 9am, 07700 900456 07700 900457": "Tel:[phone] 9am, [phone] [phone]",
		"电话是13955500143。":                                 "电话是[phone]。",
	})
}

func TestLabels(t *testing.T) {
	m := fixture(t)
	check(t, m.Speaker, map[string]string{
		"will": "P2", "Brown, Mark (Sales)": "P6 (Sales)", "Will Smith": "Will Smith", "Ana's iPhone": "P1's iPhone",
		"ana.silva@example.org": "P1", "114218765432": "114218765432",
	})
	if a, b := m.Speaker("+44 7700 900456"), m.Speaker("+44 7700 900457"); a == b || strings.Contains(a, "7700") || m.Speaker(a) != a {
		t.Errorf("two numbers give %q and %q", a, b)
	}
	check(t, m.Message, map[string]string{
		`"Brown" may be "will". See talks/mark one.txt: Ask Thistlew…`: `"P6" may be "P2". See talks/P6 one.txt: Ask [name]…`,
	})
	check(t, m.Path, map[string]string{
		"talks/will interview.txt": "talks/P2 interview.txt", "Mark Final/InterviewChloeThistlewood.vtt": "P6 Final/InterviewP5.vtt",
		"2024-may-03 0102030405 asilva.md": "2024-may-03 0102030405 P1.md",
	})
}

func TestIsFullName(t *testing.T) {
	for want, labels := range map[bool][]string{
		true:  {"Ana Silva", "Silva, Ana (Sales)", "박서연", "ana@example.org"},
		false: {"P1", "Speaker 2", "Ana", "Ana S.", "Dr Silva", "Participant One", "Ana (Sales)", "田中", ":"},
	} {
		for _, label := range labels {
			if IsFullName(label) != want {
				t.Errorf("%q: want %v", label, want)
			}
		}
	}
}

func TestReport(t *testing.T) {
	r := fixture(t).NewReport()
	for i, turn := range [][2]string{
		{"Interviewer", "Will you say how to reach you?"}, {"Ana Silva", "ana@example.org or 07700 900456. Ask Mark."},
		{"Otto Brill", "The Brown report."}, {"Ana Silva", "It was Thistlewod, and Dr Quarn."}, {"P9", "It is otto at example dot org, or 9876543211."},
	} {
		r.Speaker(turn[0], i+1)
		r.Apply(turn[1], i+1)
	}
	want := []string{
		"Replaced 2 names, 1 e-mail address and 1 phone number.",
		"The pseudonym map may have missed: part of a listed name, left as an ordinary word or as another name (1, line 3); " +
			"spelled almost like a listed name (1, line 4); like a name that is not listed (1, line 4); a speaker with no entry (1, line 3); " +
			"like a phone number or an address (2, line 5). Ask the person to read the turns that start there, and to add any real name to the map.",
	}
	if got := r.Notes(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTables(t *testing.T) {
	for _, content := range []string{
		"Ana Silva,P1", "Real name;Pseudonym\r\nSilva, Ana;P1\r\n", "code\tname\nP1\tAna Silva\n", "\n\"Silva, Ana\", P1,,\n", "Silva, Ana;P1",
		"Our key\n\nNo.,Pseudonym,Name,Notes\n1,P1,Ana Silva\n", "sep=;\nAna Silva;P1", `{"Ana Silva": "P1"}`,
	} {
		m, err := Parse("names.csv", content)
		if got := m.Apply("Name: ana silva"); err != nil || got != "Name: P1" {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}

func TestAMapThatIsTheWrongWayRound(t *testing.T) {
	m, _ := Parse("names.csv", "P1,Ana Silva\n[Firm A],Brightwater")
	if !m.IsBackwardsFor("I met Ana there.") || m.IsBackwardsFor("P1 was there.") || fixture(t).IsBackwardsFor("Rex") {
		t.Error("the direction is misjudged")
	}
}

func TestErrorsNameNobody(t *testing.T) {
	for content, want := range map[string]string{
		"Bo,P2\nAna\n": "line 2: each entry", "Ana,P1\nANA,P2\n": "line 2: this name", "Bo,P2\n\"Ana,P1\n": "line 2: a quoted cell",
		"{\n\"Ana\": 1}": "line 2: this is not", "{\nAna}": "line 2: this is not", "{\"Ana\": \"P1\",\n\"Ana\": \"P2\"}": "line 2: this name",
		"": "the file lists no names", "Silva,Ana,P1": "line 1: each entry",
	} {
		_, err := Parse("ana.txt", content)
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "Ana") {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

// BenchmarkApply should give one rate for every size.
func BenchmarkApply(b *testing.B) {
	m := fixture(b)
	for name, unit := range map[string]string{
		"speech": "Well, I spoke to Will about it in 2019, and he said that the Brown report will come. ",
		"digits": "1 ", "names": "Ana Silva ", "handles": "a.b_c@",
	} {
		for _, n := range []int{100, 10_000} {
			text := strings.Repeat(unit, n)
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					m.Apply(text)
				}
			})
		}
	}
}
