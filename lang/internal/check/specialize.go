package check

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// specialization is a declaration that others refer to, checked once: a const, a tag, an archetype, or a formula or a
// routine with one list of argument types. It sums up what those others need to know of it.
type specialization struct {
	formula *ir.Formula
	routine *ir.Routine

	needed [inheritedPermissions]Span // where it first does each thing that its callers must allow
	raises events
	reads  [][]edge // the stats that it reads on the holder, and then on each parameter
	level  int      // the longest chain of references below it
	floor  int      // the checker's depth as it began
	height int      // of its tree, through its formulas
	cost   int      // the terms that working it out takes, at most
}

type specializationKey struct {
	sym   *Symbol
	types string // empty when they are not known
}

func (v *specialization) needs(p permission, at Span) {
	if first := &v.needed[bits.TrailingZeros32(uint32(p))]; first.Source == nil {
		*first = at
	}
}

// checkOnce returns a specialization, which check fills in the first time. It returns nil for a cycle or when a limit is passed.
func (c *checker) checkOnce(key specializationKey, at Span, check func(*specialization)) *specialization {
	v := c.specializations[key]
	if v == nil {
		if i := slices.Index(c.chain, key.sym); i >= 0 {
			c.recursion(c.chain[i:], at)
			return nil
		}
		if len(c.chain) >= maxNesting {
			return c.tooDeep(at)
		}
		v = &specialization{floor: c.depth}
		outer := c.scope
		c.scope, c.chain = scope{owner: key.sym, summary: v}, append(c.chain, key.sym)
		if key.sym.Decl != nil {
			c.begin(key.sym.Decl)
		}
		check(v)
		c.scope, c.chain = outer, c.chain[:len(c.chain)-1]
		c.specializations[key] = v
	}
	if len(c.chain) > 0 && v.level+1 >= maxNesting {
		return c.tooDeep(at)
	}
	if !c.checkDepth(c.depth+v.height, at) {
		return nil
	}
	c.summary.level = max(c.summary.level, v.level+1)
	return v
}

func (c *checker) tooDeep(at Span) *specialization {
	c.limit(at, "declarations are made from one another more than %d deep", maxNesting)
	return nil
}

// checkDepth notes how deep the current expression goes, and is false past the limit.
func (c *checker) checkDepth(depth int, at Span) bool {
	if depth > maxHeight {
		c.limit(at, "with its formulas and arguments filled in, this expression chains more than 100,000 terms")
		return false
	}
	c.summary.height = max(c.summary.height, depth-c.summary.floor)
	return true
}

func (c *checker) recursion(chain []*Symbol, at Span) {
	isNew := false
	for _, sym := range chain {
		if !c.inCycle[sym] {
			isNew, c.inCycle[sym] = true, true
		}
	}
	if !isNew {
		return
	}
	sym, how := chain[0], "is made from"
	switch sym.Kind {
	case Tag:
		how = "is under"
	case Formula, Routine:
		how = "calls"
	}
	c.errorf(at, CodeRecursion, "the %s %s %s itself: %s", sym.Kind, quote(sym.Name), how,
		cycleText(len(chain), func(i int) string { return chain[i].Name }))
}

func (c *checker) arity(callee *Symbol, wanted, given int, at Span) bool {
	if wanted != given && !callee.Decl.Head().Broken {
		c.errorf(at, CodeArguments, "%s takes %s, not %d", quote(callee.Name), arguments(wanted), given).declared(callee)
	}
	return wanted == given
}

