package syntax

// filterStops end the names of a filter on a line of an effect.
var filterStops = []string{"having", "unless", "when", "at", "even", "per"}

func (p *parser) archetypeLine(word string) Stmt {
	switch word {
	case "tags":
		return &List{Word: word, Names: p.names(WantTag)}
	case "full", "pools":
		return &List{Word: word, Names: p.names(WantPool)}
	case "has":
		return &List{Word: word, Names: p.names(WantEffect)}
	case "base":
		s := &Base{StatName: p.statName(WantStat | WantSlot)}
		if t := p.tok(); t.is("=") {
			if entry, first := p.report(p.spanOf(t), CodeForeign, "a `base` takes no `=`: write `base %s 10`", s.Name.Text); first {
				entry.Replace(p.spanOf(t), "")
			}
			p.take()
		}
		s.Value = p.expr()
		return s
	case "with":
		return &With{Bindings: p.bindings(WantPool)}
	case "grants":
		return p.grants()
	case "hidden":
		return &Simple{Word: word}
	}
	return p.wordsLine(word)
}

// wordsLine reads the rest of a line for players, or returns nil.
func (p *parser) wordsLine(word string) Stmt {
	switch word {
	case "title", "text", "icon":
		return &Words{Word: word, Value: p.textOrParameter()}
	case "meta":
		return &Words{Word: word, Key: p.name(WantNew), Value: p.textOrParameter()}
	case "show":
		return &Show{Name: p.name(WantNew), Value: p.assigned()}
	}
	return nil
}

func (p *parser) textOrParameter() Expr {
	if p.tok().Class == ClassName && p.peek(1).Class == classEnd {
		return p.name(WantValue)
	}
	return p.quoted()
}

func (p *parser) grants() *Grants {
	s := &Grants{Names: []*Name{p.name(WantAbility)}}
	for !p.tok().isWord("auto") && (p.acceptMark(",") || p.atName(WantAbility)) {
		s.Names = append(s.Names, p.name(WantAbility))
	}
	s.Names = withoutMissing(s.Names)
	if t := p.tok(); p.accept("auto") {
		if s.Auto = true; len(s.Names) > 1 {
			p.fail(p.spanOf(t), CodeExpected, "`auto` takes one ability: give it a `grants` line of its own")
		}
		if p.accept("by") {
			s.Rank = p.rank()
		}
	}
	return s
}

func (p *parser) effectLine(word string) Stmt {
	switch word {
	case "tags":
		return &List{Word: word, Names: p.names(WantTag | WantPortion)}
	case "gives":
		return &List{Word: word, Names: p.names(WantTag)}
	case "immune":
		p.need("to")
		return &List{Word: word, Names: p.names(WantTag | WantEffect)}
	case "blocks":
		if (p.peek(1).Class == classEnd || p.tok().Class == classCursor) && p.accept("all") {
			return &List{Word: word, All: true}
		}
		return &List{Word: word, Names: p.names(WantTag | WantAbility)}
	case "grants":
		return p.grants()
	case "lasts":
		return p.lasts()
	case "stacks":
		return p.stacks()
	case "keep":
		return &Keep{Name: p.newName(), Value: p.assigned()}
	case "aura":
		s := &Aura{Effect: p.name(WantEffect)}
		p.need("to")
		s.Selector = p.selector()
		return s
	case "dies":
		return p.dies()
	case "every":
		return &Every{Period: p.expr()}
	case "on":
		return &On{AtEnd: p.need("start", "end") == "end"}
	case "before", "after":
		return p.rule(word == "after")
	}
	return p.wordsLine(word)
}

func (p *parser) stacks() *Stacks {
	s := &Stacks{}
	for seen := uint(0); ; {
		t := p.tok()
		switch word := p.clause(&seen, "up", "by", "refresh", "extend", "fixed", "each"); word {
		case "up":
			p.need("to")
			s.Limit = p.expr()
		case "by":
			p.need("source")
			s.BySource = true
		case "":
			p.endOfOptions("`up to`, `refresh`, `extend`, `fixed`, `each` or `by source`")
			return s
		default:
			if s.Mode != "" {
				p.fail(p.spanOf(t), CodeRepeated, "an effect stacks in one way: `%s` or `%s`, not both", s.Mode, word)
			}
			s.Mode = word
		}
	}
}

func (p *parser) dies() *Dies {
	p.need("at")
	p.need("no")
	s := &Dies{Pool: p.name(WantPool)}
	for seen := uint(0); ; {
		switch p.clause(&seen, "raising", "leaving") {
		case "raising":
			s.Raising = p.name(WantEvent)
		case "leaving":
			s.Leaving = p.name(WantEffect)
		default:
			return s
		}
	}
}

