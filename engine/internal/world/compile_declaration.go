package world

import (
	"cmp"
	"slices"
	"strconv"

	"ledger/internal/ir"
	"ledger/internal/num"
)

func (c *compiler) archetype(a *archetype) {
	a.bases, a.starts = map[int32]base{}, map[ir.PoolID]start{}
	for _, b := range a.Bases {
		a.bases[c.stats[b.Stat].slotOf(b.Portion)] = base{c.liveNumber(b.Value), b.Pos}
	}
	for _, s := range a.Pools {
		a.starts[s.Pool] = start{s.Full, c.number(s.Amount)}
		a.traits = append(a.traits, traitOf(poolTrait, s.Pool))
	}
	slices.Sort(a.traits)
	// Effects with keeps come last, so that a keep sees the modifiers of all those with none.
	a.effects = slices.Clone(a.Effects)
	slices.SortStableFunc(a.effects, func(x, y ir.EffectID) int { return min(len(c.Effects[x].Keeps), 1) - min(len(c.Effects[y].Keeps), 1) })
	a.grants = c.grants(a.Grants, ir.None)
}

func (c *compiler) grants(all []ir.Grant, from ir.EffectID) (grants []*grant) {
	for _, g := range all {
		grants = append(grants, &grant{c.abilities[g.Ability], g.Auto, c.rank(g.Rank), from})
	}
	return grants
}

func (c *compiler) effect(e *effect) {
	if e.Lasts != nil {
		e.lasts, e.counts, e.countsWhen = c.span(&e.Lasts.Span), c.newFilter(e.Lasts.Filter), c.test(e.Lasts.When)
	}
	e.limit = c.number(e.Stacking.Limit)
	for i, k := range e.Keeps {
		used := c.watching(func() { e.keeps = append(e.keeps, c.number(k.Value)) })
		if used&usesPools != 0 || len(e.lateKeeps) > 0 && used&usesInstance != 0 {
			e.lateKeeps = append(e.lateKeeps, givenValue{index: i})
		}
	}
	for _, m := range e.Modifiers {
		e.modifiers = append(e.modifiers, c.modifier(e, m))
	}
	slices.SortStableFunc(e.modifiers, func(a, b *modifier) int { return cmp.Compare(a.Stat, b.Stat) })
	e.grants = c.grants(e.Grants, e.id)
	for _, a := range e.Auras {
		e.auras = append(e.auras, aura{c.effects[a.Effect], c.selector(a.Selector)})
		e.rosters, c.effects[a.Effect].auraGives = append(e.rosters, withAuras), true
	}
	for _, d := range e.Deaths {
		e.deaths = append(e.deaths, &death{d, e})
	}
	for _, each := range e.Everies {
		e.everies = append(e.everies, c.every(each))
	}
	for _, b := range e.OnStart {
		e.onStart = append(e.onStart, c.body(b))
	}
	for _, b := range e.OnEnd {
		e.onEnd = append(e.onEnd, c.body(b))
	}
	for _, r := range e.Rules {
		e.rules = append(e.rules, c.rule(e, r))
		if r.Who != ir.Self {
			e.rosters = append(e.rosters, bystanders+int32(r.Event))
		}
	}
}

func (c *compiler) every(each ir.Every) every {
	period := c.operand(each.Period)
	made := every{period: period.number(), body: c.body(each.Body)}
	if period.code == nil && period.constant > 0 && period.constant%num.One == 0 && len(each.Body.Stmts) == 1 {
		if _, is := each.Body.Stmts[0].(*ir.Deal); is && c.lastDeal.simple {
			made.ticks, made.deal = num.Int(period.constant), c.lastDeal
		}
	}
	return made
}

func (c *compiler) modifier(e *effect, m *ir.Modifier) *modifier {
	made := &modifier{Modifier: m, effect: e, filter: c.newFilter(m.Filter)}
	made.ofInstance = c.watching(func() {
		c.in(live, func() { made.amount, made.when = c.number(m.Amount), c.test(m.When) })
	})&usesInstance != 0
	return made
}

func (c *compiler) rule(e *effect, r *ir.Rule) *rule {
	made := &rule{Rule: r, effect: e, filter: c.newFilter(r.Filter), stage: r.Stage}
	if r.Stage == ir.None {
		made.stage = ir.StageID(len(c.Stages))
	}
	c.ruleFilter = made.filter
	made.uses = c.watching(func() { made.when, made.body = c.test(r.When), c.body(r.Body) })
	e.ears |= earsOf(r)
	return made
}

func (c *compiler) ability(a *ability, shared map[string]int32) {
	a.target, a.reach = c.selector(a.Target), c.number(a.Reach)
	for _, r := range a.Requires {
		a.requires = append(a.requires, c.test(r.Cond))
	}
	for _, each := range a.Costs {
		a.costs = append(a.costs, cost{c.pools[each.Pool], c.number(each.Amount), c.actorOr(each.On, theHolder), each.Pos})
	}
	a.charges, a.cast, a.channel, a.period = c.number(a.Charges), c.number(a.Cast), c.number(a.Channel), c.number(a.Period)
	for _, each := range a.Cooldowns {
		line := &cooldownLine{span: c.span(&each.Span), key: int32(len(c.cooldownsBy)), shared: each.Shared != ""}
		a.cooldowns = append(a.cooldowns, line)
		if key, known := shared[each.Shared]; known {
			line.key = key
			continue
		}
		key := cooldownKey{name: "shared " + each.Shared, line: line}
		if line.shared {
			shared[each.Shared] = line.key
		} else {
			a.own = append(a.own, line)
			key.name, key.ability = "own "+a.Name+" "+strconv.Itoa(len(a.own)), a
			line.charged = len(a.own) == 1 && a.charges != nil
		}
		c.cooldownsBy = append(c.cooldownsBy, key)
	}
	a.body = c.body(a.Body)
}
