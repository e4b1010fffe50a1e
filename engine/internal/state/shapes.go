package state

import (
	"slices"

	"ledger/engine/internal/layout"
	"ledger/internal/ir"
)

// Shape returns an actor's shape.
func (s *State) Shape(a *Actor) *layout.Shape { return s.shapes.All[a.shape] }

// Shapes returns the table of shapes.
func (s *State) Shapes() *layout.Shapes { return s.shapes }

// ArchetypeName returns the name of an actor's archetype, or nothing if it has gone.
func (s *State) ArchetypeName(a *Actor) string {
	if id := a.Archetype(); id != ir.None {
		return s.facts.Archetypes[id].Name
	}
	return ""
}

// Has reports whether an actor has a tag or holds an effect of that name.
func (s *State) Has(a *Actor, name *ir.Name) bool {
	return s.Shape(a).Tags.Has(name.Tag) || name.Effect != ir.None && s.FirstInstance(a, name.Effect) != 0
}

// reshape moves an actor to a shape, and into and out of the rosters that this implies.
func (s *State) reshape(a *Actor, to int32) {
	was, now := s.Shape(a).Rosters, s.shapes.All[to].Rosters
	a.shape, a.Cache.AutosSleep = to, 0
	if s.changes.Actors++; a.flags&Frozen != 0 {
		return
	}
	for _, id := range now {
		if _, stays := slices.BinarySearch(was, id); !stays {
			s.rosters[id].Join(a.ref)
		}
	}
	for _, id := range was {
		if _, stays := slices.BinarySearch(now, id); !stays {
			s.leave(id)
		}
	}
}

func (s *State) leave(id layout.Roster) {
	if s.rosters[id].Leave() {
		s.tidy(id)
	}
}

func (s *State) tidy(id layout.Roster) {
	s.rosters[id].Tidy(func(r Ref) bool {
		if id == layout.Everyone {
			return s.index.Get(r.ID()) == r
		}
		return s.InRoster(r, id)
	})
}

// InRoster reports whether an actor is still a member of a roster other than Everyone.
func (s *State) InRoster(r Ref, id layout.Roster) bool {
	_, member := slices.BinarySearch(s.Shape(s.Living(r)).Rosters, id)
	return member
}

// Roster returns a roster's members, oldest first, with perhaps some that have left it.
// The slice is good only while nobody joins or leaves.
func (s *State) Roster(id layout.Roster) []Ref {
	if s.rosters[id].Untidy() {
		s.tidy(id)
	}
	return s.rosters[id].Refs()
}

// RosterLen returns the number of a roster's members.
func (s *State) RosterLen(id layout.Roster) int { return s.rosters[id].Len() }

// RenewShapes starts a table with only the shapes in use, so that a long game's memory does not grow with every
// combination of effects that it has seen. No event may be in hand.
func (s *State) RenewShapes() {
	s.moveTo(layout.NewShapes(s.facts))
	s.shapes.AllowGrowth(s.index.Len())
}

func (s *State) moveTo(table *layout.Shapes) {
	moved := make([]*layout.Shape, len(s.shapes.All))
	s.EachWithCache(func(a *Actor) {
		if moved[a.shape] == nil {
			moved[a.shape] = table.Adopt(s.Shape(a))
		}
		a.shape = moved[a.shape].ID
	})
	s.shapes = table
}
