package anchor

import "strings"

func goOutline(text string) *outline {
	o := &outline{subtests: true}
	ts := syntax{comment: "//", strings: []quoting{double, single, {"`", "`", true, true}}}.scan(text)
	for i, t := range ts {
		next := ts.at(i + 1)
		switch {
		case t.is("func", "type") && t.indent == 0 && next.isWord():
			o.add(declaration{name: next.text})
		case t.is("func") && t.indent == 0 && next.is("("):
			if name := ts.after(i + 1); ts.at(name).isWord() && ts.at(name+1).is("(") { // a method, as of a test suite
				o.add(declaration{name: ts.at(name - 2).text})
				o.add(declaration{name: ts.at(name).text, indent: 1})
			}
		case t.is("Run", "Describe", "Context", "When", "It", "Entry") && next.is("("): // testing's and Ginkgo's
			d := declaration{kind: computed, indent: t.indent + 1}
			if first := ts.at(i + 2); first.quote != "" && ts.at(i+3).is(",") {
				d.name, d.kind = first.text, title
			}
			o.add(d)
		}
	}
	return o
}

func pythonOutline(text string) *outline {
	o, skipped := &outline{}, false
	ts := syntax{comment: "#", strings: []quoting{{`"""`, `"""`, true, false}, {`'''`, `'''`, true, false}, double, single}}.scan(text)
	for i, t := range ts {
		switch {
		case t.is("skip") && (ts.at(i-1).is("@") || ts.at(i-3).is("@") || ts.at(i-5).is("@")):
			skipped = true
		case t.is("def", "class") && ts.at(i+1).isWord():
			o.add(declaration{name: ts[i+1].text, indent: t.indent, skipped: skipped})
			skipped = false
		}
	}
	return o
}

func rustOutline(text string) *outline {
	o, skipped := &outline{}, false
	ts := syntax{comment: "//", strings: []quoting{
		{`r##"`, `"##`, true, true}, {`r#"`, `"#`, true, true}, {`br#"`, `"#`, true, true}, {`r"`, `"`, true, true},
		{`"`, `"`, true, false}, {open: `'"`, close: `'`}, {open: `'\"`, close: `'`},
	}}.scan(text)
	for i, t := range ts {
		switch {
		case t.is("ignore") && ts.at(i-2).is("#"):
			skipped = true
		case t.is("fn", "mod") && ts.at(i+1).isWord():
			o.add(declaration{name: ts[i+1].text, indent: t.indent, skipped: skipped})
			skipped = false
		case t.is("!") && t.indent <= 4 && ts.at(i-1).isWord() && ts.at(i+2).isWord() && ts.at(i+3).is(",", ":") &&
			!strings.HasPrefix(ts[i-1].text, "assert"): // a macro that may declare a test of that name
			o.add(declaration{name: ts[i+2].text, kind: computed, indent: t.indent})
		}
	}
	return o
}

func javaOutline(text string) *outline {
	o, skipped, displayName := &outline{}, false, ""
	ts := syntax{comment: "//", strings: []quoting{{`"""`, `"""`, true, false}, double, single}}.scan(text)
	for i, t := range ts {
		previous := ts.at(i - 1)
		switch {
		case previous.is("@"):
			if skipped = skipped || t.is("Disabled", "Ignore"); t.is("DisplayName") {
				displayName = ts.at(i + 2).text
			}
		case !t.isWord():
		case previous.is("class", "interface", "record", "enum") && !ts.at(i-2).is("."),
			(previous.isWord() && !previous.is("new") || previous.is(">", "]")) && ts.at(i+1).is("(") && ts.at(ts.after(i+1)).is("{", "throws"):
			if displayName != "" {
				o.add(declaration{name: displayName, kind: title, indent: t.indent - 1, skipped: skipped})
			}
			o.add(declaration{name: t.text, indent: t.indent, skipped: skipped})
			skipped, displayName = false, ""
		}
	}
	return o
}

func javaScriptOutline(text string) *outline {
	o := &outline{}
	ts := syntax{comment: "//", strings: []quoting{double, single, {"`", "`", true, false}}, regexps: true}.scan(text)
	for i, t := range ts {
		switch {
		case t.is("function", "class") && ts.at(i+1).isWord():
			o.add(declaration{name: ts[i+1].text, indent: t.indent})
		case ts.at(i-1).is(".") && !ts.at(i-2).is("t", "Deno", "QUnit", "Bun", "test"): // such as a pattern's test method
		case t.is("it", "test", "describe", "suite", "context", "specify", "xit", "xtest", "xdescribe", "fit", "fdescribe"):
			if d, ok := javaScriptTest(ts, i); ok {
				o.add(d)
			}
		}
	}
	return o
}

// javaScriptTest reads a call such as it("a", …), test.skip("a", …) or describe.each(table)("a %s", …).
func javaScriptTest(ts tokens, i int) (_ declaration, ok bool) {
	d, each := declaration{kind: title, indent: ts[i].indent, skipped: ts[i].text[0] == 'x'}, false
	for i++; ts.at(i).is("."); i += 2 {
		switch modifier := ts.at(i + 1); {
		case modifier.is("skip", "todo", "fixme"):
			d.skipped = true
		case modifier.is("each", "for", "skipIf", "runIf", "if"):
			if each = modifier.is("each", "for"); ts.at(i + 2).is("(") {
				i = ts.after(i+2) - 2
			} else {
				i++ // a table in a template
			}
		case !modifier.is("only", "concurrent", "serial", "sequential", "parallel", "failing", "fails"):
			return d, false
		}
	}
	if !ts.at(i).is("(") {
		return d, false
	}
	if ts.at(i+1).is("{") && ts.at(i+2).is("name") {
		i += 3
	}
	first := ts.at(i + 1)
	if first.quote == "" {
		d.kind = computed
		return d, !d.skipped && !first.is(")", "async") // test.skip(condition) declares nothing
	}
	d.name = first.text
	if at := strings.IndexAny(d.name, "$%"); at >= 0 && (each || first.quote == "`" && strings.Contains(d.name, "${")) {
		d.name, d.kind = d.name[:at], computed
	} else if !ts.at(i+2).is(",", ")") {
		d.kind = computed
	}
	return d, true
}
