package world

import "ledger/internal/ir"

func (w *World) runAutos() {
	first, last := w.members(withAutos)
	for i := first; i < last; i++ {
		r := w.refs[i]
		if a := w.living(r); a.autosSleep <= w.tick && a != w.none {
			w.tryAutos(a)
		}
	}
	w.refs = w.refs[:first]
}

// tryAutos tries each of an actor's autos, and lets it sleep while all are on cooldown.
func (w *World) tryAutos(a *actor) {
	self, autos := a.ref, w.shapeOf(a).autos
	// Whatever could wake it sooner sets this to 0.
	a.autosSleep = maxTicks + w.tick
	for _, g := range autos {
		w.begin()
		if w.outOfReach(a, g.ability) {
			w.end()
			a.autosSleep = 0
			continue
		}
		w.tryAuto(a, g)
		w.end()
		if a.ref != self {
			return
		}
		a.autosSleep = min(a.autosSleep, w.coolsIn(a, g.ability))
	}
}

// outOfReach is a quick test for the commonest refusal of all: an attack with no enemy anywhere near.
func (w *World) outOfReach(a *actor, ab *ability) bool {
	s := ab.target
	if s == nil || s.Side != ir.Enemy || s.Centre != nil || s.pileOf != nil {
		return false
	}
	switch within := s.Within.(type) {
	case *ir.Literal:
		return w.noEnemyNear(a, within.Value)
	case *ir.ReadStat, *ir.ReadConst:
		radius := s.within(w.enter(a))
		w.exit()
		return w.noEnemyNear(a, radius)
	}
	return false
}

// coolsIn returns a tick before which an ability is sure to be on cooldown.
func (w *World) coolsIn(a *actor, ab *ability) (tick int64) {
	for _, line := range ab.cooldowns {
		if c := w.cooldownOf(a, line.key); c != nil && c.unit == inTicks && !line.charged {
			tick = max(tick, c.due)
		}
	}
	return tick
}

func (w *World) tryAuto(a *actor, g *grant) {
	ab, name := g.ability, ir.Name{Ability: g.ability.id, Tag: ir.None}
	if w.granted(a, &name) == nil {
		return
	}
	f := w.enterAbility(a, ab)
	if w.ready(f, ab) == Done && w.aimAuto(f, g) && w.affords(f, ab) == Done {
		w.use(f, ab, false)
	}
	w.exit()
}

// aimAuto gives an auto its target, and reports whether it has what it needs.
func (w *World) aimAuto(f *frame, g *grant) bool {
	s, by := g.ability.target, g.rank
	if s == nil {
		return true
	}
	if by == nil {
		by = s.rank
	}
	// The rank on an effect's grant may read that effect's instance.
	if g.effect != ir.None {
		slot := w.instanceAfter(f.holder, g.effect, 0)
		if slot == 0 {
			return false
		}
		f.instance = w.instances.At(slot)
	}
	f.target = w.pick(f, s, by, g.ability).ref
	return f.target != 0
}
