package protocol_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestWhatAModelIsShownAtFirst(t *testing.T) {
	t.Parallel()
	session := hosttest.Connect(t, hosttest.Open(t, hosttest.Config(t.TempDir())), nil)
	first, _, _ := strings.Cut(session.InitializeResult().Instructions, "\n")
	hosttest.Contains(t, first, "documentation", "decision", "evidence", "limitation")

	listed, err := session.ListTools(t.Context(), nil)
	hosttest.Must(t, err)
	var shown strings.Builder
	encoder := json.NewEncoder(&shown)
	encoder.SetEscapeHTML(false)
	for _, tool := range listed.Tools {
		hosttest.Must(t, encoder.Encode([]any{tool.Name, tool.Description, tool.InputSchema}))
	}
	size := utf8.RuneCountInString(shown.String()) - len(listed.Tools) // without the line ends
	if t.Logf("%d characters", size); size > 32_000 {
		t.Errorf("the default tools' names, descriptions and input schemas have %d characters, over 32,000", size)
	}
	hosttest.Contains(t, shown.String(), `!"pattern":`, `!"enum":[""`)
}

func TestALongSectionIsReadWholeInRepliesThatFit(t *testing.T) {
	t.Parallel()
	var page strings.Builder
	page.WriteString("# 退款\n")
	for i := range 3000 {
		fmt.Fprintf(&page, "\n第%d笔退款需要十天才能完成。", i)
	}
	for _, c := range []struct {
		budget, minLongest, maxLongest int
		size                           func(string) int
	}{
		{0, 35_900, 36_000, func(s string) int { return len(s) }},
		{30_000, 29_900, 30_000, utf8.RuneCountInString},
	} {
		config := hosttest.Config(t.TempDir())
		config.Budget = c.budget
		hosttest.Write(t, config.Root, "README.md", page.String())
		session := hosttest.Connect(t, hosttest.Open(t, config), nil)
		var whole strings.Builder
		longest := 0
		for offset, more := 0, true; more; {
			arguments := json.RawMessage(fmt.Sprintf(`{"path": "README.md", "offset": %d}`, offset))
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "search_docs", Arguments: arguments})
			hosttest.Must(t, err)
			var reply struct {
				Omitted int
				Section struct {
					Characters int
					Text       string
				}
			}
			text := result.Content[0].(*mcp.TextContent).Text
			hosttest.Must(t, json.Unmarshal([]byte(text), &reply))
			whole.WriteString(reply.Section.Text)
			longest, offset, more = max(longest, c.size(text)), reply.Section.Characters-reply.Omitted, reply.Omitted > 0
		}
		if whole.String() != page.String() || longest < c.minLongest || longest > c.maxLongest {
			t.Errorf("budget %d: read %d of %d bytes; the longest reply had %d", c.budget, whole.Len(), page.Len(), longest)
		}
	}
}
