package syntax

// declaration reads the rest of a top-level line of a catalog, or returns nil.
func (p *parser) declaration(word string) Stmt {
	switch word {
	case "use":
		return p.use(false)
	case "rate":
		return &Rate{Value: p.expr()}
	case "portions", "stages", "link", "pile", "queue":
		return &List{Word: word, Names: p.names(WantNew)}
	case "tags":
		return &List{Word: word, Names: p.names(WantNew, "under"), Under: p.nameAfter("under", WantTag)}
	case "allegiance":
		return &List{Word: word, Names: present([]*Name{p.name(WantLink)})}
	case "damage":
		return &List{Word: word, Names: present([]*Name{p.name(WantPool)})}
	case "stat":
		return p.stat()
	case "pool":
		return p.pool()
	case "event":
		s := &Event{Name: p.name(WantNew)}
		if !p.atEnd() {
			s.Fields = p.names(WantNew)
		}
		return s
	case "const":
		return &Const{Name: p.name(WantNew), Value: p.assigned()}
	case "formula":
		return &Formula{Name: p.name(WantNew), Params: p.parameters(), Value: p.assigned()}
	case "routine":
		return &Routine{Name: p.name(WantNew), Params: p.parameters()}
	case "curve":
		return p.curve()
	case "archetype", "effect", "ability":
		return p.def(word, false)
	case "template":
		if kind := p.need("archetype", "effect", "ability"); kind != "" {
			return p.def(kind, true)
		}
	}
	return nil
}

func (p *parser) use(several bool) *Use {
	s := &Use{}
	for more := true; more; more = several && (p.acceptMark(",") || !p.atEnd()) {
		if path := p.filePath(); path.Value != "" {
			s.Paths = append(s.Paths, path)
		}
	}
	return s
}

func (p *parser) stat() *Stat {
	s := &Stat{Name: p.name(WantNew)}
	for seen := uint(0); ; {
		switch p.clause(&seen, "by", "default", "min", "max", "whole") {
		case "by":
			p.need("type")
			s.ByType = true
		case "default":
			s.Default = p.expr()
		case "min":
			s.Min = p.expr()
		case "max":
			s.Max = p.expr()
		case "whole":
			s.Whole = true
		default:
			p.endOfOptions("`by type`, `default`, `min`, `max` or `whole`")
			return s
		}
	}
}

func (p *parser) pool() *Pool {
	s := &Pool{Name: p.name(WantNew)}
	for seen := uint(0); ; {
		switch p.clause(&seen, "min", "max", "whole", "keeps") {
		case "min":
			s.Min = p.expr()
		case "max":
			s.Max = p.expr()
		case "whole":
			s.Whole = true
		case "keeps":
			p.need("ratio")
			s.KeepsRatio = true
		default:
			p.endOfOptions("`min`, `max`, `whole` or `keeps ratio`")
			return s
		}
	}
}

// endOfOptions lists what a line takes, if something else is left on it.
func (p *parser) endOfOptions(options string) {
	if !p.atEnd() {
		p.expected(options)
	}
}

func (p *parser) curve() *Curve {
	s := &Curve{Name: p.name(WantNew), Steps: p.accept("steps")}
	for more := true; more; more = p.acceptMark(",") {
		s.Points = append(s.Points, Point{p.coordinate(), p.coordinate()})
	}
	p.endOfOptions("a comma between points")
	return s
}

func (p *parser) def(kind string, template bool) *Def {
	s := &Def{Kind: kind, Template: template, Name: p.name(WantNew)}
	if template {
		s.Params = p.parameters()
	} else if p.tok().is("(") {
		p.fail(p.spanOf(p.tok()), CodeExpected, "only a template takes parameters: write `template %s`", kind)
	}
	want := WantTemplate
	if kind == "archetype" {
		want |= WantArchetype
	}
	if s.From = p.nameAfter("from", want); s.From != nil && p.tok().is("(") {
		p.terms = 0
		s.Called, s.Args = true, p.arguments("")
	}
	return s
}

// playDeclaration reads the rest of a top-level line of a play file, or returns nil.
func (p *parser) playDeclaration(word string) Stmt {
	switch word {
	case "catalog":
		return p.use(true)
	case "setup":
		return &Play{}
	case "play":
		return &Play{Title: p.quoted()}
	}
	return nil
}
