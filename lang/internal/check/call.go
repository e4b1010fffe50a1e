package check

import (
	"maps"
	"math"
	"strconv"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// builtin is a built-in function: how many arguments it takes, what its place must allow, and any operator.
type builtin struct {
	least, most int
	needs       permission
	op          ir.Op
	givesWay    bool // to a formula or a curve of its name
}

const many = math.MaxInt

var builtins = map[string]builtin{
	"min": {2, many, 0, ir.Least, false}, "max": {2, many, 0, ir.Most, false}, "clamp": {least: 3, most: 3},
	"abs": {1, 1, 0, ir.Abs, false}, "floor": {1, 1, 0, ir.Floor, false}, "ceil": {1, 1, 0, ir.Ceil, false},
	"round": {1, 1, 0, ir.Round, false}, "sqrt": {1, 1, 0, ir.Sqrt, false}, "pow": {2, 2, 0, ir.Pow, false},
	"chance": {least: 1, most: 1, needs: mayDraw}, "random": {2, 2, mayDraw, ir.Random, false}, "roll": {2, 2, mayDraw, ir.Roll, false},
	"sum": {2, 2, 0, ir.Plus, true}, "archetype": {least: 1, most: 1, needs: mayRead, givesWay: true},
	"ready":    {least: 2, most: 3, needs: mayReadUntracked, givesWay: true},
	"distance": {least: 2, most: 2, needs: mayReadUntracked}, "count": {least: 1, most: 1},
	"first": {least: 1, most: 1, needs: mayRead}, "stacks": {least: 2, most: 3, needs: mayRead},
	"remaining": {least: 2, most: 3, needs: mayReadUntracked}, "cooldown": {least: 2, most: 2, needs: mayReadUntracked},
}

func (b builtin) String() string {
	switch b.most {
	case b.least:
		return arguments(b.least)
	case many:
		return "at least " + arguments(b.least)
	}
	return strconv.Itoa(b.least) + " or " + arguments(b.most)
}

func (c *checker) call(e *syntax.Call) ir.Expr {
	name := c.singleName(c.substituteName(e.Func, func(text string) bool {
		return builtins[text].least > 0 || c.lookup(text, Formula|Curve) != nil
	}))
	if name == nil {
		return bad
	}
	c.warnIfDecimalComma(e)
	if b, ok := builtins[name.Text]; ok && (!b.givesWay || c.lookup(name.Text, Formula|Curve) == nil) {
		if len(e.Args) < b.least || len(e.Args) > b.most {
			c.errorf(e.Span, CodeArguments, "%s takes %s, not %d", quote(name.Text), b, len(e.Args))
			return bad
		}
		if b.needs != 0 && !c.need(b.needs, e.Span) {
			return bad
		}
		return c.builtin(name.Text, b.op, e)
	}
	sym := c.lookup(name.Text, Formula|Curve)
	if sym == nil {
		// Its arguments are left alone: if it is a typo for `stacks` or `count`, they are not values.
		c.reportMissing(name, Formula|Curve, chain(maps.Keys(builtins), c.namesOf(Formula|Curve)))
		return bad
	}
	if c.refer(name.Span, sym, Reads); sym.Kind == Formula {
		return c.callFormula(sym, e)
	}
	if !c.arity(sym, 1, len(e.Args), e.Span) {
		return bad
	}
	return &ir.ReadCurve{Curve: c.curves[sym.id], X: c.number(e.Args[0])}
}

func (c *checker) builtin(name string, op ir.Op, e *syntax.Call) ir.Expr {
	args := e.Args
	if name == "sum" || (name == "min" || name == "max") && len(args) == 2 && c.isGroup(args[0]) {
		return c.aggregate(op, e)
	}
	switch name {
	case "archetype":
		return &ir.ArchetypeOf{Typed: typed(ir.ArchetypeName), Of: c.actor(args[0])}
	case "ready":
		return c.ready(e)
	case "min", "max", "random", "clamp":
		return c.foldArguments(name, op, e)
	case "abs":
		x := c.numberOrDuration(args[0])
		return &ir.Unary{Typed: typed(x.Type()), Pos: pos(e.Span), Op: op, X: x}
	case "pow", "roll":
		return &ir.Binary{Pos: pos(e.Span), Op: op, X: c.number(args[0]), Y: c.number(args[1])}
	case "chance":
		out := &ir.Chance{X: c.number(args[0])}
		c.warnIfShareAboveOne(args[0], out.X, "`chance`")
		return out
	case "distance":
		return &ir.Distance{X: c.actorOrPoint(args[0]), Y: c.actorOrPoint(args[1])}
	case "count":
		return c.countOf(e)
	case "first":
		of, pile := c.pileOrQueue(args[0], Pile, Reads)
		return &ir.First{Of: of, Pile: idOf[ir.PileID](pile)}
	case "cooldown":
		of := c.actor(args[0])
		ability, named := c.nameOrValueArgument(args[1], Ability)
		return &ir.CooldownOf{Of: of, Ability: findID[ir.AbilityID](c, ability, Ability, Reads), Named: named}
	case "stacks", "remaining":
		of := c.actor(args[0])
		written, named := c.nameOrValueArgument(args[1], Effect)
		effect := findID[ir.EffectID](c, written, Effect, Reads)
		var from ir.Expr
		if len(args) > 2 {
			from = c.actor(args[2])
		}
		if name == "stacks" {
			c.noteStacksUsed(effect)
			return &ir.StacksOf{Of: of, From: from, Effect: effect, Named: named}
		}
		return &ir.Remaining{Of: of, From: from, Effect: effect, Named: named}
	}
	return &ir.Unary{Pos: pos(e.Span), Op: op, X: c.number(args[0])}
}

// foldArguments checks a function of numbers or of durations, and joins its arguments from the left.
func (c *checker) foldArguments(name string, op ir.Op, e *syntax.Call) ir.Expr {
	if !c.checkDepth(c.depth+len(e.Args), e.Span) {
		return bad
	}
	c.depth += len(e.Args)
	args, t := make([]ir.Expr, len(e.Args)), ir.Number
	for i, arg := range e.Args {
		if args[i] = c.numberOrDuration(arg); args[i].Type() == ir.Duration || args[i].Type() == unknown && t == ir.Number {
			t = args[i].Type()
		}
	}
	c.depth -= len(e.Args)
	x, at := c.requireType(e.Args[0], args[0], t), pos(e.Span)
	for i := 1; i < len(args); i++ {
		if name == "clamp" {
			op = [...]ir.Op{ir.Most, ir.Least}[i-1]
		}
		x = &ir.Binary{Typed: typed(t), Pos: at, Op: op, X: x, Y: c.requireType(e.Args[i], args[i], t)}
	}
	return x
}

func (c *checker) ready(e *syntax.Call) ir.Expr {
	out := &ir.Ready{Pos: pos(e.Span), Of: c.actor(e.Args[0]), Name: ir.Unresolved("")}
	var ability *syntax.Name
	if ability, out.Named = c.nameOrValueArgument(e.Args[1], Ability); ability != nil {
		out.Name = c.nameOrTag(ability, Ability)
	}
	if len(e.Args) > 2 {
		out.Target = c.actorOrPoint(e.Args[2])
	}
	return out
}
