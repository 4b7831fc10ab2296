package promises_test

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
	c := hosttest.NewRogue(t)
	for _, unsound := range []string{"", "Beta.", "There are no known limitations at this time.", strings.Repeat("x", 40), strings.Repeat(". ", 40)} {
		c.Refuses("misbehave", "claim", claims("", "It flies.", unsound, 1), fault.LimitationMissing)
	}
	const reworded = "Mostly on the mainland, for the great majority of parcels."
	c.Refuses("misbehave", "claim", claims("c-01", "Parcels come fast.", reworded, 1), fault.LimitationMismatch)
	c.Refuses("misbehave", "claim", claims("mine", strings.ToUpper(hosttest.Claim), reworded, 1), fault.LimitationMismatch)
	if got := c.Allows("misbehave", "claim", claims("C-01", hosttest.Claim, hosttest.Limitation, 1)); got.Get("limitations") != nil {
		t.Errorf("a claim that has its limitation was given it again: %s", got)
	}
}

func TestAQuotedClaimBringsItsLimitation(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) { c.Plugins = []string{"none"} })
	for said, quotes := range map[string]bool{
		"They say: " + hosttest.Claim:                                     true,
		"…parcel is delivered by noon on the next wor…":                   true,
		"EVERY **parcel** is\ndelivered by noon, on the next working day": true,
		strings.ReplaceAll(hosttest.Claim, "e", "e\u200b"):                true,
		`{"a": "Every parcel\nis delivered\nby noon on\nthe next"}`:       true,
		hosttest.Claim + " Only on the mainland.":                         true,
		"The parcel was delivered by noon.":                               false,
	} {
		got := c.Allows("misbehave_reading", "say", said).GetList("limitations")
		if quotes != (len(got) == 1 && got[0].GetString("limitation") == hosttest.Limitation) {
			t.Errorf("%q came with %v", said, got)
		}
	}
	if refusal := c.Refuses("misbehave", "fail", hosttest.Claim, fault.Other); !strings.Contains(refusal.Body.String(), hosttest.Limitation) {
		t.Errorf("an error quoted the claim alone: %s", refusal.Body)
	}
}

func TestEveryKindOfReplyIsPaired(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) { c.Plugins = []string{"docs"} })
	client, ctx := hosttest.Connect(t, c.Host, nil), t.Context()
	paired := func(result mcp.Result, err error) {
		t.Helper()
		hosttest.Must(t, err)
		if data, _ := json.Marshal(result); !strings.Contains(string(data), hosttest.Limitation) || strings.Contains(string(data), "forged") {
			t.Errorf("%T is %s", result, data)
		}
	}
	paired(client.ReadResource(ctx, &mcp.ReadResourceParams{URI: "rogue://text"}))
	paired(client.ReadResource(ctx, &mcp.ReadResourceParams{URI: "rogue://blob"}))
	paired(client.GetPrompt(ctx, &mcp.GetPromptParams{Name: "echo", Arguments: map[string]string{"text": hosttest.Claim}}))
	paired(client.ListResources(ctx, nil))
	paired(client.ListTools(ctx, nil))
}

func TestTheBudgetDropsAClaimWhole(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) { c.Budget = 600 })
	got := c.Allows("misbehave", "claim", claims("C-01", hosttest.Claim, hosttest.Limitation, 10))
	kept := len(got.GetList("claims"))
	if len(got.JSON()) > 600 || kept == 0 || strings.Count(got.String(), hosttest.Limitation) != kept || got.Get("omitted").Text != fmt.Sprint(10-kept) {
		t.Errorf("got %s", got)
	}
}

func TestABrokenLedgerIsNotTakenForAnEmptyOne(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Allows("misbehave_reading", "nothing", "")
	hosttest.Write(t, c.Root, config.DefaultLedger, `{"claims": [`)
	if got := c.Allows("misbehave_reading", "say", hosttest.Claim); !strings.Contains(got.String(), hosttest.Limitation) {
		t.Errorf("the last good ledger was not used: %s", got)
	}
	c.Host = hosttest.Open(t, c.Config)
	if got := c.Allows("misbehave_reading", "say", hosttest.Claim).GetList("limitations"); len(got) != 1 || got[0].GetString("id") != "unchecked" {
		t.Errorf("with no good ledger, the reply is marked %v", got)
	}
}

func TestAHiddenLedgerStillPairsAndIsNotServed(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) { c.Ledger, c.Exclude = "linked.json", []string{"site"} })
	c.Symlink("linked.json", config.DefaultLedger)
	if got := c.Allows("misbehave_reading", "say", hosttest.Claim); !strings.Contains(got.String(), hosttest.Limitation) {
		t.Errorf("got %s", got)
	}
	if contents, err := c.ReadResource(t.Context(), client.Caller{}, "docs://claims"); err == nil {
		t.Errorf("an excluded file was served: %v", contents)
	}
}

func TestAPluginCannotRewriteTheLedger(t *testing.T) {
	hosttest.NewRogue(t, func(c *config.Config) { c.Ledger = "out/claims.json" }).Refuses("misbehave", "write", "out/claims.json", fault.Denied)
}
