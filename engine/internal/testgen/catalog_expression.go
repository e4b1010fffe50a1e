package testgen

import "slices"

// A scope says what may be written at one place in a catalog.
type scope struct {
	actors, points, numbers, keeps []string

	stats, pools int    // how many of each may be read
	event        string // the event that may be read, if any
	draws        bool   // chance, random and roll are allowed
	world        bool   // count, distance and the readers of time are allowed
	bareNames    bool   // a stat of the holder may be read by its name alone
	hasPortion   bool   // a stat by type may be read with no portion named
	effect       bool   // the place is inside an effect
	inOnEnd      bool
}

// liveScope is the scope of a stat or a modifier that may read the given number of stats.
func liveScope(stats int) scope { return scope{stats: stats, pools: stats / 2} }

func (g *generator) fullScope(actors ...string) scope {
	return scope{actors: actors, stats: len(g.stats), pools: len(g.pools), draws: true, world: true}
}

func (s scope) withActors(names ...string) scope {
	s.actors = slices.Concat(s.actors, names)
	return s
}

func (s scope) withNumbers(names ...string) scope {
	s.numbers = slices.Concat(s.numbers, names)
	return s
}

func (s scope) noDraws() scope {
	s.draws = false
	return s
}

func (g *generator) literal() string {
	if g.extreme && g.oneIn(12) {
		return g.pick("9223372036854.775807", "(-9223372036854.775807)", "3000000", "0.000001", "0")
	}
	return g.pick("1", "2", "3", "5", "8", "12", "0.5", "1.75", "0.333333", "0")
}

// member names a stat, with a portion one time in n if it is by type.
func (g *generator) member(stat string, n int) string {
	if g.byType[stat] {
		return stat + g.maybe(n, ".", g.of(g.portions))
	}
	return stat
}

func (g *generator) actor(s scope) string {
	a := g.of(s.actors)
	switch g.Below(12) {
	case 0, 1:
		return a + "." + g.of(g.links)
	case 2:
		return "first(" + a + "." + g.of(g.piles) + ")"
	}
	return a
}

func (g *generator) actorOrPoint(s scope) string {
	if len(s.points) > 0 && !g.oneIn(3) {
		return g.of(s.points)
	}
	return g.actor(s)
}

func (g *generator) number(s scope, depth int) string {
	if depth == 0 || g.oneIn(4) {
		return g.read(s)
	}
	x, y := g.number(s, depth-1), g.number(s, depth-1)
	switch n := g.Below(14); {
	case n < 5:
		return "(" + x + g.pick(" + ", " + ", " + ", " - ", " * ") + y + ")"
	case n == 5 && g.extreme:
		return g.pick("("+x+" / "+y+")", "("+x+" mod "+y+")", "pow("+x+", "+y+")", "sqrt("+x+")")
	case n < 7:
		return g.pick("("+x+" / 3)", "("+x+" mod 7)", "pow(abs("+x+"), 0.6)", "sqrt(abs("+x+"))")
	case n == 7:
		return g.pick("floor", "ceil", "round", "abs", "Slope", "-") + "(" + x + ")"
	case n < 10:
		return g.pick("min", "max", "Mix") + "(" + x + ", " + y + ")"
	case n == 10:
		return "(if " + g.condition(s, depth-1) + " then " + x + " else " + y + ")"
	case n == 11 && s.draws:
		return g.pick("random("+x+", "+y+")", "roll(2, "+x+")")
	}
	return x
}

func (g *generator) read(s scope) string {
	if f := g.sometimesFeature(10); f.read != nil && (s.bareNames || len(s.actors) > 0) {
		return f.read(s)
	}
	of := "holder"
	if len(s.actors) > 0 {
		of = g.actor(s)
	}
	switch n := g.Below(16); {
	case n < 3 && len(s.numbers) > 0:
		return g.of(s.numbers)
	case n == 3 && g.extreme && (s.bareNames || len(s.actors) > 0):
		return "holder." + g.of(g.links) + "." + g.member(g.of(g.stats), 1)
	case n < 8 && s.stats > 0:
		return g.readStat(s, of)
	case n < 10 && s.pools > 0:
		return of + "." + g.pools[g.Below(min(s.pools, len(g.pools)))]
	case n == 10 && len(s.actors) > 0:
		return "stacks(" + of + ", " + g.of(g.effects) + g.maybe(3, ", ", g.actor(s)) + ")"
	case n == 11 && s.world:
		return g.pick("count("+of+"."+g.of(g.piles, g.queues)+")", "min(distance("+of+", "+g.actorOrPoint(s)+"), 9)", "("+g.timeRead(s, of)+" / 1s)")
	case n == 12 && s.world && !slices.Contains(s.actors, "it") && g.oneIn(2):
		return "count(" + g.selector(s, "all") + ")"
	case n == 13:
		return "Few"
	}
	return g.literal()
}

