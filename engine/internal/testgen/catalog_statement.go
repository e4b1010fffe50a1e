package testgen

import "fmt"

func (g *generator) newName() string {
	g.names++
	return fmt.Sprint("n", g.names)
}

// reaction writes a block that an event sets off. The block runs only by chance, so that chains of events end.
func (g *generator) reaction(s scope) {
	g.indented(func() {
		g.line("if chance(", g.pick("15%", "30%"), ")")
		g.block(s, 1)
	})
}

// block writes indented statements. Blocks nest inside it up to depth.
func (g *generator) block(s scope, depth int) {
	g.indented(func() {
		g.parts(1, 3+depth, func() {
			switch f := g.sometimesFeature(4); {
			case depth > 0 && f.statement != nil:
				f.statement(s)
			case depth > 0 && g.oneIn(3):
				g.compound(s, depth-1)
			default:
				s = g.statement(s)
			}
		})
	})
}

func (g *generator) compound(s scope, depth int) {
	switch g.Below(7) {
	case 0:
		g.line("if ", g.condition(s, 2))
		for _, next := range []string{"else if " + g.condition(s, 1), "else"} {
			if g.oneIn(2) {
				g.block(s, depth)
				g.line(next)
			}
		}
	case 1:
		name := g.newName()
		g.line("for ", name, " in ", g.pick(g.selector(s, g.pick("up to 2", "up to 3")), g.actor(s)+"."+g.of(g.piles)))
		s = s.withActors(name)
	case 2:
		g.line("repeat ", g.pick("2", "min(2, "+g.number(s, 0)+")"))
	case 3, 4:
		g.line("wait ", g.timer(s))
	default:
		g.line("wait ", g.timer(s), " in ", g.of(g.queues))
		if g.oneIn(2) {
			g.block(s, depth)
			g.line("else")
		}
	}
	g.block(s, depth)
}

func (g *generator) place(s scope) string {
	if g.oneIn(2) {
		return g.actorOrPoint(s)
	}
	return "(" + g.number(s, 1) + ") " + g.pick("0", "-3", "12") + g.maybe(4, " 1")
}

// statement writes a statement with no block, and returns the scope of the next.
func (g *generator) statement(s scope) scope {
	a, amount, by := g.actor(s), g.number(s, 2), g.maybe(4, " by ", g.actor(s))
	marked := g.maybe(3, " ", g.of(g.tags)) + by + g.maybe(4, " with extra = ", g.literal())
	count := g.maybe(3, g.pick("1 ", "2 ", "3 "))
	switch n := g.Below(32); n {
	case 0, 1:
		g.line("deal ", amount, " to ", a, marked)
	case 2, 3:
		g.line("deal (", amount, ") ", g.of(g.portions), g.maybe(2, " + 3 ", g.of(g.portions)), " to ", a, marked)
	case 4:
		g.line("heal ", amount, " to ", a, marked)
	case 5, 6:
		g.line(g.pick("gain ", "lose "), g.of(g.pools), " (", amount, ")", g.maybe(2, " on ", a), by)
	case 7:
		g.line("set ", a, ".", g.of(g.pools), " = ", amount)
	case 8:
		g.line("set ", a, ".", g.member(g.of(g.stats), 2), " = ", amount)
	case 9:
		g.line("set ", a, ".", g.of(g.links), " = ", g.actor(s))
	case 10, 11, 12, 13:
		effect, with := g.of(g.effects), ""
		if keeps := g.keeps[effect]; len(keeps) > 0 {
			with = g.maybe(3, " with ", g.of(keeps), " = ", amount)
		}
		g.line("apply ", count, effect, " to ", a, g.maybe(3, " for ", g.timer(s)), by, with)
	case 14:
		g.line("remove ", count, g.of(g.effects, g.tags), " from ", a, g.maybe(4, " applied by ", g.actor(s)))
	case 15:
		name := g.newName()
		with := g.pick("band = "+a, g.of(g.pools)+" = "+amount, g.member(g.of(g.stats), 2)+" = "+amount)
		g.line("create ", g.of(g.archetypes), " as ", name, g.maybe(2, " with ", with), g.pick("", " at "+g.place(s), " at "+g.place(s)))
		return s.withActors(name)
	case 16:
		g.line(g.pick("destroy ", "interrupt ", "take "), a)
	case 17, 18:
		g.line("raise ", g.of(g.events), " on ", a, marked)
	case 19:
		g.line("if chance(50%)")
		g.indented(func() {
			g.line("act ", a, " ", g.of(g.abilities, g.tags), g.pick("", " at "+g.place(s), " at "+g.actor(s)))
		})
	case 20:
		g.line("reset ", g.of(g.abilities, g.tags), g.maybe(2, " on ", a), g.maybe(2, " by ", g.duration(s)))
	case 21:
		g.line("move ", a, " to ", g.place(s))
	case 22:
		g.line("put ", a, g.maybe(2, " first"), " in ", g.actor(s), ".", g.of(g.piles))
	case 23:
		g.line(g.pick("shuffle "+a+"."+g.of(g.piles), "clear "+count+a+"."+g.of(g.queues)))
	default:
		return g.scopedStatement(s, n-24, a, amount)
	}
	return s
}

// scopedStatement writes a statement that is allowed only in some scopes, or else a let.
func (g *generator) scopedStatement(s scope, n int, a, amount string) scope {
	name := g.newName()
	switch {
	case n == 0 && g.routines > 0:
		g.line("do ", []string{"Ra", "Rb"}[g.Below(g.routines)], "(", a, ", ", amount, ")")
	case n == 1 && s.effect:
		g.line("remove ", g.maybe(2, "1 "), "this")
	case n == 2 && len(s.keeps) > 0:
		g.line("set ", g.of(s.keeps), " = ", amount)
	case n < 5:
		g.line("let ", name, " = ", g.selector(s, "one"))
		return s.withActors(name)
	case n == 5:
		g.line("let ", name, " = ", g.condition(s, 1))
		g.line("if ", name)
		g.block(s, 0)
	case n == 6:
		g.line("let ", name, " = ", g.duration(s))
		return s.withNumbers("(" + name + " / 1s)")
	default:
		g.line("let ", name, " = ", amount)
		return s.withNumbers(name)
	}
	return s
}
