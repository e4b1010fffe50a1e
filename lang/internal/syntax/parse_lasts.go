package syntax

// lastsPart says what is being read on a `lasts` line. That decides whether an `or` belongs to it or starts the next part.
type lastsPart uint8

const (
	noLastsPart lastsPart = iota
	lastsAmount
	lastsWhile
	lastsEvents // the filter and the `when` of a count
)

func (p *parser) lasts() *Lasts {
	s := &Lasts{}
	defer func() { p.lastsPart = noLastsPart }()
	for more := true; more; more = p.accept("or") {
		start, kind := p.tok().Start, ""
		if p.offer("while"); p.operandFollows() && p.accept("while") {
			if p.lastsPart = lastsWhile; s.While != nil {
				kind = "`while`"
			}
			s.While = p.cond()
		} else {
			kind = p.lastsTimer(s)
		}
		if kind != "" {
			p.fail(p.since(start), CodeRepeated, "`lasts` takes one %s", kind)
		}
	}
	return s
}

// lastsTimer reads a duration or a count of events. If the line has had one, it returns which.
func (p *parser) lastsTimer(s *Lasts) (repeated string) {
	p.lastsPart = lastsAmount
	timer := p.timer("or")
	if timer.Event == nil {
		if s.Time != nil {
			repeated = "length of time"
		}
		s.Time = timer.Amount
		return repeated
	}
	if s.Timer != nil {
		return "count of events"
	}
	s.Timer, p.lastsPart = timer, lastsEvents
	if word := p.oneOf("by", "of"); word != "" {
		s.By, s.Source = word == "by", p.need("holder", "source") == "source"
	}
	if p.filter(&s.Filter, filterStops); p.accept("when") {
		s.When = p.cond()
	}
	return ""
}

// atNextLastsPart reports whether the current token is an `or` that starts another part of a `lasts` line.
func (p *parser) atNextLastsPart() bool {
	if p.lastsPart == noLastsPart || p.nesting > 0 || !p.tok().isWord("or") {
		return false
	}
	next := p.peek(1)
	switch {
	case p.lastsPart == lastsAmount, next.isWord("while") && startsOperand(p.peek(2)):
		return true
	case p.lastsPart == lastsEvents && next.Class != ClassNumber, next.isWord("not"), next.Class == ClassName && p.peek(2).is("("):
		return false
	}
	// What follows is a condition if it compares or tests something.
	for i, depth := 1, 0; ; i++ {
		switch t := p.peek(i); {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.Class == classEnd, depth == 0 && (t.isWord("or") || t.isWord("when")):
			return true
		case levelOf(t) == levelCompare || t.isWord(string(Casting)) || t.isWord(string(Dying)):
			return false
		}
	}
}
