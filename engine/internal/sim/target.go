package sim

import (
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// A Target is what an ability is used on: an actor or a ghost, a point, or with neither nothing.
// It is four plain words so that it travels in registers.
type Target struct {
	Actor state.Ref
	// x is offset by Unknown, which is the one value that no coordinate has. So it is 0 when there is no point.
	x, y, z Num
}

// AtPoint returns a place as a Target.
func AtPoint(p state.Point) Target {
	return Target{x: max(p[0], num.Min) ^ state.Unknown, y: max(p[1], num.Min), z: max(p[2], num.Min)}
}

// PlaceOf returns the place of a target, if it has one.
func (w *World) PlaceOf(t Target) (state.Point, bool) {
	if t.x != 0 {
		return state.Point{t.x ^ state.Unknown, t.y, t.z}, true
	}
	a := w.State.LivingOrGhost(t.Actor)
	return a.Place(), a.Is(state.Placed)
}

// PinTarget returns a ref for a target, which is a new ghost for a point. The ref needs an Unpin.
func (w *World) PinTarget(t Target) state.Ref {
	if t.x == 0 {
		return w.State.Pin(t.Actor)
	}
	place, _ := w.PlaceOf(t)
	return w.State.NewGhost(0, 0, &place)
}
