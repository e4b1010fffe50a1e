package syntax

import (
	"slices"
	"strings"
)

// The levels of operators, from the loosest.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelCompare
	levelSum
	levelProduct
)

func levelOf(t *Token) int {
	if t.Class != ClassName && t.Class != ClassOperator {
		return 0
	}
	switch Op(t.Text) {
	case Or:
		return levelOr
	case And:
		return levelAnd
	case Eq, Ne, Lt, Le, Gt, Ge, Has, Is, Gone:
		return levelCompare
	case Add, Sub:
		return levelSum
	case Mul, Div, Mod:
		return levelProduct
	default:
		return 0
	}
}

// operandFollows tells a keyword such as `not` from a name that is spelled like
// it. A word such as `mod` is itself an operand when none comes after it.
func (p *parser) operandFollows() bool {
	next := p.peek(1)
	return startsOperand(next) || next.Class == ClassName && (!startsOperand(p.peek(2)) || p.peek(2).isWord("then"))
}

func startsOperand(t *Token) bool {
	return t.Class == ClassName && levelOf(t) == 0 || t.Class == ClassNumber || t.Class == classCursor || t.is("(") || t.is("-")
}

func (p *parser) expr() Expr {
	if p.nesting == 0 {
		p.terms = 0
	}
	return p.binary(levelOr)
}

// amount is expr where a name may follow, so that a name such as `casting` is not taken for a test.
func (p *parser) amount() Expr {
	outer := p.amountNesting
	p.amountNesting = p.nesting + 1
	defer func() { p.amountNesting = outer }()
	return p.expr()
}

// atStateTest reports whether a word such as `casting` comes next and tests the actor before it.
func (p *parser) atStateTest() bool {
	return (p.tok().isWord(string(Casting)) || p.tok().isWord(string(Dying))) && p.amountNesting != p.nesting+1
}

// conditionEnds are the words that may follow a condition.
var conditionEnds = strings.Fields("and or then else at even when having unless per strongest in within where by seen whose up from")

// cond is expr where a condition is wanted.
func (p *parser) cond() Expr {
	p.offer("not")
	x := p.expr()
	p.offer("and", "or", "has", "is", "gone", "casting", "dying")
	return x
}

// binary reads operators of a level or tighter. A chain is a loop, so its length
// costs no stack here.
func (p *parser) binary(level int) Expr {
	start := p.tok().Start
	var x Expr
	if level <= levelNot && p.tok().isWord("not") && p.operandFollows() {
		p.keyword()
		p.descend()
		x = p.binary(levelNot)
		x = &Unary{p.since(start), Not, x}
		p.nesting--
	} else {
		x = p.unary()
	}
	for compared := false; ; {
		t := p.tok()
		found := levelOf(t)
		if p.atStateTest() {
			found = levelCompare
		} else if found == levelOr && p.atNextLastsPart() {
			return x
		}
		// After a bare number, a word such as `gone` can only be a name, as in `lasts 2 gone`.
		_, number := x.(*Number)
		if found < level || number && t.Class == ClassName && (found < levelSum || p.peek(1).Class == classEnd) {
			return x
		}
		if compared && found == levelCompare {
			p.fail(p.spanOf(t), CodeExpected, "comparisons do not chain: join them with `and`")
			return x
		}
		compared = found == levelCompare
		if t.Class == ClassName {
			t.Class = ClassKeyword
		}
		x = p.operation(start, x, Op(p.take().Text), found)
	}
}

func (p *parser) operation(start int32, x Expr, op Op, level int) Expr {
	var name *Name
	var named Expr
	switch op {
	case Has:
		name, named = p.nameOrValue(WantTag | WantEffect | WantPortion)
	case Is:
		name, named = p.nameOrValue(WantArchetype)
	case Casting:
		if p.atName(WantAbility|WantTag, conditionEnds...) {
			name = p.name(WantAbility | WantTag)
		}
	case Gone, Dying:
	default:
		y := p.binary(level + 1)
		return &Binary{p.since(start), op, x, y}
	}
	return &Test{p.since(start), op, x, name, named}
}

const tooDeep = "this expression is nested past the limit: nesting may be %d deep"

func (p *parser) descend() {
	if p.nesting++; p.nesting > MaxNesting {
		p.fail(p.since(p.tokens[p.pos-1].Start), CodeLimit, tooDeep, MaxNesting)
	}
}

func (p *parser) countTerm() {
	if p.terms++; p.terms > MaxTerms && !p.atEnd() {
		p.fail(p.spanOf(p.tok()), CodeLimit, "this expression is past the limit of 100,000 terms")
	}
}

