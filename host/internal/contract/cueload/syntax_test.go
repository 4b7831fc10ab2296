package cueload

import (
	"strings"
	"testing"
)

func TestAGoAttributeThatWouldDoNothingIsRefused(t *testing.T) {
	for output, want := range map[string]string{
		`{a?: string @go(pointer), b?: [...int] @go(type="[]int64")}`: "",
		`{a?: string @go(pointr)}`:                                    "@go(pointr) is not an attribute",
		`{a?: string @go(type="int; var x")}`:                         "is not an attribute",
		`{a?: {b!: int} @go(embed)}`:                                  "goes inside the braces",
		`{@go(pointer), a?: string}`:                                  "goes after the field",
	} {
		source := "name: \"a\"\ntools: b: {description: \"Test.\", output: " + output + "}"
		_, err := Trusted(Source{Schema: "#Plugin", Main: "plugin.cue", Files: map[string]string{"plugin.cue": source}})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", output, err, want)
		}
	}
}
