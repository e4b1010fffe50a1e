package group

import (
	"ledger/engine/internal/store"
	"ledger/internal/ir"
)

// Owners holds what is known of the groups that each actor owns. The zero Owners knows nothing.
type Owners struct {
	all map[store.Ref]*owner
	// indexed holds the links whose followers are known.
	indexed map[ir.LinkID]bool
}

type owner struct {
	followers map[ir.LinkID]*store.Roster
	// tallies holds, by group, one tally, or else one for each portion.
	tallies map[int32][]*Tally
}

// Forget forgets everything.
func (o *Owners) Forget() { *o = Owners{} }

// Empty reports whether nothing is known.
func (o *Owners) Empty() bool { return o.all == nil }

// Remove forgets an owner that has gone.
func (o *Owners) Remove(of store.Ref) { delete(o.all, of) }

func (o *Owners) owner(of store.Ref) *owner {
	if o.all[of] == nil {
		if o.all == nil {
			o.all = map[store.Ref]*owner{}
		}
		o.all[of] = &owner{map[ir.LinkID]*store.Roster{}, map[int32][]*Tally{}}
	}
	return o.all[of]
}

// Indexed reports whether the followers by a link are known.
func (o *Owners) Indexed(link ir.LinkID) bool { return o.indexed[link] }

// Index notes that the caller is about to make every follower by a link join its roster.
func (o *Owners) Index(link ir.LinkID) {
	if o.indexed == nil {
		o.indexed = map[ir.LinkID]bool{}
	}
	o.indexed[link] = true
}

// Followers returns the roster of the actors whose link points to an owner.
func (o *Owners) Followers(of store.Ref, link ir.LinkID) *store.Roster {
	followers := o.owner(of).followers
	if followers[link] == nil {
		followers[link] = new(store.Roster)
	}
	return followers[link]
}

// Tally returns one of an owner's tallies of a group.
func (o *Owners) Tally(of store.Ref, group int32, index int) *Tally {
	tallies := o.owner(of).tallies
	for len(tallies[group]) <= index {
		tallies[group] = append(tallies[group], new(Tally))
	}
	return tallies[group][index]
}

// Mark marks a member in each of an owner's tallies of a group.
func (o *Owners) Mark(of store.Ref, group int32, member store.Ref) {
	if known := o.all[of]; known != nil {
		for _, t := range known.tallies[group] {
			if t.Started {
				t.Mark(member)
				t.Started = !t.Neglected()
			}
		}
	}
}
