package syntax

// declaration reads the rest of a top-level line of a catalog, or returns nil.
func (p *parser) declaration(word string) Stmt {
	if d := DeclarationOf(word); d.parse != nil {
		return d.parse(p, word)
	}
	return nil
}

func (p *parser) nameList(word string) Stmt { return &List{Word: word, Names: p.newNames()} }

func (p *parser) tagList(word string) Stmt {
	return &List{Word: word, Names: p.newNames("under"), Under: p.nameAfter("under", WantTag)}
}

// setting returns the parser of a line that picks one declared name, such as `damage Health`.
func setting(want Want) func(*parser, string) Stmt {
	return func(p *parser, word string) Stmt {
		return &List{Word: word, Names: withoutMissing([]*Name{p.name(want)})}
	}
}

func (p *parser) metric(word string) Stmt {
	return &Setting{Word: word, Value: p.need("straight", "square", "taxicab", "hex")}
}

func (p *parser) rate(string) Stmt { return &Rate{Value: p.expr()} }

func (p *parser) event(string) Stmt {
	s := &Event{Name: p.newName()}
	for more := !p.atEnd(); more; more = p.acceptMark(",") || p.atName(WantNew) {
		s.Fields = append(s.Fields, p.newNameInList())
	}
	s.Fields = withoutMissing(s.Fields)
	return s
}

func (p *parser) removed(string) Stmt {
	p.need("archetype")
	return &Removed{Names: p.names(WantOld)}
}

func (p *parser) constant(string) Stmt { return &Const{Name: p.newName(), Value: p.assigned()} }

func (p *parser) formula(string) Stmt {
	return &Formula{Name: p.newName(), Params: p.parameters(nil), Value: p.assigned()}
}

func (p *parser) routine(string) Stmt { return &Routine{Name: p.newName(), Params: p.parameters(nil)} }

func (p *parser) definition(word string) Stmt {
	if next := p.peek(1); next.Class != ClassName && next.Class != classCursor || next.isWord("from") || next.isWord("was") || !p.accept("each") {
		return p.def(word, false)
	}
	s := &Each{Kind: word, Table: p.name(WantTable)}
	p.need("from")
	s.From = p.name(WantTemplate)
	return s
}

var nameKinds = []string{"effect", "ability", "archetype", "portion"}

func (p *parser) slot(string) Stmt {
	s := &Slot{Name: p.newName()}
	p.need("of")
	s.Kind = p.need(nameKinds...)
	return s
}

func (p *parser) auras(word string) Stmt {
	p.need("at")
	return &Setting{Word: word, Value: p.need("once")}
}

func (p *parser) template(string) Stmt {
	if kind := p.need("archetype", "effect", "ability"); kind != "" {
		return p.def(kind, true)
	}
	return nil
}

func (p *parser) use(word string) Stmt {
	s, several := &Use{}, word == "catalog"
	for more := true; more; more = several && (p.acceptMark(",") || !p.atEnd()) {
		if path := p.filePath(); path.Value != "" {
			s.Paths = append(s.Paths, path)
		}
	}
	return s
}

func (p *parser) stat(string) Stmt {
	s := &Stat{Name: p.newName()}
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

func (p *parser) pool(string) Stmt {
	s := &Pool{Name: p.newName()}
	for seen := uint(0); ; {
		switch p.clause(&seen, "min", "max", "whole", "carries", "keeps") {
		case "min":
			s.Min = p.expr()
		case "max":
			s.Max = p.expr()
		case "whole":
			s.Whole = true
		case "keeps":
			s.Keeps = p.need("ratio", "missing")
		case "carries":
			s.Carries = true
		default:
			p.endOfOptions("`min`, `max`, `whole`, `carries`, `keeps ratio` or `keeps missing`")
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

func (p *parser) curve(string) Stmt {
	s := &Curve{Name: p.newName(), Steps: p.accept("steps")}
	for more := true; more; more = p.acceptMark(",") {
		s.Points = append(s.Points, Point{p.coordinate(), p.coordinate()})
	}
	p.endOfOptions("a comma between points")
	return s
}

func (p *parser) def(kind string, template bool) *Def {
	s := &Def{Kind: kind, Template: template, Name: p.newName()}
	if template {
		s.Params = p.parameters(&s.Defaults)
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
		return p.use(word)
	case "setup":
		return &Play{}
	case "play":
		return &Play{Title: p.quoted()}
	}
	return nil
}
