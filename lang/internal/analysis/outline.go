package analysis

import (
	"strings"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Symbol is an entry in a file's outline.
type Symbol struct {
	diag.Place // of its name
	Name, Kind string
	Extent     diag.Place // the whole declaration, with its block
	Children   []Symbol
}

// Symbols returns a file's outline. It needs only the syntax, so it holds while there are errors.
func (w *Workspace) Symbols(path string) []Symbol { return outline(w.document(path).file.Decls, true) }

func extent(s syntax.Stmt) syntax.Span {
	whole := s.Where()
	whole.End = s.Head().BlockEnd
	return whole
}

func outline(body []syntax.Stmt, top bool) (symbols []Symbol) {
	for _, s := range body {
		kind, names, children := declared(s)
		if _, list := s.(*syntax.List); list && !top {
			continue
		}
		for _, name := range names {
			if name.Text != "" {
				symbols = append(symbols, Symbol{name.Place(), name.Text, kind, extent(s).Place(), outline(children, false)})
			}
		}
	}
	return symbols
}

func declared(s syntax.Stmt) (kind string, names []*syntax.Name, children []syntax.Stmt) {
	one := func(name *syntax.Name) []*syntax.Name { return []*syntax.Name{name} }
	switch s := s.(type) {
	case *syntax.Keep:
		return "keep", one(s.Name), nil
	case *syntax.Def:
		children = s.Body
	case *syntax.Rule, *syntax.Every, *syntax.On:
		return "rule", one(&syntax.Name{Span: s.Where(), Text: oneLine(s.Where())}), nil
	case *syntax.Play:
		if s.Title == nil {
			return "play", one(&syntax.Name{Span: s.Span, Text: "setup"}), nil
		}
		return "play", one(&syntax.Name{Span: s.Title.Span, Text: strings.TrimSpace(s.Title.Value)}), nil
	default:
	}
	kind, names = syntax.Declared(s)
	return kind, names, children
}

// oneLine gives source text as a label, clipped if it is long.
func oneLine(at syntax.Span) string {
	const longest = 400
	text := at.Raw()
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return strings.Join(strings.Fields(text), " ")
}

// Folds returns each header with its block, and each run of comment lines.
func (w *Workspace) Folds(path string) (folds []diag.Place) {
	d := w.document(path)
	add := func(at syntax.Span) {
		if place := at.Place(); place.End.Line > place.Start.Line {
			folds = append(folds, place)
		}
	}
	syntax.Walk(d.file.Decls, func(s syntax.Stmt) {
		whole := extent(s)
		switch s := s.(type) {
		case *syntax.If:
			for _, branch := range s.Branches {
				add(extent(branch))
			}
			return
		case *syntax.Wait:
			if s.Else != nil && len(s.Body) > 0 {
				whole.End = s.Body[len(s.Body)-1].Head().BlockEnd
				defer add(extent(s.Else))
			}
		default:
		}
		add(whole)
	})
	source := d.file.Source
	isComment := func(n int) bool {
		return n <= source.Lines() && strings.HasPrefix(strings.TrimSpace(source.Line(n).Raw()), "#")
	}
	for n := 1; n <= source.Lines(); n++ {
		if first := n; isComment(n) {
			for isComment(n + 1) {
				n++
			}
			add(source.Line(first).Through(source.Line(n)))
		}
	}
	return folds
}
