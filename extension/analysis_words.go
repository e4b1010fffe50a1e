package main

import (
	"cmp"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/internal/ir"
)

// The methods that tell an exporter or a translator what the rules need.
func init() {
	analysisClass.Method("get_sheets() -> PackedStringArray",
		`Returns the [code].csv[/code], [code].tsv[/code] and [code].xlsx[/code] files that the tables of [method get_files] are read from.`,
		func(a *analysis, c *gd.Call) { c.Return(a.Sheets()) })
	analysisClass.Method("get_icons() -> PackedStringArray", `Returns the icons that the catalogs name, each once. A catalog with an error names none.`,
		func(a *analysis, c *gd.Call) {
			var icons []string
			seen := map[*ir.Catalog]bool{}
			for _, path := range a.Files() {
				if catalog := a.Catalog(path); catalog != nil && !seen[ir.Open(catalog)] {
					seen[ir.Open(catalog)] = true
					eachWithWords(ir.Open(catalog), func(_ string, decl *ir.Decl) { icons = append(icons, decl.Words.Icon) })
				}
			}
			slices.Sort(icons)
			c.Return(slices.DeleteFunc(slices.Compact(icons), func(icon string) bool { return icon == "" }))
		})
	analysisClass.Method("get_messages(path: String) -> Array[Dictionary]",
		`Returns the words to translate in the catalog that a file is part of, with those in its sheets. Each has its [code]text[/code],
		what that is [code]about[/code], and its [code]file[/code] and [code]line[/code]. It logs an error if the catalog has one.`,
		func(a *analysis, c *gd.Call) {
			if catalog := a.Catalog(c.Text(0)); catalog != nil {
				c.Return(messagesOf(ir.Open(catalog)))
			} else {
				c.Fail("the catalog of %s has an error, so its titles and texts are left out", c.Text(0))
			}
		})
}

func messagesOf(catalog *ir.Catalog) []gd.Dict {
	var messages []gd.Dict
	add := func(text, about string, at ir.Pos) {
		if text != "" {
			messages = append(messages, gd.Dict{"text", text, "about", about, "file", at.File, "line", at.Line})
		}
	}
	eachWithWords(catalog, func(kind string, decl *ir.Decl) {
		// With no title line, players see the name.
		add(cmp.Or(decl.Words.Title, decl.Name), "The title of the "+kind+" "+decl.Name+".", cmp.Or(decl.Words.TitlePos, decl.Pos))
		add(decl.Words.Text, "The text of the "+kind+" "+decl.Name+".", decl.Words.TextPos)
	})
	for _, effect := range catalog.Effects {
		if effect.Words != nil && slices.ContainsFunc(effect.Modifiers, func(m *ir.Modifier) bool { return m.PerStack }) {
			add(engine.PerStackWords, "Ends a line such as \"+5 Power per stack\".", effect.Pos)
		}
	}
	return messages
}

// eachWithWords visits the declarations that have any line for players.
func eachWithWords(catalog *ir.Catalog, visit func(kind string, decl *ir.Decl)) {
	visitAll(catalog.Portions, "portion", visit)
	visitAll(catalog.Stats, "stat", visit)
	visitAll(catalog.Pools, "pool", visit)
	visitAll(catalog.Archetypes, "archetype", visit)
	visitAll(catalog.Effects, "effect", visit)
	visitAll(catalog.Abilities, "ability", visit)
}

func visitAll[T interface{ Declared() ir.Decl }](all []T, kind string, visit func(string, *ir.Decl)) {
	for _, each := range all {
		if decl := each.Declared(); decl.Words != nil {
			visit(kind, &decl)
		}
	}
}