func (p *parser) unary() Expr {
	start := p.tok().Start
	if p.acceptMark("-") {
		p.tok().Tight = true
		p.descend()
		x := p.unary()
		p.nesting--
		return &Unary{p.since(start), Sub, x}
	}
	x := p.operand()
	switch t := p.tok(); {
	case p.acceptMark("%"):
		return &Quantity{p.since(start), x, Percent}
	case t.isWord("tick") || t.isWord("ticks"):
		p.keyword()
		return &Quantity{p.since(start), x, Ticks}
	}
	return x
}

// operand reads a primary and the members that follow it.
func (p *parser) operand() Expr {
	start := p.tok().Start
	x := p.primary()
	for p.acceptMark(".") {
		if p.countTerm(); p.tok().Class == classCursor {
			p.next.Receiver = x
		}
		name := p.name(WantMember)
		x = &Member{p.since(start), x, name}
	}
	return x
}

func (p *parser) primary() Expr {
	p.countTerm()
	t := p.tok()
	switch {
	case t.Class == ClassNumber:
		return p.number()
	case t.isWord("if") && p.operandFollows():
		return p.choice()
	case p.atKindName():
		kind := p.keyword()
		name := p.name(kindWants[kind])
		return &KindName{p.since(t.Start), kind, name}
	case t.Class == ClassName && p.peek(1).is("["):
		return p.index()
	case t.Class == ClassName:
		name := p.name(WantValue)
		if open := p.tok(); open.is("(") && p.pos != p.namedAt && (!p.inCoordinates || open.Start == t.End) {
			args := p.arguments(name.Text)
			return &Call{p.since(t.Start), name, args}
		}
		return name
	case t.is("("):
		p.needMark("(")
		inCoordinates := p.enter()
		x := p.expr()
		p.needMark(")")
		p.leave(inCoordinates)
		return &Paren{p.since(t.Start), x}
	}
	p.offerNames(WantValue)
	p.expected("a value")
	return &Bad{p.since(p.last)}
}

func (p *parser) enter() (inCoordinates bool) {
	p.descend()
	inCoordinates, p.inCoordinates = p.inCoordinates, false
	return inCoordinates
}

func (p *parser) leave(inCoordinates bool) { p.nesting, p.inCoordinates = p.nesting-1, inCoordinates }

func (p *parser) number() Expr {
	t := p.take()
	value, ok := millionths(t.Text)
	at := p.spanOf(t)
	digits := at
	digits.End = t.Start + int32(len(t.Text))
	switch unit := at.Raw()[len(t.Text):]; {
	case ok && unit == "":
		return &Number{at, value}
	case ok && suffixUnits[unit] != Percent:
		return &Quantity{at, &Number{digits, value}, suffixUnits[unit]}
	}
	return &Bad{at} // the lexer has said why
}

// choice reads `else if` in a loop, so that a long table is not deep nesting.
func (p *parser) choice() Expr {
	var chain []*Choice
	for len(chain) == 0 || p.tok().isWord("if") && p.operandFollows() {
		c := &Choice{Span: p.spanOf(p.tok())}
		p.keyword()
		p.descend()
		c.Cond = p.cond()
		p.need("then")
		c.Then = p.expr()
		p.need("else")
		p.nesting--
		chain = append(chain, c)
	}
	p.descend()
	x := p.expr()
	p.nesting--
	for _, c := range slices.Backward(chain) {
		c.Span, c.Else = p.since(c.Start), x
		x = c
	}
	return x
}

// arguments reads `(a, b)` for a function, or with "" for a routine or a template.
func (p *parser) arguments(function string) (args []Expr) {
	p.tok().Tight = true
	p.needMark("(")
	defer p.leave(p.enter())
	for !p.atEnd() && !p.tok().is(")") {
		want := WantValue
		switch {
		case len(args) == 1 && (function == "cooldown" || function == "ready"):
			want = WantAbility
		case len(args) == 1 && (function == "stacks" || function == "remaining"):
			want = WantEffect
		}
		switch next := p.peek(1); {
		case want != WantValue && (p.tok().Class == classCursor || p.tok().Class == ClassName && (next.is(",") || next.is(")"))):
			args = append(args, p.name(want))
		case function == "" && p.tok().Class == ClassString:
			args = append(args, p.quoted())
		case function == "count" || function != "" && !next.is(",") && !next.is(")"):
			args = append(args, p.value())
		default:
			args = append(args, p.expr())
		}
		if !p.acceptMark(",") {
			break
		}
	}
	if !p.acceptMark(")") {
		p.expected("`,` or `)`")
	}
	return args
}
