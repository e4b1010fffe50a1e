package lab

import (
	"slices"
	"strings"

	"ledger/engine"
	"ledger/engine/play"
	"ledger/internal/ir"
)

type clockKind int

const (
	// stepClock times a play that never advances. It counts only the steps in which something happens, so lines such as
	// `make`, `apply` and `measure` take no time.
	stepClock clockKind = iota
	tickClock
	eventClock
)

// A clock says how far a run has got. Each worker has its own copy.
type clock struct {
	kind clockKind
	// An event clock counts event. If actorName is set, it counts only the events on the actor of that name.
	event, actorName string

	actor engine.Actor
	count int64 // of steps or events, in this run
	// stepCounted is true once the running step has moved a step clock.
	stepCounted bool
	// setupDone is false during the file's setup, whose steps and events are not counted.
	setupDone bool
}

// happenings are the notices that move a step clock.
const happenings = engine.AbilityUsed | engine.Damaged | engine.Healed | engine.EventRaised

// setClock reads the option --clock, and adds the count of its events to the play's measures.
func (s *measuredPlay) setClock(option string, catalog *ir.Catalog) error {
	if option == "" {
		return nil
	}
	event, actor, _ := strings.Cut(option, ":")
	s.clock = clock{kind: eventClock, event: strings.TrimSpace(event), actorName: strings.TrimSpace(actor)}
	events := namesOf(slices.DeleteFunc(slices.Clone(catalog.Events), func(e *ir.Event) bool { return e.Pos == ir.Pos{} }))
	if !slices.Contains(events, s.clock.event) {
		return usagef("--clock %s: the catalog of %s declares no event `%s`%s", option, s.file, s.clock.event, suggestion(s.clock.event, events))
	}
	var actors []string
	ir.WalkSteps(s.play.Body.Stmts, func(stmt ir.Stmt) {
		if step, ok := stmt.(*ir.Create); ok && step.Name != "" {
			actors = append(actors, step.Name)
		} else if step, ok := stmt.(*ir.Find); ok {
			actors = append(actors, step.Name)
		}
	})
	if name := s.clock.actorName; name != "" && !slices.Contains(actors, name) {
		return usagef("--clock %s: the play %q names no actor `%s`%s", option, s.play.Title, name, suggestion(name, actors))
	}
	s.measures = append(s.measures, Measure{Figure: Figure{Name: s.clock.event + " count"}})
	return nil
}

// hooks returns the options that keep the clock running.
func (c *clock) hooks() play.Options {
	return play.Options{
		Listen:   map[clockKind]engine.NoticeKind{stepClock: happenings, eventClock: engine.EventRaised}[c.kind],
		OnNotice: c.onNotice, OnName: c.onName,
		OnStep:      func() { c.stepCounted = false },
		OnSetupDone: func() { c.setupDone = true },
	}
}

func (c *clock) onName(name string, a engine.Actor) {
	if name == c.actorName {
		c.actor = a
	}
}

func (c *clock) onNotice(n *engine.Notice) {
	switch {
	case !c.setupDone:
	case c.kind == stepClock && n.Kind&happenings != 0 && !c.stepCounted:
		c.count, c.stepCounted = c.count+1, true
	case c.kind == eventClock && n.Kind == engine.EventRaised && n.Name == c.event && (c.actorName == "" || n.Actor == c.actor):
		c.count++
	}
}

// now returns the time, given the world's tick.
func (c *clock) now(tick int64) int64 {
	if c.kind == tickClock {
		return tick
	}
	return c.count
}

// nextSample returns the first time at which health shows a change that is made now. Health is sampled as each counted
// event is raised, or as each counted step ends.
func (c *clock) nextSample(tick int64) int64 {
	if c.kind == tickClock || c.stepCounted || !c.setupDone {
		return c.now(tick)
	}
	return c.count + 1
}

// unit returns the name of the unit that reports use, and how many counts of the clock make one.
func (c *clock) unit(catalog *ir.Catalog) (name string, counts float64) {
	switch c.kind {
	case tickClock:
		return "s", float64(catalog.Rate)
	case eventClock:
		return c.event, 1
	default:
		return "steps", 1
	}
}

func (c *clock) reset() { c.actor, c.count, c.setupDone = 0, 0, false }
