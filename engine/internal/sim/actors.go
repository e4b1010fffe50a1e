package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
)

// Actors makes, moves and removes actors.
type Actors struct {
	w       *World
	pending []pendingDeath
	// unfinished is set when the end of the step has something to do: a death, or perhaps a new table of shapes.
	unfinished bool
	// Settings is a stack of scratch lists for the callers of Create.
	Settings []Setting
}

// A Setting is one "name = value" of a create, worked out.
type Setting struct {
	ir.Member
	Value Num
}

// Create makes an actor, and returns none if a limit forbids that. The place may be nil.
func (as *Actors) Create(archetype *Archetype, with []Setting, place *state.Point, by *Frame) *state.Actor {
	return as.CreateMarked(archetype, with, place, by, 0)
}

// CreateMarked is Create for an actor that has some flags from the start.
func (as *Actors) CreateMarked(archetype *Archetype, with []Setting, place *state.Point, by *Frame, flags state.Flags) *state.Actor {
	w := as.w
	if w.State.ActorCount() >= w.Limits.Actors || w.State.LastID() == store.MaxID {
		w.Meter.Stop(budget.Actors)
	}
	if !w.roomForWords(w.Program.ExtraWordsOf(archetype.ID)) || !w.Meter.Enter(budget.Creates) {
		return w.State.None()
	}
	a := w.State.NewActor(w.State.LastID()+1, archetype.ID)
	if w.State.Mark(a, flags); place != nil {
		as.Move(a, place)
	}
	for _, s := range with {
		if s.Pool != ir.None {
			w.State.AddPool(a, s.Pool)
			as.reshaped(a)
		} else {
			as.Set(a, s.Member, s.Value)
		}
	}
	if w.Notices.Wants(notice.ActorMade) {
		w.Notices.Add(notice.ActorMade, a, w.State.Living(by.Credit), archetype.Name)
	}
	first := len(w.handles)
	w.handles = w.Effects.AddInnate(w.handles, a, archetype.Innate)
	if pools := w.State.Shape(a).Pools; len(pools) > 0 {
		w.Stats.InvalidateAll(a)
		w.Pools.FillAll(a, pools, with)
	}
	as.FinishInitializing(a)
	w.Effects.startInnate(first)
	if maker := w.State.Living(by.Credit); w.Events.hasNoListeners(ir.Created, maker, a) {
		w.Events.Raised[ir.Created]++
	} else {
		w.Events.RaiseAfterOnly(w.Events.DraftFrom(by, ir.Created, &layout.TagSet{}), maker, a)
	}
	w.Meter.Leave(budget.Creates)
	return a
}

// FinishInitializing lets an actor's pools follow their limits from now on.
func (as *Actors) FinishInitializing(a *state.Actor) {
	as.w.State.Unmark(a, state.Initializing)
	as.w.Stats.InvalidateAll(a)
	as.w.Stats.Settle()
}

// reshaped pays for a change of shape as if the shape were new, since whether it is new depends on what was cached.
func (as *Actors) reshaped(a *state.Actor) {
	as.w.Meter.Charge(int64(as.w.State.Shape(a).Words()))
	as.unfinished = as.unfinished || as.w.State.Shapes().Outgrown()
}

// Set writes a link, a slot, a pool or a base.
func (as *Actors) Set(a *state.Actor, m ir.Member, value Num) {
	switch w := as.w; {
	case a.Gone() || w.Meter.Stopped():
	case m.Link != ir.None:
		as.SetLink(a, m.Link, w.State.Living(state.Ref(value)))
	case m.Slot != ir.None:
		as.SetSlot(a, m.Slot, value)
	case m.Pool != ir.None:
		w.Pools.Set(a, w.Program.Pools[m.Pool], value)
	default:
		s := w.Program.Stats[m.Stat]
		w.Stats.SetBase(a, s, s.MemberOf(m.Portion), value)
	}
}

// SetLink points a living actor's link at another actor, or at none.
func (as *Actors) SetLink(a *state.Actor, link ir.LinkID, to *state.Actor) {
	w := as.w
	was := w.State.Linked(a, link)
	w.Groups.moving(a)
	w.State.SetLink(a, link, to)
	w.Groups.relink(a, link, was, to)
	if w.Groups.moving(a); link == w.Program.Allegiance {
		w.Space.Moved(a)
	}
	w.Stats.Changed(a, &w.Program.LinkChanges[link])
}

// Move gives an actor a place.
func (as *Actors) Move(a *state.Actor, to *state.Point) {
	if as.w.State.Move(a, to) {
		as.w.Space.Moved(a)
	}
}

// ClearPlace takes an actor's place away.
func (as *Actors) ClearPlace(a *state.Actor) {
	if a.Is(state.Placed) {
		as.w.State.ClearPlace(a)
		as.w.Space.Invalidate()
	}
}

// Put puts an actor at one end of a pile.
func (as *Actors) Put(a, owner *state.Actor, pile ir.PileID, atFront bool) {
	w := as.w
	if a.Gone() || owner.Gone() || w.Meter.Stopped() {
		return
	}
	w.Groups.moving(a)
	if was, from := w.State.Take(a); !was.Gone() {
		w.Stats.invalidate(was, &w.Program.PileChanges[from])
	}
	w.State.Put(a, owner, pile, atFront)
	w.Groups.moving(a)
	w.Stats.Changed(owner, &w.Program.PileChanges[pile])
}

// Take takes an actor out of the pile that it lies in.
func (as *Actors) Take(a *state.Actor) {
	if a.InPile() {
		owner, pile := as.takeOut(a)
		as.w.Stats.Changed(owner, &as.w.Program.PileChanges[pile])
	}
}

func (as *Actors) takeOut(a *state.Actor) (*state.Actor, ir.PileID) {
	as.w.Groups.moving(a)
	return as.w.State.Take(a)
}

// Shuffle shuffles a pile.
func (as *Actors) Shuffle(owner *state.Actor, pile ir.PileID) {
	w := as.w
	if length := w.State.Length(owner, state.PileList(pile)); length < 2 || !w.Meter.Charge(6*budget.Candidate*length) {
		return
	}
	first := len(w.refs)
	w.refs = w.State.AppendPile(w.refs, owner, pile)
	cards := w.refs[first:]
	for i := range cards {
		j := i + int(w.State.Draw(uint64(len(cards)-i)))
		cards[i], cards[j] = cards[j], cards[i]
	}
	w.State.Reorder(owner, pile, cards)
	w.refs = w.refs[:first]
	w.Stats.Changed(owner, &w.Program.PileChanges[pile])
}
