package testgen

import "slices"

// effect writes an arbitrary effect. Every archetype holds the first effect, which lets actors die.
func (g *generator) effect(i int, name string) {
	g.line("effect ", name)
	g.indented(func() {
		s := g.fullScope("holder", "source").withNumbers("stacks")
		for _, keep := range g.keeps[name] {
			g.line("keep ", keep, " = ", g.number(s, 2))
			s = s.withNumbers(keep)
		}
		s.effect, s.keeps = true, g.keeps[name]
		once := g.once()
		if i == 0 {
			once("dies", g.dies())
		}
		if g.loot && !g.uses.arbitrary {
			return
		}
		g.parts(0, 10, func() { g.timing(s.noDraws(), once, i == 0) })
		g.parts(0, 4, func() { g.modifier(s) })
		g.parts(0, 2, func() { g.trait(s.noDraws(), once) })
		g.parts(0, g.forStyle(3, 1), func() { g.effectBlock(s, once) })
		g.parts(0, g.forStyle(4, 2), func() { g.rule(s) })
	})
}

// timing writes one of the lines that most effects have: its tags, how it stacks, or how long it lasts.
func (g *generator) timing(s scope, once func(string, ...string), mostlyEndless bool) {
	switch n, f := g.Below(12), g.sometimesFeature(2); {
	case n < 2:
		once("tags", "tags ", g.of(g.tags))
	case n < 3:
		once("gives", "gives ", g.of(g.tags))
	case n < 7:
		s.numbers = nil
		once("stacks", "stacks", g.pick("", " up to 2", " up to 3", " up to 1 + abs("+g.number(s, 0)+")"), g.stackingMode(), g.maybe(3, " by source"))
	case mostlyEndless && !g.oneIn(8):
	case f.lasts != nil:
		once("lasts", "lasts ", f.lasts(s))
	case n == 7:
		event := g.of(g.events, builtIns)
		once("lasts", "lasts ", g.pick("1", "2", "4"), " ", event, g.pick("", " by holder", " of holder"), g.maybe(3, g.filter(event)),
			g.maybe(3, " when ", g.condition(g.withEvent(s, event, true), 1)))
	default:
		once("lasts", "lasts ", g.duration(s))
	}
}

func (g *generator) stackingMode() string {
	return g.pick("", " refresh", " extend", " fixed", " each", " each")
}

// trait writes one of the rarer lines of an effect.
func (g *generator) trait(s scope, once func(string, ...string)) {
	switch g.Below(6) {
	case 0:
		g.line("immune to ", g.of(g.tags, g.effects))
	case 1:
		g.line("blocks ", g.of(g.tags, g.abilities, []string{"all"}))
	case 2:
		g.grant(g.Below(len(g.abilities)))
	case 3:
		once("dies", g.dies())
	default:
		g.line("aura ", g.of(g.effects[1:]), " to ", g.selector(s, g.pick("all", "up to 2", "one")))
	}
}

func (g *generator) dies() string {
	return "dies at no " + g.pick("Life", "Life", "Life", "Fuel") + g.maybe(2, " raising ", g.events[len(g.events)-1]) + g.maybe(3, " leaving ", g.of(g.effects[1:]))
}

func (g *generator) effectBlock(s scope, once func(string, ...string)) {
	head, before := g.pick("every "+g.duration(s.noDraws()), "every "+g.duration(s.noDraws()), "on start", "on end"), g.text.Len()
	if once(head, head); g.text.Len() > before {
		s.inOnEnd = head == "on end"
		g.reaction(s)
	}
}

func (g *generator) modifier(within scope) {
	at := g.Below(len(g.stats))
	stat, s := g.member(g.stats[at], 2), liveScope(at)
	s.actors, s.numbers, s.hasPortion = within.actors, within.numbers, g.byType[stat]
	amount := g.pick(g.literal(), g.number(s, 2))
	term := g.pick(" + "+amount, " - "+amount, " + 15%", " - ("+amount+")%", " x 1.1", " x clamp("+amount+", 0.5, 2)", " = "+amount)
	if term[1] != '=' {
		term += g.maybe(3, " per stack") + g.maybe(4, " strongest", g.maybe(2, " of Best"))
	}
	s.hasPortion = false
	g.line(stat, term, g.maybe(6, g.filter("Damage")), g.maybe(4, " when ", g.condition(s, 1)))
}

// builtIns are the built-in events. The first four have an amount, and the first five may have before rules.
var builtIns = []string{"Damage", "Heal", "Gain", "Lose", "Applied", "Removed", "Used", "Created"}

// withEvent returns a scope that can read an event.
func (g *generator) withEvent(s scope, event string, after bool) scope {
	s = s.withActors("event.source", "event.target")
	s.event = event
	switch at := slices.Index(builtIns, event); {
	case at < 0:
		s = s.withNumbers("event.extra")
	case at < 4 && after:
		s = s.withNumbers("event.amount", "event.absorbed", "event.landed", "event.excess")
	case at < 4:
		s = s.withNumbers("event.amount", "event.absorbed")
	case event == "Applied":
		s = s.withNumbers("event.stacks")
	}
	if event == "Damage" {
		s = s.withNumbers("event.extra", "event."+g.of(g.portions))
	}
	return s
}

