package savefile

import "slices"

// DropAllUnderWay takes out the waits, the casts and the shots, and what only those need.
func (s *State) DropAllUnderWay() {
	shots := map[int64]bool{}
	for _, w := range s.Waits {
		if w.Shot != nil {
			shots[w.Shot.Actor] = true
		}
	}
	s.Waits, s.Frozen, s.Ghosts = nil, nil, nil
	s.Actors = slices.DeleteFunc(s.Actors, func(a Actor) bool { return shots[a.ID] })
	for i := range s.Actors {
		a := &s.Actors[i]
		a.Cast, a.Links = nil, slices.DeleteFunc(a.Links, func(l Link) bool { return shots[l.To] })
		for j := range a.Piles {
			a.Piles[j].Actors = slices.DeleteFunc(a.Piles[j].Actors, func(id int64) bool { return shots[id] })
		}
	}
}
