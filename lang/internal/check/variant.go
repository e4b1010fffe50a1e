package check

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// variant is a declaration that others refer to, checked once: a const, a tag, an archetype, or a formula or a
// routine with one list of argument types. It sums up what those others need to know of it.
type variant struct {
	formula *ir.Formula
	routine *ir.Routine

	needed [passedOn]Span // where it first does each thing that its callers answer for
	raises events
	reads  [][]edge // the stats that it reads on the holder, and then on each parameter
	level  int      // the longest chain of references below it
	floor  int      // the checker's depth as it began
	height int      // of its tree, through its formulas
	cost   int      // the terms that working it out takes, at most
}

type variantKey struct {
	sym   *Symbol
	types string // empty when they are not known
}

func (v *variant) needs(p permit, at Span) {
	if first := &v.needed[bits.TrailingZeros32(uint32(p))]; first.Source == nil {
		*first = at
	}
}

// once returns a variant, which check fills in the first time. It is nil in a ring or past a limit.
func (c *checker) once(key variantKey, at Span, check func(*variant)) *variant {
	v := c.variants[key]
	if v == nil {
		if i := slices.Index(c.chain, key.sym); i >= 0 {
			c.recursion(c.chain[i:], at)
			return nil
		}
		if len(c.chain) >= maxNesting {
			return c.tooDeep(at)
		}
		v = &variant{floor: c.depth}
		outer := c.scope
		c.scope, c.chain = scope{owner: key.sym, sum: v}, append(c.chain, key.sym)
		if key.sym.Decl != nil {
			c.begin(key.sym.Decl)
		}
		check(v)
		c.scope, c.chain = outer, c.chain[:len(c.chain)-1]
		c.variants[key] = v
	}
	if len(c.chain) > 0 && v.level+1 >= maxNesting {
		return c.tooDeep(at)
	}
	if !c.reach(c.depth+v.height, at) {
		return nil
	}
	c.sum.level = max(c.sum.level, v.level+1)
	return v
}

func (c *checker) tooDeep(at Span) *variant {
	c.limit(at, "declarations are made from one another more than %d deep", maxNesting)
	return nil
}

// reach notes how deep the expression in hand goes, and is false past the limit.
func (c *checker) reach(depth int, at Span) bool {
	if depth > maxHeight {
		c.limit(at, "with its formulas and arguments filled in, this expression chains more than 100,000 terms")
		return false
	}
	c.sum.height = max(c.sum.height, depth-c.sum.floor)
	return true
}

func (c *checker) recursion(chain []*Symbol, at Span) {
	news := false
	for _, sym := range chain {
		if !c.ringed[sym] {
			news, c.ringed[sym] = true, true
		}
	}
	if !news {
		return
	}
	sym, how := chain[0], "is made from"
	switch sym.Kind {
	case Tag:
		how = "is under"
	case Formula, Routine:
		how = "calls"
	}
	c.errorf(at, CodeRecursion, "the %s %s %s itself: %s", sym.Kind, q(sym.Name), how,
		ring(len(chain), func(i int) string { return chain[i].Name }))
}

func (c *checker) arity(callee *Symbol, wanted, given int, at Span) bool {
	if wanted != given && !callee.Decl.Head().Broken {
		c.errorf(at, CodeArguments, "%s takes %s, not %d", q(callee.Name), arguments(wanted), given).declared(callee)
	}
	return wanted == given
}

func arguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return strconv.Itoa(n) + " arguments"
}

func paramsOf(sym *Symbol) []*syntax.Name {
	if formula, ok := sym.Decl.(*syntax.Formula); ok {
		return formula.Params
	}
	return sym.Decl.(*syntax.Routine).Params
}

// generic checks a formula or a routine for all that does not hang on the types of its arguments.
func (c *checker) generic(sym *Symbol, at Span) *variant {
	return c.once(variantKey{sym: sym}, at, func(v *variant) {
		c.callable(v, sym, slices.Repeat([]ir.Type{unknown}, len(paramsOf(sym))))
	})
}

// invoke checks the arguments of a call, and the formula or routine for their types. The variant may be nil.
func (c *checker) invoke(sym *Symbol, written []syntax.Expr, at Span) (*variant, []ir.Expr) {
	args, types, key := make([]ir.Expr, len(written)), make([]ir.Type, len(written)), make([]byte, len(written))
	for i, arg := range written {
		args[i] = c.expr(arg)
		types[i], key[i] = args[i].Type(), byte(args[i].Type())
	}
	if sym == nil {
		return nil, nil
	}
	v := c.generic(sym, at)
	if !c.arity(sym, len(paramsOf(sym)), len(args), at) || v == nil || c.ringed[sym] {
		return nil, nil
	}
	if len(args) > 0 && !slices.Contains(types, unknown) {
		v = c.once(variantKey{sym, string(key)}, at, func(v *variant) {
			c.calledAt = at
			if c.spread[sym]++; c.spread[sym] > maxVariants {
				c.limit(sym.Def, "%s is called with more than %d different lists of argument types", q(sym.Name), maxVariants)
				c.terms = maxTerms + 1
			}
			c.callable(v, sym, types)
		})
	}
	if v != nil {
		c.sum.raises |= v.raises
		c.sum.cost = min(c.sum.cost+v.cost, maxTerms+1)
	}
	return v, args
}

func (c *checker) callable(v *variant, sym *Symbol, types []ir.Type) {
	c.openFrame()
	for i, name := range paramsOf(sym) {
		c.bind(name, types[i], c.owned[owned{sym, Param, name.Text}], nil)
	}
	decl := ir.Decl{Name: sym.Name, Pos: pos(sym.Def)}
	switch d := sym.Decl.(type) {
	case *syntax.Formula:
		c.allow("a formula", acting|tracked)
		v.formula = &ir.Formula{Decl: decl, Params: types, Value: c.notPoint(d.Value)}
		c.closeFrame(nil)
	case *syntax.Routine:
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = typeName(t)
		}
		c.frame.owner = "routine " + sym.Name + "(" + strings.Join(names, ", ") + ")"
		c.allow("a routine", acting)
		v.routine = &ir.Routine{Decl: decl, Params: types, Body: c.closeFrame(c.block(d.Body))}
	}
}

// callFormula holds the place of a call to account for what the formula does.
func (c *checker) callFormula(sym *Symbol, e *syntax.Call) ir.Expr {
	v, args := c.invoke(sym, e.Args, e.Span)
	if v == nil {
		return bad
	}
	for i, at := range v.needed {
		if at.Source == nil {
			continue
		}
		p := permit(1) << i
		if c.sum.needs(p, at); !c.may(p) {
			c.refuse(p, e.Span, quoted(e.Span)).note(at, "because of this")
		}
	}
	c.readThrough(v, args, e.Span)
	return &ir.Call{Typed: typed(v.formula.Value.Type()), Pos: pos(e.Span), Formula: v.formula, Args: args}
}
