package check

import (
	"cmp"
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
		c.suppressBrokenNames(file)
		for _, decl := range file.Decls {
			c.begin(decl)
			c.declareLine(decl)
		}
	}
	c.out.CastStarted = idOf[ir.EventID](c.declareUnlessTaken(Event, "CastStarted"))
	c.out.Interrupted = idOf[ir.EventID](c.declareUnlessTaken(Event, "Interrupted"))
	c.declareUnlessTaken(Tag, redirectedTag)
	c.usage = newUsage(c.out)
	c.tagClosures = make([]ir.Tags, len(c.out.Tags))
	settings := map[string]setting{}
	var removed []*syntax.Removed
	for _, file := range files {
		for _, decl := range file.Decls {
			c.begin(decl)
			c.checkSetting(decl, settings)
			c.declareOldNames(decl)
			if line, ok := decl.(*syntax.Removed); ok {
				removed = append(removed, line)
			}
		}
	}
	for _, line := range removed {
		c.begin(line)
		c.declareRemoved(line)
	}
}

const redirectedTag = "Redirected"

// declareUnlessTaken declares a built-in that gives way to a catalog's own declaration, and then returns nil.
// It comes after all of those, so that it moves no id.
func (c *checker) declareUnlessTaken(kind Kind, name string) *Symbol {
	if c.lookup(name, kind.namespace()) != nil {
		return nil
	}
	return c.declare(kind, &syntax.Name{Text: name}, nil)
}

var metrics = map[string]ir.Metric{"straight": ir.Straight, "square": ir.Square, "taxicab": ir.Taxicab, "hex": ir.Hex}

// suppressBrokenNames notes the names that a line which could not be read may have been meant to declare.
func (c *checker) suppressBrokenNames(file *syntax.File) {
	if len(file.Diagnostics) == 0 {
		return
	}
	for _, decl := range file.Decls {
		text := decl.Where()
		if isBadLine(decl) {
			// Its block is dropped too, and it may be a `use`.
			text, c.incomplete = whole(decl), c.incomplete || strings.Contains(text.Raw(), ".ledger")
		} else if !decl.Head().Broken {
			continue
		}
		for word := range tokens(text) {
			c.suppressed[word] = true
		}
	}
	syntax.Walk(file.Decls, func(s syntax.Stmt) {
		if bad := isBadLine(s); bad || s.Head().Broken {
			words := slices.Collect(tokens(s.Where()))
			for i, word := range words {
				if mayDeclare(words, i, bad) {
					c.suppressed[word] = true
				}
			}
		}
	})
}

// mayDeclare reports whether a word of a faulty line may be a new name. Any other is still checked where it is used.
func mayDeclare(words []string, i int, unknownLine bool) bool {
	switch {
	case unknownLine && syntax.DeclarationOf(words[0]).Word != "":
		return true
	case i == 0:
		return unknownLine && len(words) > 1 && words[1] == "="
	case i == 1 && (unknownLine || slices.Contains([]string{"let", "keep", "for", "make", "find", "asks"}, words[0])):
		return true
	}
	return words[i-1] == "as"
}

func (c *checker) declareLine(decl syntax.Stmt) {
	kind, names := syntax.Declared(decl)
	if list, ok := decl.(*syntax.List); ok {
		c.declareList(list)
		return
	}
	if each, ok := decl.(*syntax.Each); ok {
		c.declareEach(each)
	}
	if kind == "" || kind == "table" { // declareTables has seen to those
		return
	}
	if d, ok := decl.(*syntax.Event); ok && len(d.Fields) > 0 {
		if event := c.lookup(d.Name.Text, Event); event != nil {
			c.refer(d.Name.Span, event, Uses) // the line adds fields to the event
			return
		}
	}
	sym := c.declare(KindNamed(kind), names[0], decl)
	switch d := decl.(type) {
	case *syntax.Stat:
		c.out.Stats[sym.id].ByType = d.ByType
	case *syntax.Slot:
		c.out.Slots[sym.id].T = cmp.Or(nameTypes[KindNamed(d.Kind)], unknown)
	case *syntax.Formula:
		c.declareParams(sym, d.Params)
	case *syntax.Routine:
		c.declareParams(sym, d.Params)
	case *syntax.Def:
		c.declareParams(sym, d.Params)
	default:
	}
}

