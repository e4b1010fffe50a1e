package testgen

// The rules of a loot game are short, and run on every hit. The engine's caches are made for such rules, and arbitrary
// rules seldom look like them.
var (
	lootRuleSets = []string{"Combat", "Talent", "Unique"}
	lootAffixes  = []string{"Fa", "Fb", "Fc", "Fd", "Fe", "Ff"}
	lootAilments = []string{"Bleed", "Burn"}
	lootAuras    = []string{"Banner"}
)

// lootFeatures says what the rules of one loot game may use. A single rule with dice or a bystander can turn a cache
// off for the whole game, so each game uses only some of these.
type lootFeatures struct {
	dice, bystanders, afterRules, conditions, links bool

	instances bool // rules read their instance's keeps, stacks and source
	arbitrary bool
}

func (g *generator) chooseLootFeatures() {
	share := g.Below(5)
	use := func() bool { return g.Below(5) < share }
	g.uses = lootFeatures{dice: use(), bystanders: use(), afterRules: use(), conditions: use(), links: use(), instances: use(), arbitrary: use()}
}

// lootDefault returns a base for the stat at index i: a number, or a share of an earlier stat.
func (g *generator) lootDefault(i int) string {
	base := g.pick("1", "4", "10", "25", "37.5")
	if i == 0 || g.oneIn(2) {
		return base
	}
	return base + " + " + g.maybe(4, g.of(g.links), ".") + g.member(g.stats[g.Below(i)], 1) + g.pick(" / 2", " / 3", " * 0.15")
}

// lootEffect writes an effect with rolled keeps. The function body writes the rest.
func (g *generator) lootEffect(name string, body func(scope)) {
	g.line("effect ", name)
	g.indented(func() {
		s := g.fullScope("holder", "source").withNumbers("stacks")
		for _, keep := range g.keeps[name] {
			g.line("keep ", keep, " = ", g.pick("random(1, 20)", "random(0.5, 1.5)", "roll(2, 6)", "3", "source."+g.member(g.of(g.stats), 1)+" / 4"))
		}
		s = s.withNumbers(g.keeps[name]...)
		s.effect, s.keeps = true, g.keeps[name]
		g.sometimes(3, func() { g.line(g.pick("tags ", "tags ", "gives "), g.of(g.tags)) })
		body(s)
	})
}

// lootTiming makes an effect timed one time in n, and lets some effects stack.
func (g *generator) lootTiming(n int) {
	if g.oneIn(n) {
		g.line("lasts ", g.pick("Soon", "1s", "2.5s", "6s"))
	}
	if g.oneIn(2) {
		g.line("stacks", g.pick("", " up to 2", " up to 5"), g.stackingMode(), g.maybe(2, " by source"))
	}
}

// rolled returns a keep if there is one, and otherwise a number.
func (g *generator) rolled(s scope) string {
	if len(s.keeps) > 0 && !g.oneIn(5) {
		return g.of(s.keeps) + g.maybe(3, " * ", g.literal())
	}
	return g.literal()
}

// affix writes an effect that has only modifiers.
func (g *generator) affix(_ int, name string) {
	g.lootEffect(name, func(s scope) {
		g.lootTiming(2)
		g.parts(1, 4, func() { g.lootModifier(s) })
	})
}

func (g *generator) lootModifier(s scope) {
	if g.uses.arbitrary && g.oneIn(3) {
		g.modifier(s)
		return
	}
	size := g.rolled(s)
	term := g.pick(" + "+size, " + "+size, " - "+size, " + ("+size+")%", " + ("+size+")%", " x (1 + "+size+" / 50)")
	g.line(g.member(g.of(g.stats), 2), term, g.maybe(3, " per stack"), g.maybe(8, " strongest", g.maybe(2, " of Best")),
		g.maybe(5, g.filter("Damage")), g.maybe(10, " when holder has ", g.of(g.tags, g.effects)))
}

// ailment writes a periodic hit or heal.
func (g *generator) ailment(_ int, name string) {
	g.lootEffect(name, func(s scope) {
		g.lootTiming(1)
		g.sometimes(4, func() { g.lootModifier(s) })
		g.line("every ", g.pick("Soon", "0.25s", "0.5s", "1 tick"))
		g.indented(func() {
			g.parts(1, 2, func() {
				size := g.pick(g.rolled(s), g.rolled(s)+" * stacks", g.lootStat(s, "source")+" / 5")
				g.line(g.pick("heal ("+size+")", "deal ("+size+")", "deal "+g.lootHit(size), "deal "+g.lootHit(size)), " to holder")
			})
		})
	})
}

func (g *generator) auraEffect(_ int, name string) {
	g.lootEffect(name, func(s scope) {
		g.parts(1, 2, func() {
			radius := g.pick("6", "15", "30", g.lootStat(s, "holder"))
			g.line("aura ", g.of(lootAffixes, lootAilments, lootRuleSets[1:]), " to all", g.pick(" ally", " ally or self", " enemy", ""),
				g.maybe(5, g.filterOf(g.tags)), g.pick(" within "+radius, " within "+radius, ""))
		})
	})
}

// lootStat reads a stat of an actor, or now and then of an actor that it links to.
func (g *generator) lootStat(s scope, actor string) string {
	stat := g.of(g.stats)
	if !s.hasPortion || g.oneIn(4) {
		stat = g.member(stat, 1)
	}
	if g.uses.links {
		actor += g.maybe(4, ".", g.of(g.links))
	}
	return actor + "." + stat
}

