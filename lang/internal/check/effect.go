package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// keep is a keep of an effect.
type keep struct {
	name  string
	index int
	use   *templateUse // of the line that declares it
	sym   *Symbol
	def   Span
	was   []string

	percent, readsSource bool // of its value as it is written
}

// declareKeeps names the keeps of a definition ahead of its lines, since an `apply` anywhere may set them.
func (c *checker) declareKeeps(def *definition) {
	renamed := false
	c.keepLines(def, func(s *syntax.Keep, name *syntax.Name) {
		renamed = renamed || s.Renames != nil
		if k := def.keepOf[name.Text]; k != nil {
			c.refer(name.Span, k.sym, Modifies)
			return
		}
		if def.keepOf == nil {
			def.keepOf = map[string]*keep{}
		}
		k := &keep{name: name.Text, index: len(def.keeps), use: c.lineUse, sym: c.innerSymbol(Keep, name, s), def: name.Span}
		def.keeps, def.keepOf[name.Text] = append(def.keeps, k), k
	})
	if !renamed {
		return
	}
	c.keepLines(def, func(s *syntax.Keep, name *syntax.Name) {
		k := def.keepOf[name.Text]
		k.was = append(k.was, c.claimOldNames(s, &syntax.Name{Span: s.Name.Span, Text: name.Text}, def.sym, Keep, func(old string) (Span, bool) {
			if other := def.keepOf[old]; other != nil {
				return other.def, true
			}
			return Span{}, false
		})...)
	})
}

// keepLines visits each `keep` line of a definition, with the name that it declares.
func (c *checker) keepLines(def *definition, visit func(*syntax.Keep, *syntax.Name)) {
	for _, l := range def.layers {
		for _, line := range l.body {
			if s, ok := line.(*syntax.Keep); ok {
				c.use, c.lineUse = l.use, l.use
				c.begin(s)
				if name := c.keepName(s.Name); name != nil {
					visit(s, name)
				}
			}
		}
	}
}

// keepName returns the name that a `keep` declares. A template's argument replaces the name only if the argument is an
// undeclared name, so that a template may say `keep size = size`.
func (c *checker) keepName(n *syntax.Name) *syntax.Name {
	if arg, ok := c.trace(n).(*syntax.Name); n.Text != "" && (!ok || c.lookup(arg.Text, Const) != nil || slices.Contains(builtinWords, arg.Text)) {
		return n
	}
	return c.substituteName(n, func(string) bool { return false }).Name
}

var stackModes = map[string]ir.StackMode{"": ir.Refresh, "refresh": ir.Refresh, "extend": ir.Extend, "fixed": ir.Fixed, "each": ir.Each}

func (c *checker) effect(def *definition, out *ir.Effect) {
	var grants keyed[ir.AbilityID, ir.Grant]
	once := seenLines[string]{}
	var lastsLine, stacksLine origin
	if len(def.keeps) > 0 {
		out.Keeps = make([]ir.KeepDecl, len(def.keeps))
	}
	var words wordsBuilder
	c.lines(def, func(line syntax.Stmt) {
		c.keeps = len(def.keeps)
		switch s := line.(type) {
		case *syntax.Words, *syntax.Show:
			c.wordsLine(&words, s, instance)
		case *syntax.List:
			c.effectList(s, out)
		case *syntax.Lasts:
			once.first(c, "lasts", "`lasts`")
			out.Lasts, out.While = c.lasts(s)
			lastsLine = c.origin
		case *syntax.Stacks:
			once.first(c, "stacks", "`stacks`")
			c.allow("the limit of `stacks`", anyReads|hasSource)
			out.Stacking = ir.Stacking{Mode: stackModes[s.Mode], Limit: c.number(s.Limit), BySource: s.BySource}
			stacksLine = c.origin
		case *syntax.Keep:
			c.keep(s, out, once)
		case *syntax.Modifier:
			out.Modifiers = append(out.Modifiers, c.modifier(s))
		case *syntax.Grants:
			c.grants(s, &grants)
		case *syntax.Aura:
			out.Auras = append(out.Auras, c.aura(s))
		case *syntax.Dies:
			out.Deaths = append(out.Deaths, c.dies(s))
		case *syntax.Every:
			out.Everies = append(out.Everies, c.every(s))
		case *syntax.On:
			if s.AtEnd {
				c.allow("an `on end`", readsAndDraws|instance|hasExpired)
				out.OnEnd = append(out.OnEnd, c.body(s.Body))
			} else {
				c.allow("an `on start`", readsAndDraws|instance)
				out.OnStart = append(out.OnStart, c.body(s.Body))
			}
		case *syntax.Rule:
			out.Rules = append(out.Rules, c.rule(s))
		default:
		}
	})
	out.Tags, out.Gives, out.Grants = sortedSet(out.Tags), sortedSet(out.Gives), grants.list
	out.Words = c.finishWords(&words, def.partial)
	c.usage.recordTags(out.Tags, c.summary.raises|onEffect)
	c.usage.recordTags(out.Gives, given)
	c.noteNextUseBuff(out)
	c.warnIfCountsCancelled(out, lastsLine)
	c.warnIfCleanupSkipped(out)
	c.warnIfStacksUnused(out, stacksLine)
}

func (c *checker) aura(s *syntax.Aura) ir.Aura {
	c.allow("an aura", anyReads|instance)
	out := ir.Aura{Pos: pos(s.Span), Effect: findID[ir.EffectID](c, s.Effect, Effect, Uses), Selector: c.actorSelector(s.Selector)}
	if out.Effect != ir.None {
		c.usage.inAura[out.Effect] = true
	}
	if !c.out.AurasAtOnce {
		c.warnIfNoTicks(s.Span, "an aura searches", "declare `auras at once`", lineAtTop(s.Source, "auras at once"))
	}
	return out
}

