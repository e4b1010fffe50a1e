package sim

import (
	"slices"

	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Freezer makes frozen copies of actors. In a frozen block the frame's Holder is such a copy, so the holder's stats and
// rules are worked out as any actor's are. Whatever changes the holder goes through State.Real.
type Freezer struct {
	w     *World
	fixed []state.Fixed
	// Source is the frozen source of the application whose keeps are being worked out, or nil.
	Source *state.Actor
}

// A Site is live code that reads something that a frozen copy lacks: another actor, a pile or a cast.
// A copy holds the values that its sites had when the copy was made.
type Site struct {
	ID int32
	// Name tells the site from the others of its effect, or from those of stats and archetypes, in a save.
	Name string
	Stat *Stat
	Code NumExpr
	// OfModifier is set if the site has a value for each instance of an effect.
	OfModifier bool
}

// Value returns the site's value for the frame's holder.
func (s *Site) Value(f *Frame) Num {
	if !f.Holder.Is(state.Frozen) {
		return s.Code(f)
	}
	key := state.Fixed{Site: s.ID, Member: int32(f.Portion)}
	if s.OfModifier {
		key.Seq = f.Instance.Seq()
	}
	if value, found := f.W.State.FindFixed(f.Holder, key); found {
		return value
	}
	// An edit has added the site since the copy was made. Nothing tells a copy of changes, so it must not cache this.
	f.W.Stats.DoNotCache()
	return s.Code(f)
}

// Freeze returns the frozen copy of a frame's holder, or none if the holder has gone. A copy needs a thaw.
func (fz *Freezer) Freeze(a *state.Actor) *state.Actor {
	w := fz.w
	if a.Is(state.Frozen) {
		w.State.Share(a)
		return a
	}
	if a.Gone() || !w.Meter.Charge(w.State.FrozenWords(a)) {
		return w.State.None()
	}
	if fz.fixed = fz.fixed[:0]; len(w.Program.Sites) > 0 {
		fz.fixSites(a)
	}
	if !w.roomForWords(int64(len(fz.fixed)) + w.State.FrozenWords(a)) {
		return w.State.None()
	}
	return w.State.Freeze(a, fz.fixed, w.Program.FrozenPools)
}

func (fz *Freezer) thaw(a *state.Actor) {
	if a.Is(state.Frozen) {
		fz.w.State.Thaw(a)
	}
}

// fixSites works out all of an actor's sites. It reports no fault, as the rules may never have asked for the value.
func (fz *Freezer) fixSites(a *state.Actor) {
	w := fz.w
	w.Stats.AddRisk(w.Program.RiskOf(a))
	f, reading, quiet := w.Enter(a), w.Recorder.Reading, w.Notices.Quiet
	w.Recorder.Reading, w.Notices.Quiet = nil, true
	fz.fix(f, w.Program.StatSites, 0)
	fz.fix(f, w.Program.Archetypes[a.Archetype()].Sites, 0)
	for i := range a.HeldCount() {
		effect, slot := w.State.HeldAt(a, i)
		for sites := w.Program.Effects[effect].Sites; slot != 0 && len(sites) > 0; slot = f.Instance.Next() {
			f.Instance, f.Slot = w.State.Instance(slot), slot
			fz.fix(f, sites, f.Instance.Seq())
		}
	}
	w.Recorder.Reading, w.Notices.Quiet = reading, quiet
	w.Exit()
	slices.SortFunc(fz.fixed, state.CompareFixed)
}

func (fz *Freezer) fix(f *Frame, sites []*Site, seq int64) {
	for _, site := range sites {
		for member := int32(0); member < site.Stat.Members && fz.w.Meter.Charge(siteWork); member++ {
			f.Portion = ir.PortionID(member)
			fz.fixed = append(fz.fixed, state.Fixed{Site: site.ID, Member: member, Seq: seq, Value: site.Code(f)})
		}
	}
}

const siteWork = 8

// Seen returns the actor that a read through a name sees: the frozen copy if the frame has one of that actor.
func (f *Frame) Seen(r state.Ref) *state.Actor {
	switch {
	case f.Holder.Is(state.Frozen) && f.Holder.Original() == r:
		return f.Holder
	case f.Event != nil && f.Event.Frozen != nil && f.Event.Frozen.Original() == r:
		return f.Event.Frozen
	case f.W.Freezer.Source != nil && f.W.Freezer.Source.Original() == r:
		return f.W.Freezer.Source
	}
	return f.W.State.Living(r)
}

// FrozenSource returns the frame's frozen holder if that is the source of an event that the frame raises, or else nil.
func (f *Frame) FrozenSource(source *state.Actor) *state.Actor {
	if !f.Holder.Is(state.Frozen) || source != f.W.State.Real(f.Holder) || source.Gone() && f.Credit != f.Self {
		return nil
	}
	return f.Holder
}
