package replica

import (
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// A story is the notices that a packet gives the host. They are the server's, less those that a prediction has sent
// already, and with what it takes for the host to end up believing what the replica now holds.
type story struct {
	*Replica
	tick int64
	// pools holds those that predictions have paid from.
	pools []*predictedPool
	// casters may be casting something other than what the host believes. ends says why, if the server has refused.
	casters []int64
	ends    map[int64]action.Outcome
	silent  bool
}

type predictedPool struct {
	actor int64
	name  string
	heard num.Num // the last amount that the host has heard of
}

// put gives the host a notice, and keeps to the promise that each start of a cast has one end.
func (r *Replica) put(n *notice.Notice) {
	ability, casting := r.casts[n.Actor]
	switch {
	case n.Kind == notice.CastEnded && !casting:
		return
	case n.Kind == notice.CastEnded:
		delete(r.casts, n.Actor)
	case n.Kind&(notice.CastStarted|notice.ActorGone) != 0 && casting:
		r.put(castEnded(n.Actor, ability, n.Tick, action.Interrupted))
	}
	if n.Kind == notice.CastStarted {
		r.casts[n.Actor] = n.Name
	}
	r.w.Notices.Put(n)
}

func castEnded(actor int64, ability string, tick int64, outcome action.Outcome) *notice.Notice {
	return &notice.Notice{Kind: notice.CastEnded, Tick: tick, Actor: actor, Name: ability, Detail: &notice.Detail{Outcome: int(outcome)}}
}

// tell gives the host a packet's notices before the packet is applied, so that the remains of actors are kept.
func (r *Replica) tell(in *arrival, update *Update) *story {
	// A restore sends no notice of what it changes, on a client as on its server.
	t := &story{Replica: r, tick: in.Tick, ends: map[int64]action.Outcome{}, silent: update.Restored, casters: slices.Clone(update.Changed)}
	unpaid := slices.Clone(r.pending)
	for _, p := range r.pending {
		t.casters = append(t.casters, p.actor)
		for _, cost := range p.Costs {
			if t.pool(cost.Payer, cost.Pool.Name) == nil {
				t.pools = append(t.pools, &predictedPool{cost.Payer, cost.Pool.Name, r.w.State.Amount(r.w.State.ByID(cost.Payer), cost.Pool.ID)})
			}
		}
	}
	echoes, paidAt := t.settle(in, update)
	made, gone := map[int64]bool{}, map[int64]bool{}
	for _, n := range in.Notices {
		made[n.Actor], gone[n.Actor] = made[n.Actor] || n.Kind == notice.ActorMade, gone[n.Actor] || n.Kind == notice.ActorGone
	}
	for _, change := range in.Changes {
		if change.To.Living() && !change.From.Living() && !made[change.ID] && !t.silent {
			r.put(&notice.Notice{Kind: notice.ActorMade, Tick: t.tick, Actor: change.ID, Name: in.actors[change.ID].Archetype})
		}
	}
	for i, n := range in.Notices {
		for len(unpaid) > 0 && paidAt[unpaid[0]] != nil && *paidAt[unpaid[0]] <= int64(i) {
			unpaid = unpaid[1:]
		}
		if !echoes[n] {
			t.pass(n, unpaid)
		}
	}
	for _, change := range in.Changes {
		if change.From.Living() && !change.To.Living() && !gone[change.ID] && !t.silent {
			r.put(&notice.Notice{Kind: notice.ActorGone, Tick: t.tick, Actor: change.ID, Name: r.w.State.ArchetypeName(r.w.State.ByID(change.ID))})
		}
	}
	return t
}

func (t *story) pool(actor int64, name string) *predictedPool {
	for _, p := range t.pools {
		if p.actor == actor && p.name == name {
			return p
		}
	}
	return nil
}

// settle ends the predictions that a packet answers. It returns the notices that those have sent already, and for
// each of them the first notice that the server sent after taking it up.
func (t *story) settle(in *arrival, update *Update) (echoes map[*notice.Notice]bool, paidAt map[*prediction]*int64) {
	echoes, paidAt = map[*notice.Notice]bool{}, map[*prediction]*int64{}
	for answers := in.Answers; len(t.pending) > 0 && (len(answers) > 0 || update.First); {
		// A request that the server has passed over was lost, or came too fast to be answered.
		p, outcome, from := t.pending[0], action.Busy, int64(0)
		switch {
		case update.First:
		case answers[0].Number < p.number:
			answers = answers[1:]
			continue
		case answers[0].Number == p.number:
			outcome, from = action.Outcome(answers[0].Outcome), answers[0].From
			markEchoes(echoes, in.Notices[from:answers[0].To], p.heard)
		}
		t.pending, paidAt[p] = t.pending[1:], &from
		if outcome > action.Started {
			update.Refused = append(update.Refused, Refusal{p.actor, p.asked, outcome})
		}
		if p.Ticks > 0 {
			t.ends[p.actor] = outcome
		}
	}
	return echoes, paidAt
}

func markEchoes(echoes map[*notice.Notice]bool, caused, heard []*notice.Notice) {
	for _, first := range heard {
		for _, n := range caused {
			if !echoes[n] && n.Kind == first.Kind && n.Actor == first.Actor && n.Name == first.Name {
				echoes[n] = true
				break
			}
		}
	}
}

// pass gives the host one of the server's notices. A pool's amount is less what the server had not yet taken.
func (t *story) pass(n *notice.Notice, unpaid []*prediction) {
	s, detail := &t.w.State, n.Detail
	if pool := t.pool(n.Actor, n.Name); pool != nil && n.Kind == notice.PoolChanged {
		least := num.Min
		for _, p := range unpaid {
			for _, cost := range p.Costs {
				if stored := s.Pool(s.ByID(cost.Payer), cost.Pool.ID); cost.Payer == n.Actor && cost.Pool.Name == n.Name && stored.Exists() {
					n.Value, _ = num.Sub(n.Value, cost.Amount)
					least = stored.Min()
				}
			}
		}
		n.Value = max(n.Value, least)
		pool.heard = n.Value
	}
	if n.Kind != notice.ActorGone {
		t.put(n)
		return
	}
	var place *state.Point
	if n.Detail = nil; detail != nil {
		place = &detail.From
	}
	t.put(n)
	if a := s.ByID(n.Actor); a.Gone() {
		t.w.Notices.PutRemains(n.Actor, n.Name, place)
	} else if t.Places && place != nil && t.records[n.Actor].Living() {
		// A rollback on the server may have brought the actor back, and then no record undoes this move.
		t.guessed[n.Actor] = true
		t.w.Actors.Move(a, place)
	}
}

// finish adds the notices that undo what the host has heard and is not so, now that the packet has been applied.
func (t *story) finish() {
	w, s := t.w, &t.w.State
	for _, pool := range t.pools {
		a, id := s.ByID(pool.actor), w.Program.Names.Resolve(pool.name).Pool
		if id >= 0 && !a.Gone() && s.Pool(a, id).Exists() && s.Amount(a, id) != pool.heard {
			t.put(&notice.Notice{Kind: notice.PoolChanged, Tick: t.tick, Actor: pool.actor, Name: pool.name, Value: s.Amount(a, id)})
		}
	}
	for _, id := range t.casters {
		a, now := s.ByID(id), ""
		if a.Cast() != 0 {
			now = w.Abilities.Casting(a).Name
		}
		if believed := t.casts[id]; believed != "" && believed != now {
			outcome, answered := t.ends[id]
			if !answered || outcome == action.Started {
				outcome = action.Interrupted
			}
			t.put(castEnded(id, believed, t.tick, outcome))
		}
		if now != "" && t.casts[id] == "" {
			cast := s.Wait(a.Cast())
			t.put(&notice.Notice{
				Kind: notice.CastStarted, Tick: t.tick, Actor: id, Other: s.Living(cast.Info().Other).ID(), Name: now,
				Value: num.FromInt(max(cast.Timer().Due(), cast.Info().End, s.Tick()) - s.Tick()),
			})
		}
	}
}