// declareList lets a name be declared again, since two files may each declare the tags or links that they need.
func (c *checker) declareList(d *syntax.List) {
	kind := KindNamed(syntax.DeclarationOf(d.Word).Kind)
	if kind == 0 {
		return
	}
	if d.Body != nil {
		c.portionBlocks = append(c.portionBlocks, d)
	}
	for _, name := range d.Names {
		sym := c.lookup(name.Text, kind)
		if sym == nil {
			sym = c.declare(kind, name, d)
		} else {
			c.refer(name.Span, sym, Uses)
			if sym.Def.Source == name.Source && d.Under == nil && d.Renames == nil && d.Body == nil {
				c.warnf(name.Span, CodeNoEffect, "%s is already %s", quote(name.Text), withArticle(kind)).declared(sym)
			}
		}
		switch {
		case d.Under == nil || kind != Tag:
		case sym.Decl == nil:
			c.errorf(name.Span, CodeMisplaced, "the tag %s is built in, and cannot be put under another", quote(name.Text))
		default:
			c.parentTags[sym.id] = append(c.parentTags[sym.id], d.Under)
		}
	}
}

// declare makes a symbol and its place in the catalog. One whose name is taken is still checked, but never found.
func (c *checker) declare(kind Kind, name *syntax.Name, decl syntax.Stmt) *Symbol {
	sym := &Symbol{Kind: kind, Name: name.Text, Def: name.Span, Decl: decl, id: int32(len(c.all(kind)))}
	c.kinds[kind.slot()] = append(c.all(kind), sym)
	c.addToCatalog(sym)
	if name.Text == "" || c.nameIsTaken(sym) {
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

func (c *checker) nameIsTaken(sym *Symbol) bool {
	b, isFunction := builtins[sym.Name]
	if sym.Kind == Const && slices.Contains(builtinWords, sym.Name) || sym.Kind&(Formula|Curve) != 0 && isFunction && !b.givesWay {
		c.errorf(sym.Def, CodeDuplicate, "%s is built in, so %s needs another name", quote(sym.Name), withArticle(sym.Kind))
		return true
	}
	for other := c.names[sym.Name]; other != nil; other = other.next {
		if other.Kind&sym.Kind.namespace() == 0 || sym.Kind == Template && templateKind(other) != templateKind(sym) {
			continue
		}
		switch {
		case other.Decl == nil:
			c.errorf(sym.Def, CodeDuplicate, "the %s %s is built in", other.Kind, quote(sym.Name))
		case other.Kind == sym.Kind:
			c.errorf(sym.Def, CodeDuplicate, "the %s %s is declared twice", sym.Kind, quote(sym.Name)).note(other.Def, "first here")
		default:
			p := c.errorf(sym.Def, CodeDuplicate, "%s is already %s, and %s cannot share its name",
				quote(sym.Name), withArticle(other.Kind), withArticle(sym.Kind)).declared(other)
			if sym.Kind|other.Kind == Tag|Portion {
				p.explainPortion(sym.Name)
			}
		}
		c.suppressed[sym.Name] = true
		return true
	}
	return false
}

func (c *checker) addToCatalog(sym *Symbol) {
	out, decl := c.out, ir.Decl{Name: sym.Name, Pos: pos(sym.Def)}
	switch sym.Kind {
	case Portion:
		out.Portions = append(out.Portions, decl)
	case Stage:
		out.Stages = append(out.Stages, decl)
	case Tag:
		out.Tags, c.parentTags = append(out.Tags, decl), append(c.parentTags, nil)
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
	case Slot:
		out.Slots = append(out.Slots, &ir.Slot{Decl: decl})
	case Table:
		out.Tables = append(out.Tables, &ir.Table{Decl: decl})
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

// declareOwned makes the symbol of a name that belongs to another.
func (c *checker) declareOwned(owner *Symbol, kind Kind, name *syntax.Name, decl syntax.Stmt, id int) *Symbol {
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
			c.errorf(name.Span, CodeDuplicate, "%s has two parameters named %s", quote(owner.Name), quote(name.Text))
		} else {
			c.declareOwned(owner, Param, name, owner.Decl, i)
		}
	}
}

// setting is the value of a line such as `rate` or `damage`, which two files may both give if they agree.
type setting struct {
	value int
	at    Span
}

// checkSetting checks the top-level lines that declare no name of their own.
func (c *checker) checkSetting(decl syntax.Stmt, settings map[string]setting) {
	set := func(word string, value int) int {
		if first, ok := settings[word]; ok {
			if first.value != value {
				c.errorf(decl.Where(), CodeDuplicate, "a catalog has one %s, and this is not the same as the first", quote(word)).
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
	case *syntax.Setting:
		if d.Word == "auras" {
			c.out.AurasAtOnce = true
		} else {
			c.out.Metric = ir.Metric(set(d.Word, int(metrics[d.Value])))
		}
	case *syntax.Rate:
		n, ok := d.Value.(*syntax.Number)
		if !ok || n.Value%int64(num.One) != 0 || n.Value == 0 || num.Int(num.Num(n.Value)) > maxRate {
			c.errorf(d.Value.Where(), CodeValue, "`rate` takes a whole number of ticks a second, from 1 to 1,000,000")
			return
		}
		c.usage.takesTime = true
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
	default:
	}
}
