package syntax

import "slices"

// statement reads the rest of a statement, or returns nil.
func (p *parser) statement(word string) Stmt {
	switch word {
	case "deal":
		return &Deal{Parts: p.parts(), To: p.requiredActor("to"), EventOptions: p.eventOptions()}
	case "heal":
		return &Heal{Amount: p.expr(), To: p.requiredActor("to"), EventOptions: p.eventOptions()}
	case "raise":
		return &Raise{Event: p.name(WantEvent), On: p.requiredActor("on"), EventOptions: p.eventOptions()}
	case "gain", "lose":
		return p.gain(word == "lose")
	case "set":
		return p.set()
	case "apply":
		return p.apply()
	case "remove":
		return p.remove()
	case "create":
		return p.create(&Create{})
	case "destroy", "interrupt", "take", "shuffle":
		return &Simple{Word: word, X: p.actor()}
	case "act":
		return p.act()
	case "turn":
		s := &Turn{Actor: p.actor()}
		p.need("into")
		s.Archetype, s.Named = p.nameOrValue(WantArchetype)
		return s
	case "launch":
		return p.launch()
	case "hit":
		return &Hit{Shot: p.actor(), On: p.requiredActor("on")}
	case "delay":
		s := &Delay{Actor: p.actor()}
		p.need("by")
		s.By = p.expr()
		return s
	case "reset":
		return p.reset()
	case "move":
		s := &Move{Actor: p.actor()}
		p.need("to")
		s.To = p.place()
		return s
	case "put":
		return &Put{Actor: p.actor(), First: p.accept("first"), Pile: p.requiredActor("in")}
	case "clear":
		s := &Clear{Queue: p.amount()}
		if !p.atEnd() {
			s.Count, s.Queue = s.Queue, p.actor()
		}
		return s
	case "do":
		s := &Do{Routine: p.name(WantRoutine)}
		if p.terms = 0; !p.atEnd() {
			s.Args = p.arguments("")
		}
		return s
	case "let":
		s := &Let{Name: p.newName()}
		p.needMark("=")
		s.Value = p.value()
		return s
	}
	return p.control(word)
}

func (p *parser) control(word string) Stmt {
	switch word {
	case "if":
		return &If{Branches: []*Branch{{Cond: p.branchCond()}}}
	case "else":
		if p.accept("if") {
			return &Branch{Cond: p.branchCond()}
		}
		return &Branch{}
	case "for":
		s := &For{Name: p.newName()}
		if p.need("in", "from") == "from" {
			s.From = p.expr()
			p.need("to")
			s.To = p.expr()
			return s
		}
		if t := p.tok(); (t.isWord("ally") || t.isWord("enemy")) && !p.peek(1).is(".") {
			p.need("one", "all", "up to")
		}
		s.In = p.value()
		return s
	case "together":
		return &Together{}
	case "repeat":
		return &Repeat{Until: p.until(), Count: p.expr()}
	case "pick":
		return &Pick{}
	case "stop":
		return &Simple{Word: word}
	case "wait":
		s := &Wait{Timer: p.timer("in"), Frozen: p.accept("frozen"), Queue: p.nameAfter("in", WantQueue)}
		s.Frozen = s.Frozen || p.accept("frozen")
		return s
	}
	return p.eventChange(word)
}

// until reads `until C up to`, if that comes next.
func (p *parser) until() (cond Expr) {
	if p.offer("until"); p.operandFollows() && p.accept("until") {
		cond = p.cond()
		p.need("up")
		p.need("to")
	}
	return cond
}

func (p *parser) option() Stmt {
	if t, next := p.tok(), p.peek(1); t.Class == ClassName && slices.Contains(inStatements.words(), t.Text) && t.Text != "if" &&
		(next.Class == ClassNumber || next.Class == ClassName && levelOf(next) == 0 && !next.isWord("when")) {
		p.fail(p.spanOf(t), CodeMisplaced, "each line under `pick` is a weight, such as `3`, with its statements indented below it")
		return nil
	}
	s := &Option{Weight: p.expr()}
	if p.accept("when") {
		s.When = p.cond()
	}
	return s
}

