// Package script drives an MCP server from a text file. The demo is a script,
// and so is each transcript in a plugin's testdata. docs/authoring.md
// describes the language. A line is one of:
//
//	# TEXT             narration
//	call TOOL [JSON]   a request; its reply is what the lines below look at
//	read URI
//	prompt NAME [JSON]
//	list tools|resources|templates|prompts
//	complete URI-TEMPLATE|PROMPT ARGUMENT [PREFIX]
//	write PATH JSON    put the JSON string in a file under the root
//
//	refused CODE       the request failed so; any other must succeed
//	want PATH JSON     the value at PATH is exactly this
//	has PATH TEXT      it contains this text, or with lacks, does not
//	save NAME PATH     ${NAME} stands for it from here on
//	show PATH...       print it
//
// A transcript has a host of its own, and so also:
//
//	run PLUGIN COMMAND [JSON]            a request, whose reply is {text, data, failed}
//	set PLUGIN.SETTING JSON              restart the host with this value
//	answer accept [JSON]|decline|cancel  what the person says to the next call's form
//
// A PATH is dotted, as results.0.path. In it, * stands for every item, # for
// their number, and a lone dot for the whole reply. @content is the content
// items of a tool's result, and @asked the forms that it showed. An indented
// line continues the one before.
package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Runner runs scripts against one server.
type Runner struct {
	Session *mcp.ClientSession
	Root    string
	Out     io.Writer

	stage  *stage // nil unless the script is a transcript
	update bool   // record an edit where an expected value differs, and go on
	edits  []edit

	saved      map[string]string
	current    statement
	requested  int // the line of the last request
	reply      *jsontree.Value
	beside     *jsontree.Value // what a PATH with @ looks in
	unexpected bool            // the last request failed, and no line has said that it should
}

// statement is a line as written, joined with those that continue it.
type statement struct {
	text        string
	first, last int
}

func statements(source string) (all []statement) {
	lines := append(strings.Split(text.WithLF(source), "\n"), "")
	continues := func(line string) bool { return strings.TrimSpace(line) != "" && (line[0] == ' ' || line[0] == '\t') }
	for n := 0; n < len(lines); n++ {
		first, parts := n+1, []string{strings.TrimSpace(lines[n])}
		for ; parts[0] != "" && continues(lines[n+1]); n++ {
			parts = append(parts, strings.TrimSpace(lines[n+1]))
		}
		all = append(all, statement{strings.Join(parts, " "), first, n + 1})
	}
	return all
}

// Run stops at the first line that does not hold. Its error starts with name and that line's number.
func (r *Runner) Run(ctx context.Context, name, source string) error {
	if r.saved == nil {
		r.saved = map[string]string{}
	}
	for _, r.current = range statements(source) {
		if verb, _ := cut(r.current.text); r.unexpected && verb != "refused" {
			return fmt.Errorf("%s:%d: the request failed, and the next line is not `refused CODE`: %s", name, r.requested, brief(r.reply))
		}
		if err := r.step(ctx, r.current.text); err != nil {
			return fmt.Errorf("%s:%d: %w", name, r.current.first, err)
		}
	}
	return nil
}

// Saved returns what a script saved under a name.
func (r *Runner) Saved(name string) string { return r.saved[name] }

var (
	variable = regexp.MustCompile(`\$\{(\w+)\}`)
	verbs    = strings.Fields("call read prompt list complete run set answer write refused want has lacks save show")
)

func (r *Runner) step(ctx context.Context, line string) error {
	line, unsaved := r.expand(line)
	if narration, ok := strings.CutPrefix(line, "#"); ok {
		fmt.Fprintf(r.Out, "\n%s\n", wrap(narration, ""))
		return nil
	}
	if unsaved != "" {
		return fmt.Errorf("no line above saves %s", unsaved)
	}
	verb, rest := cut(line)
	first, second := cut(rest)
	if r.stage == nil && (verb == "run" || verb == "set" || verb == "answer") {
		return fmt.Errorf("only a transcript can use %s", verb)
	}
	switch verb {
	case "":
		return nil
	case "call", "read", "prompt", "list", "complete", "run":
		return r.request(ctx, verb, rest)
	case "set":
		return r.set(ctx, first, second)
	case "answer":
		return r.stage.person.will(first, second)
	case "write":
		return r.write(first, second)
	case "refused":
		return r.refused(first)
	case "want":
		return r.want(first, second)
	case "has", "lacks":
		return r.contains(verb, first, second)
	case "save":
		if named := "${" + first + "}"; variable.FindString(named) != named {
			return fmt.Errorf("%.40q cannot be a variable's name, which has only letters, digits and _", first)
		}
		value, err := r.at(second)
		r.saved[first] = plain(value)
		return err
	case "show":
		return r.show(strings.Fields(rest))
	}
	return fmt.Errorf("%.40q is not a step.%s", verb, fault.Suggest(verb, verbs))
}

// expand fills in variables, and returns one that has no value, if there is any.
func (r *Runner) expand(line string) (expanded, unsaved string) {
	expanded = variable.ReplaceAllStringFunc(line, func(v string) string {
		value, ok := r.saved[v[2:len(v)-1]]
		if !ok {
			unsaved = v
		}
		return value
	})
	return expanded, unsaved
}

func cut(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i], strings.TrimSpace(s[i:])
	}
	return s, ""
}

func (r *Runner) write(path, quoted string) error {
	content, err := jsontree.Parse([]byte(quoted))
	if err != nil || content.Kind != jsontree.String {
		return errors.New("write takes a path and a JSON string")
	}
	return writeUnder(r.Root, path, []byte(content.Text))
}

func writeUnder(dir, path string, content []byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return root.WriteFile(path, content, 0o644)
}
