package engagement

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/sdk"
)

func TestCheckSeen(t *testing.T) {
	ana, bo := &sdk.Call{Caller: "a", Principal: "ana"}, &sdk.Call{Caller: "b"}
	for _, c := range []struct {
		name     string
		newest   Revision
		call     *sdk.Call
		named    int
		conflict string
	}{
		{"anyone's first", Revision{Number: 1, Writer: WriterOf(ana)}, bo, 0, ""},
		{"one's own", Revision{Number: 3, Writer: WriterOf(bo)}, bo, 0, ""},
		{"another's", Revision{Number: 3, Writer: WriterOf(ana)}, bo, 0, "another caller"},
		{"another's, named", Revision{Number: 3, Writer: WriterOf(ana)}, bo, 3, ""},
		{"an older one, named", Revision{Number: 3, Writer: WriterOf(bo)}, bo, 2, "not 2"},
		{"a later one, named", Revision{Number: 3, Writer: WriterOf(bo)}, bo, 4, "not 4"},
		{"no writer", Revision{Number: 3}, bo, 0, "not recorded"},
		{"no writer, named", Revision{Number: 3}, bo, 3, ""},
		{"no writer, but its author", Revision{Number: 3, Author: "ana"}, ana, 0, ""},
	} {
		switch err := c.newest.CheckSeen(c.call, "base", c.named); {
		case c.conflict == "" && err == nil:
		case c.conflict == "", !sdk.Is(err, sdk.CodeConflict):
			t.Errorf("%s: got %v", c.name, err)
		case !strings.Contains(err.Error(), c.conflict) || !strings.Contains(err.Error(), "base: 3"):
			t.Errorf("%s: the message is %q", c.name, err)
		}
	}
}

func TestByline(t *testing.T) {
	for want, r := range map[string]Review{
		`an unnamed reviewer`:                  {},
		`its own writer`:                       {ByWriter: true},
		`bo (verified)`:                        {Reviewer: "bo", ReviewerVerified: true},
		`"bo (verified)" (self-declared)`:      {Reviewer: "bo (verified)"},
		`its own writer, "Bo" (self-declared)`: {Reviewer: "Bo", ByWriter: true},
		`its own writer, ana (verified)`:       {Reviewer: "ana", ReviewerVerified: true},
	} {
		if r.noteAuthor("ana"); r.Byline() != want {
			t.Errorf("got %s, want %s", r.Byline(), want)
		}
	}
}