func (p *parser) act() *Act {
	p.findNamed("at", "with")
	s := &Act{Actor: p.actor()}
	s.Ability, s.Named = p.nameOrValue(WantAbility | WantTag)
	for seen := uint(0); ; {
		switch p.clause(&seen, "at", "with") {
		case "at":
			s.At = p.place()
		case "with":
			s.With = p.bindings(WantInput)
		default:
			return s
		}
	}
}

func (p *parser) branchCond() Expr {
	cond := p.cond()
	if t := p.tok(); t.isWord("then") {
		p.fail(p.spanOf(t), CodeForeign, "an `if` statement has no `then`: indent what it runs on the lines below")
	}
	return cond
}

// eventChange reads the statements that only a `before` rule may run.
func (p *parser) eventChange(word string) Stmt {
	switch word {
	case "scale":
		return &Simple{Word: word, X: p.expr()}
	case "resize":
		p.need("to")
		return &Simple{Word: word, X: p.expr()}
	case "redirect":
		return &Redirect{Amount: p.expr(), To: p.requiredActor("to")}
	case "cancel":
		return &Simple{Word: word}
	case "mark":
		return &Mark{Tag: p.name(WantTag)}
	case "add":
		s := &AddTo{Amount: p.amount()}
		if p.offer("once"); p.atName(WantPortion) {
			s.Portion = p.name(WantPortion)
		}
		return s
	case "convert":
		s := &Convert{Amount: p.expr(), Of: p.nameAfter("of", WantPortion)}
		p.need("to")
		s.To = p.name(WantPortion)
		return s
	case "absorb":
		return p.absorb()
	}
	return nil
}

// requiredActor reads a keyword that must be there, and an actor.
func (p *parser) requiredActor(word string) Expr {
	p.need(word)
	return p.actor()
}

// lineHasWord reports whether a word is still to come on the line.
func (p *parser) lineHasWord(word string) bool {
	return slices.ContainsFunc(p.tokens[p.pos:], func(t Token) bool { return t.isWord(word) })
}

func (p *parser) parts() (parts []Part) {
	for {
		part := Part{Amount: p.amount()}
		p.offerNames(WantPortion)
		// Without a `to` after it, the word is more likely a typo for `to` than a portion.
		if t, next := p.tok(), p.peek(1); t.isWord("of") && next.is("(") {
			p.keyword()
			part.Named = p.primary()
		} else if t.Class == ClassName && !t.isWord("to") &&
			(next.isWord("to") || next.is("+") || next.Class == classCursor || p.lineHasWord("to") && !t.isWord("x")) {
			part.Portion = p.name(WantPortion)
		} else if len(parts) > 0 {
			p.expected("a portion")
		}
		if parts = append(parts, part); part.Portion == nil && part.Named == nil || !p.acceptMark("+") {
			return parts
		}
	}
}

func (p *parser) eventOptions() (t EventOptions) {
	for seen := uint(0); ; {
		for p.atName(WantTag|WantPortion, "by", "with") {
			t.Tags = append(t.Tags, p.name(WantTag|WantPortion))
		}
		switch p.clause(&seen, "by", "with") {
		case "by":
			t.By = p.actor()
		case "with":
			t.With = p.bindings(WantField)
		default:
			return t
		}
	}
}

func (p *parser) gain(lose bool) *Gain {
	s := &Gain{Lose: lose, Pool: p.name(WantPool), Amount: p.expr()}
	for seen := uint(0); ; {
		switch p.clause(&seen, "on", "by") {
		case "on":
			s.On = p.actor()
		case "by":
			s.By = p.actor()
		default:
			return s
		}
	}
}

func (p *parser) set() *Set {
	s := &Set{Target: p.actor()}
	switch s.Target.(type) {
	case *Name, *Member, *Bad:
	default:
		p.fail(s.Target.Where(), CodeExpected, "`set` changes a pool, a stat, a link, a keep or a field, as in `set holder.Health = 1`")
		s.Target = &Bad{s.Target.Where()}
	}
	p.needMark("=")
	s.Value = p.value()
	return s
}

