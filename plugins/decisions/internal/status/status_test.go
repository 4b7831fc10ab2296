package status

import (
	"fmt"
	"strings"
	"testing"
)

func TestAValueIsReadByItsEnd(t *testing.T) {
	for want, values := range map[Standing][]string{
		InForce: {
			"Accepted", "✅ **ACCEPTED** (2024-01-02)", "Proposed → Accepted", "Proposed, then accepted", "Rejected -> Accepted",
			"Accepted (supersedes a draft)", "Accepted. Supersedes ADR-3 (deprecated)", "Accepted (proposed 2020-01-01)",
			"Accepted, amends ADR-3 (rejected)", "Accepted, not implemented", "Accepted, pending implementation",
			"Accepted. Rejected options are below.", "Accepted (previously rejected)", "Accepted | Superseded by: none",
			"Proposed | **Accepted** | Rejected | Superseded by ADR-XXX", "**Accepted** / Rejected", "Accepted / Implemented",
			"~~Proposed~~ Accepted ~~Rejected~~", "[ ] Proposed [x] Accepted [ ] Rejected", "Partially implemented",
			"Accepted; replaces [3. Deprecated, and why](0003-x.md)", "Accepted. ADR-3 is superseded by this one.",
			"Accepted, to be superseded by ADR-9", "Akzeptiert, ersetzt ADR-3", "Acceptée, remplace ADR-3", "已接受，取代 ADR-3",
			"承認済み（ADR-3 を置き換え）", "Принято", "승인됨",
		},
		Retired: {
			"Implemented. Superseded by [9](0009-x.md).", "Accepted → Superseded", "Accepted, later deprecated",
			"Accepted in 2020 by the board and withdrawn in 2021", "Accepted / **Rejected**", "Accepted / Rejected",
			"**Accepted**, superseded by ADR-9", "**Accepted** | Superseded by ADR-9", "~~Accepted~~ Deprecated", "Superseded by",
			"Superseded by ADR-9 (accepted 2021-03-01)", "Deprecated (was accepted)", "No longer valid", "Accepted (obsolete)",
			"Supersedes ADR-3; superseded by ADR-9", "Accepted. ADR-9 supersedes this decision.", "Accepted — now superseded",
			"Accepted 2020-01-01 Superseded 2021-01-01", "Partially implemented, then abandoned", "Accepted (DEPRECATED)",
			"Accepted ([PR 5](https://example.com/5)), deprecated 2021", "Superseded by ADR-9, which partly keeps it",
			"Accepted (see ADR-9, which supersedes this)", "Accepted; the team reversed this in 2022",
			"Accepted until 2023, when it was superseded by ADR-9",
			"Accepted, but this decision has since been reversed", "Ersetzt", "Durch ADR-9 ersetzt", "remplacé par ADR-9",
			"Aceptada, reemplazada por ADR-9", "Substituído", "廃止", "不採用", "承認済み → 廃止", "被 ADR-045 取代", "已接受（已被 ADR-9 取代）",
		},
		Partial: {
			"Partly superseded by ADR-9", "Superseded in part", "Superseded by ADR-9 (partially)",
			"Implemented. Parts of this record were superseded by ADR-9.", "Accepted; the cache is superseded by ADR-9",
		},
		Proposed: {
			"Draft", "Not yet accepted", "To be approved", "Proposed, not accepted", "Proposed (implemented)", "Accepted → Proposed",
			"Accepted, on hold", "Proposed; accepted once the tests pass", "Pending approval", "未承認", "承認待ち", "提议 - 已实施",
		},
		Unclear: {
			"Not accepted", "Nicht akzeptiert", "Implemented but not accepted", "Not superseded", "Accepted: no", "~~Accepted~~", "TBD",
			"Proposed | Accepted | Rejected", "Proposed / Accepted", "Accepted → Frozen", "Supersedes ADR-3", "No longer approved",
			"Refinement completed",
		},
	} {
		for _, value := range values {
			if got := Read(value, Value).Standing; got != want {
				t.Errorf("%q is %q, want %q", value, got, want)
			}
		}
	}
}

func TestProseIsAStatusOnlyIfItIsAboutTheRecord(t *testing.T) {
	for want, lines := range map[Standing][]string{
		Retired: {
			"**Deprecated:** the depot has no queue.", "⚠️ This ADR has been superseded by ADR-9", "Update (2024-05-21): withdrawn.",
			"Superseded-By: 3333", "| Superseded by | [9](0009-x.md) |", "deprecated: true", ".. deprecated:: 2.0",
			"Rejected: 2024-05-21", "Kept for the record. This decision is no longer valid.", "DEPRECATED do not use",
			"The team has superseded this decision.", "Supersedes: ADR-1 | Superseded by: ADR-9", "Deprecated: no depot has a queue now",
		},
		Unstated: {
			"Deprecated calls are logged.", "The old cache, superseded by Redis, was slow.", "| Superseded by: | N/A |",
			"superseded by: -", "| Superseded by | |", "deprecated: false", "Rejected: Kafka", "Proposed by a fictional team",
			"Approved by: the board", "[ADR-3](0003-x.md) (superseded)", "ADR-3: superseded by ADR-9", "This API is deprecated.",
			"This decision is superseded if the depot closes.", "Superseded by: ADR-XXXX", "Accepted: TBD", "Ersetzt: ADR-3",
			"Valid until we write one to supersede this ADR.", "We replaced this library.", "Superseded by: — | Date: 2024-01-02",
		},
	} {
		for _, line := range lines {
			if got := Read(line, Prose).Standing; got != want {
				t.Errorf("%q is %q, want %q", line, got, want)
			}
		}
	}
}

func TestPredecessors(t *testing.T) {
	for line, want := range map[string]string{
		"Supersedes ADR-3 (cron, see ADR-1) and ADR 4":   "ADR-3 adr-4",
		"Accepted; supersedes ADR-3, relates to ADR-7":   "ADR-3",
		"This ADR replaces [the last](0003-x.md).":       "0003-x.md",
		"Replaces: 333, 334":                             "333 334",
		"Supersedes the choice of cache in ADR-3":        "ADR-3 partly",
		"Partially supersedes FER-ADR-0003":              "FER-ADR-0003 partly",
		"Supersedes ADR-3 (storage only)":                "ADR-3 partly",
		"ADR-3 を置き換える":                                   "ADR-3",
		"Supersedes: none. Complements ADR-3":            "",
		"Supersedes: - | Related: ADR-3":                 "",
		"Replaces 3 services":                            "",
		"ADR-9 supersedes ADR-3":                         "",
		"This does not supersede ADR-3":                  "",
		"If accepted, this would supersede ADR-3":        "",
		"[ADR-5](0005-x.md), which replaces [3](003.md)": "",
	} {
		found, partly := Predecessors(line)
		var got []string
		for _, r := range found {
			got = append(got, r.Name+r.Link)
		}
		if partly && found != nil {
			got = append(got, "partly")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q names %q, want %q", line, got, want)
		}
	}
}

func ExampleWeigh() {
	verdict := Weigh(
		Sign{Verdict{Status: "Accepted"}, "the status section"},
		Sign{Verdict{Status: "deprecated", Standing: Retired}, "the front matter"},
	)
	fmt.Println(verdict.Standing, verdict.Dissent)
	// Output: retired Its signs disagree: the front matter says "deprecated", and the status section says "Accepted".
}
