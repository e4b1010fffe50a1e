package sim

import (
	"cmp"
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// A boundStep is a step of a rule table, with the actor that holds its rules.
type boundStep struct {
	*layout.Step
	actor *state.Actor
	shape *layout.Shape
}

type runningRule struct {
	rule     *Rule
	instance *state.Instance
}

// runRules runs the rules of one phase: by stage, and in a stage the source's, the target's, and the bystanders'.
func (es *Events) runRules(ev *event.Event, phase layout.Phase) {
	w := es.w
	shapes := w.State.Shapes()
	by, of := shapes.Rules(ev.SourceShape, ev.Kind).Phases[phase&1].By, shapes.Rules(ev.TargetShape, ev.Kind).Phases[phase&1].Of
	f := w.Enter(ev.Source)
	if f.Event = ev; w.State.RosterLen(layout.Bystanders(ev.Kind)) > 0 || es.isFollowed(ev) {
		es.runWithBystanders(f, phase, ev.Source, by, of)
		by, of = nil, nil
	}
	for goesOn := true; goesOn; {
		switch {
		case sourceFirst(by, of):
			goesOn, by = es.runStep(f, ev.Source, ev.SourceShape, &by[0]), by[1:]
		case len(of) > 0:
			goesOn, of = es.runStep(f, ev.Target, ev.TargetShape, &of[0]), of[1:]
		default:
			goesOn = false
		}
	}
	w.Exit()
}

// sourceFirst reports whether the next step to run is the first of the source's, and not the first of the target's.
func sourceFirst(by, of []layout.Step) bool {
	return len(by) > 0 && (len(of) == 0 || by[0].Stage <= of[0].Stage)
}

// runStandInRules runs the before rules of an event that has a frozen source, or that has been redirected.
func (es *Events) runStandInRules(ev *event.Event) {
	w, source := es.w, cmp.Or(ev.Frozen, ev.Source)
	shapes := w.State.Shapes()
	by, of := shapes.Rules(w.State.Shape(source), ev.Kind).Phases[layout.Before].By, shapes.Rules(ev.TargetShape, ev.Kind).Phases[layout.Before].Of
	f := w.Enter(source)
	f.Event = ev
	es.runWithBystanders(f, layout.Before, source, by, of)
	w.Exit()
}

func (es *Events) runWithBystanders(f *Frame, phase layout.Phase, source *state.Actor, by, of []layout.Step) {
	w, ev, first := es.w, f.Event, len(es.bound)
	bind := func(a *state.Actor, shape *layout.Shape, steps []layout.Step) {
		for i := range steps {
			if b := (boundStep{&steps[i], a, shape}); ev.Redirected == nil || phase == layout.After || !es.hasRun(ev, b) {
				es.bound = append(es.bound, b)
			}
		}
	}
	if source == ev.Source {
		bind(source, ev.SourceShape, by)
	} else {
		bind(source, w.State.Shape(source), by)
	}
	bind(ev.Target, ev.TargetShape, of)
	w.Meter.Charge(budget.Candidate / 2 * int64(w.State.RosterLen(layout.Bystanders(ev.Kind))))
	for _, r := range es.bystanders(ev) {
		a := w.State.Living(r)
		bind(a, w.State.Shape(a), w.State.Shapes().Rules(w.State.Shape(a), ev.Kind).Phases[phase].Aside)
	}
	slices.SortStableFunc(es.bound[first:], func(a, b boundStep) int { return cmp.Compare(a.Stage, b.Stage) })
	for i, last := first, len(es.bound); i < last; i++ {
		if b := es.bound[i]; !es.runStep(f, b.actor, b.shape, b.Step) {
			break
		}
	}
	es.bound = es.bound[:first]
}

// bystanders returns the actors that may have rules about an event of others, oldest first.
// The list is good until a rule runs.
func (es *Events) bystanders(ev *event.Event) []state.Ref {
	w, s := es.w, &es.w.State
	id := layout.Bystanders(ev.Kind)
	roster, followed := s.Roster(id), es.isFollowed(ev)
	if !followed && len(roster) == s.RosterLen(id) {
		return roster
	}
	// Only some peers still list an actor that has left, and its rules about its sources would cost them work.
	es.heard = slices.DeleteFunc(append(es.heard[:0], roster...), func(r state.Ref) bool { return !s.InRoster(r, id) })
	if !followed {
		return es.heard
	}
	first := len(w.handles)
	es.listFollowers(ev)
	for _, h := range w.handles[first:] {
		es.heard = append(es.heard, s.Holder(s.Instance(h.Slot)).Ref())
	}
	w.handles = w.handles[:first]
	slices.Sort(es.heard)
	return slices.Compact(es.heard)
}

// runStep runs a step of the table that an actor had, with some shape, as the event began.
// It reports whether the event goes on.
func (es *Events) runStep(f *Frame, a *state.Actor, shape *layout.Shape, step *layout.Step) bool {
	w, ev := es.w, f.Event
	if !w.Meter.Charge(step.Work) {
		return false
	}
	quick := !w.Recorder.Watching() && !w.Off[QuickRules]
	if quick && !step.AllowsTags(ev.Tags.First) {
		return true
	}
	if f.Holder, f.Self, f.Credit = a, a.Ref(), a.Ref(); a == ev.Frozen {
		f.Self, f.Credit = a.Original(), a.Original()
	}
	switch r := w.Program.Rules[step.Rule]; {
	case step.Several:
		es.runInstances(f, step)
	case quick && r.Stateless && a.ShapeID() == shape.ID && w.State.Seq() == ev.Since:
		// With the same shape and nothing started since, the one instance that the actor had is still there.
		if ev.PortionsFiltered = false; (r.Test == nil || ev.Match(r.Test)) && (r.When == nil || r.When(f)) {
			r.Body.Run(f)
		}
	default:
		w.Misses[QuickRules]++
		slot := w.State.FirstInstance(a, step.Effect)
		if in := w.State.Instance(slot); slot != 0 && in.Seq() <= ev.Since {
			f.Instance, f.Slot, f.Cause = in, slot, w.Program.Effects[step.Effect].Cause
			w.State.PinInstance(in)
			es.runRule(f, r)
			w.State.UnpinInstance(slot, in)
		}
	}
	return !ev.Cancelled
}

// runInstances runs a step for each of several instances that was there as the event began, and still is.
func (es *Events) runInstances(f *Frame, step *layout.Step) {
	w, ev, a := es.w, f.Event, f.Holder
	f.Cause = w.Program.Effects[step.Effect].Cause
	for slot := w.State.FirstInstance(a, step.Effect); slot != 0; {
		in := w.State.Instance(slot)
		seq, following := in.Seq(), w.State.HandleOf(in.Next())
		if seq > ev.Since {
			return
		}
		f.Instance, f.Slot = in, slot
		w.State.PinInstance(in)
		for _, id := range step.Rules {
			if in.Seq() != 0 && !ev.Cancelled && !w.Meter.Stopped() {
				es.runRule(f, w.Program.Rules[id])
			}
		}
		next := in.Next()
		switch {
		case in.Seq() != 0:
		case w.State.Holds(following):
			next = following.Slot
		default:
			next = es.instanceAfter(a, step.Effect, seq)
		}
		w.State.UnpinInstance(slot, in)
		if slot = next; slot == 0 || ev.Cancelled || !w.Meter.Charge(step.Work) {
			return
		}
	}
}

// instanceAfter returns the slot of an actor's oldest instance of an effect that is newer than seq, or 0.
func (es *Events) instanceAfter(a *state.Actor, effect ir.EffectID, seq int64) int32 {
	s := &es.w.State
	slot := s.FirstInstance(a, effect)
	for slot != 0 && s.Instance(slot).Seq() <= seq {
		slot = s.Instance(slot).Next()
		es.w.Meter.Charge(1)
	}
	return slot
}

// runRule runs a rule of a pinned instance, with all that a rule may need.
func (es *Events) runRule(f *Frame, r *Rule) {
	w := es.w
	// A bystander's rule about another side's events is left out of the receipt too.
	if r.Who != ir.Self && !es.isBystander(f, r) {
		return
	}
	var line *receipt.Line
	if w.Recorder.On() {
		line = w.Recorder.OpenRule(f.Event, r.Rule.Rule, f.Holder, f.Instance)
	}
	reason := es.skipReason(f, r)
	if reason == "" {
		procs := es.procs
		if r.After && r.Event == ir.Damage {
			es.procs++
		}
		es.running = append(es.running, runningRule{r, f.Instance})
		w.Recorder.Reach(r.Rule.Rule)
		r.Body.Run(f)
		es.running, es.procs = es.running[:len(es.running)-1], procs
	}
	if line != nil {
		w.Recorder.CloseRule(f.Event, line, reason)
	}
}

// skipReason returns why a rule does not hear the event in hand, or nothing if the rule does.
func (es *Events) skipReason(f *Frame, r *Rule) string {
	ev := f.Event
	ev.PortionsFiltered = false
	switch {
	case r.Test != nil && !ev.Match(r.Test):
		return receipt.Filter
	case r.SkipsProcs && ev.Tags.Has(ir.TagProc):
		return receipt.Proc
	case r.ChangesWorld && f.Instance.Pins() > 1 && slices.Contains(es.running, runningRule{r, f.Instance}):
		return receipt.Nesting
	case r.When != nil && !r.When(f):
		return receipt.When
	}
	return ""
}

func (es *Events) isBystander(f *Frame, r *Rule) bool {
	holder, other := f.Holder, f.Event.Target
	if r.By {
		other = f.Event.Source
	}
	if r.Who == ir.OwnSource {
		return !other.Gone() && other.Ref() == f.Instance.Source()
	}
	sides := spatial.Sides{Word: r.Who, Self: holder.Ref(), Side: es.w.State.Side(holder)}
	if frozen := f.Event.Frozen; r.By && frozen != nil {
		return sides.Include(frozen.Original(), es.w.State.Side(frozen))
	}
	return !other.Gone() && sides.Include(other.Ref(), es.w.State.Side(other))
}
