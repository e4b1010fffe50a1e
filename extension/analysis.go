package main

import (
	"sort"

	"ledger/engine/hoverstats"
	"ledger/extension/internal/files"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

// An analysis is the Go side of a LedgerAnalysis.
type analysis struct {
	*lang.Workspace
	plays *playRun // nil until plays have been started

	// An editor asks for a file's tokens a line at a time.
	tokensOf string
	tokens   []lang.Token
}

var analysisClass = gd.NewClass("LedgerAnalysis", "RefCounted", `Answers an editor's questions about [code].ledger[/code] and [code].play[/code] files.

The Ledger tab is built on it, and so can a tool of your own be. The files may be unsaved or half typed.

[codeblock]
var analysis := LedgerAnalysis.new()
analysis.set_files(["res://rules.ledger"])
for problem in analysis.get_problems():
    print(problem.line, ": ", problem.message)
[/codeblock]

Lines and columns count from 1. A [i]place[/i] is a [Dictionary] with [code]file[/code], [code]line[/code], [code]column[/code],
[code]end_line[/code] and [code]end_column[/code], whose end is just past its last character. Use an analysis from one thread.`,
	func(*gd.Instance) *analysis { return &analysis{Workspace: hoverstats.NewWorkspace(files.FS{})} })

// The methods that say what there is to analyse.
func init() {
	analysisClass.Method("set_files(paths: PackedStringArray)", `Names the project's files, and reads saved files anew. Call it whenever the disk may have changed.`,
		func(a *analysis, c *gd.Call) { a.resetTokens().SetFiles(c.Arg(0).Strings()...) })
	analysisClass.Method("edit(path: String, text: String)", `Gives a file's unsaved text, which stands in for the saved one until [method close].`,
		func(a *analysis, c *gd.Call) { a.resetTokens().Edit(c.Text(0), c.Text(1)) })
	analysisClass.Method("close(path: String)", `Goes back to a file's saved text.`,
		func(a *analysis, c *gd.Call) { a.resetTokens().Close(c.Text(0)) })
	analysisClass.Method("get_files() -> PackedStringArray", `Returns the project's files, the edited ones, and all that they use.`,
		func(a *analysis, c *gd.Call) { c.Return(a.Files()) })
}

// The methods that ask.
func init() {
	analysisClass.Method("get_problems() -> Array[Dictionary]",
		`Returns the problems of every file. Each is a place with a [code]severity[/code], [code]code[/code], [code]message[/code]
		and [code]notes[/code] (places with a [code]message[/code]). It may have a [code]fix[/code]: a place with the [code]text[/code] to put there.`,
		func(a *analysis, c *gd.Call) { c.Return(mapSlice(a.Problems(), diagnosticDict)) })
	analysisClass.Method("get_tokens(path: String, line: int) -> Array[Dictionary]",
		`Returns a line's tokens, to colour them. Each is a place with a [code]kind[/code], such as "keyword", "number" or "stat".`,
		func(a *analysis, c *gd.Call) {
			c.Return(mapSlice(a.tokensOn(c.Text(0), int(c.Int(1))), func(t lang.Token) gd.Dict { return placeDict(t.Place, "kind", t.Kind) }))
		})
	analysisClass.Method("complete(path: String, line: int, column: int) -> Array[Dictionary]",
		`Returns all that may be typed in place of the word at a cursor, each with a [code]label[/code], [code]kind[/code] and [code]detail[/code].`,
		func(a *analysis, c *gd.Call) {
			c.Return(mapSlice(a.Complete(cursorAt(c)), func(found lang.Completion) gd.Dict {
				return gd.Dict{"label", found.Label, "kind", found.Kind, "detail", found.Detail}
			}))
		})
	analysisClass.Method("hover(path: String, line: int, column: int) -> Dictionary",
		`Describes the name at a cursor in plain text: the [code]code[/code] that declares it, the [code]comment[/code] above that,
		and [code]details[/code]. It is empty if there is no name there.`,
		func(a *analysis, c *gd.Call) {
			if hover := a.Hover(cursorAt(c)); hover != nil {
				c.Return(gd.Dict{"code", hover.Code, "comment", hover.Comment, "details", hover.Details})
			}
		})
	analysisClass.Method("get_definition(path: String, line: int, column: int) -> Array[Dictionary]",
		`Returns the places that declare the name at a cursor, or the file that a path names.`,
		func(a *analysis, c *gd.Call) {
			c.Return(mapSlice(a.Definition(cursorAt(c)), func(p lang.Place) gd.Dict { return placeDict(p) }))
		})
	analysisClass.Method("get_symbols(path: String) -> Array[Dictionary]", `Returns a file's declarations. Each is a place with a [code]name[/code] and a [code]kind[/code].`,
		func(a *analysis, c *gd.Call) {
			c.Return(mapSlice(a.Symbols(c.Text(0)), func(s lang.Symbol) gd.Dict { return placeDict(s.Place, "name", s.Name, "kind", s.Kind) }))
		})
	analysisClass.Method("format(path: String) -> String", `Returns a file's text as [code]ledger fmt[/code] lays it out, or as it is if it has a syntax error.`,
		func(a *analysis, c *gd.Call) {
			text, _ := lang.Format(c.Text(0), a.Text(c.Text(0)))
			c.Return(text)
		})
	analysisClass.Method("get_pools(path: String) -> PackedStringArray", `Returns the pools of the catalog that a file is part of, or plays on. A catalog with an error has none.`,
		func(a *analysis, c *gd.Call) {
			if catalog := a.Catalog(c.Text(0)); catalog != nil {
				c.Return(catalog.Names(lang.KindPool))
			}
		})
	analysisClass.Method("get_pipeline(path: String, pool: String) -> String",
		`Returns the rules that a change to one of [method get_pools] meets, as [code]ledger pipeline[/code] lists them.`, (*analysis).pipeline)
}

func (a *analysis) resetTokens() *lang.Workspace {
	a.tokensOf, a.tokens = "", nil
	return a.Workspace
}

func (a *analysis) tokensOn(path string, line int) []lang.Token {
	if a.tokensOf != path {
		a.tokensOf, a.tokens = path, a.Tokens(path)
	}
	firstOf := func(line int) int {
		return sort.Search(len(a.tokens), func(i int) bool { return a.tokens[i].Start.Line >= line })
	}
	rest := firstOf(line)
	return a.tokens[rest:max(rest, firstOf(line+1))]
}

func (a *analysis) pipeline(c *gd.Call) {
	catalog := a.Catalog(c.Text(0))
	if catalog == nil {
		c.Fail("%s is not part of a catalog that has no errors", c.Text(0))
		return
	}
	text, err := catalog.Pipeline(c.Text(1))
	if err != nil {
		c.Fail("%v", err)
	}
	c.Return(text)
}

func cursorAt(c *gd.Call) (path string, line, column int) {
	return c.Text(0), int(c.Int(1)), int(c.Int(2))
}

func placeDict(p lang.Place, more ...any) gd.Dict {
	return append(gd.Dict{"file", p.File, "line", p.Start.Line, "column", p.Start.Column, "end_line", p.End.Line, "end_column", p.End.Column}, more...)
}

// diagnosticDict is problemDict plus the fields that an editor shows.
func diagnosticDict(d lang.Diagnostic) gd.Dict {
	dict := append(problemDict(d), "end_line", d.End.Line, "end_column", d.End.Column,
		"notes", mapSlice(d.Notes, func(n lang.Note) gd.Dict { return placeDict(n.Place, "message", n.Message) }))
	if d.Fix != nil {
		dict = append(dict, "fix", placeDict(d.Fix.Place, "text", d.Fix.Text))
	}
	return dict
}
