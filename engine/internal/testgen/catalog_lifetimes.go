package testgen

// lifetimes adds the ways for an effect to end with a condition or with its source, and for a pool to follow its max.
func (g *generator) lifetimes() feature {
	return feature{
		poolOptions: []string{" keeps missing", " whole carries", " whole carries keeps missing"},
		lasts: func(s scope) string {
			live := liveScope(len(g.stats))
			live.actors = s.actors
			while, count := "while "+g.condition(live, 1), g.pick("1 ", "2 ")+g.of(g.events, builtIns)+g.pick("", " by source", " of source")
			return g.pick(while, count, g.duration(s)+" or "+while, g.duration(s)+" or "+count)
		},
		ruleHolders: []string{"source"},
		condition:   func(s scope) string { return g.actor(s) + " dying" },
		statement: func(s scope) {
			g.line("together")
			g.block(s, 0)
		},
		hitStatement: func(s scope) { g.line("add ", g.number(s, 1), " once") },
	}
}
