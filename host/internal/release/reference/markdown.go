// Package reference writes the manual's generated pages: the manifest's fields and the ABI from the
// schemas, and the built-in plugins' tools from their contracts. Its tests hold the
// other pages, and the claims ledger, to what they cite.
package reference

import (
	"bytes"
	"strings"
	"text/template"
)

func render(layout string, funcs template.FuncMap, data any) ([]byte, error) {
	var page bytes.Buffer
	err := template.Must(template.New("").Funcs(funcs).Parse(layout)).Execute(&page, data)
	return page.Bytes(), err
}

// code is a code span that can stand in a table's cell.
func code(s string) string { return "`" + strings.ReplaceAll(s, "|", `\|`) + "`" }

var markup = strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`, "[", `\[`, "$", `\$`)

// prose is plain text as one line of Markdown.
func prose(s string) string { return markup.Replace(strings.Join(strings.Fields(s), " ")) }
