package syntax

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

var selectorWords = []string{"ally", "enemy", "having", "unless", "in", "within", "where", "by"}

// atSelector tells `one enemy` from a name spelled `one`.
func (p *parser) atSelector() bool {
	t, next := p.tok(), p.peek(1)
	if t.isWord("up") {
		return next.isWord("to") || next.Class == classCursor
	}
	return (t.isWord("one") || t.isWord("all")) && !next.is(".") && !next.is("(") && !next.is("%") && levelOf(next) == 0
}

// value reads a selector or an expression.
func (p *parser) value() Expr {
	if p.atSelector() {
		return p.selector()
	}
	p.offer("one", "all", "up to")
	return p.expr()
}

// actor reads T. It takes no operator, so any word may follow it.
func (p *parser) actor() Expr {
	if next := p.peek(1); p.atSelector() && (next.isWord("ally") || next.isWord("enemy") || next.isWord("having") || next.isWord("within")) {
		p.fail(p.spanOf(p.tok()), CodeExpected, "a selector cannot stand here: name what it finds with `for` or `let` first")
	}
	if p.nesting == 0 {
		p.terms = 0
	}
	return p.operand()
}

func (p *parser) selector() *Selector {
	start, s := p.tok().Start, &Selector{}
	switch p.need("one", "all", "up") {
	case "one":
		s.One = true
	case "up":
		p.need("to")
		s.Limit = p.expr()
	}
	switch p.oneOf("effect", "effects", "row", "rows") {
	case "effect", "effects":
		s.EffectsOf = p.requiredActor("of")
	case "row", "rows":
		p.need("of")
		s.RowsOf = p.name(WantTable)
	}
	if s.Side = p.oneOf("ally", "enemy"); s.Side == "ally" && p.accept("or") {
		p.need("self")
		s.Side = "ally or self"
	}
	p.rejectBareKind()
	for seen := uint(0); ; {
		if p.filter(&s.Filter, selectorWords[2:]); p.area(s) {
			continue
		}
		switch p.clause(&seen, "in", "within", "where", "by", "seen", "whose") {
		case "whose":
			s.Link = p.name(WantLink)
			s.LinkIs = p.requiredActor("is")
		case "seen":
			s.Seen = true
		case "in":
			p.offer("cone", "line")
			s.In = p.actor()
		case "within":
			if s.Within = p.expr(); p.accept("of") {
				s.Of = p.actor()
			}
		case "where":
			s.Cond = p.cond()
		case "by":
			s.Rank = p.rank()
		default:
			s.Span = p.since(start)
			return s
		}
	}
}

// rejectBareKind explains `all Goblin`. Without a capital, the word is more likely a typo for a keyword.
func (p *parser) rejectBareKind() {
	t := p.tok()
	if first, _ := utf8.DecodeRuneInString(t.Text); t.Class != ClassName || !unicode.IsUpper(first) {
		return
	}
	at := p.spanOf(t)
	entry, first := p.report(at, CodeExpected, "a selector takes no bare name: write `where it is %s` for an archetype, or `having %[1]s` for a tag or an effect", t.Text)
	if first && !p.lineHasWord("where") {
		entry.Replace(at, "where it is "+t.Text)
	}
	p.skipLine()
}

// area reads `in cone` or `in line` if one comes next. Before a dot, those words name the owner of a pile.
func (p *parser) area(s *Selector) bool {
	t, shape := p.tok(), p.peek(1)
	if !t.isWord("in") || !shape.isWord("cone") && !shape.isWord("line") || p.peek(2).is(".") {
		return false
	}
	if s.Area != nil {
		p.fail(p.spanOf(shape), CodeRepeated, "a selector takes one cone or line")
		return false
	}
	p.keyword()
	s.Area = &Area{Cone: p.keyword() == "cone", Size: p.expr()}
	p.need("toward")
	s.Area.Toward = p.place(slices.Concat(selectorWords, []string{"seen", "whose"})...)
	s.Area.Span = p.since(t.Start)
	return true
}

func (p *parser) rank() *Rank {
	start := p.tok().Start
	r := &Rank{Word: p.need("nearest", "farthest", "lowest", "highest", "weight", "random")}
	if r.Word == "lowest" || r.Word == "highest" || r.Word == "weight" {
		r.X = p.expr()
	}
	r.Span = p.since(start)
	return r
}

// filter reads a FILTER into *into, if one comes next. Its names end at any of stops.
func (p *parser) filter(into **Filter, stops []string) {
	const want = WantTag | WantPortion | WantEffect | WantAbility | WantPool
	for {
		t := p.tok()
		word := p.oneOf("having", "unless")
		if word == "" {
			return
		}
		if *into == nil {
			*into = &Filter{Span: p.spanOf(t)}
		}
		f := *into
		list := &f.Unless
		if word == "having" {
			list = &f.Having
		}
		if *list != nil {
			p.fail(p.spanOf(t), CodeRepeated, "`%s` is given twice on this line", word)
			return
		}
		names, all, either := []*Name{p.name(want)}, false, false
		for {
			if p.atNextLastsPart() {
				break
			} else if p.accept("or") {
				either = true
			} else if p.tok().isWord("and") && p.peek(1).Class == ClassName {
				p.fail(p.spanOf(p.tok()), CodeExpected, "a filter needs no `and`: write its names one after another")
			} else if !p.endsFilter(either) && p.atName(want, stops...) {
				all = true
			} else {
				break
			}
			names = append(names, p.name(want))
		}
		*list, f.Span = withoutMissing(names), p.since(f.Start)
		if word == "having" {
			if f.Any = either; either && all {
				p.fail(p.since(t.Start), CodeExpected, "`having` takes all of its names (`A B`) or any (`A or B`), not a mix")
			}
		}
	}
}

