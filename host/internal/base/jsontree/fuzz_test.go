package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzAgreesWithEncodingJSON holds that the value which the host checked is the one that a client decodes.
func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+10,true,null],"b":{"":"\u00e9\ud83d\ude8b\n"}}`, ` [ ] `, `{"a":1,"\u0061":2}`, `"\ud800"`, "{\"\xff\":1,\"\xfe\":2}",
		`[1,]`, `01`, `1 2`, "\"\u2028\x7f\"", strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Parse(data)
		if err != nil {
			if json.Valid(data) && !errors.Is(err, ErrTooLarge) && !strings.Contains(err.Error(), "duplicate") {
				t.Fatalf("valid JSON was refused: %v", err)
			}
			return
		}
		written := v.JSON()
		if !json.Valid(data) || !utf8.Valid(written) || !reflect.DeepEqual(decoded(t, written), decoded(t, data)) {
			t.Fatalf("it was read as %s", written)
		}
		if again, err := Parse(written); err != nil || again.String() != string(written) {
			t.Fatalf("%s reads back as %s, %v", written, again, err)
		}
	})
}

func decoded(t *testing.T, data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return value
}
