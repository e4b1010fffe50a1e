package world

import (
	"cmp"
	"slices"

	"ledger/internal/ir"
)

type rule struct {
	*ir.Rule
	effect *effect
	stage  ir.StageID // after all stages, if it names none
	filter *filter
	when   test
	body   body
	uses   uses
}

// The phases of an event.
const (
	beforePhase = iota
	afterPhase
)

// A hearing is a shape's rules for one event, by phase, each list in the order that it runs.
type hearing struct {
	phases [2]struct{ by, of, aside []group }
	// The before rules of each list are steady if shapes and the event are all that they read.
	steadyBy, steadyOf bool
}

// A group is the rules of one effect in one stage, which each of its instances runs in turn.
type group struct {
	stage  ir.StageID
	held   int32
	effect ir.EffectID
	// bare is set when there is one instance, no rule needs to know it, and the rules are too few to count as work.
	bare bool
	// only is its rule, if it is bare and has just one, with no locals and no test but a filter and a when.
	only  *rule
	rules []*rule
	work  int64 // of testing them all, for one instance
}

var hearsNothing = hearing{steadyBy: true, steadyOf: true}

// An ears has a bit for each built-in event and phase, set where there are rules that hear it.
type ears uint16

const (
	beforeOnly ears = 1 << beforePhase
	afterOnly  ears = 1 << afterPhase
)

func earsOf(r *ir.Rule) ears {
	switch {
	case r.Event >= ir.FirstDeclared || r.Who != ir.Self:
		return 0
	case r.After:
		return afterOnly << (2 * r.Event)
	}
	return beforeOnly << (2 * r.Event)
}

// unheard reports whether a built-in event would pass some phases with nothing to show for it, so that its caller
// need only count it.
func (w *World) unheard(kind ir.EventID, phases ears, source, target *actor) bool {
	return (w.shapeOf(source).ears|w.shapeOf(target).ears)&(phases<<(2*kind)) == 0 && source.counting|target.counting == 0 &&
		w.rosters[bystanders+kind].Empty() && w.trace == nil && w.depth < maxDepth && w.fuel >= 0
}

func (w *World) hearing(s *shape, kind ir.EventID) *hearing {
	if kind < ir.FirstDeclared && s.builtIn[kind] != nil {
		return s.builtIn[kind]
	}
	return w.learnHearing(s, kind)
}

func (w *World) learnHearing(s *shape, kind ir.EventID) *hearing {
	h := s.declared[kind]
	if h != nil {
		return h
	}
	h = w.newHearing(s, kind)
	switch {
	case kind < ir.FirstDeclared:
		s.builtIn[kind] = h
	case s.declared == nil:
		s.declared = map[ir.EventID]*hearing{kind: h}
	default:
		s.declared[kind] = h
	}
	return h
}

func (w *World) newHearing(s *shape, kind ir.EventID) *hearing {
	var rules []*rule
	for _, t := range s.held {
		for _, r := range w.effects[t.id()].rules {
			if r.Event == kind {
				rules = append(rules, r)
			}
		}
	}
	if len(rules) == 0 {
		return &hearsNothing
	}
	w.shapes.weight += 20 + 8*len(rules)
	slices.SortStableFunc(rules, func(a, b *rule) int { return cmp.Compare(a.stage, b.stage) })
	h := &hearing{steadyBy: true, steadyOf: true}
	for _, r := range rules {
		phase := &h.phases[beforePhase]
		if r.After {
			phase = &h.phases[afterPhase]
		}
		list := &phase.of
		if r.Who != ir.Self {
			list = &phase.aside
		} else if r.By {
			list = &phase.by
		}
		if n := len(*list); n == 0 || (*list)[n-1].stage != r.stage || (*list)[n-1].effect != r.effect.id {
			held, _ := s.holding(r.effect.id)
			*list = append(*list, group{stage: r.stage, held: held, effect: r.effect.id, bare: s.held[held]&several == 0 && len(rules) <= freeTerms})
		}
		g := &(*list)[len(*list)-1]
		g.rules, g.bare = append(g.rules, r), g.bare && r.uses&(usesInstance|usesWorld) == 0 && filterWork(r.Filter) == 0
		g.work += 8 + filterWork(r.Filter)
		if g.only = nil; g.bare && len(g.rules) == 1 && r.Who == ir.Self && !r.SkipsProcs && r.body.locals == 0 {
			g.only = r
		}
		if !r.After && r.Who == ir.Self && (!g.bare || r.uses&^usesPortion != 0) {
			h.steadyBy, h.steadyOf = h.steadyBy && !r.By, h.steadyOf && r.By
		}
	}
	return h
}

// standing is a group of rules, with the actor that holds it.
type standing struct {
	actor *actor
	shape *shape
	*group
}

