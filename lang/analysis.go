package lang

import (
	"io/fs"

	"ledger/internal/ir"
	"ledger/lang/internal/analysis"
)

type (
	// Completion is something that may be typed in place of the word at a cursor:
	// a Label, a Kind (as a [Token]'s, or "file") and a Detail.
	Completion = analysis.Completion
	// Hover is plain text about the name at a Place: the Code that declares it,
	// the Comment above that, and Details laid out in lines.
	Hover = analysis.Hover
	// Symbol is an entry of an outline: a Name at a Place, its Kind, the Extent
	// of its declaration, and Children.
	Symbol = analysis.Symbol
	// Token is a Place on one line to highlight. Its Kind is keyword, number,
	// string, comment, operator, builtin or name, or what the name is: stat,
	// pool, link, pile, queue, tag, portion, stage, event, const, formula, curve,
	// routine, archetype, effect, ability, template, keep, field, parameter,
	// local, shared, group, slot, table or input. It Declares the name, or has its Definition elsewhere.
	Token = analysis.Token
)

// Workspace answers an editor's questions about a project's files, which may be
// unsaved or half typed. It keeps its work until a file that it read changes.
//
// Lines and columns count from 1, columns in characters. A place past the end
// of a line or a file is that end. A Workspace is not safe for concurrent use.
type Workspace struct {
	// Stats, if set, describes the finished stats of an archetype for its hover.
	// That takes a world, which this package knows nothing of.
	Stats func(catalog *Catalog, archetype string) string

	w *analysis.Workspace
}

// NewWorkspace returns a workspace that reads saved files from fsys, as [Load] does.
func NewWorkspace(fsys fs.FS) *Workspace {
	l := newLoader(fsys, nil)
	return &Workspace{w: analysis.New(l.text, l.list)}
}

// SetFiles names the project's .ledger and .play files, and reads saved files
// anew. Call it whenever the disk may have changed.
func (w *Workspace) SetFiles(paths ...string) { w.w.SetFiles(paths) }

// Files returns the project's files, the buffers, and all that they name.
func (w *Workspace) Files() []string { return w.w.Files() }

// Sheets lists the files that the tables of those files are read from, even if a catalog has errors.
func (w *Workspace) Sheets() []string { return w.w.Sheets() }

// Edit gives a file's unsaved text, which stands until [Workspace.Close].
func (w *Workspace) Edit(path, text string) { w.w.Edit(path, text) }

// Close goes back to a file's saved text.
func (w *Workspace) Close(path string) { w.w.Close(path) }

// Text returns a file's text: its buffer's, or else the saved one.
func (w *Workspace) Text(path string) string { return w.w.Text(path) }

// Diagnostics returns what is wrong in a file. A file that others name is
// checked as part of their catalogs.
func (w *Workspace) Diagnostics(path string) []Diagnostic { return w.w.Diagnostics(path) }

// Problems returns the diagnostics of every file.
func (w *Workspace) Problems() []Diagnostic { return w.w.Problems() }

// Complete returns all that fits at a cursor, whatever part of a word is typed there.
func (w *Workspace) Complete(path string, line, column int) []Completion {
	return w.w.Complete(path, line, column)
}

// Hover describes the name at a cursor, or returns nil.
func (w *Workspace) Hover(path string, line, column int) *Hover {
	if w.Stats == nil {
		return w.w.Hover(path, line, column, nil)
	}
	return w.w.Hover(path, line, column, func(c *ir.Catalog, archetype string) string {
		return w.Stats(&Catalog{ir.Seal(c)}, archetype)
	})
}

// Definition returns where the name at a cursor is declared, or the file that a path names.
func (w *Workspace) Definition(path string, line, column int) []Place {
	return w.w.Definition(path, line, column)
}

// References returns every mention of the name at a cursor, its declaration included.
func (w *Workspace) References(path string, line, column int) []Place {
	return w.w.References(path, line, column)
}

// Rename returns the edits, by file and place, that give the name at a cursor a
// new one. It refuses if they would bring an error or change what a name means.
func (w *Workspace) Rename(path string, line, column int, name string) ([]Fix, error) {
	return w.w.Rename(path, line, column, name)
}

// WasEdits returns the further edits that write `was` and the present name, so that saves still open whole after
// [Workspace.Rename] gives the name at a cursor a new one. Apply them together with its edits, which they do not
// overlap. There are none if no save holds the name.
func (w *Workspace) WasEdits(path string, line, column int, name string) []Fix {
	return w.w.WasEdits(path, line, column, name)
}

// Symbols returns a file's outline.
func (w *Workspace) Symbols(path string) []Symbol { return w.w.Symbols(path) }

// Folds returns each line that has a block, with that block, and each run of comment lines.
func (w *Workspace) Folds(path string) []Place { return w.w.Folds(path) }

// Tokens returns a file's tokens in order.
func (w *Workspace) Tokens(path string) []Token { return w.w.Tokens(path) }

// Highlight returns the tokens of a text from its syntax alone, with no Definition.
func Highlight(path, text string) []Token { return analysis.Highlight(path, text) }

// Catalog returns a catalog that a file is part of, or that its plays run on. It is nil if they all have errors.
func (w *Workspace) Catalog(path string) *Catalog {
	if c := w.w.Catalog(path); c != nil {
		return &Catalog{ir.Seal(c)}
	}
	return nil
}

// Plays returns a checked play file, or nil if it or a catalog has an error.
func (w *Workspace) Plays(path string) *Plays {
	if p := w.w.Plays(path); p != nil {
		return &Plays{ir.SealPlays(p)}
	}
	return nil
}
