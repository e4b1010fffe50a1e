package trial

import "slices"

func (g *generator) effect(i int, name string) {
	g.line("effect ", name)
	g.indent++
	s := g.fullScope("holder", "source")
	quiet := s.noDraws()
	g.line("tags ", g.of(g.tags))
	g.line(g.maybe(3, "gives ", g.of(g.tags)))
	if !g.oneIn(3) {
		g.line("stacks", g.pick("", " up to 2", " up to 3", " up to 1 + abs("+g.number(quiet, 0)+")"),
			g.pick("", " refresh", " extend", " fixed", " each", " each"), g.maybe(3, " by source"))
	}
	s = s.withNumbers("stacks")
	for _, keep := range g.keeps[name] {
		g.line("keep ", keep, " = ", g.number(s, 2))
		s = s.withNumbers(keep)
	}
	s.effect, s.keeps, quiet.numbers = true, g.keeps[name], s.numbers
	switch n := g.Below(6); {
	case i == 0 && n < 5, n == 5:
	case n == 4:
		event := g.of(g.events, builtIns)
		g.line("lasts ", g.pick("1", "2", "4"), " ", event, g.pick("", " by holder", " of holder"), g.maybe(3, g.filter(event)),
			g.maybe(3, " when ", g.condition(g.hearing(quiet, event, true), 1)))
	default:
		g.line("lasts ", g.duration(quiet))
	}
	for range g.Below(4) {
		g.modifier(s)
	}
	g.line(g.maybe(6, "immune to ", g.of(g.tags, g.effects)))
	g.line(g.maybe(6, "blocks ", g.of(g.tags, g.abilities, []string{"all"})))
	if g.oneIn(5) {
		g.grant(g.Below(len(g.abilities)))
	}
	g.line(g.maybe(5, "aura ", g.of(g.effects[1:]), " to ", g.selector(quiet, g.pick("all", "up to 2", "one"))))
	if i == 0 || g.oneIn(8) {
		g.line("dies at no ", g.pick("Life", "Life", "Life", "Fuel"), g.maybe(2, " raising ", g.events[len(g.events)-1]), g.maybe(3, " leaving ", g.of(g.effects[1:])))
	}
	for _, head := range []string{"every " + g.duration(quiet), "every " + g.duration(quiet), "on start", "on end"} {
		if inner := s; g.oneIn(4) {
			inner.ending = head == "on end"
			g.line(head)
			g.reaction(inner)
		}
	}
	for range g.Below(4) {
		g.rule(s)
	}
	g.indent--
}

func (g *generator) modifier(within scope) {
	at := g.Below(len(g.stats))
	stat, s := g.member(g.stats[at], 2), liveScope(at)
	s.actors, s.numbers, s.inHand = within.actors, within.numbers, g.byType[stat]
	amount := g.pick(g.literal(), g.number(s, 2))
	term := g.pick(" + "+amount, " - "+amount, " + 15%", " - ("+amount+")%", " x 1.1", " x clamp("+amount+", 0.5, 2)", " = "+amount)
	if term[1] != '=' {
		term += g.maybe(3, " per stack") + g.maybe(4, " strongest", g.maybe(2, " of Best"))
	}
	s.inHand = false
	g.line(stat, term, g.maybe(6, g.filter("Damage")), g.maybe(4, " when ", g.condition(s, 1)))
}

// The first four have a size, and the first five may be heard before.
var builtIns = []string{"Damage", "Heal", "Gain", "Lose", "Applied", "Removed", "Used", "Created"}

// hearing returns a scope that can read an event.
func (g *generator) hearing(s scope, event string, after bool) scope {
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

// marks returns the names that an event can answer to.
func (g *generator) marks(event string) []string {
	return slices.Concat(g.tags, map[string][]string{
		"Damage": append([]string{"Proc", "Periodic"}, g.portions...), "Gain": g.pools, "Lose": g.pools,
		"Applied": g.effects, "Removed": g.effects, "Used": g.abilities,
	}[event])
}

func (g *generator) filter(event string) string { return g.filterOf(g.marks(event)) }

func (g *generator) filterOf(names []string) string {
	a, b := g.of(names), g.of(names)
	return g.pick(" having "+a, " having "+a+" or "+b, " unless "+a, " having "+a+" unless "+b, " having "+a+" "+b)
}

func (g *generator) rule(s scope) {
	event := g.of(builtIns, g.events, []string{"Damage", "Damage", "Damage"})
	// The last declared event may be a death's, which nothing hears before.
	after := g.oneIn(2) || slices.Index(builtIns, event) > 4 || event == g.events[len(g.events)-1]
	s = g.hearing(s, event, after)
	head := event + g.pick(" by ", " of ") + g.pick("holder", "holder", "holder", "holder", "ally", "enemy", "anyone") +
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
	g.under(func() {
		for range 1 + g.Below(3) {
			s = g.hitStatement(s)
		}
	})
	if g.oneIn(4) {
		g.reaction(s)
	}
}

func (g *generator) hitStatement(s scope) scope {
	at, each := slices.Index(builtIns, s.event), s.noDraws()
	if at >= 0 && at < 4 {
		each = each.withNumbers("portion")
	}
	each.inHand = s.event == "Damage"
	switch n := g.Below(12); {
	case n == 0:
		g.line("if ", g.condition(s, 1))
		g.under(func() { g.line("cancel") })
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
		name := g.fresh()
		g.line("absorb", g.pick(" up to "+g.number(s, 1), g.maybe(2, " up to 3.5")+" into "+g.of(g.pools, s.keeps)), " as ", name)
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
	g.line(g.maybe(4, "requires ", g.condition(s, 1), g.maybe(2, ` else "not now"`)))
	for range g.Below(3) {
		g.line("cost ", g.of(g.pools), " ", g.pick("1", "2.5", "min(5, "+g.number(s, 1)+")"), g.maybe(4, " on ", g.actor(s)))
	}
	g.line(g.maybe(3, "cooldown ", g.span(own), " shared All"))
	if !g.oneIn(4) {
		g.line("cooldown ", g.span(own))
		g.line(g.maybe(3, "charges ", g.pick("2", "3", "1 + "+g.number(own, 0))))
		g.line(g.maybe(6, "cooldown ", g.duration(own)))
	}
	g.line(g.pick("", "", "cast "+g.duration(s), "channel "+g.duration(s)+" every "+g.duration(s)))
	g.indent--
	s.draws = true
	g.block(s, 2)
}
