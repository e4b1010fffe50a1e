package analysis

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Definition returns where the name under a cursor is declared, or the start of the file that a path names.
func (w *Workspace) Definition(path string, line, column int) []diag.Place {
	var spans []syntax.Span
	for _, ref := range w.at(path, line, column) {
		if ref.Symbol.Def.Source != nil {
			spans = append(spans, ref.Symbol.Def)
		}
	}
	d := w.document(path)
	offset := d.offset(line, column)
	syntax.Walk(d.file.Decls, func(s syntax.Stmt) {
		for _, written := range pathsOf(s) {
			if named := w.document(check.Join(d.file.Source.Path, written.Value)); written.Holds(offset) && named.err == nil {
				spans = append(spans, named.file.Source.Span(0, 0))
			}
		}
	})
	return placesOf(spans)
}

// mentionsOfName returns every mention, in any file, of anything with a name.
func (w *Workspace) mentionsOfName(name string) (refs []check.Ref) {
	for _, path := range w.Files() {
		if strings.Contains(w.Text(path), name) {
			refs = append(refs, slices.DeleteFunc(w.mentions(path), func(ref check.Ref) bool { return ref.Symbol.Name != name })...)
		}
	}
	return refs
}

// uses returns every mention of what some references of one name refer to.
func (w *Workspace) uses(of []check.Ref) []check.Ref {
	if len(of) == 0 {
		return nil
	}
	wanted := map[identity]bool{}
	for _, ref := range of {
		wanted[identify(ref.Symbol)] = true
	}
	return slices.DeleteFunc(w.mentionsOfName(of[0].Symbol.Name), func(ref check.Ref) bool { return !wanted[identify(ref.Symbol)] })
}

// References returns every mention of the name under a cursor, its declaration included.
func (w *Workspace) References(path string, line, column int) []diag.Place {
	var spans []syntax.Span
	for _, ref := range w.uses(w.at(path, line, column)) {
		spans = append(spans, ref.Span)
	}
	return placesOf(spans)
}

// Rename returns the edits that give the name under a cursor a new one, in
// order. It refuses if they would change what any catalog means.
func (w *Workspace) Rename(path string, line, column int, name string) ([]diag.Fix, error) {
	start := w.at(path, line, column)
	switch {
	case len(start) == 0:
		return nil, errors.New("there is no name here that the catalog declares")
	case !syntax.IsName(name):
		return nil, fmt.Errorf("%s is not a name: use letters, digits and `_`, with no digit first", diag.Quote(name))
	}
	old := start[0].Symbol.Name
	files := w.Files()
	for _, file := range files {
		if d := w.document(file); strings.Contains(d.text, old) && len(d.file.Diagnostics) > 0 && w.shareCatalog(file, path) {
			return nil, fmt.Errorf("fix this first, since it may hide a use of %s: %s", diag.Quote(old), d.file.Diagnostics[0])
		}
	}
	var spans []syntax.Span
	for _, ref := range linkedRefs(start, w.mentionsOfName(old)) {
		if ref.Symbol.Def.Source == nil {
			return nil, fmt.Errorf("%s is built in", diag.Quote(old))
		}
		if from := ref.Symbol.Def.Source.Path; !slices.Contains(files, from) {
			return nil, fmt.Errorf("%s comes from %s: rename it there", diag.Quote(old), diag.Quote(from))
		}
		spans = append(spans, ref.Span)
	}
	var fixes []diag.Fix
	for _, place := range placesOf(spans) {
		fixes = append(fixes, diag.Fix{Place: place, Text: name})
	}
	if err := w.checkRename(fixes, name); err != nil && name != old {
		return nil, err
	}
	return fixes, nil
}

// shareCatalog reports whether two files share a catalog.
func (w *Workspace) shareCatalog(a, b string) bool {
	others := w.catalogsOf(check.Clean(b))
	return slices.ContainsFunc(w.catalogsOf(a), func(c *catalog) bool { return slices.Contains(others, c) })
}

// linkedRefs returns the references that must change with start. One written name may
// mean two things, such as a tag and an effect, or a stat in each of two
// catalogs; then those change together.
func linkedRefs(start, all []check.Ref) (found []check.Ref) {
	bySymbol, bySpan := map[identity][]check.Ref{}, map[syntax.Span][]check.Ref{}
	for _, ref := range all {
		id := identify(ref.Symbol)
		bySymbol[id], bySpan[ref.Span] = append(bySymbol[id], ref), append(bySpan[ref.Span], ref)
	}
	found = slices.Clone(start)
	for i := 0; i < len(found); i++ {
		id, span := identify(found[i].Symbol), found[i].Span
		found = append(append(found, bySymbol[id]...), bySpan[span]...)
		delete(bySymbol, id)
		delete(bySpan, span)
	}
	return found
}

// checkRename makes a rename in a copy of the workspace. It must bring no error,
// and the renamed places must refer to each other and to nothing else.
func (w *Workspace) checkRename(fixes []diag.Fix, name string) error {
	type spot struct {
		path   string
		offset int
	}
	copied := New(w.read, w.list)
	copied.listed, copied.documents = w.Files(), maps.Clone(w.documents)
	renamed := map[spot]bool{}
	for rest := fixes; len(rest) > 0; {
		path, from := rest[0].File, 0
		var text strings.Builder
		for ; len(rest) > 0 && rest[0].File == path; rest = rest[1:] {
			text.WriteString(w.Text(path)[from:rest[0].Start.Offset])
			renamed[spot{path, text.Len()}], from = true, rest[0].End.Offset
			text.WriteString(name)
		}
		copied.documents[path] = &document{text: text.String() + w.Text(path)[from:]}
	}
	type fault struct {
		spot
		code diag.Code
	}
	had := map[fault]bool{}
	for _, d := range w.Problems() {
		had[fault{spot{d.File, d.Start.Line}, d.Code}] = true
	}
	for _, d := range copied.Problems() {
		if d.Severity == diag.Error && !had[fault{spot{d.File, d.Start.Line}, d.Code}] {
			return fmt.Errorf("that name would bring an error: %s", d)
		}
	}
	for _, ref := range copied.mentionsOfName(name) {
		def := ref.Symbol.Def
		if renamed[spot{ref.Source.Path, int(ref.Start)}] != (def.Source != nil && renamed[spot{def.Source.Path, int(def.Start)}]) {
			return fmt.Errorf("that name would change what %s means at %s", diag.Quote(name), ref.Place())
		}
	}
	// A local may take one of the language's own words, and hide it without a trace in the index.
	if slices.Contains(check.BuiltinWords(), name) {
		return fmt.Errorf("%s has a meaning of its own", diag.Quote(name))
	}
	return nil
}
