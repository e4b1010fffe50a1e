package lab

import (
	"slices"
	"strings"

	"ledger/engine"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A bonus is given to all actors of one archetype, to find its worth. It is an effect, or else an amount of a stat.
type bonus struct {
	archetype, effect, stat, portion string
	step                             engine.Number
}

func (n bonus) weight(c Comparison) Weight {
	if n.effect != "" {
		return Weight{Effect: n.archetype + "." + n.effect, Comparison: c}
	}
	return Weight{Stat: n.name(), Step: n.step.Float(), Comparison: c}
}

func (n bonus) name() string {
	return strings.TrimSuffix(n.archetype+"."+n.stat+"."+n.portion, ".")
}

func (n bonus) String() string {
	if n.effect != "" {
		return n.archetype + " has " + n.effect
	}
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

// parseWeights reads each [Archetype.]Stat[.Portion][:STEP] or [Archetype.]Effect. A weight with no archetype is
// repeated for each archetype that the play makes.
func parseWeights(weights []string, catalog *ir.Catalog, p *ir.Play) (bonuses []bonus, err error) {
	for _, text := range weights {
		n, err := parseWeight(text, catalog)
		if err != nil {
			return nil, err
		}
		archetypes := []string{n.archetype}
		if n.archetype == "" {
			if archetypes = archetypesMadeBy(p, catalog); len(archetypes) == 0 {
				return nil, usagef("--weights %s: the play %q makes no actor, so name the archetype, as in Hero.%[1]s", text, p.Title)
			}
		}
		for _, n.archetype = range archetypes {
			if n.isHeld(catalog) {
				return nil, usagef("--weights %s: %s already has %s; to weigh it, take it out of the archetype", text, n.archetype, n.effect)
			}
			if !slices.Contains(bonuses, n) {
				bonuses = append(bonuses, n)
			}
		}
	}
	return bonuses, nil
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
		default:
		}
	})
	return names
}

func parseWeight(text string, catalog *ir.Catalog) (bonus, error) {
	n := bonus{step: engine.One}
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
	effects := namesOf(catalog.Effects)
	switch id := slices.Index(stats, n.stat); {
	case id < 0 && slices.Contains(effects, n.stat):
		if stepped || len(parts) > 1 {
			return n, usagef("--weights %s: %s is an effect, so it takes no step and no member", text, n.stat)
		}
		return bonus{archetype: n.archetype, effect: n.stat}, nil
	case id < 0:
		return n, usagef("--weights %s: there is no stat or effect `%s`%s", text, n.stat, suggestion(n.stat, slices.Concat(stats, effects)))
	case len(parts) == 1:
	case !catalog.Stats[id].ByType:
		return n, usagef("--weights %s: %s is not a stat by type, so it has no member `%s`", text, n.stat, n.portion)
	case !slices.Contains(portions, n.portion):
		return n, usagef("--weights %s: there is no portion `%s`%s", text, n.portion, suggestion(n.portion, portions))
	}
	return n, nil
}

// apply changes plays that have just been loaded, and that no world has run yet.
func (n bonus) apply(plays *ir.Plays) {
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

func (n bonus) isHeld(catalog *ir.Catalog) bool {
	archetype := catalog.Archetypes[slices.Index(namesOf(catalog.Archetypes), n.archetype)]
	return slices.ContainsFunc(archetype.Effects, func(id ir.EffectID) bool { return catalog.Effects[id].Name == n.effect })
}

// applyTo gives the bonus to the archetype and its descendants, as a first `has` line would.
func (n bonus) applyTo(catalog *ir.Catalog) {
	effect := ir.EffectID(slices.Index(namesOf(catalog.Effects), n.effect))
	if n.effect == "" {
		effect = n.addStatEffect(catalog)
	}
	for _, id := range family(catalog, n.archetype) {
		if archetype := catalog.Archetypes[id]; effect != ir.None && !slices.Contains(archetype.Effects, effect) {
			archetype.Effects = slices.Concat([]ir.EffectID{effect}, archetype.Effects)
		}
	}
}

// addStatEffect declares an effect with a flat modifier, like a piece of gear. It returns None if the catalog lacks the
// stat. A new base would not work, because a play's `with` or `set` would hide it.
func (n bonus) addStatEffect(catalog *ir.Catalog) ir.EffectID {
	stat, portion := slices.Index(namesOf(catalog.Stats), n.stat), slices.Index(namesOf(catalog.Portions), n.portion)
	if stat < 0 || n.portion != "" && (portion < 0 || !catalog.Stats[stat].ByType) {
		return ir.None
	}
	catalog.Effects = append(catalog.Effects, &ir.Effect{Decl: ir.Decl{Name: n.String()}, Modifiers: []*ir.Modifier{{
		Text: n.String(), Stat: ir.StatID(stat), Portion: ir.PortionID(portion), Op: ir.Flat,
		Amount: &ir.Literal{Typed: ir.Typed{T: ir.Number}, Value: num.Num(n.step)},
	}}})
	return ir.EffectID(len(catalog.Effects) - 1)
}

// family returns an archetype and its descendants.
func family(catalog *ir.Catalog, name string) (ids []ir.ArchetypeID) {
	for i := range catalog.Archetypes {
		id := ir.ArchetypeID(i)
		for id != ir.None && catalog.Archetypes[id].Name != name {
			id = catalog.Archetypes[id].Parent
		}
		if id != ir.None {
			ids = append(ids, ir.ArchetypeID(i))
		}
	}
	return ids
}