// hear runs the rules of one phase: by stage, and in a stage the source's, the target's, and the bystanders'.
func (w *World) hear(ev *event, phase int) {
	alone := w.rosters[bystanders+ev.kind].Empty()
	if alone && ev.kind < ir.FirstDeclared && (ev.sourceShape.ears|ev.targetShape.ears)>>(2*ev.kind&15)&(1<<(phase&1)) == 0 {
		return
	}
	by, of := w.hearing(ev.sourceShape, ev.kind).phases[phase&1].by, w.hearing(ev.targetShape, ev.kind).phases[phase&1].of
	f := w.enter(w.none)
	if f.event = ev; !alone {
		w.hearAmong(f, phase, by, of)
	}
	for goesOn := alone; goesOn; {
		switch {
		case len(by) > 0 && (len(of) == 0 || by[0].stage <= of[0].stage):
			goesOn, by = w.runGroup(f, ev.source, ev.sourceShape, &by[0]), by[1:]
		case len(of) > 0:
			goesOn, of = w.runGroup(f, ev.target, ev.targetShape, &of[0]), of[1:]
		default:
			goesOn = false
		}
	}
	w.exit()
}

// hearAmong is hear for an event that has bystanders.
func (w *World) hearAmong(f *frame, phase int, by, of []group) {
	ev, first := f.event, len(w.standing)
	stand := func(a *actor, s *shape, groups []group) {
		for i := range groups {
			w.standing = append(w.standing, standing{a, s, &groups[i]})
		}
	}
	stand(ev.source, ev.sourceShape, by)
	stand(ev.target, ev.targetShape, of)
	refs := w.roster(bystanders + int32(ev.kind))
	w.labour(4 * int64(w.rosters[bystanders+ev.kind].Len()))
	for _, r := range refs {
		a := w.living(r)
		stand(a, w.shapeOf(a), w.hearing(w.shapeOf(a), ev.kind).phases[phase].aside)
	}
	slices.SortStableFunc(w.standing[first:], func(a, b standing) int { return cmp.Compare(a.stage, b.stage) })
	for i, last := first, len(w.standing); i < last; i++ {
		if s := w.standing[i]; !w.runGroup(f, s.actor, s.shape, s.group) {
			break
		}
	}
	w.standing = w.standing[:first]
}

// runGroup runs a group for each instance that was there as the event began, and still is. It reports whether the
// event goes on.
func (w *World) runGroup(f *frame, a *actor, s *shape, g *group) bool {
	ev := f.event
	if w.stopped() {
		return false
	}
	f.holder, f.self, f.credit = a, a.ref, a.ref
	if r := g.only; r != nil && a.shape == s.id && w.seq == ev.since && !w.observed {
		if ev.choosy = false; (r.filter == nil || r.filter.match(ev)) && (r.when == nil || r.when(f)) {
			r.body.block.run(f)
		}
	} else {
		w.runInstances(f, a, g)
	}
	return !ev.cancelled
}

func (w *World) runInstances(f *frame, a *actor, g *group) {
	ev := f.event
	f.cause = &w.effects[g.effect].cause
	for slot := w.instanceAfter(a, g.effect, 0); slot != 0 && (g.bare || w.labour(g.work)); {
		in := w.instances.At(slot)
		seq, following := in.seq, w.handleOf(in.next)
		if seq > ev.since {
			return
		}
		f.instance, f.slot = in, slot
		in.pins++
		for _, r := range g.rules {
			if in.seq != 0 && !ev.cancelled && !w.stopped() {
				w.runHeld(f, r)
			}
		}
		next := in.next
		switch {
		case in.seq != 0:
		case w.lasting(following):
			next = following.slot
		default:
			next = w.instanceAfter(a, g.effect, seq)
		}
		w.unpin(slot, in)
		if slot = next; ev.cancelled || w.stopped() {
			return
		}
	}
}

// hears returns why a rule does not hear the event in hand, or nothing if it does.
func (w *World) hears(f *frame, r *rule) Reason {
	ev := f.event
	ev.choosy = false
	switch {
	case r.Who != ir.Self && !w.standsBy(f.holder, r, ev):
		return reasonUnrelated
	case r.filter != nil && !r.filter.match(ev):
		return ReasonFilter
	case r.SkipsProcs && ev.tags.has(ir.TagProc):
		return ReasonProc
	case r.uses&usesWorld != 0 && f.instance.pins > 1 && slices.Contains(w.running, runningRule{r, f.instance}):
		return ReasonNesting
	case r.when != nil && !r.when(f):
		return ReasonWhen
	}
	return ""
}

func (w *World) standsBy(holder *actor, r *rule, ev *event) bool {
	other := ev.target
	if r.By {
		other = ev.source
	}
	return other != w.none && onSide(r.Who, holder.ref, w.sideOf(holder), other.ref, w.sideOf(other))
}

type runningRule struct {
	rule     *rule
	instance *instance
}

// runHeld runs a rule of a pinned instance, with all that a rule may need.
func (w *World) runHeld(f *frame, r *rule) {
	var note *Receipt
	if w.trace != nil {
		note = w.noteRule(f, r)
	}
	reason := w.hears(f, r)
	if reason == "" {
		procs := w.procs
		if r.After && r.Event == ir.Damage {
			w.procs++
		}
		w.running = append(w.running, runningRule{r, f.instance})
		w.cover(r.Rule)
		r.body.run(f)
		w.running, w.procs = w.running[:len(w.running)-1], procs
	}
	if note != nil {
		w.closeRule(f.event, note, reason)
	}
}
