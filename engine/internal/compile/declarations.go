package compile

import (
	"cmp"
	"slices"
	"strconv"

	"ledger/engine/internal/action"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/selector"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// declare makes everything that code can refer to, before any code is compiled.
func (c *Compiler) declare() {
	p, catalog := c.program, c.program.Catalog
	c.graph, p.RedirectedTags = newGraph(p), layout.NewTagSet(catalog.Redirected)
	for _, tags := range catalog.TagsWithParents {
		p.TagsWithParents = append(p.TagsWithParents, layout.NewTagSet(tags))
	}
	for _, s := range catalog.Stats {
		c.graph.addStat(s.ByType, s.Pos).Whole = s.Whole
	}
	for id, pool := range catalog.Pools {
		p.Pools = append(p.Pools, &sim.Pool{Pool: pool, ID: ir.PoolID(id), LiveLimits: layout.HasLiveLimits(pool)})
	}
	for id, e := range catalog.Effects {
		p.Effects = append(p.Effects, &sim.Effect{Effect: e, ID: ir.EffectID(id), Cause: p.EffectFacts[id].Cause})
		for _, m := range e.Modifiers {
			s := p.Stats[m.Stat]
			s.ModifiedBy = append(s.ModifiedBy, make([]uint64, id/64+1-len(s.ModifiedBy))...)
			s.ModifiedBy[id/64] |= 1 << (id % 64)
			s.Filtered = s.Filtered || m.Filter != nil
			s.Additive = s.Additive && m.Op <= ir.Percent && m.Group == ""
		}
	}
	for id, ab := range catalog.Abilities {
		p.Abilities = append(p.Abilities, &action.Ability{Ability: ab, ID: ir.AbilityID(id), Cause: p.AbilityCauses[id]})
	}
	for id, a := range catalog.Archetypes {
		p.Archetypes = append(p.Archetypes, &sim.Archetype{Archetype: a, ID: ir.ArchetypeID(id)})
	}
}

func (c *Compiler) stat(made *sim.Stat, s *ir.Stat) {
	sites := &c.program.StatSites
	made.Default = c.baseSite(sites, s.Name+" default", made, s.Default)
	c.program.Weight += c.live(made.Node, func() {
		made.Min = c.site(sites, sim.Site{Name: s.Name + " min", Stat: made}, s.Min)
		made.Max = c.site(sites, sim.Site{Name: s.Name + " max", Stat: made}, s.Max)
	})
}

// base compiles a cached operand, which reads only its holder's stats.
func (c *Compiler) base(s *sim.Stat, value ir.Expr) sim.NumExpr { return c.baseSite(nil, "", s, value) }

// baseSite compiles one of the expressions that can give a stat its base.
func (c *Compiler) baseSite(sites *[]*sim.Site, name string, s *sim.Stat, value ir.Expr) (code sim.NumExpr) {
	weight := c.live(s.Node, func() { code = c.site(sites, sim.Site{Name: name, Stat: s}, value) })
	c.graph.heaviestBase[s] = max(c.graph.heaviestBase[s], weight)
	return code
}

func (c *Compiler) pool(p *sim.Pool) {
	c.program.Weight += budget.Settling + c.live(sim.LimitsNode, func() { p.Min, p.Max = c.number(p.Pool.Min), c.number(p.Pool.Max) })
}

func (c *Compiler) archetype(a *sim.Archetype) {
	a.Bases, a.Starts = map[state.BaseKey]sim.Base{}, map[ir.PoolID]sim.Start{}
	for _, b := range a.Archetype.Bases {
		s := c.program.Stats[b.Stat]
		s.HasBases = true
		key := state.BaseKey{Stat: s.ID, Member: s.MemberOf(b.Portion)}
		a.Bases[key] = sim.Base{Value: c.baseSite(&a.Sites, c.program.MemberName(key.Stat, key.Member)+" base", s, b.Value), Pos: b.Pos}
	}
	for _, s := range a.Pools {
		a.Starts[s.Pool] = sim.Start{Full: s.Full, Amount: c.number(s.Amount)}
	}
	hasKeeps := func(id ir.EffectID) int { return min(len(c.program.Catalog.Effects[id].Keeps), 1) }
	a.Innate = slices.Clone(a.Effects)
	slices.SortStableFunc(a.Innate, func(x, y ir.EffectID) int { return hasKeeps(x) - hasKeeps(y) })
}

func (c *Compiler) effect(e *sim.Effect) {
	p, from := c.program, e.Effect
	c.lasts(e)
	e.Limit = c.number(from.Stacking.Limit)
	for i, k := range from.Keeps {
		used := c.usesOf(func() { e.Keeps = append(e.Keeps, c.number(k.Value)) })
		if used&usesPools != 0 || len(e.LateKeeps) > 0 && used&usesInstance != 0 {
			e.LateKeeps = append(e.LateKeeps, sim.Given{Index: i})
		}
	}
	c.modifiers(e)
	for _, a := range from.Auras {
		used := c.usesOf(func() {
			p.Auras[e.ID] = append(p.Auras[e.ID], action.Aura{Effect: p.Effects[a.Effect], Selector: c.selector(a.Selector)})
		})
		p.AurasReadPools = p.AurasReadPools || used&(usesPools|usesStats) != 0
		p.AurasReadTime = p.AurasReadTime || used&usesTime != 0
	}
	for _, every := range from.Everies {
		e.Everies = append(e.Everies, c.every(every))
	}
	for _, b := range from.OnStart {
		e.OnStart = append(e.OnStart, c.body(b))
	}
	for _, b := range from.OnEnd {
		e.OnEnd = append(e.OnEnd, c.body(b))
	}
	for range from.Rules {
		r := &p.RuleFacts[len(p.Rules)]
		c.whereFrozen(!r.After, func() { p.Rules = append(p.Rules, c.rule(r)) })
	}
}

func (c *Compiler) modifiers(e *sim.Effect) {
	p, weight := c.program, int64(1)
	for _, m := range e.Effect.Modifiers {
		s, made := p.Stats[m.Stat], &sim.Modifier{Modifier: m, Filter: p.NewFilter(m.Filter)}
		used := c.usesOf(func() {
			weight += c.live(s.Node, func() {
				made.Amount = c.site(&e.Sites, sim.Site{Name: m.Text, Stat: s, OfModifier: true}, m.Amount)
				made.When = c.conditionSite(&e.Sites, sim.Site{Name: "when " + m.Text, Stat: s, OfModifier: true}, m.When)
				if c.reads.weight += budget.Candidate; m.Op == ir.Factor && m.PerStack {
					c.reads.weight += budget.Power
				}
			})
		})
		made.Plain = m.Filter == nil && m.When == nil && !m.PerStack
		made.Summable = used&usesInstance == 0 && m.Op <= ir.Percent && m.Group == "" && (m.PerStack || e.Stacking.Mode == ir.Each)
		e.Modifiers = append(e.Modifiers, made)
	}
	slices.SortStableFunc(e.Modifiers, func(a, b *sim.Modifier) int { return cmp.Compare(a.Stat, b.Stat) })
	p.InstanceWeight = max(p.InstanceWeight, weight)
}

func (c *Compiler) every(every ir.Every) sim.Every {
	period, charges := c.value(every.Period), c.charges
	made := sim.Every{Period: period.expr(), Body: c.body(every.Body)}
	if period.code == nil && period.constant > 0 && period.constant%num.One == 0 {
		if made.Ticks = num.Int(period.constant); c.charges == charges {
			made.Change = c.steadyChange(every.Body)
		}
	}
	return made
}

func (c *Compiler) rule(r *layout.Rule) *sim.Rule {
	made := &sim.Rule{Rule: r}
	c.hears(r.Event)
	c.ruleFilter, c.scales = r.Test, map[*ir.Scale]*sim.Scale{}
	charges := c.charges
	used := c.usesOf(func() { made.When, made.Body = c.Condition(r.When), c.body(r.Body) })
	made.ChangesWorld = used&usesWorld != 0
	made.Stateless = r.Who == ir.Self && used&(usesWorld|usesInstance) == 0
	if made.Stateless && !r.After && c.charges == charges {
		made.Plan = c.rulePlan(r.Rule, used)
	}
	return made
}

func (c *Compiler) ability(ab *action.Ability, shared map[string]int32) {
	from := ab.Ability
	ab.ReadsTime = usesTime&c.usesOf(func() {
		for _, r := range from.Requires {
			ab.Requires = append(ab.Requires, c.Condition(r.Cond))
		}
		ab.Header, c.asksInHand = c.newHeader(ab), len(from.Asks)
		c.during(ab.Header, func() { c.abilityLines(ab, shared) })
	}) != 0
	ab.Body = c.body(from.Body)
}

func (c *Compiler) abilityLines(ab *action.Ability, shared map[string]int32) {
	from := ab.Ability
	ab.Target, ab.Reach = c.selector(from.Target), c.number(from.Reach)
	ab.EnemyWithin = c.enemyWithin(from)
	c.asks(ab)
	for i := range from.Costs {
		ab.Costs = append(ab.Costs, c.cost(ab, i))
	}
	ab.Charges, ab.Cast, ab.Channel, ab.Period = c.number(from.Charges), c.number(from.Cast), c.number(from.Channel), c.number(from.Period)
	for i := range from.Cooldowns {
		c.cooldown(ab, &from.Cooldowns[i], shared)
	}
}

func (c *Compiler) cooldown(ab *action.Ability, from *ir.Cooldown, shared map[string]int32) {
	p := c.program
	line := &action.CooldownLine{Span: c.span(&from.Span), Key: int32(len(p.Cooldowns)), Shared: from.Shared != ""}
	ab.Cooldowns = append(ab.Cooldowns, line)
	if key, known := shared[from.Shared]; known {
		line.Key, line.Rate = key, p.Cooldowns[key].Line.Rate
		return
	}
	key := action.CooldownKey{Name: "shared " + from.Shared, Line: line}
	if line.Shared {
		// A shared cooldown belongs to no one ability, so no filtered modifier counts in its rate.
		c.during(nil, func() { line.Rate = c.rate(from.Rate) })
		shared[from.Shared] = line.Key
	} else {
		line.Rate = c.rate(from.Rate)
		ab.OwnCooldowns = append(ab.OwnCooldowns, line)
		key.Name, key.Ability = "own "+ab.Name+" "+strconv.Itoa(len(ab.OwnCooldowns)), ab
		line.Charged = len(ab.OwnCooldowns) == 1 && ab.Charges != nil
	}
	p.Cooldowns = append(p.Cooldowns, key)
}

func (c *Compiler) span(s *ir.Span) *sim.Span {
	if s == nil {
		return nil
	}
	c.hears(s.Event)
	return &sim.Span{Length: c.number(s.Length), Event: s.Event}
}

// hears notes that some code hears or counts a kind of event.
func (c *Compiler) hears(kind ir.EventID) {
	if kind != ir.None && (kind == c.program.CastStarted || kind == c.program.Interrupted) {
		c.blocks.HearsCasts = true
	}
}

func (c *Compiler) selector(s *ir.Selector) *selector.Selector {
	if s == nil {
		return nil
	}
	made := &selector.Selector{
		Selector: s, Limit: c.number(s.Limit), Within: c.number(s.Within), PileOf: c.actorOr(s.PileOf, nil),
		Filter: c.program.NewFilter(s.Filter),
	}
	if s.Centre != nil {
		made.Centre = c.ref(s.Centre)
	}
	if s.Area != nil {
		made.AreaSize, made.Toward = c.number(s.Area.Size), c.place(&s.Area.Toward)
	}
	if s.Whose != nil {
		made.Owner = c.actor(s.Whose.Is)
		if p := c.program; c.graph != nil && !slices.Contains(p.WhoseLinks, s.Whose.Link) {
			p.WhoseLinks = append(p.WhoseLinks, s.Whose.Link)
		}
	}
	if s.EffectsOf != nil {
		made.EffectsOf = c.seen(s.EffectsOf)
	} else if s.Rows != nil {
		made.RowOrder = c.rowOrder(s)
	}
	if s.Seen {
		c.uses |= usesTime
	}
	made.Draws = c.usesOf(func() { made.Where = c.Condition(s.Where) })&usesDraws != 0
	made.Rank = c.rank(s.Rank)
	return made
}

func (c *Compiler) rank(r *ir.Rank) *selector.Rank {
	if r == nil {
		return nil
	}
	if r.By >= ir.Shuffled {
		c.uses |= usesDraws
	}
	return &selector.Rank{By: r.By, Key: c.number(r.Key)}
}
