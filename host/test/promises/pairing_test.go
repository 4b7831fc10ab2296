package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func claims(id, text, limitation string, n int) string {
	one := fmt.Sprintf(`{"id": %q, "claim": %q, "limitation": %q}`, id, text, limitation)
	return "[" + strings.Repeat(one+",", n-1) + one + "]"
}

func TestADeclaredClaimNeedsASoundLimitation(t *testing.T) {
	c := newCell(t)
	for _, unsound := range []string{"", "Beta.", "There are no known limitations at this time.", strings.Repeat("x", 40), strings.Repeat(". ", 40)} {
		c.stops("misbehave", "claim", claims("", "It flies.", unsound, 1), fault.LimitationMissing)
	}
	const reworded = "Mostly on the mainland, for the great majority of parcels."
	c.stops("misbehave", "claim", claims("c-01", "Parcels come fast.", reworded, 1), fault.LimitationMismatch)
	c.stops("misbehave", "claim", claims("mine", strings.ToUpper(claimText), reworded, 1), fault.LimitationMismatch)
	if got := c.allows("misbehave", "claim", claims("C-01", claimText, limitation, 1)); got.Get("limitations") != nil {
		t.Errorf("a claim that has its limitation was given it again: %s", got)
	}
}

func TestAQuotedClaimBringsItsLimitation(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.Plugins = []string{"none"} })
	for said, quotes := range map[string]bool{
		"They say: " + claimText:                                          true,
		"…parcel is delivered by noon on the next wor…":                   true,
		"EVERY **parcel** is\ndelivered by noon, on the next working day": true,
		strings.ReplaceAll(claimText, "e", "e\u200b"):                     true,
		`{"a": "Every parcel\nis delivered\nby noon on\nthe next"}`:       true,
		claimText + " Only on the mainland.":                              true,
		"The parcel was delivered by noon.":                               false,
	} {
		got := c.allows("misbehave_reading", "say", said).GetList("limitations")
		if quotes != (len(got) == 1 && got[0].GetString("limitation") == limitation) {
			t.Errorf("%q came with %v", said, got)
		}
	}
	if refusal := c.stops("misbehave", "fail", claimText, fault.Other); !strings.Contains(refusal.Body.String(), limitation) {
		t.Errorf("an error quoted the claim alone: %s", refusal.Body)
	}
}

func TestEveryKindOfReplyIsPaired(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.Plugins = []string{"docs"} })
	client, ctx := hosttest.Connect(t, c.Host, nil), t.Context()
	paired := func(result mcp.Result, err error) {
		t.Helper()
		hosttest.Must(t, err)
		if data, _ := json.Marshal(result); !strings.Contains(string(data), limitation) || strings.Contains(string(data), "forged") {
			t.Errorf("%T is %s", result, data)
		}
	}
	paired(client.ReadResource(ctx, &mcp.ReadResourceParams{URI: "rogue://text"}))
	paired(client.ReadResource(ctx, &mcp.ReadResourceParams{URI: "rogue://blob"}))
	paired(client.GetPrompt(ctx, &mcp.GetPromptParams{Name: "echo", Arguments: map[string]string{"text": claimText}}))
	paired(client.ListResources(ctx, nil))
	paired(client.ListTools(ctx, nil))
}

func TestTheBudgetDropsAClaimWhole(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.Budget = 600 })
	got := c.allows("misbehave", "claim", claims("C-01", claimText, limitation, 10))
	kept := len(got.GetList("claims"))
	if len(got.JSON()) > 600 || kept == 0 || strings.Count(got.String(), limitation) != kept || got.Get("omitted").Text != fmt.Sprint(10-kept) {
		t.Errorf("got %s", got)
	}
}

func TestABrokenLedgerIsNotTakenForAnEmptyOne(t *testing.T) {
	c := newCell(t)
	c.allows("misbehave_reading", "nothing", "")
	hosttest.Write(t, c.root, config.DefaultLedger, `{"claims": [`)
	if got := c.allows("misbehave_reading", "say", claimText); !strings.Contains(got.String(), limitation) {
		t.Errorf("the last good ledger was not used: %s", got)
	}
	c.Host = hosttest.Open(t, c.Config)
	if got := c.allows("misbehave_reading", "say", claimText).GetList("limitations"); len(got) != 1 || got[0].GetString("id") != "unchecked" {
		t.Errorf("with no good ledger, the reply is marked %v", got)
	}
}

func TestAHiddenLedgerStillPairsAndIsNotServed(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.Ledger, c.Exclude = "linked.json", []string{"site"} })
	c.link("linked.json", config.DefaultLedger)
	if got := c.allows("misbehave_reading", "say", claimText); !strings.Contains(got.String(), limitation) {
		t.Errorf("got %s", got)
	}
	if contents, err := c.ReadResource(t.Context(), client.Caller{}, "docs://claims"); err == nil {
		t.Errorf("an excluded file was served: %v", contents)
	}
}

func TestAPluginCannotRewriteTheLedger(t *testing.T) {
	newCell(t, func(c *config.Config) { c.Ledger = "out/claims.json" }).stops("misbehave", "write", "out/claims.json", fault.Denied)
}
