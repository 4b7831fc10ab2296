package pairing

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

var parcels = Claim{"C-1", "Every parcel is delivered by noon on the next working day.", "Only on the mainland, and only under two kilograms."}

func TestOwed(t *testing.T) {
	guard := New("claims.json", []Claim{parcels, {"C-2", "Refunds are paid within one day.", "None."}})
	for said, want := range map[string]string{
		parcels.Text: parcels.Limitation,
		"PARCEL is delivered, by noon, on the next": parcels.Limitation,
		parcels.Text + " " + parcels.Limitation:     "",
		"A parcel is delivered by noon.":            "",
		"Refunds are paid within one day. None.":    "treat it as unproven",
	} {
		if got := guard.Note(jsontree.NewString(said)); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q owes %q, want %q", said, got, want)
		}
	}
}

func TestCheck(t *testing.T) {
	guard := New("claims.json", []Claim{parcels})
	for _, c := range []struct{ id, limitation, code string }{
		{"C-1", parcels.Limitation, ""},
		{"other", "Measured on one fictional route in winter.", ""},
		{"c-1", "Mostly on the mainland, for most parcels.", fault.LimitationMismatch},
		{"other", "No known limitations at this time.", fault.LimitationMissing},
	} {
		claim := jsontree.NewObject().Set("id", jsontree.NewString(c.id)).Set("limitation", jsontree.NewString(c.limitation))
		if err := guard.Check([]*jsontree.Value{claim}); c.code == "" && err != nil || c.code != "" && !fault.Is(err, c.code) {
			t.Errorf("%s: got %v, want %q", claim, err, c.code)
		}
	}
}

func TestAnUncheckedGuardMarksRepliesAndStillPairs(t *testing.T) {
	guard := New("claims.json", []Claim{parcels}).Unchecked()
	if owed := guard.Owed(jsontree.NewString(parcels.Text)); len(owed) != 2 || owed[0].ID != "C-1" || owed[1].ID != "unchecked" {
		t.Errorf("a quotation owes %v", owed)
	}
	if listed := guard.Append("A tool."); listed != "A tool." {
		t.Errorf("a listing became %q", listed)
	}
}

func TestPairFileKeepsTheLimitationAsText(t *testing.T) {
	guard := New("claims.json", []Claim{{"C-1", parcels.Text, `Only when <script>"it"</script> is dry, and on weekdays.`}})
	for name, content := range map[string]string{"a.html": parcels.Text, "a.MD": parcels.Text, "a.json": `{"a": "` + parcels.Text + `"}` + "\n"} {
		paired, err := guard.PairFile(name, []byte(content))
		if err != nil || !bytes.Contains(paired, []byte("on weekdays")) || bytes.Contains(paired, []byte("<script>")) {
			t.Errorf("%s became %s, %v", name, paired, err)
		}
		if name == "a.json" && !json.Valid(paired) {
			t.Errorf("%s is no longer JSON", paired)
		}
	}
}
