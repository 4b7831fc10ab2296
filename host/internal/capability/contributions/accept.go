package contributions

import (
	"context"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// maxFailures is how many failures one rule reports.
const maxFailures = 20

// accept applies a method's acceptance rules to an artifact.
func (c *Catalogue) accept(ctx context.Context, r abi.ContributionsAcceptRequest) ([]abi.Failure, error) {
	m, err := c.method(r.ID)
	if err != nil {
		return nil, err
	}
	if r.Input == nil {
		return nil, fault.New(fault.Invalid, "There is no artifact to check.")
	}
	failures, view := []abi.Failure{}, viewOf(r.Input, m.Edges)
	for _, rule := range m.Acceptance {
		found := apply(ctx, rule, view)
		failures = append(failures, found[:min(len(found), maxFailures)]...)
	}
	return failures, ctx.Err()
}

func apply(ctx context.Context, rule manifest.Rule, view view) []abi.Failure {
	var failures []abi.Failure
	fail := func(nodeID, field, problem string) {
		violation := abi.Violation{Field: strings.Trim(field, "."), Problem: problem}
		failures = append(failures, abi.Failure{Rule: rule.ID, Message: rule.Message, NodeID: nodeID, Violation: violation})
	}
	for _, v := range violations(rule.Artifact, view.artifact) {
		fail("", v.Field, v.Problem)
	}
	selected := 0
	for i, item := range view.items[rule.Of] {
		if ctx.Err() != nil || len(violations(rule.Where, item.Value)) > 0 {
			continue
		}
		selected++
		for _, v := range violations(rule.Each, item.Value) {
			fail(item.nodeID, fmt.Sprintf("%s[%d].%s", rule.Of, i, v.Field), v.Problem)
		}
	}
	if selected < rule.AtLeast {
		fail("", rule.Of, fmt.Sprintf("has %d of the kind that this rule counts, and needs at least %d.", selected, rule.AtLeast))
	}
	if rule.AtMost != nil && selected > *rule.AtMost {
		fail("", rule.Of, fmt.Sprintf("has %d of the kind that this rule counts, and may have at most %d.", selected, *rule.AtMost))
	}
	return failures
}

func violations(shape *contract.Shape, v *jsontree.Value) []contract.Violation {
	if shape == nil {
		return nil
	}
	return shape.Check(v).Violations
}