func (c *checker) effectList(s *syntax.List, out *ir.Effect) {
	switch s.Word {
	case "tags":
		out.Tags = c.addTags(out.Tags, s.Names)
	case "gives":
		out.Gives = c.addTags(out.Gives, s.Names)
	case "immune":
		for _, name := range c.withoutNone(s.Names) {
			out.Immune = append(out.Immune, c.nameOrTag(name, Effect))
		}
	case "blocks":
		out.BlocksAll = out.BlocksAll || s.All
		for _, name := range c.withoutNone(s.Names) {
			out.Blocks = append(out.Blocks, c.nameOrTag(name, Ability))
		}
	}
}

func (c *checker) keep(s *syntax.Keep, out *ir.Effect, once seenLines[string]) {
	c.allow("a keep", readsAndDraws|instance)
	name := c.keepName(s.Name)
	if name == nil {
		c.number(s.Value)
		return
	}
	k := c.def.keepOf[name.Text]
	once.first(c, "keep "+k.name, "the keep "+quote(k.name))
	c.keeps, c.mistakes.readsSource = k.index, false
	out.Keeps[k.index] = ir.KeepDecl{Decl: ir.Decl{Name: k.name, Pos: pos(name.Span), Was: k.was}, Value: c.number(s.Value)}
	k.percent, k.readsSource = c.wholePercent(s.Value) != nil, c.mistakes.readsSource
}

// findKeep resolves a name as a keep of an effect. It reports an error and returns None if there is none.
func (c *checker) findKeep(def *definition, n *syntax.Name) int {
	n = c.singleName(c.substituteName(n, func(text string) bool { return def.keepOf[text] != nil }))
	if n == nil {
		return ir.None
	}
	if k := def.keepOf[n.Text]; k != nil {
		c.refer(n.Span, k.sym, Modifies)
		return k.index
	}
	if !def.partial && !c.isSuppressed(n.Text) {
		c.errorf(n.Span, CodeUnknown, "the effect %s has no keep %s", quote(def.sym.Name), quote(n.Text)).suggestNearest(n.Span, n.Text, def.keepNames)
	}
	return ir.None
}

func (def *definition) keepNames(yield func(string) bool) {
	for _, k := range def.keeps {
		if !yield(k.name) {
			return
		}
	}
}

// lasts checks a `lasts` line, and returns its timers and its `while`. Either may be nil.
func (c *checker) lasts(s *syntax.Lasts) (out *ir.Lasts, while ir.Expr) {
	c.allow("`lasts while`", liveReads|instance)
	while, _ = c.liveExpr(s.While, ir.Condition)
	c.allow("`lasts`", anyReads|instance)
	time := c.duration(s.Time)
	if s.Timer == nil {
		if time != nil {
			out = &ir.Lasts{Span: ir.Span{Length: time, Event: ir.None}}
		}
		return out, while
	}
	out = &ir.Lasts{By: s.By, Source: s.Source, Time: time}
	out.Span, c.event = c.timer(s.Timer)
	c.can |= hasEvent | hasLanded
	out.Filter, out.When = c.eventFilter(s.Filter), c.condition(s.When)
	c.warnIfLastsMissesOthers(s, out)
	return out, while
}

// timer checks a duration or a count of events, and returns the event too.
func (c *checker) timer(t *syntax.Timer) (ir.Span, *Symbol) {
	if t.Event == nil {
		return ir.Span{Length: c.duration(t.Amount), Event: ir.None}, nil
	}
	if unit := syntax.LongUnits[t.Event.Text]; unit != "" && c.names[t.Event.Text] == nil && c.param(c.use, t.Event.Text) == nil && isDecimal(t.Amount.Where().Raw()) {
		c.errorf(t.Span, CodeUnknown, "there is no event %s", quote(t.Event.Text)).suggest(t.Span, t.Amount.Where().Raw()+unit)
		return ir.Span{Length: bad, Event: ir.None}, nil
	}
	c.usage.takesTurns = true
	event := c.heardEvent(t.Event)
	return ir.Span{Length: c.number(t.Amount), Event: idOf[ir.EventID](event)}, event
}

func (c *checker) every(s *syntax.Every) ir.Every {
	c.allow("the period of an `every`", anyReads|instance)
	out := ir.Every{Pos: pos(s.Span), Period: c.duration(s.Period)}
	c.allow("an `every`", readsAndDraws|instance)
	raises := c.raisedBy(func() { out.Body = c.body(s.Body) })
	c.usage.recordTags(ir.Tags{ir.TagPeriodic}, raises)
	return out
}

func (c *checker) dies(s *syntax.Dies) ir.Death {
	out := ir.Death{
		Pos:     pos(s.Span),
		Pool:    findID[ir.PoolID](c, s.Pool, Pool, Reads),
		Raising: ir.None,
		Leaving: findID[ir.EffectID](c, s.Leaving, Effect, Uses),
	}
	c.hasDeaths = c.hasDeaths || s.Leaving == nil
	c.usage.knocksOut = c.usage.knocksOut || s.Leaving != nil
	if s.Raising != nil {
		if event := c.raisedEvent(s.Raising); event != nil && !c.inUnusedTemplate() {
			out.Raising, c.deaths[event] = ir.EventID(event.id), s.Span
		}
	}
	return out
}
