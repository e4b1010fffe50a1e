package testgen

import "slices"

// shots adds what an action game needs: shots, frozen holders, areas, and hits that are passed on.
func (g *generator) shots() feature {
	return feature{
		vocabulary: func() {
			g.line(g.maybe(2, "metric ", g.pick("straight", "square", "taxicab", "hex")))
			g.line("archetype Dart")
			g.indented(func() {
				g.line(g.maybe(2, "hidden"))
				g.line(`title "Dart"`)
				g.line(`text "Flies {far}"`)
				g.line(`icon "res://dart.png"`)
				g.line("show far = holder.Wit")
				g.line(`meta sound "hiss"`)
			})
		},
		events: []string{"CastStarted", "Interrupted"},
		condition: func(s scope) string {
			return g.actor(s) + " casting" + g.maybe(2, " ", g.of(g.abilities, g.tags))
		},
		read: func(s scope) string {
			if !s.world {
				return g.literal()
			}
			return g.actorOrPoint(s) + g.pick(".x", ".y", ".z")
		},
		area: func(s scope) string {
			return g.pick(" seen", " in cone "+g.pick("60", "200")+" toward "+g.actorOrPoint(s), " in line 8 toward "+g.actorOrPoint(s))
		},
		cooldownRate: func() string { return " rate clamp(" + g.number(liveScope(len(g.stats)), 1) + ", 0, 3)" },
		statement:    g.shotStatement,
		hitStatement: func(s scope) { g.line("redirect ", g.number(s, 1), " to ", g.actor(s)) },
	}
}

func (g *generator) shotStatement(s scope) {
	switch g.Below(6) {
	case 0:
		g.line("delay ", g.actor(s), " by ", g.duration(s))
	case 1:
		g.line("wait ", g.timer(s), " frozen")
		g.block(s, 0)
	case 2:
		g.line("hit ", g.actor(s), " on ", g.actor(s))
	default:
		name := g.newName()
		g.line("launch Dart as ", name, g.maybe(3, " with band = ", g.actor(s)), " toward ", g.actorOrPoint(s),
			g.maybe(2, " speed 20"), g.maybe(3, " hits 2"), " for ", g.duration(s))
		inside := s.withActors(name, "target")
		inside.points = slices.DeleteFunc(slices.Clone(s.points), func(point string) bool { return point == "target" })
		g.block(inside, 0)
		g.line(g.maybe(2, "hit ", name, " on ", g.actor(s)))
	}
}
