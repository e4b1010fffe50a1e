package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// keyed is a list in which nothing appears twice: a later entry takes the place of an earlier one.
type keyed[K comparable, V any] struct {
	list  []V
	index map[K]int
}

func (k *keyed[K, V]) get(key K) *V {
	if i, ok := k.index[key]; ok {
		return &k.list[i]
	}
	return nil
}

func (k *keyed[K, V]) put(key K, value V) {
	if old := k.get(key); old != nil {
		*old = value
		return
	}
	if k.index == nil {
		k.index = map[K]int{}
	}
	k.index[key], k.list = len(k.list), append(k.list, value)
}

type baseKey struct {
	stat    ir.StatID
	portion ir.PortionID
}

// archetypeBuilder is an archetype as it is put together.
type archetypeBuilder struct {
	tags      ir.Tags
	bases     keyed[baseKey, ir.Base]
	slots     keyed[ir.SlotID, ir.SlotBase]
	slotLines seenLines[ir.SlotID]
	pools     keyed[ir.PoolID, ir.Start]
	effects   keyed[ir.EffectID, ir.EffectID]
	grants    keyed[ir.AbilityID, ir.Grant]
	baseLines seenLines[baseKey]
	withLines seenLines[ir.PoolID]
	words     wordsBuilder
	hidden    bool
}

// inherit checks an archetype after its parent. It returns false for a cycle or when a limit is passed.
func (c *checker) inherit(sym *Symbol, at Span) bool {
	return nil != c.checkOnce(specializationKey{sym: sym}, at, func(*specialization) { c.archetype(c.defs[sym], c.out.Archetypes[sym.id]) })
}

func (c *checker) archetype(def *definition, out *ir.Archetype) {
	m := &archetypeBuilder{baseLines: seenLines[baseKey]{}, slotLines: seenLines[ir.SlotID]{}, withLines: seenLines[ir.PoolID]{}}
	if def.parent != nil && c.inherit(def.parent, def.from) {
		out.Parent = ir.ArchetypeID(def.parent.id)
		c.usage.poolLeftOpen[out.Parent] = true
		p := c.out.Archetypes[out.Parent]
		lines := len(p.Bases) + len(p.Slots) + len(p.Pools) + len(p.Effects) + len(p.Grants)
		if p.Words != nil {
			lines += len(p.Words.Shows) + len(p.Words.Meta)
		}
		if c.countTerms(len(p.Tags)+inheritCost*lines, def.from) {
			m.inherit(p)
		}
	}
	c.lines(def, func(s syntax.Stmt) { c.archetypeLine(m, s) })
	c.use, c.lineUse = nil, nil
	for _, line := range c.overrides[def.sym] {
		c.begin(line)
		clear(m.baseLines)
		clear(m.slotLines)
		c.archetypeLine(m, line)
	}
	out.Tags, out.Bases, out.Pools = sortedSet(m.tags), m.bases.list, m.pools.list
	out.Effects, out.Grants, out.Slots = m.effects.list, m.grants.list, m.slots.list
	out.Hidden, out.Words = m.hidden, c.finishWords(&m.words, def.partial)
	c.usage.recordTags(out.Tags, given)
}

// inheritCost is the terms that an inherited line counts for, as `base Power 10` would if it were written out.
const inheritCost = 3

func (m *archetypeBuilder) inherit(parent *ir.Archetype) {
	m.tags, m.hidden = slices.Clone(parent.Tags), parent.Hidden
	m.words.inherit(parent.Words)
	for _, base := range parent.Bases {
		m.bases.put(baseKey{base.Stat, base.Portion}, base)
	}
	for _, base := range parent.Slots {
		m.slots.put(base.Slot, base)
	}
	for _, start := range parent.Pools {
		m.pools.put(start.Pool, start)
	}
	for _, effect := range parent.Effects {
		m.effects.put(effect, effect)
	}
	for _, grant := range parent.Grants {
		m.grants.put(grant.Ability, grant)
	}
}

