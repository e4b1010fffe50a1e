package check

import (
	"math/bits"
	"slices"
	"strings"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Span is a run of bytes in a file.
type Span = diag.Span

// Kind is a kind of named thing. Each is a bit, so that a Kind is also a set of them.
type Kind uint32

// The kinds.
const (
	Stat Kind = 1 << iota
	Pool
	Link
	Pile
	Queue
	Effect
	Ability
	Tag
	Portion
	Stage
	Event
	Const
	Formula
	Curve
	Routine
	Archetype
	Template
	Keep
	Field
	Param
	Local
	Shared
	Group
	Slot
	Table
	Input

	members = Stat | Pool | Link | Pile | Queue | Slot
)

var kindNames = [...]string{
	"stat", "pool", "link", "pile", "queue", "effect", "ability", "tag", "portion", "stage", "event", "const",
	"formula", "curve", "routine", "archetype", "template", "keep", "field", "parameter", "local",
	"shared cooldown", "group", "slot", "table", "input",
}

// KindNamed returns the kind that syntax.Declarations calls name, or 0.
func KindNamed(name string) Kind {
	if i := slices.Index(kindNames[:], name); i >= 0 {
		return 1 << i
	}
	return 0
}

func (k Kind) slot() int { return bits.TrailingZeros32(uint32(k)) }

// String names a kind, or a set of them as "stat, pool or link".
func (k Kind) String() string {
	var names []string
	for ; k != 0; k &= k - 1 {
		names = append(names, kindNames[k.slot()])
	}
	return either(names)
}

// namespace returns the kinds that share one set of names with k.
func (k Kind) namespace() Kind {
	for _, set := range [...]Kind{members, Tag | Portion, Formula | Curve} {
		if k&set != 0 {
			return set
		}
	}
	return k
}

func either(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// withArticle puts "a" or "an" before the name of a kind or a type.
func withArticle(thing interface{ String() string }) string {
	name := thing.String()
	if strings.ContainsRune("aeiou", rune(name[0])) {
		return "an " + name
	}
	return "a " + name
}

// Symbol is a named thing. There is one pointer for each.
type Symbol struct {
	Kind  Kind
	Name  string
	Def   Span        // its name where it is declared; zero for a built-in
	Decl  syntax.Stmt // the line that declares it; nil for a built-in
	Owner *Symbol     // what a keep, a field, a parameter or a local belongs to

	// Keys and Headings are those of a table.
	Keys, Headings []string

	table *Symbol  // the table, if it is made from a row
	id    int32    // its place among its kind, or among its owner's
	was   []string // its older names
	next  *Symbol  // another of the same name
}

// Role says what a reference does with its symbol.
type Role uint8

// The roles. Uses is any mention that neither reads nor changes a value.
const (
	Defines Role = iota
	Reads
	Modifies
	Uses
)

// Ref is one mention of a symbol. A span may have several: a name may be both a tag and an effect.
type Ref struct {
	Span
	Symbol *Symbol
	Role   Role
	In     *Symbol // the declaration that the span lies in, or nil
}

// Index lists every symbol and every mention of one, in no order and with no repeats.
type Index struct {
	Symbols []*Symbol
	Refs    []Ref
}

// indexer builds an Index. A template's lines are checked once for each use, so it knows what it has seen in them.
type indexer struct {
	Index
	seen    map[Ref]bool
	symbols map[Span]*Symbol
}

func newIndexer(wanted bool) *indexer {
	if !wanted {
		return nil
	}
	return &indexer{seen: map[Ref]bool{}, symbols: map[Span]*Symbol{}}
}

func (c *checker) refer(at Span, sym *Symbol, role Role) {
	if c.index == nil || sym == nil || c.calledAt.Source != nil {
		return
	}
	ref := Ref{at, sym, role, c.owner}
	if c.owner != nil && c.owner.table != nil && role != Defines {
		ref.In = c.owner.table
	}
	if c.isRepeated() {
		for f := c.lineUse; f != nil; f = f.outer {
			if head := f.template.Decl.Head(); within(at, Span{Source: head.Source, Start: head.Start, End: head.BlockEnd}) {
				ref.In = f.template
			}
		}
		if c.index.seen[ref] {
			return
		}
		c.index.seen[ref] = true
	}
	c.index.Refs = append(c.index.Refs, ref)
}

// innerSymbol returns the symbol of a keep or a local, which only the index needs.
func (c *checker) innerSymbol(kind Kind, name *syntax.Name, decl syntax.Stmt) *Symbol {
	if c.index == nil || c.calledAt.Source != nil {
		return nil
	}
	sym := c.index.symbols[name.Span]
	if sym == nil {
		sym = &Symbol{Kind: kind, Name: name.Text, Def: name.Span, Decl: decl, Owner: c.owner}
		c.index.Symbols = append(c.index.Symbols, sym)
		if c.lineUse != nil {
			sym.Owner = c.lineUse.template
		}
		if c.isRepeated() {
			c.index.symbols[name.Span] = sym
		}
		c.refer(name.Span, sym, Defines)
	}
	return sym
}

// isRepeated reports whether the current line is checked once for each use of a template, or for each row of a table.
func (c *checker) isRepeated() bool {
	return c.lineUse != nil || c.owner != nil && c.owner.table != nil
}

func within(inner, outer Span) bool {
	return inner.Source == outer.Source && outer.Start <= inner.Start && inner.End <= outer.End
}