func (g *generator) readStat(s scope, of string) string {
	stat := g.stats[g.Below(min(s.stats, len(g.stats)))]
	if !s.hasPortion || g.oneIn(3) {
		stat = g.member(stat, 1)
	}
	switch n := g.Below(8); {
	case n == 0:
		return g.of(g.archetypes) + "." + stat
	case n == 1:
		return of + "." + g.of(g.links) + "." + stat
	case s.bareNames:
		return stat
	}
	return of + "." + stat
}

func (g *generator) timeRead(s scope, of string) string {
	return g.pick("remaining("+of+", "+g.of(g.effects)+g.maybe(3, ", ", g.actor(s))+")", "cooldown("+of+", "+g.of(g.abilities)+")", "min(now, 2s)")
}

func (g *generator) duration(s scope) string {
	switch g.Below(8) {
	case 0:
		return "(1s / clamp(" + g.number(s, 1) + ", 0.5, 5))"
	case 1:
		return "(Soon + " + g.timeRead(s, g.actor(s)) + ")"
	case 2:
		if g.extreme {
			return "(" + g.literal() + " * 1s)"
		}
	}
	return g.pick("Soon", "0.35s", "0.52s", "1s", "1.27s", "4s", "30s")
}

func (g *generator) timer(s scope) string {
	if g.oneIn(4) {
		return g.pick("1 ", "2 ") + g.of(g.events, builtIns)
	}
	return g.duration(s)
}

func (g *generator) condition(s scope, depth int) string {
	if f := g.sometimesFeature(5); f.condition != nil && len(s.actors) > 0 {
		return f.condition(s)
	}
	switch n := g.Below(14); {
	case n < 2 && depth > 0:
		return "(" + g.condition(s, depth-1) + g.pick(" and ", " or ") + g.condition(s, depth-1) + ")"
	case n == 2 && depth > 0:
		return "(not " + g.condition(s, depth-1) + ")"
	case n < 7 && len(s.actors) > 0:
		return g.actor(s) + g.pick(" has "+g.of(g.tags, g.effects), " is "+g.of(g.archetypes), " gone", " != "+g.actor(s), " != none")
	case n == 7 && s.event != "":
		return "event has " + g.of(g.filterNames(s.event))
	case n < 10 && s.inOnEnd:
		return "expired"
	case n == 10 && s.draws:
		return "chance(50%)"
	}
	return g.number(s, depth) + g.pick(" = ", " != ", " < ", " <= ", " > ", " >= ") + g.number(s, 0)
}

func (g *generator) selector(s scope, many string) string {
	candidate, area := s.withActors("it"), ""
	if f := g.sometimesFeature(3); f.area != nil {
		area = f.area(s)
	}
	return many + g.pick("", "", " ally", " ally or self", " enemy", " enemy") +
		g.maybe(4, g.filterOf(slices.Concat(g.tags, g.effects))) + g.maybe(8, " in ", g.actor(s), ".", g.of(g.piles)) +
		g.maybe(3, " within ", g.pick("6", "15", "30"), g.maybe(2, " of ", g.actorOrPoint(s))) + area +
		g.maybe(4, " where ", g.condition(candidate, 0)) + g.maybe(2, g.rank(s))
}

func (g *generator) rank(s scope) string {
	if s.draws && g.oneIn(5) {
		return " by random"
	}
	s.actors = []string{"it"}
	return " by " + g.pick("nearest", "nearest", "farthest", "lowest "+g.read(s), "highest "+g.read(s))
}
