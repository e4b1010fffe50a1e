package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

type ability struct {
	*ir.Ability
	cause
	id                             ir.AbilityID
	target                         *selector
	reach                          number
	requires                       []test
	costs                          []cost
	cooldowns, own                 []*cooldownLine
	charges, cast, channel, period number
	body                           body
}

type cost struct {
	pool   *pool
	amount number
	on     finder
	pos    ir.Pos
}

// A payment is a cost that has been worked out.
type payment struct {
	pool         *pool
	payer        *actor
	amount, paid Num
}

// An aim is what an ability is used on: an actor or a ghost, a point, or with neither nothing.
type aim struct {
	at ref
	spot
}

// A spot is a point, or when it is zero none. It is three plain words so that it travels in registers: x is stored
// offset by unknown, which is the one value that no coordinate has.
type spot struct{ x, y, z Num }

func spotAt(p Point) spot { return spot{p[0] ^ unknown, p[1], p[2]} }

func (ab *ability) answers(name *ir.Name) bool { return name.Ability == ab.id || ab.tags.has(name.Tag) }

// granted returns the ability of that name if the actor has it, else its first grant with that tag, else nil.
func (w *World) granted(a *actor, name *ir.Name) *ability {
	var tagged *ability
	for _, g := range w.shapeOf(a).grants {
		if g.ability.id == name.Ability {
			return g.ability
		}
		if tagged == nil && g.ability.tags.has(name.Tag) {
			tagged = g.ability
		}
	}
	return tagged
}

func (w *World) blocks(a *actor, ab *ability) bool {
	s := w.shapeOf(a)
	for i := range s.blocks {
		if ab.answers(&s.blocks[i]) {
			return true
		}
	}
	return s.blocksAll
}

// act uses an ability, or with dry set only tests it. The particulars of a refusal are left in w.answer.
func (w *World) act(a *actor, name *ir.Name, at aim, dry bool) Outcome {
	ab := w.granted(a, name)
	if ab == nil {
		return NotGranted
	}
	f := w.enterAbility(a, ab)
	outcome := w.ready(f, ab)
	if outcome == Done {
		if ab.target != nil {
			f.target = at.at
		} else if ab.AtPoint {
			f.target = w.pointOf(at)
		}
		if outcome = w.allows(f, ab); outcome == Done {
			outcome = w.use(f, ab, dry)
		}
		if ab.AtPoint {
			w.unpinActor(f.target)
		}
	}
	w.exit()
	return outcome
}

func (w *World) enterAbility(a *actor, ab *ability) *frame {
	f := w.enter(a)
	f.cause = &ab.cause
	return f
}

// pointOf returns a pinned point at an aim's place, or 0 if it has none.
func (w *World) pointOf(at aim) ref {
	if place, known := w.placeOf(at); known {
		return w.newPoint(&place)
	}
	return 0
}

// ready makes the tests that need no target.
func (w *World) ready(f *frame, ab *ability) Outcome {
	switch a := f.holder; {
	case a.flags&dying != 0 || w.shapeOf(a).hindered && w.blocks(a, ab):
		return Blocked
	case a.cast != 0:
		return Busy
	case len(ab.cooldowns) > 0 && w.onCooldown(f, ab) != nil:
		return Cooldown
	}
	return Done
}

// allows tests the target, the requirements and the costs.
func (w *World) allows(f *frame, ab *ability) Outcome {
	switch {
	case ab.target != nil:
		if outcome := w.admits(f, ab.target, w.living(f.target)); outcome != Done {
			return outcome
		}
	case ab.AtPoint && f.target == 0:
		return BadTarget
	case ab.reach != nil && !within(f.holder, w.lingering(f.target), ab.reach(f)):
		return OutOfRange
	}
	if len(ab.requires)+len(ab.costs) == 0 {
		w.bill = w.bill[:0]
		return Done
	}
	return w.affords(f, ab)
}

