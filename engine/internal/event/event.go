// Package event is an event in hand: who it is about, its tags, and its portions. It runs no rule and changes no
// state. It imports state and layout.
package event

import (
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An Event is being raised. The world keeps one for each depth, and uses them again.
type Event struct {
	Kind      ir.EventID
	Cancelled bool
	// PortionsFiltered is set while the running rule touches only the parts that its filter matched.
	PortionsFiltered bool
	Unit             state.Unit // of an Applied, whose one part is its length
	Source, Target   *state.Actor
	// The shapes that the two had as the event began. An instance that is applied later does not hear the event.
	SourceShape, TargetShape *layout.Shape
	Since                    int64 // the last seq before the event began
	Tags                     layout.TagSet
	// Parts are the portions in declared order. Any other event than a hit has one part, which is untyped.
	Parts  []Part
	Fields []num.Num
	Cause  *layout.Cause
	Pos    *ir.Pos // of the statement that raised it, or nil
	// The effect, ability or pool whose name the event carries.
	Effect  ir.EffectID
	Ability ir.AbilityID
	Pool    ir.PoolID

	Absorbed, Landed, Excess, Stacks num.Num

	// Frozen is the frozen copy whose before rules stand in for the source's, or nil.
	Frozen *state.Actor
	// Redirected is nil, unless a rule has passed this hit on.
	Redirected *Turn
	turn       Turn
}

// RedirectAt notes the turn at which this hit was passed on.
func (ev *Event) RedirectAt(turn Turn) { ev.turn, ev.Redirected = turn, &ev.turn }

// A Turn is the moment at which one holder's rule runs. The rule is an index of Facts.RuleFacts.
type Turn struct {
	Rule   int32
	Holder state.Ref
}

// A Part is one portion of an event.
type Part struct {
	Portion ir.PortionID
	Matched bool
	Size    num.Num
}

// Reset makes the event a new one, with no parts.
func (ev *Event) Reset(kind ir.EventID, cause *layout.Cause) {
	ev.Kind, ev.Cause, ev.Pos, ev.Cancelled = kind, cause, nil, false
	ev.Tags.Set(&cause.Tags)
	ev.Effect, ev.Ability, ev.Pool = ir.None, ir.None, ir.None
	ev.Parts, ev.Fields = ev.Parts[:0], ev.Fields[:0]
	ev.Absorbed, ev.Landed, ev.Excess = 0, 0, 0
	ev.Frozen, ev.Redirected = nil, nil
}

// HasSize reports whether the event moves a pool.
func (ev *Event) HasSize() bool { return ev.Kind <= ir.Lose }

// Carries reports whether the event has a tag of that name, or is about a thing of that name.
func (ev *Event) Carries(name *ir.Name) bool {
	return ev.Tags.Has(name.Tag) ||
		name.Effect != ir.None && name.Effect == ev.Effect ||
		name.Ability != ir.None && name.Ability == ev.Ability ||
		name.Pool != ir.None && name.Pool == ev.Pool
}

// Field returns a declared field.
func (ev *Event) Field(index int) num.Num {
	if index < len(ev.Fields) {
		return ev.Fields[index]
	}
	return 0
}

// SetField sets a declared field.
func (ev *Event) SetField(index int, value num.Num) {
	for len(ev.Fields) <= index {
		ev.Fields = append(ev.Fields, 0)
	}
	ev.Fields[index] = value
}

// Part returns the part of a portion, or nil.
func (ev *Event) Part(portion ir.PortionID) *Part {
	for i := range ev.Parts {
		if ev.Parts[i].Portion == portion {
			return &ev.Parts[i]
		}
	}
	return nil
}

// PartFor returns the part of a portion, and adds the part if the event lacks it.
func (ev *Event) PartFor(portion ir.PortionID) *Part {
	i := len(ev.Parts)
	for i > 0 && ev.Parts[i-1].Portion >= portion {
		i--
	}
	switch {
	case i == len(ev.Parts):
		ev.Parts = append(ev.Parts, Part{Portion: portion})
	case ev.Parts[i].Portion != portion:
		ev.Parts = slices.Insert(ev.Parts, i, Part{Portion: portion})
	}
	return &ev.Parts[i]
}

// SizeOf returns the size of a portion.
func (ev *Event) SizeOf(portion ir.PortionID) num.Num {
	if p := ev.Part(portion); p != nil {
		return p.Size
	}
	return 0
}

// Amount returns the sum of the parts.
func (ev *Event) Amount() (sum num.Num) {
	for i := range ev.Parts {
		// No part is negative, so a negative sum has wrapped around.
		if sum += ev.Parts[i].Size; sum < 0 {
			return num.Max
		}
	}
	return sum
}

// An Amount is a number with a name: a portion or a field.
type Amount struct {
	Name  string
	Value num.Num
}

// AppendPortions appends the parts by name.
func (ev *Event) AppendPortions(amounts []Amount, facts *layout.Facts) []Amount {
	for _, p := range ev.Parts {
		amounts = append(amounts, Amount{facts.PortionName(p.Portion), p.Size})
	}
	return amounts
}

// AppendFields appends the declared fields by name.
func (ev *Event) AppendFields(amounts []Amount, facts *layout.Facts) []Amount {
	for i, name := range facts.Events[ev.Kind].Fields {
		amounts = append(amounts, Amount{name, ev.Field(i)})
	}
	return amounts
}