func (c *checker) archetypeLine(m *archetypeBuilder, line syntax.Stmt) {
	switch s := line.(type) {
	case *syntax.Base:
		c.allow("a base", liveReads|bareNames)
		stat, portion := c.member(s.StatName, Stat|Slot, Modifies)
		if stat != nil && stat.Kind == Slot {
			if base := c.slotBase(stat, s.Value); m.slotLines.first(c, base.Slot, "this base") {
				m.slots.put(base.Slot, base)
			}
			return
		}
		c.notePercent(stat, s.Value)
		value := c.statInput(statNode(stat, portion), s.Value, ir.Number)
		if key := (baseKey{idOf[ir.StatID](stat), portion}); stat != nil && m.baseLines.first(c, key, "this base") {
			m.bases.put(key, ir.Base{Pos: pos(s.Span), Stat: key.stat, Portion: portion, Value: value})
			c.usage.nonZero[stat.id] = true
			c.noteAboveOne(stat, value)
		}
	case *syntax.With:
		c.allow("an archetype's `with`", liveReads|bareNames)
		for _, b := range s.Bindings {
			pool, _ := c.member(b.StatName, Pool, Modifies)
			amount, _ := c.liveExpr(b.Value, ir.Number)
			if id := idOf[ir.PoolID](pool); pool != nil && m.withLines.first(c, id, "the amount of "+quote(pool.Name)) {
				m.pools.put(id, ir.Start{Pool: id, Amount: amount})
			}
		}
	case *syntax.Words, *syntax.Show:
		c.wordsLine(&m.words, s, bareNames)
	case *syntax.Simple:
		m.hidden = true
	case *syntax.Grants:
		c.grants(s, &m.grants)
	case *syntax.List:
		c.archetypeList(m, s)
	default:
	}
}

func (c *checker) archetypeList(m *archetypeBuilder, s *syntax.List) {
	if s.Word == "tags" {
		m.tags = c.addTags(m.tags, s.Names)
		return
	}
	for _, name := range c.withoutNone(s.Names) {
		if s.Word == "has" {
			effect := findID[ir.EffectID](c, name, Effect, Uses)
			m.effects.put(effect, effect)
			if effect != ir.None {
				c.usage.own[effect], c.usage.endless[effect] = true, true
				c.warnIfMortalWithNoPool(s, name, effect)
			}
		} else if pool := c.find(name, Pool, Uses); pool != nil {
			c.startPool(m, pool, s.Word == "full", name.Span)
		}
	}
}

// startPool gives an archetype a pool. `pools` takes nothing away, and `full` gives way to a `with` in its block.
func (c *checker) startPool(m *archetypeBuilder, pool *Symbol, full bool, at Span) {
	id, decl := ir.PoolID(pool.id), pool.Decl.(*syntax.Pool)
	if full && decl.Max == nil && !decl.Broken {
		c.errorf(at, CodeMissing, "%s has no `max`, so it cannot be full; use `pools` or `with`", quote(pool.Name)).declared(pool)
	}
	with, hasWith := m.withLines[id]
	if m.pools.get(id) == nil || full && (!hasWith || with.lineUse != c.lineUse) {
		m.pools.put(id, ir.Start{Pool: id, Full: full})
	}
}

func (c *checker) grants(s *syntax.Grants, into *keyed[ir.AbilityID, ir.Grant]) {
	c.allow("an auto's rank", anyReads)
	var rank *ir.Rank
	if c.withIt(ir.Actor, func() { rank = c.rank(s.Rank) }); rank != nil && rank.By == ir.Weighted {
		c.errorf(s.Rank.Span, CodeMisplaced, "an auto takes no `weight`: `pick` its target in the ability's body")
	}
	if s.Auto {
		c.warnIfNoTicks(s.Span, "an auto is tried", "`act` in a rule instead", nil)
	}
	for _, name := range c.withoutNone(s.Names) {
		ability := c.find(name, Ability, Uses)
		if ability == nil {
			continue
		}
		id := ir.AbilityID(ability.id)
		c.usage.granted[id] = true
		if s.Auto && c.out.Abilities[id].AtPoint {
			c.errorf(name.Span, CodeMisplaced, "%s is aimed at a point, and an auto chooses among actors", quote(ability.Name)).declared(ability)
		}
		if s.Auto && len(c.out.Abilities[id].Asks) > 0 {
			c.errorf(name.Span, CodeMisplaced, "%s asks for an input, and an auto has none to give", quote(ability.Name)).declared(ability)
		}
		if s.Auto || into.get(id) == nil {
			into.put(id, ir.Grant{Ability: id, Auto: s.Auto, Rank: rank})
		}
	}
}
