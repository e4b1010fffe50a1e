package play

import (
	"slices"

	"ledger/engine"
	"ledger/internal/ir"
)

func (r *run) measure(step *ir.Measure) {
	value, isDuration := r.value(step.Value), step.Value.Type() == ir.Duration
	if isDuration {
		value = r.script.Seconds(value)
	}
	m := Measure{Name: step.Name, Value: engine.Number(value), Duration: isDuration, ThroughNone: r.readsThroughNone(step.Value, false)}
	// Its faults were reported the first time.
	for r.world.Next() != nil {
	}
	r.result.Measures = append(r.result.Measures, m)
}

// noteLet records, before a let runs, whether its value is read through none. A measure may use that value later.
func (r *run) noteLet(step *ir.Let) {
	if r.throughNone != nil {
		r.throughNone[step.Local] = r.readsThroughNone(step.Value, true)
	}
}

// readsThroughNone reports whether an expression reads from an actor that has gone, or from an empty link. It follows
// only the branches that are taken. If the expression may draw, it evaluates no condition, and so follows no branch.
func (r *run) readsThroughNone(e ir.Expr, mayDraw bool) bool {
	reads := func(e ir.Expr) bool { return r.readsThroughNone(e, mayDraw) }
	switch e := e.(type) {
	case *ir.Local:
		return r.throughNone[e.Index]
	case *ir.Unary:
		return reads(e.X)
	case *ir.Not:
		return reads(e.X)
	case *ir.ReadCurve:
		return reads(e.X)
	case *ir.Binary:
		return reads(e.X) || reads(e.Y)
	case *ir.Compare:
		return reads(e.X) || reads(e.Y)
	case *ir.Logic:
		return reads(e.X) || !mayDraw && (r.script.Value(r.step.Pos, e.X) != 0) != e.Or && reads(e.Y)
	case *ir.Choice:
		if mayDraw {
			return reads(e.Cond)
		} else if r.script.Value(r.step.Pos, e.Cond) != 0 {
			return reads(e.Cond) || reads(e.Then)
		}
		return reads(e.Cond) || reads(e.Else)
	case *ir.Call:
		return slices.ContainsFunc(e.Args, func(arg ir.Expr) bool { return reads(arg) || r.isNone(arg) })
	default:
		return slices.ContainsFunc(actorsReadBy(e), r.isNone)
	}
}

// actorsReadBy returns the actors that an expression reads a value from.
func actorsReadBy(e ir.Expr) []ir.Expr {
	switch e := e.(type) {
	case *ir.ReadStat:
		return []ir.Expr{e.Of}
	case *ir.ReadPool:
		return []ir.Expr{e.Of}
	case *ir.Has:
		return []ir.Expr{e.Of}
	case *ir.StacksOf:
		return []ir.Expr{e.Of}
	case *ir.Remaining:
		return []ir.Expr{e.Of}
	case *ir.CooldownOf:
		return []ir.Expr{e.Of}
	case *ir.CountPile:
		return []ir.Expr{e.Of}
	case *ir.Aggregate:
		if e.Selector == nil {
			return []ir.Expr{e.Of}
		}
		return nil
	case *ir.ReadSlot:
		return []ir.Expr{e.Of}
	case *ir.CountQueue:
		return []ir.Expr{e.Of}
	case *ir.Distance:
		return []ir.Expr{e.X, e.Y}
	default:
		return nil
	}
}

// isNone reports whether a name, or a chain of links from a name, is none. It evaluates nothing else, because a selector
// may draw.
func (r *run) isNone(e ir.Expr) bool {
	root := e
	for link, ok := root.(*ir.ReadLink); ok; link, ok = root.(*ir.ReadLink) {
		root = link.Of
	}
	_, isName := root.(*ir.Local)
	return isName && e.Type() == ir.Actor && r.script.Value(r.step.Pos, e) == 0
}
