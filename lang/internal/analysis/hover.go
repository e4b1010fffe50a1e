package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/pipeline"
	"ledger/lang/internal/syntax"
)

// Hover is what to show over a name. All of it is plain text.
type Hover struct {
	diag.Place        // of the name
	Code       string // the line that declares it
	Comment    string // the comment above that line
	Details    string // laid out in lines, for a fixed-width font
}

// StatsDescriber describes the stats of a new actor of an archetype.
type StatsDescriber func(catalog *ir.Catalog, archetype string) string

// longestList keeps a hover readable; References has the rest.
const longestList = 30

// Hover describes the name under a cursor, or returns nil. describeStats may be nil.
func (w *Workspace) Hover(path string, line, column int, describeStats StatsDescriber) *Hover {
	refs := w.at(path, line, column)
	if len(refs) == 0 {
		return nil
	}
	sym := refs[0].Symbol
	h := &Hover{Place: refs[0].Place(), Code: declaration(sym)}
	if sym.Decl != nil && sym.Kind != check.Param {
		h.Comment = syntax.Comment(sym.Decl.Where())
	}
	switch catalog := w.validCatalogWith(path, sym); {
	case sym.Kind == check.Stat:
		uses := w.uses(refs[:1])
		h.Details = listing("Modified by", uses, check.Modifies) + listing("Read by", uses, check.Reads)
	case catalog == nil:
	case sym.Kind == check.Pool:
		h.Details, _ = pipeline.Text(catalog, sym.Name) // the catalog has the pool
	case sym.Kind == check.Archetype && describeStats != nil:
		h.Details = describeStats(catalog, sym.Name)
	}
	h.Details = strings.TrimRight(h.Details, "\n")
	return h
}

// validCatalogWith returns a catalog of a file that declares a symbol and has no errors, or nil.
func (w *Workspace) validCatalogWith(path string, sym *check.Symbol) *ir.Catalog {
	for _, c := range w.catalogsOf(check.Clean(path)) {
		if c.IR != nil && slices.Contains(c.names.indexed().byName[sym.Name], sym) {
			return c.IR
		}
	}
	return nil
}

func declaration(sym *check.Symbol) string {
	_, listed := sym.Decl.(*syntax.List)
	switch {
	case sym.Decl == nil:
		return sym.Kind.String() + " " + sym.Name + "  # built in"
	case listed || sym.Kind&(check.Param|check.Field|check.Group|check.Shared) != 0:
		return sym.Kind.String() + " " + sym.Name
	}
	return oneLine(sym.Decl.Where())
}

// listing has a line for each line of source that mentions a symbol in a role.
func listing(title string, refs []check.Ref, role check.Role) string {
	var lines []string
	for _, ref := range refs {
		if ref.Role != role {
			continue
		}
		in, n := "a play", ref.LineNumber()
		if ref.In != nil {
			in = kindName(ref.In.Kind) + " " + ref.In.Name
		}
		file := ref.Source.Path[strings.LastIndexByte(ref.Source.Path, '/')+1:]
		lines = append(lines, fmt.Sprintf("  %s (%s:%d): %s\n", in, file, n, oneLine(ref.Source.Line(n))))
	}
	if lines = slices.Compact(lines); len(lines) > longestList {
		lines = append(lines[:longestList], fmt.Sprintf("  and %d more\n", len(lines)-longestList))
	}
	return title + "\n" + cmp.Or(strings.Join(lines, ""), "  nothing\n")
}
