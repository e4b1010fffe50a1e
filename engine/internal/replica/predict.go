package replica

import (
	"maps"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/engine/internal/wire"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// predictions is what a replica knows of its own acts.
type predictions struct {
	controls    map[int64]bool
	lastRequest int64
	outbox      [][]byte
	pending     []*prediction // those with no answer yet, oldest first
}

// A prediction is the cost, the cooldowns and the cast of an act. It is kept as what it did, and not as a call to make
// again: the act may no longer pass its tests, and the server may still accept it.
type prediction struct {
	action.Use
	number, actor, tick int64
	asked               string // the ability or tag
	cooldowns           []state.Cooldown
	// heard holds the notices that the host has had for it, which the server will send too.
	heard []*notice.Notice
}

// A Refusal is an act that the server has refused.
type Refusal struct {
	Actor   int64
	Ability string
	Outcome action.Outcome
}

// maxPending is how many acts may wait for their answers.
const maxPending = 64

// Controls reports whether the server lets the client act with an actor.
func (p *predictions) Controls(id int64) bool { return p.controls[id] }

// Controlled returns the actors that the client may act with, in order.
func (p *predictions) Controlled() []int64 { return slices.Sorted(maps.Keys(p.controls)) }

func (p *predictions) takeControl(changes []int64) []int64 {
	for _, id := range changes {
		if id > 0 {
			p.controls[id] = true
		} else {
			delete(p.controls, -id)
		}
	}
	return changes
}

// NextRequest returns the oldest request that the host has not taken, or nil.
func (p *predictions) NextRequest() (request []byte) {
	if len(p.outbox) > 0 {
		request, p.outbox = p.outbox[0], p.outbox[1:]
	}
	return request
}

// Full reports whether too many acts are waiting for their answers.
func (p *predictions) Full() bool { return len(p.pending) >= maxPending }

// Predict runs a dry act. If that passes its tests, the start of the act is shown, and its request waits for the host.
func (r *Replica) Predict(request *wire.Request, dryAct func()) {
	w, s := r.w, &r.w.State
	var p *prediction
	w.Foresee = func(use action.Use) {
		p = &prediction{Use: use, actor: request.Actor, tick: s.Tick(), asked: request.Ability}
	}
	dryAct()
	if w.Foresee = nil; p == nil {
		return
	}
	r.lastRequest++
	request.Number, p.number = r.lastRequest, r.lastRequest
	r.outbox, r.pending = append(r.outbox, wire.Encode(request, ^r.feed)), append(r.pending, p)
	for _, line := range p.Ability.Cooldowns {
		if c := s.Cooldown(s.ByID(p.actor), line.Key); c != nil && (line.Shared || p.Paid) {
			p.cooldowns = append(p.cooldowns, *c)
		}
	}
	r.repeat(p)
	hear := func(n *notice.Notice) {
		n.Tick, p.heard = p.tick, append(p.heard, n)
		r.put(n)
	}
	if p.Ticks > 0 {
		hear(&notice.Notice{Kind: notice.CastStarted, Actor: p.actor, Other: p.Target, Name: p.Ability.Name, Value: num.FromInt(p.Ticks)})
	}
	if p.Paid {
		hear(&notice.Notice{Kind: notice.AbilityUsed, Actor: p.actor, Other: p.Target, Name: p.Ability.Name})
	}
	for _, cost := range p.Costs {
		if cost.Amount > 0 {
			hear(&notice.Notice{Kind: notice.PoolChanged, Actor: cost.Payer, Name: cost.Pool.Name, Value: s.Amount(s.ByID(cost.Payer), cost.Pool.ID)})
		}
	}
}

// repeat lays a prediction over what the server has said.
func (r *Replica) repeat(p *prediction) {
	w, s := r.w, &r.w.State
	a := s.ByID(p.actor)
	if a.Gone() || int(p.Ability.ID) >= len(w.Program.Abilities) || w.Program.Abilities[p.Ability.ID] != p.Ability {
		p.Costs = nil // The rules have changed, or the actor has gone.
		return
	}
	w.Begin()
	defer w.Recover()
	for _, c := range p.cooldowns {
		s.CopyCooldown(a, c)
	}
	r.watchCharges(a)
	for _, cost := range p.Costs {
		payer := s.ByID(cost.Payer)
		if pool := s.Pool(payer, cost.Pool.ID); pool.Exists() {
			left, _ := num.Sub(pool.Amount(), cost.Amount)
			s.SetAmount(pool, max(left, pool.Min()))
			w.Stats.InvalidateAll(payer)
			r.guessed[cost.Payer] = true
		}
	}
	if p.Ticks > 0 && a.Cast() == 0 {
		info := state.WaitInfo{Kind: state.CastWait, Code: int32(p.Ability.ID), List: state.NoList, Holder: a.Ref(), Other: s.RefOf(p.Target)}
		if p.Ability.AtPoint {
			info.Other = s.NewGhost(0, 0, p.Point)
		}
		if p.Paid {
			info.Kind, info.End = state.ChannelWait, p.tick+p.Ticks
		}
		slot, _ := s.AddWait(s.NextSeq(), info, ir.None, p.Ticks, p.Inputs)
		s.NextPeriod(slot, max(p.tick+p.Ticks-s.Tick(), 0), state.Unknown)
	}
	w.Stats.InvalidateAll(a)
	r.guessed[p.actor] = true
}

func (r *Replica) checkAnswers(in *arrival) error {
	var number, from int64
	for _, answer := range in.Answers {
		if answer.Number <= number || answer.From < from || answer.To < answer.From || answer.To > int64(len(in.Notices)) ||
			answer.Outcome < 0 || answer.Outcome > maxOutcome {
			return wire.Refuse("no world could have written its answers")
		}
		number, from = answer.Number, answer.To
	}
	for _, id := range in.Control {
		if id < -wire.MaxID || id > wire.MaxID {
			return wire.Refuse("no world could have written whom it lets the client control")
		}
	}
	return nil
}

// maxOutcome is above every outcome.
const maxOutcome = 63
