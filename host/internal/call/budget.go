package call

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/budget"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// budget returns the limit of the reply. The default, in bytes, holds unless
// the operator has set a budget or the tool has declared a larger one.
func (c *toolCall) budget(input *jsontree.Value) budget.Limit {
	declared, set := c.Budget, c.pipeline.Config.Budget
	limit := budget.Limit{Characters: cmp.Or(set, declared.Characters, budget.Default), Bytes: math.MaxInt}
	if set == 0 && declared.Characters <= budget.Default {
		limit.Bytes = budget.Default
	}
	if argument := input.Get(declared.Argument); argument != nil && declared.Argument != "" {
		if asked, _ := strconv.Atoi(argument.Text); asked > 0 {
			limit.Characters = min(limit.Characters, max(asked, budget.Min))
		}
	}
	return limit
}

// fit attaches to a tool's result the limitations that it owes, and holds the whole to a limit.
func fit(declared manifest.Budget, limit budget.Limit, result *jsontree.Value, guard *pairing.Guard) (*budget.Fitted, error) {
	reply, err := budget.Fit(result, limit, declared.Cut, guard.Attach)
	if err != nil && declared.Otherwise != nil {
		return budget.Fit(declared.Otherwise, limit, nil, guard.Attach)
	}
	return reply, err
}

// ReplyShape returns a tool's output contract, widened with what the host may add.
func ReplyShape(tool manifest.Tool) *contract.Shape {
	attached := object(required("id", aString), required(contract.LimitationField, aString), required("source", aString))
	added := []contract.Field{{Name: pairing.Field, Shape: listOf(attached), Description: "Limitations of the claims that this reply quotes."}}
	if len(tool.Budget.Cut) > 0 {
		added = append(added, optional("truncated", aBoolean), optional("omitted", &contract.Shape{Type: contract.Integer}), optional("hint", aString))
	}
	widened := *tool.Output
	widened.Fields = slices.Clone(widened.Fields)
	for _, field := range added {
		own := widened.Field(field.Name)
		switch {
		case own == nil:
			widened.Fields = append(widened.Fields, field)
		case field.Name == pairing.Field:
			own.Shape = listOf(&contract.Shape{Type: contract.Union, Branches: []*contract.Shape{own.Shape.Item, attached}})
		default:
			own.Shape = field.Shape
		}
	}
	return &widened
}

var (
	aString  = &contract.Shape{Type: contract.String}
	aBoolean = &contract.Shape{Type: contract.Boolean}
)

func object(fields ...contract.Field) *contract.Shape {
	return &contract.Shape{Type: contract.Object, Fields: fields}
}

func listOf(item *contract.Shape) *contract.Shape {
	return &contract.Shape{Type: contract.List, Item: item}
}

func required(name string, shape *contract.Shape) contract.Field {
	return contract.Field{Name: name, Shape: shape, Required: true}
}

func optional(name string, shape *contract.Shape) contract.Field {
	return contract.Field{Name: name, Shape: shape}
}
