package syntax

import (
	"slices"

	"ledger/lang/internal/diag"
)

// File is a parsed .ledger or .play file.
type File struct {
	Source *diag.Source
	// Decls are the top-level lines. In a .play file they are *Use (for `catalog`)
	// and *Play; in a .ledger file, any of this file's other declarations.
	Decls       []Stmt
	Diagnostics []diag.Diagnostic
	// Unread is set when the file was refused whole (binary, too large), so that
	// names missing from its catalog are not reported.
	Unread bool
}

// Stmt is a line of any kind with its block: a declaration, a line of a
// definition, a statement or a step. Each embeds Line.
//
//sumtype:decl
type Stmt interface {
	Node
	Head() *Line
	stmt()
}

// Line is what all lines share. Its span runs from the first word to the last,
// over continuation lines, and leaves out the block and any comment.
type Line struct {
	Span
	BlockEnd int32 // where the last line of its block ends; End if it has none
	Broken   bool  // the line has a syntax error, and parts of it may be missing
	Renames  []Rename
}

// Rename is `New was Old, Old`, where a line declares a name.
type Rename struct {
	New *Name
	Old []*Name
}

// Was returns the older names of a name that the line declares.
func (l *Line) Was(name Span) []*Name {
	if i, ok := slices.BinarySearchFunc(l.Renames, name.Start, func(r Rename, start int32) int { return int(r.New.Start - start) }); ok {
		return l.Renames[i].Old
	}
	return nil
}

// Head returns l, so that any Stmt gives its Line.
func (l *Line) Head() *Line { return l }

// Block is embedded in every line that has lines under it.
type Block struct{ Body []Stmt }

func (b *Block) block() *Block { return b }

type hasBlock interface{ block() *Block }

// BadLine is a line of no known kind, at any level. Its block is dropped.
// Words are the words on it, any of which it may have been meant to declare.
type BadLine struct {
	Line
	Words []*Name
}

// Use is `use FILE` (one path) or, in a play file, `catalog FILE ...`.
// A broken one may have no paths.
type Use struct {
	Line
	Paths []*String
}

// Removed is `removed archetype NAME ...`.
type Removed struct {
	Line
	Names []*Name
}

// Setting is a line that picks one of a few fixed words, such as `metric hex`.
type Setting struct {
	Line
	Word, Value string
}

// Rate is `rate N`.
type Rate struct {
	Line
	Value Expr
}

// List is a keyword and one or more names.
//
//	at the top:      portions stages tags link pile queue; allegiance, damage (one name)
//	in an archetype: tags full pools has
//	in an effect:    tags gives immune blocks
//	in an ability:   tags
type List struct {
	Line
	Word  string
	Names []*Name
	Under *Name // top-level `tags ... under TAG`
	All   bool  // `blocks all`, which has no Names
	Block       // of `portions`: its words for players
}

// Stat is `stat NAME [by type] [default E] [min E] [max E] [whole]`.
type Stat struct {
	Line
	Name              *Name
	Default, Min, Max Expr
	ByType, Whole     bool
	Block             // its words for players
}

// Pool is `pool NAME [min E] [max E] [whole [carries]] [keeps ratio | keeps missing]`.
type Pool struct {
	Line
	Name           *Name
	Min, Max       Expr
	Whole, Carries bool
	Keeps          string // "", "ratio" or "missing"
	Block                 // its words for players
}

// Slot is `slot NAME of KIND`.
type Slot struct {
	Line
	Name *Name
	Kind string
}

// Table is `table NAME from FILE [sheet NAME]`, or `table NAME` with its rows under it.
type Table struct {
	Line
	Name        *Name
	Path, Sheet *String
	Rows        [][]Cell
}

// Cell is one cell of a table. Its span includes any quotes.
type Cell struct {
	Span
	Text    string // with a number in the language's spelling
	Written string // as players should see it
}

// Each is `archetype each TABLE from TEMPLATE`, or the same for an effect or an ability. Its block is added to each.
type Each struct {
	Line
	Kind        string
	Table, From *Name
	Block
}

// Event is `event NAME [field ...]`.
type Event struct {
	Line
	Name   *Name
	Fields []*Name
}

// Const is `const NAME = E`.
type Const struct {
	Line
	Name  *Name
	Value Expr
}

// Formula is `formula NAME(a, b) = E`.
type Formula struct {
	Line
	Name   *Name
	Params []*Name
	Value  Expr
}

// Routine is `routine NAME(a, b)` and its statements.
type Routine struct {
	Line
	Name   *Name
	Params []*Name
	Block
}

// Curve is `curve NAME [steps] X Y, X Y ...`.
type Curve struct {
	Line
	Name   *Name
	Steps  bool
	Points []Point
}

// Point is one point of a Curve.
type Point struct{ X, Y Expr }

// Def is an archetype, an effect or an ability, or a template for one.
//
// Its Body holds *BadLine, *List, *Words, *Show, and by Kind:
//
//	archetype: *Base *With *Grants, and a *Simple for `hidden`
//	effect:    *Lasts *Stacks *Keep *Modifier *Grants *Aura *Dies *Every *On *Rule
//	ability:   *Target *Asks *Requires *Cost *Cooldown *Charges *Cast, and statements
//
// The parser does not mind a line that appears twice: a template may add to it.
type Def struct {
	Line
	Kind     string // "archetype", "effect" or "ability"
	Name     *Name
	Template bool
	Params   []*Name // a template's
	Defaults []Expr  // for each of Params, or nil
	From     *Name   // a parent archetype, or a template
	Called   bool    // From is followed by parentheses
	Args     []Expr
	Block
}

// Play is `play "title"` or `setup`, and its steps.
type Play struct {
	Line
	Title *String // nil for `setup`
	Block
}