// filterNames returns the names that a filter on an event may use.
func (g *generator) filterNames(event string) []string {
	return slices.Concat(g.tags, map[string][]string{
		"Damage": append([]string{"Proc", "Periodic"}, g.portions...), "Gain": g.pools, "Lose": g.pools,
		"Applied": g.effects, "Removed": g.effects, "Used": g.abilities,
	}[event])
}

func (g *generator) filter(event string) string { return g.filterOf(g.filterNames(event)) }

func (g *generator) filterOf(names []string) string {
	a, b := g.of(names), g.of(names)
	return g.pick(" having "+a, " having "+a+" or "+b, " unless "+a, " having "+a+" unless "+b, " having "+a+" "+b)
}

func (g *generator) rule(s scope) {
	event := g.of(builtIns, g.events, []string{"Damage", "Damage", "Damage"})
	// The last declared event may be raised by a death, and such an event cannot have a before rule.
	after := g.oneIn(2) || slices.Index(builtIns, event) > 4 || event == g.events[len(g.events)-1]
	who := g.pick("holder", "holder", "holder", "holder", "ally", "enemy", "anyone")
	if f := g.sometimesFeature(4); f.ruleHolders != nil {
		who = g.of(f.ruleHolders)
	} else if f.events != nil {
		g.line("after ", g.of(f.events), g.pick(" by ", " of "), who)
		g.reaction(s.withActors("event.source", "event.target"))
		return
	}
	s = g.withEvent(s, event, after)
	head := event + g.pick(" by ", " of ") + who +
		g.maybe(3, g.filter(event)) + g.maybe(2, " at ", g.pick("Early", "Late")) + g.maybe(3, " when ", g.condition(s, 1))
	if after {
		if event == "Damage" {
			head += g.maybe(3, " even procs")
		}
		g.line("after ", head)
		g.reaction(s)
		return
	}
	g.line("before ", head)
	g.indented(func() { g.parts(1, 4, func() { s = g.hitStatement(s) }) })
	g.sometimes(4, func() { g.reaction(s) })
}

func (g *generator) hitStatement(s scope) scope {
	at, each := slices.Index(builtIns, s.event), s.noDraws()
	if at >= 0 && at < 4 {
		each = each.withNumbers("portion")
	}
	each.hasPortion = s.event == "Damage"
	if f := g.sometimesFeature(4); f.hitStatement != nil && s.event == "Damage" {
		f.hitStatement(s)
		return s
	}
	switch n := g.Below(12); {
	case n == 0:
		g.line("if ", g.condition(s, 1))
		g.indented(func() { g.line("cancel") })
	case at < 0 && n < 6, s.event == "Damage" && n == 1:
		g.line("set event.extra = ", g.number(s, 1))
	case at < 0, at < 4 && n == 2:
		g.line("mark ", g.of(g.tags))
	case at == 4 || n < 5:
		g.line("scale ", g.pick("1.5", "0.5", "100 / (100 + abs("+g.number(each, 1)+"))", "clamp("+g.number(each, 1)+", 0, 2)"))
	case n == 5:
		g.line("add ", g.number(each, 1))
	case n == 6 && at == 0:
		g.line("add ", g.literal(), " ", g.of(g.portions))
	case n < 9 && at == 0:
		g.line("convert ", g.pick("50%", "1", "1 / 3"), g.maybe(2, " of ", g.portions[0]), " to ", g.of(g.portions[1:]))
	case n == 9:
		g.line("resize to ", g.number(s, 1))
	default:
		name := g.newName()
		g.line("absorb", g.pick(" up to "+g.number(s, 1), g.maybe(2, " up to 3.5")+" into "+g.of(g.pools, s.keeps, s.keeps)), " as ", name)
		return s.withNumbers(name)
	}
	return s
}

func (g *generator) ability(i int, name string) {
	g.line("ability ", name)
	g.indent++
	own := g.fullScope("holder").noDraws()
	s := own
	g.line("tags ", g.of(g.tags))
	switch {
	case i == 1:
		g.line("target point", g.maybe(2, " within 25"))
		s.points = []string{"target"}
	case !g.oneIn(4):
		g.line("target ", g.selector(own, "one"))
		s = s.withActors("target")
	}
	g.sometimes(4, func() { g.line("requires ", g.condition(s, 1), g.maybe(2, ` else "not now"`)) })
	g.parts(0, 3, func() {
		g.line("cost ", g.of(g.pools), " ", g.pick("1", "2.5", "min(5, "+g.number(s, 1)+")"), g.maybe(4, " on ", g.actor(s)))
	})
	g.sometimes(3, func() { g.line("cooldown ", g.timer(own), " shared All") })
	if !g.oneIn(4) {
		if f := g.sometimesFeature(2); f.cooldownRate != nil {
			g.line("cooldown ", g.duration(own), f.cooldownRate())
		} else {
			g.line("cooldown ", g.timer(own))
		}
		g.line(g.maybe(3, "charges ", g.pick("2", "3", "1 + "+g.number(own, 0))))
		g.line(g.maybe(6, "cooldown ", g.duration(own)))
	}
	g.line(g.pick("", "", "cast "+g.duration(s), "channel "+g.duration(s)+" every "+g.duration(s)))
	if f := g.sometimesFeature(3); f.abilityLines != nil {
		s = f.abilityLines(s)
	}
	g.indent--
	s.draws = true
	g.block(s, 2)
}
