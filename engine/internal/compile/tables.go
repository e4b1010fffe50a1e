package compile

import (
	"cmp"
	"slices"

	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the reads of tables.

func (c *Compiler) findRow(e *ir.FindRow) sim.NumExpr {
	key := c.Value(e.Key)
	return func(f *frame) number {
		wanted := key(f)
		row, found := e.Rows[wanted]
		if !found {
			lacks(f.W, &e.Pos, e.T, "row "+show(f.W.Program, e.Key.Type(), wanted))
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
	return func(f *frame) number {
		at := row(f)
		value := cellOf(e.Cells, at)
		if f.W.Recorder.Reading != nil {
			noteCell(f.W, e.Row.Type(), at, "]."+e.Heading, e.T, value)
		}
		return value
	}
}

func (c *Compiler) crossCell(e *ir.CrossCell) sim.NumExpr {
	row, heading := c.Value(e.Row), c.Value(e.Heading)
	return func(f *frame) number {
		w, at, wanted := f.W, row(f), heading(f)
		cells, found := e.Columns[wanted]
		if !found {
			lacks(w, &e.Pos, e.Row.Type(), "heading "+show(w.Program, e.Heading.Type(), wanted))
		}
		value := cellOf(cells, at)
		if w.Recorder.Reading != nil {
			noteCell(w, e.Row.Type(), at, ", "+show(w.Program, e.Heading.Type(), wanted)+"]", e.T, value)
		}
		return value
	}
}

// lacks reports a key or a heading that a table lacks.
func lacks(w *sim.World, at *ir.Pos, rows ir.Type, what string) {
	w.Fault(at, "the table "+w.Program.Tables[rows.Table()].Name+" has no "+what+", which gives 0")
}

// noteCell notes a cell for a receipt. The rest is what follows the key, as the cell is written.
func noteCell(w *sim.World, rows ir.Type, row number, rest string, of ir.Type, value number) {
	p, shown := w.Program, show(w.Program, of, value)
	if of != ir.Number {
		value = 0
	}
	w.Recorder.ReadCell(p.Tables[rows.Table()].Name, "["+show(p, rows, row)+rest, shown, value)
}

// show writes a number, a duration, a name or a row.
func show(p *sim.Program, of ir.Type, value number) string {
	switch {
	case names.IsValue(of):
		return cmp.Or(p.Names.Spell(of, value), "none")
	case of == ir.Duration:
		seconds, _ := num.Div(value, num.FromInt(int64(p.Rate)))
		return seconds.String() + "s"
	}
	return value.String()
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
