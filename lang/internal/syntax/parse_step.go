package syntax

import "strings"

// step reads the rest of a line of a play, or returns nil.
func (p *parser) step(word string) Stmt {
	switch word {
	case "make":
		return p.create(&Create{Make: true, As: p.name(WantNew)})
	case "find":
		return &Find{Name: p.name(WantNew), Archetype: p.name(WantArchetype)}
	case "seed":
		return &Simple{Word: word, X: p.expr()}
	case "rolls":
		return &Setting{Word: word, Value: p.need("lowest", "highest", "seeded")}
	case "save":
		return &Simple{Word: word}
	case "reload":
		return &Reload{Path: p.filePath()}
	case "measure":
		return &Let{Measure: true, Name: p.name(WantNew), Value: p.assigned()}
	case "advance":
		s := &Advance{Until: p.until(), Time: p.expr()}
		p.offer("ticks")
		return s
	case "expect":
		return p.expect()
	}
	return p.statement(word)
}

func (p *parser) expect() *Expect {
	start, next, s := p.tok().Start, p.peek(1), &Expect{}
	p.offer("done", "started", "fault", "refused", "raised")
	// These words are names where an operator or a dot follows them.
	if next.Class != ClassOperator && levelOf(next) == 0 {
		s.Word = p.oneOf("done", "started", "fault", "refused", "raised")
	}
	switch s.Word {
	case "":
		s.Cond = p.cond()
	case "refused":
		p.refusal(s)
	case "raised":
		s.Name = p.name(WantEvent)
		if t := p.tok(); !p.atEnd() && t.Class != ClassCitation && !t.isWord("from") && !t.isWord("where") {
			if s.Times = p.expr(); !p.tok().isWord("time") {
				p.need("times")
			} else {
				p.keyword()
			}
		}
		if p.accept("where") {
			s.Cond = p.cond()
		}
	}
	s.Claim = p.since(start)
	if p.offer("from"); p.tok().Class == ClassCitation {
		from, text, _ := strings.Cut(p.take().Text[len("from"):], ":")
		s.From, s.Text = strings.TrimSpace(from), strings.TrimSpace(text)
	}
	return s
}

func (p *parser) refusal(s *Expect) {
	t := p.tok()
	s.Name = &Name{p.spanOf(t), p.need(Refusals...)}
	if s.Name.Text == "CannotAfford" && p.accept("need") {
		s.Need = p.expr()
		p.need("have")
		s.Have = p.expr()
	}
	if s.Name.Text == "Requirement" && p.tok().Class == ClassString {
		s.Words = p.quoted()
	}
}
