package lab

import (
	"slices"
	"strings"

	"ledger/engine"
	"ledger/internal/ir"
)

// A statDelta is an amount added to one stat for all actors of one archetype.
type statDelta struct {
	archetype, stat, portion string
	step                     engine.Number
}

func (n statDelta) name() string {
	return strings.TrimSuffix(n.archetype+"."+n.stat+"."+n.portion, ".")
}

func (n statDelta) String() string {
	if n.step < 0 {
		return n.name() + " - " + (-n.step).String()
	}
	return n.name() + " + " + n.step.String()
}

func namesOf[T interface{ Declared() ir.Decl }](decls []T) (names []string) {
	for _, d := range decls {
		names = append(names, d.Declared().Name)
	}
	return names
}

// parseWeights reads each [Archetype.]Stat[.Portion][:STEP]. One with no archetype stands for each that the play makes.
func parseWeights(weights []string, catalog *ir.Catalog, p *ir.Play) (statDeltas []statDelta, err error) {
	for _, text := range weights {
		n, err := parseWeight(text, catalog)
		if err != nil {
			return nil, err
		}
		archetypes := []string{n.archetype}
		if n.archetype == "" {
			if archetypes = archetypesMadeBy(p, catalog); len(archetypes) == 0 {
				return nil, usagef("--weights %s: the play %q makes no actor, so say whose stat it is, as Archetype.Stat", text, p.Title)
			}
		}
		for _, n.archetype = range archetypes {
			if !slices.Contains(statDeltas, n) {
				statDeltas = append(statDeltas, n)
			}
		}
	}
	return statDeltas, nil
}

// archetypesMadeBy names the archetypes that a play makes before any reload.
func archetypesMadeBy(p *ir.Play, catalog *ir.Catalog) (names []string) {
	reloaded := false
	ir.WalkSteps(p.Body.Stmts, func(stmt ir.Stmt) {
		switch step := stmt.(type) {
		case *ir.Reload:
			reloaded = true
		case *ir.Create:
			if !reloaded {
				names = append(names, catalog.Archetypes[step.Archetype].Name)
			}
		}
	})
	return names
}

func parseWeight(text string, catalog *ir.Catalog) (statDelta, error) {
	n := statDelta{step: engine.One}
	name, step, stepped := strings.Cut(text, ":")
	if stepped {
		var err error
		if n.step, err = engine.ParseNumber(strings.TrimSpace(step)); err != nil || n.step == 0 {
			return n, usagef("--weights %s: the step must be a number other than 0, such as %s:0.01", text, name)
		}
	}
	archetypes, stats, portions := namesOf(catalog.Archetypes), namesOf(catalog.Stats), namesOf(catalog.Portions)
	parts := strings.Split(strings.TrimSpace(name), ".")
	isMember := len(parts) == 2 && slices.Contains(stats, parts[0]) && !slices.Contains(stats, parts[1])
	if len(parts) > 1 && !isMember {
		if n.archetype, parts = parts[0], parts[1:]; !slices.Contains(archetypes, n.archetype) {
			return n, usagef("--weights %s: there is no archetype `%s`%s", text, n.archetype, suggestion(n.archetype, archetypes))
		}
	}
	n.stat, n.portion = parts[0], strings.Join(parts[1:], ".")
	switch id := slices.Index(stats, n.stat); {
	case id < 0:
		return n, usagef("--weights %s: there is no stat `%s`%s", text, n.stat, suggestion(n.stat, stats))
	case len(parts) == 1:
	case !catalog.Stats[id].ByType:
		return n, usagef("--weights %s: %s is not a stat by type, so it has no member `%s`", text, n.stat, n.portion)
	case !slices.Contains(portions, n.portion):
		return n, usagef("--weights %s: there is no portion `%s`%s", text, n.portion, suggestion(n.portion, portions))
	}
	return n, nil
}

// apply changes plays that have just been loaded, and that no world has run yet.
func (n statDelta) apply(plays *ir.Plays) {
	catalogs := map[*ir.Catalog]bool{plays.Catalog: true}
	for _, p := range plays.Plays {
		ir.WalkSteps(p.Body.Stmts, func(stmt ir.Stmt) {
			if reload, ok := stmt.(*ir.Reload); ok {
				catalogs[reload.Catalog] = true
			}
		})
	}
	for catalog := range catalogs {
		n.applyTo(catalog)
	}
}

// applyTo gives the archetype and its descendants an effect with a flat modifier, as a piece of gear would.
// A new base would not do: a play's `with` or `set` would hide it.
func (n statDelta) applyTo(catalog *ir.Catalog) {
	ancestor := slices.Index(namesOf(catalog.Archetypes), n.archetype)
	stat, portion := slices.Index(namesOf(catalog.Stats), n.stat), slices.Index(namesOf(catalog.Portions), n.portion)
	if ancestor < 0 || stat < 0 || n.portion != "" && (portion < 0 || !catalog.Stats[stat].ByType) {
		return
	}
	effect := ir.EffectID(len(catalog.Effects))
	catalog.Effects = append(catalog.Effects, &ir.Effect{Decl: ir.Decl{Name: n.String()}, Modifiers: []*ir.Modifier{{
		Text: n.String(), Stat: ir.StatID(stat), Portion: ir.PortionID(portion), Op: ir.Flat,
		Amount: &ir.Literal{Typed: ir.Typed{T: ir.Number}, Value: n.step},
	}}})
	for id, archetype := range catalog.Archetypes {
		for id != ir.None && id != ancestor {
			id = int(catalog.Archetypes[id].Parent)
		}
		if id == ancestor {
			archetype.Effects = slices.Concat([]ir.EffectID{effect}, archetype.Effects)
		}
	}
}
