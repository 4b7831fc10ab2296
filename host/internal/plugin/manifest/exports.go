package manifest

import (
	"cmp"
	"maps"
	"slices"
)

// Exports lists the functions that the plugin's module must export.
func (m *Manifest) Exports() []string {
	var listed, written, migrates bool
	for _, t := range m.Templates {
		listed = listed || t.Listed
	}
	for _, p := range m.Prompts {
		written = written || p.Text == ""
	}
	for _, c := range m.Collections {
		migrates = migrates || len(c.MigratesFrom) > 0
	}
	var exports []string
	need := func(export string, needed bool) {
		if needed {
			exports = append(exports, export)
		}
	}
	need(cmp.Or(m.ToolExport, CallTool), len(m.Tools) > 0)
	need(ListResources, listed)
	need(ReadResource, len(m.Resources)+len(m.Templates) > 0)
	need(GetPrompt, written)
	need(Complete, len(m.Completed()) > 0)
	need(Migrate, migrates)
	need(RunCommand, len(m.Commands) > 0)
	need(RunCheck, len(m.Contributes.Checks) > 0)
	return exports
}

// Completed lists the prompts and the templates whose arguments the module completes.
func (m *Manifest) Completed() (subjects []string) {
	for _, name := range slices.Sorted(maps.Keys(m.Prompts)) {
		if m.Prompts[name].Completed {
			subjects = append(subjects, name)
		}
	}
	for _, t := range m.Templates {
		if t.Completed {
			subjects = append(subjects, t.URITemplate)
		}
	}
	return subjects
}

// The exports of ABI version 1.
const (
	CallTool      = "call_tool"
	ListResources = "list_resources"
	ReadResource  = "read_resource"
	GetPrompt     = "get_prompt"
	Complete      = "complete"
	Migrate       = "migrate"
	RunCommand    = "run_command"
	RunCheck      = "run_check"
	ListHandlers  = "list_handlers" // optional
)
