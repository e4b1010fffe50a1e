package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/diag"
)

// step is a rule that a change meets.
type step struct {
	*ir.Rule
	effect ir.EffectID
}

// Text describes the named pool's rules as they would run, and ends with the lint.
func Text(c *ir.Catalog, pool string) (string, error) {
	id, err := findPool(c, pool)
	if err != nil {
		return "", err
	}
	steps := stepsOf(c, id)
	var b strings.Builder
	switch len(steps) {
	case 0:
		fmt.Fprintf(&b, "%s: a change to it meets no rules\n", pool)
	case 1:
		fmt.Fprintf(&b, "%s: a change to it meets 1 rule, in this order\n", pool)
	default:
		fmt.Fprintf(&b, "%s: a change to it meets %d rules, in this order\n", pool, len(steps))
	}
	holders, last := holdersOf(c), ""
	for _, s := range steps {
		if h := heading(c, s.Rule); h != last {
			b.WriteString(h + "\n")
			last = h
		}
		header := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(s.Text, "before"), "after"))
		fmt.Fprintf(&b, "  %s: %s (%s)\n    %s; held by %s\n", c.Effects[s.effect].Name, header, s.Pos,
			describe(c, s), cmp.Or(strings.Join(holders[s.effect], ", "), "no archetype"))
	}
	return b.String() + lint(c, id, steps) + "\n", nil
}

func findPool(c *ir.Catalog, name string) (ir.PoolID, error) {
	var names []string
	for id, pool := range c.Pools {
		if pool.Name == name {
			return ir.PoolID(id), nil
		}
		names = append(names, pool.Name)
	}
	if near := new(diag.Speller).Nearest(name, slices.Values(names)); near != "" {
		return ir.None, fmt.Errorf("there is no pool %s; did you mean `%s`?", diag.Quote(name), near)
	}
	return ir.None, fmt.Errorf("there is no pool %s; the catalog has %s", diag.Quote(name),
		cmp.Or(strings.Join(names, ", "), "none"))
}

func stepsOf(c *ir.Catalog, pool ir.PoolID) []step {
	var steps []step
	for id, effect := range c.Effects {
		for _, rule := range effect.Rules {
			if appliesToPool(c, rule, pool) {
				steps = append(steps, step{rule, ir.EffectID(id)})
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(sortKey(c, a.Rule), sortKey(c, b.Rule)) })
	return steps
}

// sortKey orders rules: before then after, by stage, and in a stage the source's, the target's and bystanders'.
func sortKey(c *ir.Catalog, r *ir.Rule) int {
	stage := int(r.Stage)
	if r.Stage == ir.None {
		stage = len(c.Stages)
	}
	if r.After {
		stage += len(c.Stages) + 1
	}
	switch {
	case r.Who != ir.Self:
		return 3*stage + 2
	case r.By:
		return 3 * stage
	}
	return 3*stage + 1
}

func appliesToPool(c *ir.Catalog, r *ir.Rule, pool ir.PoolID) bool {
	switch r.Event {
	case ir.Damage, ir.Heal:
		return pool == c.DamagePool
	case ir.Gain, ir.Lose:
		return r.Filter == nil || poolCanPass(r.Filter, pool)
	}
	return false
}

// poolCanPass reports whether a change to a pool can pass a filter, if it has the right tags.
func poolCanPass(f *ir.Filter, pool ir.PoolID) bool {
	may := func(n ir.Name) bool { return n.Pool == pool || n.Tag != ir.None }
	switch {
	case slices.ContainsFunc(f.Unless, func(n ir.Name) bool { return n.Pool == pool }):
		return false
	case f.Any:
		return slices.ContainsFunc(f.Having, may)
	}
	return !slices.ContainsFunc(f.Having, func(n ir.Name) bool { return !may(n) })
}

func heading(c *ir.Catalog, r *ir.Rule) string {
	switch {
	case r.After && r.Stage == ir.None:
		return "after it lands"
	case r.After:
		return "after it lands, at " + c.Stages[r.Stage].Name
	case r.Stage == ir.None:
		return "before it lands"
	}
	return "before, at " + c.Stages[r.Stage].Name
}

// holdersOf names, for each effect, the archetypes that hold it from the start.
func holdersOf(c *ir.Catalog) [][]string {
	holders := make([][]string, len(c.Effects))
	for _, a := range c.Archetypes {
		for _, effect := range a.Effects {
			holders[effect] = append(holders[effect], a.Name)
		}
	}
	return holders
}
