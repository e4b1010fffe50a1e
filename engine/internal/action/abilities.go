package action

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Abilities tests and uses abilities, and runs casts, channels and autos.
type Abilities struct {
	w *World
	// autosBusy is set if an auto was used in this tick, or if time alone may let one be used in the next.
	autosBusy bool
	roster    []state.Ref
	// bill holds the costs of the ability that was last tested, and payments is a stack of those being paid.
	bill, payments []payment
	// Refusal holds the particulars of the last Requirement or CannotAfford.
	Refusal Refusal
}

// An Outcome is how using an ability went. Package engine documents the values.
type Outcome int

// The outcomes.
const (
	Done Outcome = iota
	Started
	NotGranted
	Blocked
	Busy
	Cooldown
	BadTarget
	OutOfRange
	Requirement
	CannotAfford
	Interrupted
	BadInput
)

// A Refusal holds the words of a requirement, or the name of a pool with what was needed and what there was.
type Refusal struct {
	Words      string
	Need, Have Num
}

// A payment is a cost that has been worked out.
type payment struct {
	pool         *sim.Pool
	payer        *state.Actor
	amount, paid Num
}

// Granted returns the ability of that name if the actor has it, or else its first grant with that tag, or else nil.
func (as *Abilities) Granted(a *state.Actor, name *ir.Name) (tagged *Ability) {
	for _, g := range as.w.State.Shape(a).Grants {
		if g.Ability == name.Ability {
			return as.w.Program.Abilities[g.Ability]
		}
		if tagged == nil && name.Tag != ir.None && as.w.Program.AbilityCauses[g.Ability].Tags.Has(name.Tag) {
			tagged = as.w.Program.Abilities[g.Ability]
		}
	}
	return tagged
}

func (as *Abilities) blocked(a *state.Actor, ab *Ability) bool {
	shape := as.w.State.Shape(a)
	for i := range shape.Blocks {
		if ab.Answers(&shape.Blocks[i]) {
			return true
		}
	}
	return shape.BlocksAll
}

// ActWith uses an ability, or only tests it if dry is set. If given is nil, what the ability asks is not tested.
func (as *Abilities) ActWith(a *state.Actor, name *ir.Name, target sim.Target, dry bool, given *[]Input) Outcome {
	w, ab := as.w, as.Granted(a, name)
	if ab == nil {
		return NotGranted
	}
	f := as.Enter(a, ab)
	if len(ab.Asks) > 0 && given != nil {
		ab.TakeInputs(f, *given)
	}
	outcome := as.checkReady(f, ab)
	if outcome == Done {
		if ab.Target != nil {
			f.Target = target.Actor
		} else if ab.AtPoint {
			if place, known := w.PlaceOf(target); known {
				f.Target = w.State.NewGhost(0, 0, &place)
			}
		}
		if outcome = as.checkUse(f, ab); outcome == Done {
			outcome = as.use(f, ab, dry)
		}
		if ab.AtPoint {
			w.State.Unpin(f.Target)
		}
	}
	w.Exit()
	return outcome
}

// Enter returns a frame for an ability's lines.
func (as *Abilities) Enter(a *state.Actor, ab *Ability) *sim.Frame {
	f := as.w.Enter(a)
	f.Cause, f.Inputs = ab.Cause, f.Inputs[:0]
	return f
}

// checkReady makes the tests that need no target.
func (as *Abilities) checkReady(f *sim.Frame, ab *Ability) Outcome {
	switch a := f.Holder; {
	case a.Is(state.Dying) || as.w.State.Shape(a).Hindered && as.blocked(a, ab):
		return Blocked
	case a.Cast() != 0:
		return Busy
	case len(ab.Cooldowns) > 0 && as.w.Cooldowns.refuse(f, ab):
		return Cooldown
	}
	return Done
}

// checkUse tests the target, the inputs, the requirements and the costs.
func (as *Abilities) checkUse(f *sim.Frame, ab *Ability) Outcome {
	w := as.w
	switch {
	case ab.Target != nil:
		if passes, tooFar := ab.Target.Test(f, w.State.Living(f.Target)); tooFar {
			return OutOfRange
		} else if !passes {
			return BadTarget
		}
	case ab.AtPoint && f.Target == 0:
		return BadTarget
	case ab.Reach != nil && !spatial.Within(w.Space.Metric, f.Holder, w.State.LivingOrGhost(f.Target), ab.Reach(f)):
		return OutOfRange
	}
	if len(ab.Asks) > 0 && as.checkInputs(f, ab) != Done {
		return BadInput
	}
	if as.bill = as.bill[:0]; len(ab.Requires)+len(ab.Costs) == 0 {
		return Done
	}
	return as.checkCosts(f, ab)
}