func (g *generator) lootHit(size string) string {
	return "(" + size + ") " + g.of(g.portions) + g.maybe(2, " + 6 ", g.of(g.portions)) + g.maybe(4, " + 2.5 ", g.of(g.portions))
}

// ruleSet writes an effect with rules on hits. Most archetypes hold the first such effect.
func (g *generator) ruleSet(i int, name string) {
	g.lootEffect(name, func(s scope) {
		if i > 0 {
			g.lootTiming(3)
		}
		g.sometimes(3, func() { g.lootModifier(s) })
		if !g.uses.instances {
			s.actors, s.numbers, s.keeps = []string{"holder"}, nil, nil
		}
		g.parts(1, []int{8, 4, 2}[i], func() { g.lootRule(s) })
	})
}

func (g *generator) lootRule(s scope) {
	event, who, after := "Damage", "holder", g.uses.afterRules && g.oneIn(3)
	if g.oneIn(8) {
		event = "Heal"
	}
	if g.uses.bystanders && g.oneIn(4) {
		who = g.pick("ally", "enemy", "anyone")
	}
	s = g.withEvent(s, event, after)
	s.draws = g.uses.dice
	head := event + g.pick(" by ", " of ") + who + g.maybe(3, g.filter(event)) + g.maybe(2, " at ", g.pick("Early", "Late"))
	switch {
	case g.uses.dice && g.oneIn(3):
		head += " when chance(" + g.pick("30%", g.lootStat(s, "holder")+" / 50", g.rolled(s)+" / 20") + ")"
	case g.uses.conditions && g.oneIn(2):
		head += " when " + g.pick(g.of(s.actors)+" has "+g.of(g.tags, g.effects), "event.target.Life < 90", g.condition(s, 1))
	}
	if after {
		g.line("after ", head)
		g.indented(func() { g.onHit(s) })
		return
	}
	g.line("before ", head)
	g.indented(func() { g.parts(1, 2, func() { s = g.lootChange(s) }) })
}

// lootChange writes a statement that changes a hit or a heal, and returns the scope of the next statement.
func (g *generator) lootChange(s scope) scope {
	perPortion := s
	perPortion.hasPortion = s.event == "Damage"
	stat := g.lootStat(perPortion, g.pick("holder", "holder", g.of(s.actors)))
	switch n := g.Below(12); {
	case n < 6:
		g.line("scale ", g.pick("1.5", "1 + "+stat+" / 100", "1 - "+stat+" / 100", "100 / (100 + "+stat+")", stat+" / 10", "1 + "+g.rolled(s)+" / 10"))
	case n < 8:
		g.line("add ", g.pick(stat, g.rolled(s), "-2", g.of(s.numbers)))
	case n == 8 && s.draws:
		name := g.newName()
		g.line("let ", name, " = ", g.pick("random(0.8, 1.2)", "roll(1, 3)"))
		g.line("scale ", name)
	case n == 9 && s.draws:
		g.line("if chance(25%)")
		g.indented(func() { g.line(g.pick("scale 2", "mark "+g.of(g.tags), "cancel")) })
	case n > 9 && g.uses.arbitrary:
		return g.hitStatement(s)
	case s.event == "Damage":
		g.line(g.pick("convert 50% to ", "add 4 ", "add ("+g.lootStat(s, "holder")+") "), g.of(g.portions))
	default:
		g.line("mark ", g.of(g.tags))
	}
	return s
}

// onHit writes the body of an after rule: leech, thorns, a proc, or a change to what later hits read.
func (g *generator) onHit(s scope) {
	switch n := g.Below(8); {
	case s.event == "Heal", n == 0:
		g.line("gain Fuel ", g.rolled(s))
	case n < 3:
		g.line("heal event.landed * ", g.pick("10%", g.lootStat(s, "holder")+" / 100"), " to holder")
	case n == 3:
		g.line("deal ", g.lootHit("event.landed / 4"), " to ", g.pick("event.source", "event.target"))
	case n < 6:
		g.line("apply ", g.of(lootAffixes, lootAilments), " to ", g.pick("event.target", "holder"))
	case n == 6 && len(s.keeps) > 0:
		g.line("set ", s.keeps[0], " = ", s.keeps[0], " + 1")
	default:
		g.line("remove ", g.pick("1 this", g.of(lootAffixes)+" from "+g.pick("event.target", "holder")))
	}
}

// lootAbility writes a strike. The second ability hits an area, and the fifth may be arbitrary.
func (g *generator) lootAbility(i int, name string) {
	if i == 4 && g.uses.arbitrary {
		g.ability(i, name)
		return
	}
	g.line("ability ", name)
	g.indented(func() {
		s := g.fullScope("holder")
		g.sometimes(3, func() { g.line("tags ", g.of(g.tags)) })
		g.sometimes(4, func() { g.line("cooldown ", g.pick("Soon", "1s")) })
		g.sometimes(6, func() { g.line("cost Fuel 1") })
		strike := func(victim string) {
			g.line("deal ", g.lootHit(g.pick("9", "random(4, 12)", g.lootStat(s, "holder"))), " to ", victim, g.maybe(4, " ", g.of(g.tags)))
			g.sometimes(3, func() { g.line("apply ", g.of(lootAffixes, lootAilments), " to ", g.pick(victim, "holder")) })
		}
		if i == 1 {
			g.line("target point")
			g.line("for victim in ", g.pick("all", "up to 3"), " enemy within 15 of target")
			g.indented(func() { strike("victim") })
			return
		}
		g.line("target one", g.maybe(3, " enemy"), g.maybe(3, " within 25"), g.maybe(4, " by nearest"))
		strike("target")
	})
}
