package analysis

import (
	"slices"

	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// WasEdits returns the edits that write `was` for the name under a cursor, to go with those of Rename.
func (w *Workspace) WasEdits(path string, line, column int, name string) (fixes []diag.Fix) {
	start := w.at(path, line, column)
	if len(start) == 0 || start[0].Symbol.Name == name {
		return nil
	}
	done := map[syntax.Span]bool{}
	for _, ref := range linkedRefs(start, w.mentionsOfName(start[0].Symbol.Name)) {
		if def := ref.Symbol.Def; def.Source != nil && !done[def] {
			done[def] = true
			if decl := w.lineAt(def); decl != nil && isSaved(ref.Symbol, w.document(def.Source.Path).file) {
				fixes = append(fixes, wasEdit(ref.Symbol, decl, name)...)
			}
		}
	}
	slices.SortFunc(fixes, func(a, b diag.Fix) int { return compareSpans(diag.SpanOf(a.Place), diag.SpanOf(b.Place)) })
	return fixes
}

// lineAt returns the line that holds a span, or nil.
func (w *Workspace) lineAt(at syntax.Span) (found syntax.Stmt) {
	syntax.Walk(w.document(at.Source.Path).file.Decls, func(s syntax.Stmt) {
		if s.Where().Holds(int(at.Start)) {
			found = s
		}
	})
	return found
}

// isSaved reports whether a save is likely to hold a name. It holds a local or a routine only for a pending wait.
func isSaved(sym *check.Symbol, file *syntax.File) bool {
	switch {
	case sym.Kind&check.Saved == 0, sym.Kind == check.Tag, syntax.IsPlay(file.Source.Path):
		return false
	case sym.Kind == check.Param && sym.Owner.Kind != check.Routine:
		return false
	case sym.Kind&(check.Local|check.Param|check.Routine) == 0:
		return true
	}
	waits := false
	for _, decl := range file.Decls {
		if extent(decl).Holds(int(sym.Def.Start)) {
			syntax.Walk([]syntax.Stmt{decl}, func(s syntax.Stmt) { waits = waits || syntax.Defers(s) && s.Where().End > sym.Def.Start })
		}
	}
	return waits
}

func wasEdit(sym *check.Symbol, line syntax.Stmt, name string) []diag.Fix {
	source := sym.Def.Source
	insert := func(at int32, text string) []diag.Fix {
		return []diag.Fix{{Place: source.Span(int(at), int(at)).Place(), Text: text}}
	}
	older := line.Head().Was(sym.Def)
	if i := slices.IndexFunc(older, func(old *syntax.Name) bool { return old.Text == name }); i >= 0 {
		return []diag.Fix{{Place: older[i].Place(), Text: sym.Name}} // it takes an older name back
	}
	list, listed := line.(*syntax.List)
	switch {
	case sym.Kind&(check.Keep|check.Shared) != 0 && isHeader(line):
		return nil // the name is an argument of a template
	case len(older) > 0 && sym.Kind&(check.Param|check.Field) != 0:
		return nil // it has room for one older name only, and released saves hold the one that is there
	case len(older) > 0:
		return insert(older[0].Start, sym.Name+", ")
	case listed && len(list.Names) > 1:
		// A list may declare a name again, and that keeps the order of the names.
		return insert(source.Line(source.LineOf(int(list.End))).End, syntax.LineBreak(source.Text)+list.Word+" "+name+" was "+sym.Name)
	}
	return insert(sym.Def.End, " was "+sym.Name)
}

func isHeader(line syntax.Stmt) bool {
	_, ok := line.(*syntax.Def)
	return ok
}