func (p *parser) rule(after bool) *Rule {
	s := &Rule{After: after, Event: p.name(WantEvent), By: p.need("by", "of") == "by"}
	s.Who = p.need("holder", "ally", "enemy", "anyone", "source")
	for seen := uint(0); ; {
		p.filter(&s.Filter, filterStops)
		switch p.clause(&seen, "at", "when", "even") {
		case "at":
			s.Stage = p.name(WantStage)
		case "when":
			s.When = p.cond()
		case "even":
			p.need("procs")
			s.EvenProcs = true
		default:
			return s
		}
	}
}

// atModifier tells a modifier from the other lines of an effect, even when its
// stat is spelled like one of their keywords.
func (p *parser) atModifier() bool {
	first, second, third := p.tok(), p.peek(1), p.peek(2)
	if first.Class != ClassName {
		return false
	}
	if second.is(".") || second.is("+") || second.is("*") || second.is("=") {
		return true
	}
	switch first.Text {
	case "lasts", "every": // what follows may be an expression
		return second.isWord("x") && third.Class == ClassNumber || second.is("-") && second.End < third.Start
	case "title", "text", "icon", "show", "meta":
		return second.is("-") || second.isWord("x") && !third.is("=") && third.Class != ClassString && third.Class != classEnd
	case "tags", "gives", "blocks", "grants", "keep", "aura", "before", "after": // or a name
		return second.is("-") || second.isWord("x") && (third.Class == ClassNumber || third.is("(") || p.peek(3).is("."))
	}
	return second.is("-") || second.isWord("x") || second.Class == classCursor && placesFor(first.Text) == ""
}

func (p *parser) modifier() *Modifier {
	s := &Modifier{StatName: p.statName(WantStat), Op: Mul}
	if t := p.tok(); t.is("+") || t.is("-") || t.is("*") || t.is("=") {
		s.Op = Op(p.take().Text)
	} else if !p.accept("x") {
		p.expected("`+`, `-`, `x` or `=`")
	}
	s.Amount = p.expr()
	for seen := uint(0); ; {
		p.filter(&s.Filter, filterStops)
		switch p.clause(&seen, "per", "strongest", "when") {
		case "per":
			p.need("stack")
			s.PerStack = true
		case "strongest":
			s.Strongest, s.Group = true, p.nameAfter("of", WantGroup)
		case "when":
			s.When = p.cond()
		default:
			return s
		}
	}
}

func (p *parser) abilityLine(word string) Stmt {
	switch word {
	case "tags":
		return &List{Word: word, Names: p.names(WantTag | WantPortion)}
	case "target":
		return p.target()
	case "requires":
		s := &Requires{Cond: p.cond()}
		if p.accept("else") {
			s.Words = p.quoted()
		}
		return s
	case "cost":
		s := &Cost{Pool: p.name(WantPool)}
		if p.offer("all"); p.peek(1).isWord("as") && p.accept("all") {
			p.keyword()
			s.As = p.name(WantNew)
		} else {
			s.Amount = p.expr()
		}
		s.On = p.actorAfter("on")
		return s
	case "asks":
		return p.asks()
	case "cooldown":
		return p.cooldown()
	case "charges":
		return &Charges{Count: p.expr()}
	case "cast":
		return &Cast{Time: p.expr()}
	case "channel":
		s := &Cast{Time: p.expr()}
		p.need("every")
		s.Every = p.expr()
		return s
	}
	if s := p.wordsLine(word); s != nil {
		return s
	}
	return p.statement(word)
}

func (p *parser) asks() *Asks {
	s := &Asks{Name: p.name(WantNew)}
	if p.atSelector() {
		s.Selector = p.selector()
		return s
	}
	p.need("from", "one")
	s.From = p.expr()
	p.need("to")
	s.To = p.expr()
	return s
}

func (p *parser) cooldown() *Cooldown {
	s := &Cooldown{Timer: p.timer("shared", "rate")}
	for seen := uint(0); ; {
		switch p.clause(&seen, "shared", "rate") {
		case "shared":
			s.Shared = p.was(p.name(WantShared), true)
		case "rate":
			s.Rate = p.expr()
		default:
			return s
		}
	}
}

func (p *parser) target() *Target {
	if !p.accept("point") {
		if !p.atSelector() {
			p.need("one", "point")
		}
		return &Target{Selector: p.selector()}
	}
	if p.accept("within") {
		return &Target{Within: p.expr()}
	}
	return &Target{}
}