// count reads the optional N before a name and the keyword that follows that name.
func (p *parser) count(keyword string, want Want) Expr {
	p.offerNames(want)
	p.findNamed(keyword)
	t, next := p.tok(), p.peek(1)
	switch {
	case p.pos == p.namedAt:
	case t.Class == ClassName && (next.isWord(keyword) || next.Class == classEnd || next.Class == classCursor):
	case t.Class == ClassName && next.Class == ClassName && !next.isWord("this") && levelOf(next) == 0 && !p.lineHasWord(keyword):
	case t.isWord(keyword) || p.atEnd() || t.Class == classCursor:
	default:
		return p.amount()
	}
	return nil
}

func (p *parser) apply() *Apply {
	s := &Apply{Count: p.count("to", WantEffect)}
	s.Effect, s.Named = p.nameOrValue(WantEffect)
	s.To = p.requiredActor("to")
	for seen := uint(0); ; {
		switch p.clause(&seen, "for", "by", "with") {
		case "for":
			s.For = p.timer("by", "with")
		case "by":
			s.By = p.actor()
		case "with":
			s.With = p.bindings(WantKeep)
		default:
			return s
		}
	}
}

func (p *parser) remove() *Remove {
	s := &Remove{Count: p.count("from", WantEffect|WantTag)}
	if s.This = !p.peek(1).isWord("from") && p.accept("this"); s.This {
		return s
	}
	s.Name, s.Named = p.nameOrValue(WantEffect | WantTag)
	s.From = p.requiredActor("from")
	if p.accept("applied") {
		s.AppliedBy = p.requiredActor("by")
	}
	return s
}

func (p *parser) create(s *Create) *Create {
	s.Archetype, s.Named = p.nameOrValue(WantArchetype)
	words := []string{"with", "at", "as"}
	if s.Make {
		words = words[:2]
	}
	for seen := uint(0); ; {
		switch p.clause(&seen, words...) {
		case "as":
			s.As = p.newName()
		case "with":
			s.With = p.bindings(WantStat | WantPool | WantLink | WantSlot)
		case "at":
			s.At = p.place()
		default:
			return s
		}
	}
}

func (p *parser) launch() *Launch {
	words := []string{"as", "with", "toward", "speed", "hits", "for"}
	s := &Launch{}
	s.Archetype, s.Named = p.nameOrValue(WantArchetype)
	for seen := uint(0); ; {
		switch p.clause(&seen, words...) {
		case "as":
			s.As = p.newName()
		case "with":
			s.With = p.bindings(WantStat | WantPool | WantLink | WantSlot)
		case "toward":
			s.Toward = p.place(words...)
		case "speed":
			s.Speed = p.expr()
		case "hits":
			s.Hits = p.expr()
		case "for":
			s.For = p.expr()
		default:
			p.endOfOptions("`as`, `with`, `toward`, `speed`, `hits` or `for`")
			return s
		}
	}
}

func (p *parser) reset() *Reset {
	s := &Reset{Ability: p.name(WantAbility | WantTag)}
	for seen := uint(0); ; {
		switch p.clause(&seen, "on", "by") {
		case "on":
			s.On = p.actor()
		case "by":
			s.By = p.timer("on")
		default:
			return s
		}
	}
}

func (p *parser) absorb() *Absorb {
	s := &Absorb{}
	for seen := uint(0); ; {
		switch p.clause(&seen, "up", "into", "as") {
		case "up":
			p.need("to")
			s.Limit = p.expr()
		case "into":
			s.Into = p.name(WantPool | WantKeep)
		case "as":
			s.As = p.newName()
		default:
			if s.Limit == nil && s.Into == nil {
				p.expected("`up to` or `into`")
				s.Limit = &Bad{p.since(p.last)}
			}
			return s
		}
	}
}
