package testgen

// A feature is a group of constructs that only some catalogs use, so that the others can still reach the engine's
// paths for games without them. Each field adds to one place in a catalog, and may be left out.
type feature struct {
	poolOptions, ruleHolders []string
	// events are built-in events that only after rules hear.
	events []string

	vocabulary, archetypeLine func()
	// abilityLines returns the scope of the body of the ability.
	abilityLines func(scope) scope
	cooldownRate func() string
	lasts, read  func(scope) string
	// The scope of a condition or an area has actors. An area is a part of a selector that follows its within.
	condition, area func(scope) string
	// A hitStatement stands in a rule before Damage.
	statement, hitStatement func(scope)
}

func (g *generator) chooseFeatures() {
	for _, each := range []feature{g.shots(), g.lifetimes(), g.groups()} {
		if g.oneIn(3) {
			g.features = append(g.features, each)
		}
	}
}

// sometimesFeature returns, one time in n, one of the catalog's features. Otherwise it returns an empty one.
func (g *generator) sometimesFeature(n int) feature {
	if len(g.features) == 0 || !g.oneIn(n) {
		return feature{}
	}
	return g.features[g.Below(len(g.features))]
}
