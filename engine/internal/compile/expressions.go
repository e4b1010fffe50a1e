package compile

import (
	"fmt"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// A compiled is an expression after compiling. One of its fields is set, or else it is a constant.
type compiled struct {
	code     sim.NumExpr // a number, a duration, or the word that a local holds for any type
	test     sim.BoolExpr
	ref      sim.RefExpr
	constant number
}

// expr returns the expression as code for the word that a local would hold.
func (e compiled) expr() sim.NumExpr {
	constant, test, ref := e.constant, e.test, e.ref
	switch {
	case e.code != nil:
		return e.code
	case ref != nil:
		return func(f *frame) number { return number(ref(f)) }
	case test != nil:
		return func(f *frame) number {
			if test(f) {
				return 1
			}
			return 0
		}
	}
	return func(*frame) number { return constant }
}

// Value compiles an expression of any type to the word that a local holds.
func (c *Compiler) Value(e ir.Expr) sim.NumExpr { return c.value(e).expr() }

func (c *Compiler) values(all []ir.Expr) []sim.NumExpr {
	values := make([]sim.NumExpr, len(all))
	for i, e := range all {
		values[i] = c.Value(e)
	}
	return values
}

// number compiles a number or a duration. Nothing compiles to nil.
func (c *Compiler) number(e ir.Expr) sim.NumExpr {
	if e == nil {
		return nil
	}
	return c.Value(e)
}

// Condition compiles a condition. Nothing compiles to nil.
func (c *Compiler) Condition(e ir.Expr) sim.BoolExpr {
	if e == nil {
		return nil
	}
	made := c.value(e)
	if word := made.code; word != nil {
		return func(f *frame) bool { return word(f) != 0 }
	}
	return made.test
}

// ref compiles an actor or a point. Only a point, or a name that a wait took with it, can give a ghost.
func (c *Compiler) ref(e ir.Expr) sim.RefExpr {
	made := c.value(e)
	if word := made.code; word != nil {
		return func(f *frame) state.Ref { return state.Ref(word(f)) }
	}
	return made.ref
}

func (c *Compiler) value(e ir.Expr) compiled {
	if c.header != nil {
		return c.valueDuringHeader(e)
	}
	since := c.unpaid
	c.descend()
	made := c.expression(e)
	c.ascend()
	if made.code == nil && made.test == nil && made.ref == nil {
		c.unpaid = since + budget.Term
	}
	made.code, made.test, made.ref = withCost(c, since, made.code), withCost(c, since, made.test), withCost(c, since, made.ref)
	return made
}

// expression has a case for every kind of expression, which the linter checks.
//
//nolint:gocyclo,cyclop,funlen // a flat list of cases
func (c *Compiler) expression(e ir.Expr) compiled {
	switch e := e.(type) {
	case *ir.Literal:
		return compiled{constant: e.Value}
	case *ir.ReadConst:
		return c.readConst(e)
	case *ir.Local:
		return compiled{code: c.local(e)}
	case *ir.Call:
		return compiled{code: c.call(c.formula(e.Formula, e.Formula.Value), c.values(e.Args))}
	case *ir.Choice:
		return compiled{code: c.choice(e)}
	case *ir.Unary:
		return unary(e, c.value(e.X))
	case *ir.Binary:
		return c.binary(e)
	case *ir.ReadCurve:
		return compiled{code: c.readCurve(e)}

	case *ir.Compare:
		return compiled{test: c.compare(e)}
	case *ir.Logic:
		return compiled{test: c.logic(e)}
	case *ir.Not:
		x := c.Condition(e.X)
		return compiled{test: func(f *frame) bool { return !x(f) }}
	case *ir.Has:
		return compiled{test: c.has(e)}
	case *ir.EventHas:
		return compiled{test: func(f *frame) bool { return f.Event.Carries(&e.Name) || f.Event.Part(e.Name.Portion) != nil }}
	case *ir.Is:
		return compiled{test: c.is(e)}
	case *ir.Ready:
		return compiled{test: c.ready(e)}
	case *ir.Casting:
		return compiled{test: c.casting(e)}
	case *ir.Dying:
		return compiled{test: c.dying(e)}
	case *ir.Expired:
		return compiled{test: func(f *frame) bool { return f.Expired }}
	case *ir.Chance:
		return compiled{test: c.chance(e)}

	case *ir.ReadRole:
		return compiled{ref: c.role(e.Role)}
	case *ir.ReadLink:
		return compiled{ref: c.readLink(e)}
	case *ir.First:
		return compiled{ref: c.firstInPile(e)}
	case *ir.Pick:
		s := c.selector(e.Selector)
		return compiled{ref: func(f *frame) state.Ref { return s.Pick(f) }}

	case *ir.ReadSlot:
		return compiled{code: c.readSlot(e)}
	case *ir.ArchetypeOf:
		return compiled{code: c.archetypeOf(e)}
	case *ir.ReadInput:
		return readInput(e)
	case *ir.ReadPaid:
		return compiled{code: c.readPaid(e)}
	case *ir.FindRow:
		return compiled{code: c.findRow(e)}
	case *ir.ReadCell:
		return compiled{code: c.readCell(e)}
	case *ir.CrossCell:
		return compiled{code: c.crossCell(e)}

	case *ir.ReadStat:
		return compiled{code: c.readStat(e)}
	case *ir.ReadBase:
		return compiled{code: c.readBase(e)}
	case *ir.ReadPool:
		return compiled{code: c.readPool(e)}
	case *ir.ReadKeep:
		return compiled{code: c.readKeep(e)}
	case *ir.Stacks:
		return compiled{code: c.ownStacks()}
	case *ir.ReadField:
		return compiled{code: readField(e.Field)}
	case *ir.ReadPortion:
		return compiled{code: c.readPortion(e)}
	case *ir.Distance:
		return compiled{code: c.distance(e)}
	case *ir.Coordinate:
		of := c.ref(e.Of)
		return compiled{code: func(f *frame) number { return f.W.State.LivingOrGhost(of(f)).Place()[e.Axis] }}
	case *ir.Count:
		return compiled{code: c.countSelector(e)}
	case *ir.Aggregate:
		return compiled{code: c.aggregate(e)}
	case *ir.CountPile:
		return compiled{code: c.countPile(e)}
	case *ir.CountQueue:
		return compiled{code: c.countQueue(e)}
	case *ir.StacksOf:
		return compiled{code: c.stacksOf(e)}
	case *ir.Remaining:
		return compiled{code: c.remaining(e)}
	case *ir.CooldownOf:
		return compiled{code: c.cooldownOf(e)}
	case *ir.Now:
		return compiled{code: c.now()}
	}
	panic(fmt.Sprintf("the checker passed %T as an expression", e))
}

func (c *Compiler) choice(e *ir.Choice) sim.NumExpr {
	cond, start := c.Condition(e.Cond), c.reads.weight
	then, middle := c.Value(e.Then), c.reads.weight
	otherwise := c.Value(e.Else)
	// Only one of the two runs.
	c.reads.weight -= min(middle-start, c.reads.weight-middle)
	return func(f *frame) number {
		if cond(f) {
			return then(f)
		}
		return otherwise(f)
	}
}
