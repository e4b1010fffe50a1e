package main

import (
	"cmp"
	"slices"

	"ledger/extension/internal/gd"
	"ledger/lang"
)

func init() {
	analysisClass.Method("rename(path: String, line: int, column: int, name: String, write_was: bool = true) -> Dictionary",
		`Works out how to give the name at a cursor a new one, and changes nothing. Each of the [code]edits[/code] is a place with the
		[code]text[/code] to put there. They run from the end of each file to its start, so you can apply them in order.

		[code]is_saved[/code] says whether saves hold the name. If so, [param write_was] adds the edits that write [code]was[/code].
		If the new name would bring an error or change what a name means, [code]refusal[/code] says why and there are no edits.`,
		func(a *analysis, c *gd.Call) {
			path, line, column := cursorAt(c)
			was := a.WasEdits(path, line, column, c.Text(3))
			edits, err := a.Rename(path, line, column, c.Text(3))
			refusal := ""
			if err != nil {
				refusal = err.Error()
			} else if c.Bool(4) {
				edits = append(edits, was...)
			}
			slices.SortFunc(edits, func(a, b lang.Fix) int {
				return cmp.Or(cmp.Compare(a.File, b.File), b.Start.Offset-a.Start.Offset)
			})
			c.Return(gd.Dict{"refusal", refusal, "is_saved", len(was) > 0,
				"edits", mapSlice(edits, func(edit lang.Fix) gd.Dict { return placeDict(edit.Place, "text", edit.Text) })})
		})
}
