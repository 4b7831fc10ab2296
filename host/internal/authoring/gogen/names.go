package gogen

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	// A word ends at a separator, or before a capital that follows a small letter.
	word        = regexp.MustCompile(`\p{Lu}*[\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{Nd}]+|\p{Lu}+`)
	initialisms = strings.Fields("API CSV HTML HTTP ID JSON MIME SQL SVG UI URI URL UUID XML")
)

// Name returns the exported Go name for any text: NextTide for next_tide, ProjectID for projectId.
func Name(text string) string {
	name := camel(text)
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

func camel(text string) string {
	var name strings.Builder
	for _, w := range word.FindAllString(text, -1) {
		upper, letters := strings.ToUpper(w), []rune(w)
		switch {
		case slices.Contains(initialisms, upper):
			name.WriteString(upper)
		case upper == "IDS":
			name.WriteString("IDs")
		default:
			name.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	return name.String()
}

func separates(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }

// names are those in use in one scope.
type names map[string]bool

// claim takes the first free choice, or else the first with a number.
func (n names) claim(choices ...string) string {
	for i := 0; ; i++ {
		name := choices[0] + strconv.Itoa(i-len(choices)+2)
		if i < len(choices) {
			name = choices[i]
		}
		if !n[name] {
			n[name] = true
			return name
		}
	}
}

// Sources lists the Go files that a plugin's author wrote, less tests.
func Sources(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) == ".go" && name != File && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_' {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// declaredIn returns the package-level names in a plugin's own Go, which may have been typed by hand,
// and the path of each package that it imports, by name.
func declaredIn(dir string) (declared names, packages map[string]string) {
	declared, packages = names{}, map[string]string{"json": "encoding/json", "sdk": sdkPath, "time": "time"}
	for _, path := range Sources(dir) {
		parsed, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution) // the compiler reports its faults
		if parsed == nil {
			continue
		}
		ast.Inspect(parsed, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.ImportSpec:
				imported, _ := strconv.Unquote(node.Path.Value)
				name := filepath.Base(imported)
				if node.Name != nil {
					name = node.Name.Name
				}
				packages[name] = cmp.Or(packages[name], imported)
			case *ast.FuncDecl:
				declared[node.Name.Name] = declared[node.Name.Name] || node.Recv == nil
			case *ast.TypeSpec:
				declared[node.Name.Name] = true
			case *ast.ValueSpec:
				for _, name := range node.Names {
					declared[name.Name] = true
				}
			}
			return false
		})
	}
	return declared, packages
}