// endsFilter reports whether the current word starts the next part of the line, though it could be a name.
func (p *parser) endsFilter(joinedByOr bool) bool {
	t := p.tok()
	return t.isWord("strongest") || joinedByOr && t.isWord("seen") || t.isWord("whose") && p.peek(2).isWord("is")
}

// timer reads `D` or `N EVENT`. Any of stops starts the next part of the line.
func (p *parser) timer(stops ...string) *Timer {
	start := p.tok().Start
	timer := &Timer{Amount: p.amount()}
	if _, bare := timer.Amount.(*Quantity); !bare {
		p.offer("ticks")
		p.offerNames(WantEvent)
	}
	t := p.tok()
	stop := slices.Contains(stops, t.Text)
	if next := p.peek(1); t.isWord("rate") && (next.Class == classEnd || next.isWord("shared")) {
		stop = false // with no value after it, `rate` is an event
	}
	if t.Class == ClassName && !stop && !p.reportDetachedUnit() {
		if q, ok := timer.Amount.(*Quantity); !ok || q.Unit == Percent {
			timer.Event = p.name(WantEvent)
		}
	}
	timer.Span = p.since(start)
	return timer
}

func (p *parser) coordinate() Expr {
	p.inCoordinates = true
	defer func() { p.inCoordinates = false }()
	if p.nesting == 0 {
		p.terms = 0
	}
	return p.unary()
}

func (p *parser) atCoordinate() bool {
	t := p.tok()
	if t.Class == classCursor {
		p.offerNames(WantValue)
		return false
	}
	return startsOperand(t) && (t.Class != ClassName || p.atName(0, "with", "as"))
}

// place reads an actor or coordinates. Any of stops starts the next part of the line.
func (p *parser) place(stops ...string) *Place {
	const most = 3
	start := p.tok().Start
	coords := []Expr{p.coordinate()}
	for len(coords) < most && !slices.ContainsFunc(stops, p.tok().isWord) && p.atCoordinate() {
		coords = append(coords, p.coordinate())
	}
	if t := p.tok(); t.is(",") && p.nesting == 0 || t.Class == ClassOperator && levelOf(t) > 0 {
		p.fail(p.spanOf(t), CodeExpected, "coordinates stand side by side, as in `3 -1`, and a sum needs parentheses")
	}
	if len(coords) > 1 {
		return &Place{Span: p.since(start), Coords: coords}
	}
	if _, ok := coords[0].(*Number); ok {
		p.expected("a second coordinate")
	}
	return &Place{Span: p.since(start), Actor: coords[0]}
}

func (p *parser) statName(want Want) StatName {
	s := StatName{Name: p.name(want)}
	if p.acceptMark(".") {
		s.Portion = p.name(WantPortion)
	}
	return s
}

// bindings reads `a = E, b = E`.
func (p *parser) bindings(want Want) (all []*Binding) {
	for more := true; more; more = p.acceptMark(",") {
		start := p.tok().Start
		b := &Binding{StatName: p.statName(want)}
		b.Value = p.assigned()
		if b.Span = p.since(start); b.Name.Text != "" {
			all = append(all, b)
		}
	}
	return all
}

// assigned reads `= E`.
func (p *parser) assigned() Expr {
	p.needMark("=")
	return p.expr()
}

// parameters reads `(a, b)`, which may be left out when there are none. If they may have defaults, it appends
// one for each, or nil.
func (p *parser) parameters(defaults *[]Expr) (names []*Name) {
	if !p.tok().is("(") {
		return nil
	}
	p.tok().Tight = true
	p.needMark("(")
	for !p.atEnd() && !p.tok().is(")") {
		if names = append(names, p.newNameInList()); defaults != nil {
			*defaults = append(*defaults, p.defaultValue())
		}
		if !p.acceptMark(",") {
			break
		}
	}
	if !p.acceptMark(")") {
		p.expected("`,` or `)`")
	}
	return withoutMissing(names)
}

func (p *parser) defaultValue() Expr {
	switch {
	case !p.acceptMark("="):
		return nil
	case p.tok().Class == ClassString:
		return p.quoted()
	}
	return p.expr()
}

// actorAfter reads an actor if the keyword comes next.
func (p *parser) actorAfter(word string) Expr {
	if p.accept(word) {
		return p.actor()
	}
	return nil
}

// nameAfter reads a name if the keyword comes next.
func (p *parser) nameAfter(word string, want Want) *Name {
	if p.accept(word) {
		return p.name(want)
	}
	return nil
}