// affords tests the requirements and the costs, and leaves the costs in w.bill.
func (w *World) affords(f *frame, ab *ability) Outcome {
	if lines := len(ab.requires) + len(ab.costs)*len(ab.costs); lines > freeTerms {
		w.labour(4 * int64(lines))
	}
	for i, holds := range ab.requires {
		if !holds(f) {
			w.answer.Words = ab.Requires[i].Words
			return Requirement
		}
	}
	w.bill = w.bill[:0]
	for _, c := range ab.costs {
		due := payment{pool: c.pool, amount: c.pool.cut(max(c.amount(f), 0)), payer: c.on(f)}
		need := due.amount
		for _, earlier := range w.bill {
			if earlier.pool == due.pool && earlier.payer == due.payer {
				need, _ = num.Add(need, earlier.amount)
			}
		}
		if have := w.spendable(due.payer, c.pool.id); have < need {
			w.answer = Answer{Words: c.pool.Name, Need: need, Have: have}
			return CannotAfford
		}
		w.bill = append(w.bill, due)
	}
	return Done
}

// AnswerOf adds its particulars to the outcome of the last act.
func (w *World) AnswerOf(outcome Outcome) Answer {
	switch outcome {
	case Requirement:
		return Answer{Outcome: outcome, Words: w.answer.Words}
	case CannotAfford:
		w.answer.Outcome = outcome
		return w.answer
	}
	return Answer{Outcome: outcome}
}

// use uses an ability that has passed its tests.
func (w *World) use(f *frame, ab *ability, dry bool) Outcome {
	var ticks int64
	if ab.cast != nil {
		ticks = toTicks(ab.cast(f))
	} else if ab.channel != nil {
		ticks = max(toTicks(ab.channel(f)), 1)
	}
	outcome := Outcome(min(ticks, int64(Started)))
	if dry || ticks > 0 && !w.roomForInstance() || !w.deeper(&w.acting) {
		return outcome
	}
	if len(ab.cooldowns) > 0 {
		w.startCooldowns(f, ab, true)
	}
	switch {
	case ticks == 0:
		w.perform(f, ab)
	case ab.cast != nil:
		w.startCast(f, ab, ticks)
	default:
		w.startChannel(f, ab, ticks)
	}
	w.acting--
	return outcome
}

// perform pays for an ability and runs its body.
func (w *World) perform(f *frame, ab *ability) {
	since := w.seq
	if len(ab.own)+len(ab.costs) > 0 || w.observed || w.listening&AbilityUsed != 0 {
		w.pay(f, ab)
	}
	ab.body.run(f)
	w.used(f, ab, since)
}

// pay starts an ability's own cooldowns and pays w.bill: all of it, before any rule hears of any of it.
func (w *World) pay(f *frame, ab *ability) {
	w.cover(ab.Ability)
	if w.listening&AbilityUsed != 0 {
		w.tell(AbilityUsed, f.holder, w.living(f.target), ab.Name)
	}
	if len(ab.own) > 0 {
		w.startCooldowns(f, ab, false)
	}
	if len(w.bill) == 0 {
		return
	}
	first := len(w.payments)
	for _, p := range w.bill {
		p.paid = w.shift(p.payer, p.pool, -p.amount, f.holder)
		w.payments = append(w.payments, p)
	}
	for i, last := first, len(w.payments); i < last; i++ {
		p := w.payments[i]
		ev := w.draft(ir.Lose, &ab.cause)
		ev.about.Pool, ev.landed, ev.excess = p.pool.id, p.paid, p.amount-p.paid
		ev.parts = append(ev.parts, part{portion: w.untyped, size: p.amount})
		if p.payer != w.none && w.open(ev, f.holder, p.payer) {
			if ev.receipt != nil {
				w.noteLanding(ev, p.pool)
			}
			w.after(ev)
			w.close(ev)
		}
	}
	w.payments = w.payments[:first]
}

// used raises the Used that began when the last seq was since.
func (w *World) used(f *frame, ab *ability, since int64) {
	target := w.living(f.target)
	if w.unheard(ir.Used, afterOnly, f.holder, target) {
		w.raised[ir.Used]++
		return
	}
	ev := w.draft(ir.Used, &ab.cause)
	ev.about.Ability = ab.id
	if w.open(ev, f.holder, target) {
		ev.since = since
		w.after(ev)
		w.close(ev)
	}
}