// rejectNamedArguments reports `F(size = 1)`, where the name is a parameter of F and means nothing else.
func (c *checker) rejectNamedArguments(callee *Symbol, args []syntax.Expr) (found bool) {
	for i, arg := range args {
		compare, ok := arg.(*syntax.Binary)
		if !ok || compare.Op != syntax.Eq {
			continue
		}
		name, ok := compare.X.(*syntax.Name)
		if !ok || c.param(c.use, name.Text) != nil || c.local(name.Text) != nil || c.visibleKeep(name.Text) != nil ||
			c.lookup(name.Text, Const) != nil || slices.Contains(builtinWords, name.Text) {
			continue
		}
		param := c.owned[owned{callee, Param, name.Text}]
		if param == nil || callee.Kind != Template && c.may(bareNames) && c.lookup(name.Text, members) != nil {
			continue
		}
		found = true
		p := c.errorf(compare.Span, CodeArguments, "arguments have no names: give the values alone, in the order of the parameters of %s", quote(callee.Name)).
			declared(callee)
		if int(param.id) == i {
			p.suggest(compare.Span, compare.Y.Where().Raw())
		}
	}
	return found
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

// checkUntyped checks a formula or a routine for all that does not depend on the types of its arguments.
func (c *checker) checkUntyped(sym *Symbol, at Span) *specialization {
	return c.checkOnce(specializationKey{sym: sym}, at, func(v *specialization) {
		c.checkCallable(v, sym, slices.Repeat([]ir.Type{unknown}, len(paramsOf(sym))))
	})
}

// checkCall checks the arguments of a call, and the formula or routine for their types. The specialization may be nil.
func (c *checker) checkCall(sym *Symbol, written []syntax.Expr, at Span) (*specialization, []ir.Expr) {
	if sym != nil && c.rejectNamedArguments(sym, written) {
		return nil, nil
	}
	args, types, key := make([]ir.Expr, len(written)), make([]ir.Type, len(written)), make([]byte, len(written))
	for i, arg := range written {
		args[i] = c.expr(arg)
		types[i], key[i] = args[i].Type(), byte(args[i].Type())
	}
	if sym == nil {
		return nil, nil
	}
	v := c.checkUntyped(sym, at)
	if !c.arity(sym, len(paramsOf(sym)), len(args), at) || v == nil || c.inCycle[sym] {
		return nil, nil
	}
	if len(args) > 0 && !slices.Contains(types, unknown) {
		v = c.checkOnce(specializationKey{sym, string(key)}, at, func(v *specialization) {
			c.calledAt = at
			if c.specializationCount[sym]++; c.specializationCount[sym] > maxSpecializations {
				c.limit(sym.Def, "%s is called with more than %d different lists of argument types", quote(sym.Name), maxSpecializations)
				c.terms = maxTerms + 1
			}
			c.checkCallable(v, sym, types)
		})
	}
	if v != nil {
		c.summary.raises |= v.raises
		c.summary.cost = min(c.summary.cost+v.cost, maxTerms+1)
	}
	return v, args
}

func (c *checker) checkCallable(v *specialization, sym *Symbol, types []ir.Type) {
	c.openFrame()
	for i, name := range paramsOf(sym) {
		param := c.owned[owned{sym, Param, name.Text}]
		c.bind(name, types[i], param, param.was, nil)
	}
	decl := ir.Decl{Name: sym.Name, Pos: pos(sym.Def)}
	switch d := sym.Decl.(type) {
	case *syntax.Formula:
		c.allow("a formula", readsAndDraws|tracked)
		v.formula = &ir.Formula{Decl: decl, Params: types, Value: c.notPoint(d.Value, unknown)}
		c.closeFrame(nil)
	case *syntax.Routine:
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = c.typeName(t)
		}
		list := "(" + strings.Join(names, ", ") + ")"
		c.frame.owner, c.frame.ownerWas = "routine "+sym.Name+list, affixed("routine ", sym.was, list)
		c.allow("a routine", readsAndDraws)
		v.routine = &ir.Routine{Decl: decl, Params: types, Body: c.closeFrame(c.block(d.Body))}
	default:
	}
}

// callFormula checks a call, and that the calling place allows everything that the formula does.
func (c *checker) callFormula(sym *Symbol, e *syntax.Call) ir.Expr {
	v, args := c.checkCall(sym, e.Args, e.Span)
	if v == nil {
		return bad
	}
	for i, at := range v.needed {
		if at.Source == nil {
			continue
		}
		p := permission(1) << i
		if c.summary.needs(p, at); !c.may(p) {
			c.reportForbidden(p, e.Span, quoteSpan(e.Span)).note(at, "because of this")
		}
	}
	c.readThrough(v, args, e.Span)
	return &ir.Call{Typed: typed(v.formula.Value.Type()), Pos: pos(e.Span), Formula: v.formula, Args: args}
}