// checkCosts tests the requirements and the costs, and leaves the costs in the bill.
func (as *Abilities) checkCosts(f *sim.Frame, ab *Ability) Outcome {
	if lines := len(ab.Requires) + len(ab.Costs)*len(ab.Costs); lines > budget.FreeTerms {
		as.w.Meter.Charge(2 * budget.Term * int64(lines))
	}
	for i, holds := range ab.Requires {
		if !holds(f) {
			as.Refusal = Refusal{Words: ab.Ability.Requires[i].Words}
			return Requirement
		}
	}
	as.bill = as.bill[:0]
	for _, c := range ab.Costs {
		due := payment{pool: c.Pool, amount: c.AmountIn(f), payer: c.On(f)}
		need := due.amount
		for _, earlier := range as.bill {
			if earlier.pool == due.pool && earlier.payer == due.payer {
				need, _ = num.Add(need, earlier.amount)
			}
		}
		if c.Pool.Carries {
			need = num.Cut(as.w.Pools.WithCarried(due.payer, c.Pool, need, state.Falling))
		}
		if have := as.w.Pools.Spendable(due.payer, c.Pool); have < need {
			as.Refusal = Refusal{c.Pool.Name, need, have}
			return CannotAfford
		}
		as.bill = append(as.bill, due)
	}
	return Done
}

// AmountIn works out a cost. A pool that carries cuts the cost only as it pays.
func (c *Cost) AmountIn(f *sim.Frame) Num {
	amount := max(c.Amount(f), 0)
	if c.Pool.Carries {
		return amount
	}
	return c.Pool.Cut(amount)
}

// use uses an ability that has passed its tests.
func (as *Abilities) use(f *sim.Frame, ab *Ability, dry bool) Outcome {
	w := as.w
	var ticks int64
	if ab.Cast != nil {
		ticks = sim.ToTicks(ab.Cast(f))
	} else if ab.Channel != nil {
		ticks = max(sim.ToTicks(ab.Channel(f)), 1)
	}
	outcome := Outcome(min(ticks, int64(Started)))
	if dry || ticks > 0 && !w.RoomFor(0) || !w.Meter.Enter(budget.Acts) {
		if w.Foresee != nil && w.FramesIn() == 1 {
			as.foresee(f, ab, ticks)
		}
		return outcome
	}
	if len(ab.Cooldowns) > 0 {
		w.Cooldowns.start(f, ab, true)
	}
	if ab.Cast == nil && ticks == 0 {
		as.perform(f, ab)
	} else {
		as.startCast(f, ab, ticks)
	}
	w.Meter.Leave(budget.Acts)
	return outcome
}

// perform pays for an ability and runs its body.
func (as *Abilities) perform(f *sim.Frame, ab *Ability) {
	w := as.w
	since := w.State.Seq()
	if len(ab.OwnCooldowns)+len(ab.Costs) > 0 || w.Recorder.Watching() || w.Notices.Wants(notice.AbilityUsed) {
		as.pay(f, ab)
	}
	ab.Body.Run(f)
	w.Events.RaiseUsed(f, ab.ID, since)
}

// pay starts an ability's own cooldowns and pays the bill. All of the bill is paid before any rule hears of it.
func (as *Abilities) pay(f *sim.Frame, ab *Ability) {
	w := as.w
	w.Recorder.Reach(ab.Ability)
	if w.Notices.Wants(notice.AbilityUsed) {
		w.Notices.Add(notice.AbilityUsed, f.Holder, w.State.Living(f.Target), ab.Name)
	}
	if w.Cooldowns.start(f, ab, false); ab.NamesPaid {
		as.noteBill(f, ab)
	}
	first := len(as.payments)
	for _, p := range as.bill {
		p.amount = w.Pools.CutChange(p.payer, p.pool, p.amount, state.Falling)
		p.paid = w.Pools.Add(p.payer, p.pool, -p.amount, f.Holder)
		as.payments = append(as.payments, p)
	}
	for i, last := first, len(as.payments); i < last; i++ {
		p := as.payments[i]
		w.Events.RaisePaid(ab.Cause, f.Holder, p.payer, p.pool, p.amount, p.paid)
	}
	as.payments = as.payments[:first]
}

// Force uses an ability with no test and no cast time, and pays as much of each cost as it can.
func (as *Abilities) Force(a *state.Actor, ab *Ability, target sim.Target) {
	w := as.w
	f := as.Enter(a, ab)
	if ab.Target != nil || ab.AtPoint {
		f.Target = w.PinTarget(target)
		defer w.State.Unpin(f.Target)
	}
	ab.guessInputs(f)
	as.bill = as.bill[:0]
	for _, c := range ab.Costs {
		as.bill = append(as.bill, payment{pool: c.Pool, amount: c.AmountIn(f), payer: c.On(f)})
	}
	switch {
	case ab.Channel != nil:
		as.startCast(f, ab, max(sim.ToTicks(ab.Channel(f)), 1))
	case ab.Cast != nil:
		as.startCast(f, ab, 0)
	default:
		as.perform(f, ab)
	}
	w.Exit()
}
