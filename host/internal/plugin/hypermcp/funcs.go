package hypermcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
)

// hostFuncs returns hyper-mcp's host functions for one call, in terms of those of package client.
func hostFuncs(client capability.Set) capability.Set {
	asked := 0
	// ask names each question by its place in the call, as these plugins do not expect to run twice.
	ask := func(ctx context.Context, function string, params *jsontree.Value) ([]byte, error) {
		asked++
		return client.Call(ctx, function, jsontree.NewObject().Set("name", jsontree.NewString(fmt.Sprint("question", asked))).
			Set("params", params).Set("loose", jsontree.NewBool(true)).JSON())
	}
	changed := func(what string) capability.Func {
		return func(ctx context.Context, _ []byte) ([]byte, error) {
			return client.Call(ctx, "client_changed", jsontree.NewObject().Set(what, jsontree.NewBool(true)).JSON())
		}
	}
	return capability.Set{
		"create_elicitation": parsed(func(ctx context.Context, form *jsontree.Value) ([]byte, error) {
			respellFormats(form)
			answer, err := ask(ctx, "client_elicit", form)
			if fault.Is(err, fault.Unsupported) {
				return []byte(`{"action":"decline"}`), nil
			} else if err != nil {
				return []byte(`{"action":"cancel"}`), nil
			}
			return answer, nil
		}),
		"create_message": parsed(func(ctx context.Context, conversation *jsontree.Value) ([]byte, error) {
			return ask(ctx, "client_sample", conversation)
		}),
		"list_roots": func(ctx context.Context, _ []byte) ([]byte, error) {
			if roots, err := ask(ctx, "client_roots", nil); err == nil {
				return roots, nil
			}
			return []byte(`{"roots":[]}`), nil
		},
		"notify_logging_message": parsed(func(ctx context.Context, entry *jsontree.Value) ([]byte, error) {
			if entry.GetString("data") == "" {
				entry.Set("data", jsontree.NewString(entry.Get("data").String()))
			}
			return client.Call(ctx, "client_log", entry.Set("message", entry.Get("data")).JSON())
		}),
		"notify_progress": parsed(func(ctx context.Context, report *jsontree.Value) ([]byte, error) {
			return client.Call(ctx, "client_progress", report.Set("done", report.Get("progress")).JSON())
		}),
		"notify_resource_updated": parsed(func(ctx context.Context, resource *jsontree.Value) ([]byte, error) {
			return client.Call(ctx, "client_changed", jsontree.NewObject().Set("uris", jsontree.NewList(resource.Get("uri"))).JSON())
		}),
		"notify_tool_list_changed":     changed("tools"),
		"notify_prompt_list_changed":   changed("prompts"),
		"notify_resource_list_changed": changed("resources"),
	}
}

func parsed(fn func(context.Context, *jsontree.Value) ([]byte, error)) capability.Func {
	return func(ctx context.Context, request []byte) ([]byte, error) {
		value, err := jsontree.Parse(request)
		if err != nil {
			return nil, err
		}
		return fn(ctx, value)
	}
}

// respellFormats turns date_time into JSON Schema's date-time.
func respellFormats(form *jsontree.Value) {
	for v := range form.All() {
		if format := v.Get("format"); format != nil {
			format.Text = strings.ReplaceAll(format.Text, "_", "-")
		}
	}
}
