package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"ledger/internal/ir"
)

// layer is an effect with a `before ... of holder` rule in the pipeline, and the first of a group that holds it.
type layer struct {
	effect ir.EffectID
	holder string
}

// lint names each archetype that lacks a layer held by another that has the pool and the same tags.
func lint(c *ir.Catalog, pool ir.PoolID, steps []step) string {
	isLayer := map[ir.EffectID]bool{}
	for _, s := range steps {
		if !s.After && !s.By && s.Who == ir.Self {
			isLayer[s.effect] = true
		}
	}
	type held struct {
		tags   string
		effect ir.EffectID
	}
	var pooled []*ir.Archetype
	layers, seen := map[string][]layer{}, map[held]bool{}
	for _, a := range c.Archetypes {
		if !slices.ContainsFunc(a.Pools, func(s ir.Start) bool { return s.Pool == pool }) {
			continue
		}
		pooled = append(pooled, a)
		tags := fmt.Sprint(a.Tags)
		for _, effect := range a.Effects {
			if isLayer[effect] && !seen[held{tags, effect}] {
				seen[held{tags, effect}] = true
				layers[tags] = append(layers[tags], layer{effect, a.Name})
			}
		}
	}
	var found []string
	for _, a := range pooled {
		if lacks := lacking(c, a, layers[fmt.Sprint(a.Tags)]); lacks != "" {
			found = append(found, a.Name+" lacks "+lacks)
		}
	}
	if len(found) == 0 {
		return "no archetype lacks a layer its like hold"
	}
	return strings.Join(found, "; ")
}

// lacking names the first few layers that an archetype lacks: all of them, for all archetypes, would be a square.
func lacking(c *ir.Catalog, a *ir.Archetype, layers []layer) string {
	const most = 10
	holds := make(map[ir.EffectID]bool, len(a.Effects))
	for _, effect := range a.Effects {
		holds[effect] = true
	}
	var lacks []string
	for _, l := range layers {
		if holds[l.effect] {
			continue
		}
		if len(lacks) == most {
			lacks = append(lacks, "more")
			break
		}
		lacks = append(lacks, fmt.Sprintf("%s (which %s holds)", c.Effects[l.effect].Name, l.holder))
	}
	return strings.Join(lacks, " and ")
}
