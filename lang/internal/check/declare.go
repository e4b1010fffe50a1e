package check

import (
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

var (
	builtinTags   = []string{ir.TagPeriodic: "Periodic", ir.TagProc: "Proc"}
	builtinEvents = []string{
		ir.Damage: "Damage", ir.Heal: "Heal", ir.Gain: "Gain", ir.Lose: "Lose",
		ir.Applied: "Applied", ir.Removed: "Removed", ir.Used: "Used", ir.Created: "Created",
	}
	listKinds = map[string]Kind{"portions": Portion, "stages": Stage, "tags": Tag, "link": Link, "pile": Pile, "queue": Queue}
	defKinds  = map[string]Kind{"archetype": Archetype, "effect": Effect, "ability": Ability}
)

// declareAll gives every top-level name its symbol and its id, so that declarations may come in any order.
func (c *checker) declareAll(files []*syntax.File) {
	for _, name := range builtinTags {
		c.declare(Tag, &syntax.Name{Text: name}, nil)
	}
	for _, name := range builtinEvents {
		c.declare(Event, &syntax.Name{Text: name}, nil)
	}
	for _, file := range files {
		c.out.Files = append(c.out.Files, file.Source.Path)
		c.excuse(file)
		for _, decl := range file.Decls {
			c.begin(decl)
			c.declareLine(decl)
		}
	}
	c.facts = newFacts(c.out)
	c.closures = make([]ir.Tags, len(c.out.Tags))
	settings := map[string]setting{}
	for _, file := range files {
		for _, decl := range file.Decls {
			c.begin(decl)
			c.settle(decl, settings)
		}
	}
}

// excuse notes the names that a line which could not be read may have been meant to declare.
func (c *checker) excuse(file *syntax.File) {
	if len(file.Diagnostics) == 0 {
		return
	}
	for _, decl := range file.Decls {
		text := decl.Where()
		if isBadLine(decl) {
			// Its block is dropped too, and it may be a `use`.
			text, c.blind = whole(decl), c.blind || strings.Contains(text.Raw(), ".ledger")
		} else if !decl.Head().Broken {
			continue
		}
		for word := range tokens(text) {
			c.excused[word] = true
		}
	}
	syntax.Walk(file.Decls, func(s syntax.Stmt) {
		if bad := isBadLine(s); bad || s.Head().Broken {
			words := slices.Collect(tokens(s.Where()))
			for i, word := range words {
				if mayDeclare(words, i, bad) {
					c.excused[word] = true
				}
			}
		}
	})
}

// mayDeclare reports whether a word of a faulty line may be a new name. Any other is still checked where it is used.
func mayDeclare(words []string, i int, unknownLine bool) bool {
	switch {
	case unknownLine && syntax.Declares(words[0]):
		return true
	case i == 0:
		return unknownLine && len(words) > 1 && words[1] == "="
	case i == 1 && (unknownLine || slices.Contains([]string{"let", "keep", "for", "make", "find"}, words[0])):
		return true
	}
	return words[i-1] == "as"
}

func (c *checker) declareLine(decl syntax.Stmt) {
	switch d := decl.(type) {
	case *syntax.List:
		c.declareList(d)
	case *syntax.Stat:
		c.out.Stats[c.declare(Stat, d.Name, d).id].ByType = d.ByType
	case *syntax.Pool:
		c.declare(Pool, d.Name, d)
	case *syntax.Event:
		if sym := c.lookup(d.Name.Text, Event); sym != nil && len(d.Fields) > 0 {
			c.refer(d.Name.Span, sym, Uses)
		} else {
			c.declare(Event, d.Name, d)
		}
	case *syntax.Const:
		c.declare(Const, d.Name, d)
	case *syntax.Curve:
		c.declare(Curve, d.Name, d)
	case *syntax.Formula:
		c.declareParams(c.declare(Formula, d.Name, d), d.Params)
	case *syntax.Routine:
		c.declareParams(c.declare(Routine, d.Name, d), d.Params)
	case *syntax.Def:
		if d.Template {
			c.declareParams(c.declare(Template, d.Name, d), d.Params)
		} else if kind := defKinds[d.Kind]; kind != 0 {
			c.declare(kind, d.Name, d)
		}
	}
}

// declareList lets a name stand again, since two files may each declare the tags or links that they need.
func (c *checker) declareList(d *syntax.List) {
	kind := listKinds[d.Word]
	if kind == 0 {
		return
	}
	for _, name := range d.Names {
		sym := c.lookup(name.Text, kind)
		if sym == nil {
			sym = c.declare(kind, name, d)
		} else {
			c.refer(name.Span, sym, Uses)
			if sym.Def.Source == name.Source && d.Under == nil {
				c.warnf(name.Span, CodeNoEffect, "%s is already %s", q(name.Text), one(kind)).declared(sym)
			}
		}
		switch {
		case d.Under == nil || kind != Tag:
		case sym.Decl == nil:
			c.errorf(name.Span, CodeMisplaced, "the tag %s is built in, and cannot be put under another", q(name.Text))
		default:
			c.unders[sym.id] = append(c.unders[sym.id], d.Under)
		}
	}
}

// declare makes a symbol and its place in the catalog. One whose name is taken is still checked, but never found.
func (c *checker) declare(kind Kind, name *syntax.Name, decl syntax.Stmt) *Symbol {
	sym := &Symbol{Kind: kind, Name: name.Text, Def: name.Span, Decl: decl, id: int32(len(c.all(kind)))}
	c.kinds[kind.slot()] = append(c.all(kind), sym)
	c.allot(sym)
	if name.Text == "" || c.taken(sym) {
		return sym
	}
	sym.next, c.names[name.Text] = c.names[name.Text], sym
	if c.index != nil {
		c.index.Symbols = append(c.index.Symbols, sym)
		if decl != nil {
			c.index.Refs = append(c.index.Refs, Ref{name.Span, sym, Defines, sym})
		}
	}
	return sym
}

func (c *checker) taken(sym *Symbol) bool {
	_, isFunction := builtins[sym.Name]
	if sym.Kind == Const && slices.Contains(ownWords, sym.Name) || sym.Kind&(Formula|Curve) != 0 && isFunction {
		c.errorf(sym.Def, CodeDuplicate, "%s is built in, so %s needs another name", q(sym.Name), one(sym.Kind))
		return true
	}
	for rival := c.names[sym.Name]; rival != nil; rival = rival.next {
		if rival.Kind&sym.Kind.rivals() == 0 || sym.Kind == Template && templateKind(rival) != templateKind(sym) {
			continue
		}
		switch {
		case rival.Decl == nil:
			c.errorf(sym.Def, CodeDuplicate, "the %s %s is built in", rival.Kind, q(sym.Name))
		case rival.Kind == sym.Kind:
			c.errorf(sym.Def, CodeDuplicate, "the %s %s is declared twice", sym.Kind, q(sym.Name)).note(rival.Def, "first here")
		default:
			c.errorf(sym.Def, CodeDuplicate, "%s is already %s, and %s cannot share its name",
				q(sym.Name), one(rival.Kind), one(sym.Kind)).declared(rival)
		}
		c.excused[sym.Name] = true
		return true
	}
	return false
}

func (c *checker) allot(sym *Symbol) {
	out, decl := c.out, ir.Decl{Name: sym.Name, Pos: pos(sym.Def)}
	switch sym.Kind {
	case Portion:
		out.Portions = append(out.Portions, decl)
	case Stage:
		out.Stages = append(out.Stages, decl)
	case Tag:
		out.Tags, c.unders = append(out.Tags, decl), append(c.unders, nil)
	case Link:
		out.Links = append(out.Links, decl)
	case Pile:
		out.Piles = append(out.Piles, decl)
	case Queue:
		out.Queues = append(out.Queues, decl)
	case Stat:
		out.Stats = append(out.Stats, &ir.Stat{Decl: decl})
	case Pool:
		out.Pools = append(out.Pools, &ir.Pool{Decl: decl})
	case Event:
		out.Events = append(out.Events, &ir.Event{Decl: decl})
	case Const:
		out.Consts = append(out.Consts, &ir.Const{Decl: decl})
	case Curve:
		c.curves = append(c.curves, &ir.Curve{Decl: decl})
	case Archetype:
		out.Archetypes = append(out.Archetypes, &ir.Archetype{Decl: decl, Parent: ir.None})
	case Effect:
		out.Effects = append(out.Effects, &ir.Effect{Decl: decl})
	case Ability:
		out.Abilities = append(out.Abilities, &ir.Ability{Decl: decl})
	}
}

// own makes the symbol of a name that belongs to another.
func (c *checker) own(owner *Symbol, kind Kind, name *syntax.Name, decl syntax.Stmt, id int) *Symbol {
	sym := &Symbol{Kind: kind, Name: name.Text, Def: name.Span, Decl: decl, Owner: owner, id: int32(id)}
	c.owned[owned{owner, kind, name.Text}] = sym
	if c.index != nil {
		c.index.Symbols = append(c.index.Symbols, sym)
		if owner != nil {
			c.index.Refs = append(c.index.Refs, Ref{name.Span, sym, Defines, owner})
		}
	}
	return sym
}

func (c *checker) declareParams(owner *Symbol, params []*syntax.Name) {
	for i, name := range params {
		if c.owned[owned{owner, Param, name.Text}] != nil {
			c.errorf(name.Span, CodeDuplicate, "%s has two parameters named %s", q(owner.Name), q(name.Text))
		} else {
			c.own(owner, Param, name, owner.Decl, i)
		}
	}
}

// setting is the value of `rate`, `allegiance` or `damage`, which two files may both give if they agree.
type setting struct {
	value int
	at    Span
}

// settle checks the top-level lines that declare no name of their own.
func (c *checker) settle(decl syntax.Stmt, settings map[string]setting) {
	set := func(word string, value int) int {
		if first, ok := settings[word]; ok {
			if first.value != value {
				c.errorf(decl.Where(), CodeDuplicate, "a catalog has one %s, and this is not the same as the first", q(word)).
					note(first.at, "first here")
			}
			return first.value
		}
		settings[word] = setting{value, decl.Where()}
		return value
	}
	switch d := decl.(type) {
	case *syntax.Event:
		c.declareFields(d)
	case *syntax.Rate:
		n, ok := d.Value.(*syntax.Number)
		if !ok || n.Value%int64(num.One) != 0 || n.Value == 0 || num.Int(num.Num(n.Value)) > maxRate {
			c.errorf(d.Value.Where(), CodeValue, "`rate` takes a whole number of ticks a second, from 1 to 1,000,000")
			return
		}
		c.out.Rate = set("rate", int(num.Int(num.Num(n.Value))))
	case *syntax.List:
		if d.Under != nil {
			c.find(d.Under, Tag, Uses)
		}
		c.namesDamage = c.namesDamage || d.Word == "damage"
		for _, name := range d.Names {
			switch d.Word {
			case "allegiance":
				if link := c.find(name, Link, Uses); link != nil {
					c.out.Allegiance = ir.LinkID(set(d.Word, int(link.id)))
				}
			case "damage":
				if pool := c.find(name, Pool, Uses); pool != nil {
					c.out.DamagePool = ir.PoolID(set(d.Word, int(pool.id)))
				}
			}
		}
	}
}
