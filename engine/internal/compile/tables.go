package compile

import (
	"cmp"
	"slices"

	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file compiles the reads of tables.

func (c *Compiler) findRow(e *ir.FindRow) sim.NumExpr {
	key, lacks := c.Value(e.Key), c.lacks(e.T, "row", e.Key.Type())
	return func(f *frame) number {
		wanted := key(f)
		row, found := e.Rows[wanted]
		if !found {
			f.W.NotInTable(&e.Pos, lacks(wanted))
		}
		return row
	}
}

func cellOf(cells []number, row number) number {
	if row == 0 || cells == nil {
		return 0
	}
	return cells[row-1]
}

func (c *Compiler) readCell(e *ir.ReadCell) sim.NumExpr {
	row := c.Value(e.Row)
	return func(f *frame) number { return cellOf(e.Cells, row(f)) }
}

func (c *Compiler) crossCell(e *ir.CrossCell) sim.NumExpr {
	row, heading, lacks := c.Value(e.Row), c.Value(e.Heading), c.lacks(e.Row.Type(), "heading", e.Heading.Type())
	return func(f *frame) number {
		at, wanted := row(f), heading(f)
		cells, found := e.Columns[wanted]
		if !found {
			f.W.NotInTable(&e.Pos, lacks(wanted))
		}
		return cellOf(cells, at)
	}
}

// lacks returns what words the fault of a key or a heading, of some type, that a table lacks.
func (c *Compiler) lacks(rows ir.Type, what string, of ir.Type) func(number) string {
	p := c.program
	return func(wanted number) string {
		text := wanted.String()
		if names.IsValue(of) {
			text = cmp.Or(p.Names.Spell(of, wanted), "for none")
		}
		return "the table " + p.Tables[rows.Table()].Name + " has no " + what + " " + text + ", which gives 0"
	}
}

// rowOrder returns the rows in the order that a selector looks at them. That is from the top, unless it draws an order:
// the rows then go by their keys, so that sorting a sheet does not change what a seed draws.
func (c *Compiler) rowOrder(s *ir.Selector) []state.Ref {
	key := rowOrderKey{s.Rows.Table, s.Rank != nil && s.Rank.By >= ir.Shuffled}
	if c.rowOrders[key] == nil {
		keys := c.program.Tables[key.table].Keys
		rows := make([]state.Ref, len(keys))
		for i := range rows {
			rows[i] = state.Ref(i + 1)
		}
		if key.byKey {
			slices.SortFunc(rows, func(a, b state.Ref) int { return cmp.Compare(keys[a-1], keys[b-1]) })
		}
		if c.rowOrders == nil {
			c.rowOrders = map[rowOrderKey][]state.Ref{}
		}
		c.rowOrders[key] = rows
	}
	return c.rowOrders[key]
}

type rowOrderKey struct {
	table ir.TableID
	byKey bool
}
