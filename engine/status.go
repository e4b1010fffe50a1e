package engine

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// A PoolState is one of an actor's pools.
type PoolState struct {
	Pool string
	// Max is MaxNumber if the pool has no max.
	Amount, Min, Max Number
}

// A Timer is how far something has to run. Both figures are 0 for what lasts until it is removed, or is not running.
type Timer struct {
	// Remaining and Length are in ticks, or in events if Counts is set.
	Remaining, Length int64
	// Counts is the name of the event that the timer counts, or is empty.
	Counts string
}

// An EffectState is one instance of an effect, as a buff bar shows it.
type EffectState struct {
	Effect string
	Stacks int64
	Source Actor
	Tags   []string
	Keeps  []Amount
	Timer
}

// An AbilityState is one granted ability, as an action bar shows it.
type AbilityState struct {
	Ability string
	Tags    []string
	// Timer is the cooldown, own or shared, that has longest to run. When none runs, Length is that of its own.
	Timer
	// An ability with no charges line has one charge.
	Charges, MaxCharges int64
	// Costs are worked out with no target.
	Costs []Amount
	Auto  bool
	// Casting is running while the actor casts or channels the ability.
	Casting Timer
	// CastTarget is the actor that the cast is aimed at, and CastPlace is where that actor or the cast's point is.
	CastTarget   Actor
	CastPlace    Point
	CastHasPlace bool
}

// Pools returns an actor's pools, in declared order.
func (w *World) Pools(a Actor) ([]PoolState, error) {
	s, holder := &w.sim.State, w.actor(a)
	var states []PoolState
	for _, id := range s.Shape(holder).Pools {
		p := s.Pool(holder, id)
		states = append(states, PoolState{w.sim.Program.Pools[id].Name, Number(p.Amount()), Number(p.Min()), Number(p.Max())})
	}
	return states, w.checkIDs(a)
}

func (w *World) timerOf(t *state.Timer) Timer {
	made := Timer{Remaining: w.sim.State.Left(t), Length: t.Length()}
	if t.Unit() == state.Events {
		made.Counts = w.sim.Program.Events[t.Event()].Name
	}
	return made
}

// Effects returns an actor's instances, oldest first.
func (w *World) Effects(a Actor) ([]EffectState, error) {
	s, program := &w.sim.State, w.sim.Program
	var states []EffectState
	for _, slot := range s.AppendInstances(nil, w.actor(a)) {
		in := s.Instance(slot)
		e := program.Effects[in.Effect()]
		made := EffectState{
			Effect: e.Name, Stacks: in.Stacks(), Source: Actor(s.Living(in.Source()).ID()),
			Tags: e.Cause.Tags.AppendNames(nil, program.Tags), Timer: w.timerOf(in.Timer()),
		}
		for i, keep := range e.Effect.Keeps {
			made.Keeps = append(made.Keeps, Amount{keep.Name, Number(s.Keep(in, i))})
		}
		states = append(states, made)
	}
	return states, w.checkIDs(a)
}

// Abilities returns the abilities that an actor is granted: its archetype's, and then its effects'.
func (w *World) Abilities(a Actor) (states []AbilityState, err error) {
	// A cost that reads its target may have no value without one, which is no fault in the rules.
	defer w.quietly()()
	err = w.read(a, func(a *state.Actor) {
		listed := map[ir.AbilityID]int{}
		for _, g := range w.sim.State.Shape(a).Grants {
			if _, known := listed[g.Ability]; !known {
				listed[g.Ability] = len(states)
				states = append(states, w.abilityState(a, w.sim.Program.Abilities[g.Ability]))
			}
			made := &states[listed[g.Ability]]
			made.Auto = made.Auto || g.Auto
		}
	})
	return states, err
}

func (w *World) abilityState(a *state.Actor, ab *action.Ability) AbilityState {
	s := &w.sim
	f := s.Abilities.Enter(a, ab)
	defer s.Exit()
	made := AbilityState{Ability: ab.Name, Tags: ab.Cause.Tags.AppendNames(nil, s.Program.Tags), Charges: 1, MaxCharges: 1}
	if len(ab.OwnCooldowns) > 0 {
		span := cooldownOf(f, ab.OwnCooldowns[0])
		made.Length, made.Counts = sim.ToTicks(span.Length.inner()), span.Counts
	}
	for _, line := range ab.Cooldowns {
		if c := s.State.Cooldown(a, line.Key); s.State.Running(c) {
			if left, length := s.Cooldowns.Progress(c); left > made.Remaining {
				made.Timer = Timer{left, length, w.timerOf(c.Timer()).Counts}
			}
			if !line.Shared {
				made.Charges = 0
			}
		}
	}
	if ab.Charges != nil {
		made.Charges, made.MaxCharges = s.Cooldowns.Charges(f, ab)
	}
	for _, c := range ab.Costs {
		made.Costs = append(made.Costs, Amount{c.Pool.Name, Number(c.AmountIn(f))})
	}
	if s.Abilities.Casting(a) == ab {
		cast := s.State.Wait(a.Cast())
		made.Casting = Timer{Remaining: max(cast.Timer().Due(), cast.Info().End) - s.State.Tick(), Length: cast.Timer().Length()}
		place, placed := s.PlaceOf(sim.Target{Actor: cast.Info().Other})
		if made.CastTarget = Actor(s.State.Living(cast.Info().Other).ID()); placed && (ab.AtPoint || made.CastTarget != 0) {
			made.CastPlace, made.CastHasPlace = pointOf(place), true
		}
	}
	return made
}
