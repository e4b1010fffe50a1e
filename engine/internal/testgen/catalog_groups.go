package testgen

import "slices"

// groups adds sums over groups, names as values, tables, and the statements that choose.
func (g *generator) groups() feature {
	return feature{
		vocabulary: func() {
			g.line(g.maybe(4, "auras at once"))
			g.line("slot Stance of effect")
			g.line("slot Hide of portion")
			g.line("slot Trick of ability")
			g.line("ability Throw\n  asks force from 1 to 5\n  asks victim one within 30\n  cast Soon\n  deal force to victim")
			g.line("effect Thrower\n  grants Throw")
			g.line("table Ore\n  Key, Mass, Gift\n  Tin, 2, Ea\n  Lead, 7.5, Eb\n  Gold, 1,")
			g.line("table Ranks\n  Rank, Pay, Was\n  2, 9\n  1, 4, 0")
			g.line("table Harm\n  Weapon, ", g.portions[0], "\n  ", g.portions[0], ", 50%\n  ", g.portions[1], ", 150%")
		},
		archetypeLine: func() {
			g.line(g.pick("base Stance "+g.of(g.effects), "base Hide "+g.of(g.portions), "base Trick "+g.abilities[0]))
		},
		abilityLines: func(s scope) scope {
			g.line("cost Fuel all as spent")
			return s.withNumbers("spent")
		},
		condition: func(s scope) string {
			a := g.actor(s)
			if s.world && g.oneIn(4) {
				return "ready(" + a + ", " + g.pick(g.abilities[0], a+".Trick") + g.maybe(2, ", ", g.actor(s)) + ")"
			}
			if s.world && g.oneIn(4) {
				return g.pick("cooldown("+a+", "+a+".Trick)", "remaining("+a+", "+a+".Stance)") + " > 0s"
			}
			return g.pick(a+" has ("+g.actor(s)+".Stance)", a+" is (archetype("+g.actor(s)+"))", a+".Hide = "+g.of(g.portions))
		},
		read:      g.groupRead,
		area:      func(s scope) string { return " whose " + g.of(g.links) + " is " + g.actor(s) },
		statement: g.groupStatement,
	}
}

// groupRead writes a number that may stand in a stat.
func (g *generator) groupRead(s scope) string {
	if slices.Contains(s.actors, "it") {
		return "Ore[Lead].Mass"
	}
	member, of := s.noDraws(), "holder"
	if len(s.actors) > 0 {
		of = g.actor(s)
	}
	member.actors, member.bareNames = []string{"it"}, false
	group := g.pick("all whose "+g.of(g.links)+" is "+of+g.maybe(3, " where ", g.read(member), " > 3"), of+"."+g.of(g.piles))
	return g.pick("count("+group+")", g.pick("sum", "min", "max")+"("+group+", "+g.read(member)+")",
		"sum(all rows of Ore, it.Mass)", "stacks("+of+", "+of+".Stance)")
}

func (g *generator) groupStatement(s scope) {
	a, name := g.actor(s), g.newName()
	stance := "(" + g.actor(s) + ".Stance)"
	switch g.Below(13) {
	case 0, 1:
		g.line("set ", a, g.pick(".Stance = effect "+g.of(g.effects), ".Stance = Ore[Lead].Gift", ".Hide = "+g.of(g.portions)))
	case 2:
		g.line(g.pick("apply "+stance+" to "+a, "remove "+stance+" from "+a, "act "+a+" ("+a+".Trick) at "+g.actor(s)))
	case 3:
		g.line("turn ", a, " into ", g.pick(g.of(g.archetypes), "(archetype("+g.actor(s)+"))"))
	case 4:
		g.line(g.pick("create (archetype("+a+")) with Stance = "+g.actor(s)+".Stance", "deal 5 of ("+a+".Hide) to "+g.actor(s),
			"deal 4 * Harm["+a+".Hide, "+g.portions[0]+"] to "+a))
	case 5:
		g.line("for ", name, " in all effects of ", a, g.maybe(2, " having ", g.of(g.tags)))
		g.indented(func() { g.line("remove 1 (", name, ") from ", g.actor(s)) })
	case 6:
		g.line("for ", name, " in up to 2 rows of Ore by weight it.Mass")
		g.block(s.withNumbers(name+".Mass"), 0)
	case 7:
		g.line("apply Thrower to ", a)
		g.line("act ", a, " Throw with force = ", g.literal(), ", victim = ", g.actor(s))
	case 8:
		g.line("for ", name, " from 1 to 2")
		g.block(s.withNumbers(name, "Ranks["+name+"].Pay"), 0)
	case 9:
		g.line("repeat until ", g.condition(s, 1), " up to 2")
		g.block(s, 0)
	case 10:
		g.line("if ", g.condition(s, 1))
		g.indented(func() { g.line("stop") })
	default:
		g.line("pick")
		g.indented(func() {
			for range 2 {
				g.line(g.pick("1", "3"), g.maybe(2, " when ", g.condition(s, 0)))
				g.block(s, 0)
			}
		})
	}
}
