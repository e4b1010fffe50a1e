package savefile

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"

	"ledger/internal/num"
)

// MaxTick is the latest tick that a save may be from. It leaves room to add any timer to it.
const MaxTick = 1 << 60

// Validate checks that a state is one that a world could have had, whatever its catalog. A checksum only shows that
// bytes are as they were written, and not who wrote them.
func (s *State) Validate(maxID, maxTimer int64) error {
	v := validator{State: s, maxTimer: maxTimer, seqs: make([]int64, 0, s.countAges())}
	v.require(s.Rate > 0 && s.Tick >= 0 && s.Tick <= MaxTick, "its rate or tick")
	v.require(s.LastID >= 0 && s.LastID <= maxID && s.Seq >= 0 && s.Seq <= MaxTick, "its last id")
	v.require(s.Export || new(rand.PCG).UnmarshalBinary(s.Draws) == nil, "its stream of draws")
	v.require(ascends(s.Actors, func(a Actor) int64 { return a.ID }, 0), "the order of its actors")
	v.require(ascends(s.Ghosts, func(g Ghost) int64 { return g.ID }, 0), "the order of its gone actors")
	v.require(ascends(s.Waits, func(w Wait) int64 { return w.Seq }, 0), "the order of its waits")
	v.keys()
	kinds := map[string]bool{}
	for _, kind := range s.Archetypes {
		kinds[kind.Name] = true
	}
	for i := range s.Actors {
		v.require(kinds[s.Actors[i].Archetype], "its list of archetypes")
		v.actor(&s.Actors[i])
	}
	for _, g := range s.Ghosts {
		v.require(g.ID <= s.LastID && !v.Living(g.ID) && g.Side > 0, "a gone actor")
		v.place(g.Place)
	}
	for i := range s.Waits {
		w := &s.Waits[i]
		v.seq(w.Seq)
		v.require(!s.Export || s.Living(w.Holder) || w.Shot != nil, "a wait's holder")
		v.timer(&w.Timer, false)
		v.require(w.Timer.Event != "" || w.Timer.Since == 0, "a wait's timer")
		for _, c := range w.Names {
			v.number(c.Value)
			v.place(c.Subject.Point)
		}
	}
	v.frozenAndShots()
	v.require(distinct(v.seqs), "the age of an instance or a wait")
	v.require(distinct(v.piled), "a pile")
	return v.err
}

type validator struct {
	*State
	maxTimer    int64
	seqs, piled []int64
	err         error
}

func (v *validator) require(holds bool, what string) {
	if !holds && v.err == nil {
		v.err = fmt.Errorf("%w: no world could have written %s", ErrAltered, what)
	}
}

// ascends reports whether the keys of a list rise strictly, from above floor.
func ascends[T any, K int64 | string](list []T, key func(T) K, floor K) bool {
	for _, each := range list {
		if key(each) <= floor {
			return false
		}
		floor = key(each)
	}
	return true
}

// distinct sorts a list, and reports whether it has no item twice.
func distinct[T cmp.Ordered](list []T) bool {
	slices.Sort(list)
	return len(slices.Compact(list)) == len(list)
}

// countAges returns the number of instances and waits.
func (s *State) countAges() int {
	count := len(s.Waits)
	for i := range s.Actors {
		count += len(s.Actors[i].Instances)
	}
	return count
}

// Living reports whether a state holds a living actor with an id.
func (s *State) Living(id int64) bool {
	i := sort.Search(len(s.Actors), func(i int) bool { return s.Actors[i].ID >= id })
	return i < len(s.Actors) && s.Actors[i].ID == id
}

func (v *validator) hasKey(id int64) bool {
	_, found := slices.BinarySearchFunc(v.Keys, id, func(k Key, id int64) int { return cmp.Compare(k.Actor, id) })
	return found
}

func (v *validator) keys() {
	v.require(ascends(v.Keys, func(k Key) int64 { return k.Actor }, 0), "the order of its keys")
	texts := make([]string, len(v.Keys))
	for i, k := range v.Keys {
		v.require(k.Actor <= v.LastID && k.Key != "", "the actor of a key")
		texts[i] = k.Key
	}
	v.require(distinct(texts), "its keys")
}

func (v *validator) number(n num.Num) { v.require(n >= num.Min, "one of its numbers") }

func (v *validator) numbers(list []Number) {
	v.require(ascends(list, func(n Number) string { return n.Name }, ""), "a list of bases or keeps")
	for _, n := range list {
		v.number(n.Value)
	}
}

func (v *validator) place(p *[3]num.Num) {
	if p != nil {
		v.number(min(p[0], p[1], p[2]))
	}
}

func (v *validator) seq(seq int64) {
	v.require(seq > 0 && seq <= v.Seq, "the age of an instance or a wait")
	v.seqs = append(v.seqs, seq)
}

// timer checks a timer, which if it must be running has ticks left or counts events.
func (v *validator) timer(t *Timer, running bool) {
	v.require(min(t.Left, t.Length, t.Since) >= 0 && max(t.Left, t.Length) <= 2*v.maxTimer && t.Since <= v.Seq, "a timer")
	v.require(t.Carry >= -num.One && t.Carry <= num.One, "a timer's carry")
	v.require(!running || t.Left > 0 || t.Event != "", "a timer that has run out")
}

func (v *validator) actor(a *Actor) {
	v.require(a.ID <= v.LastID, "an actor's id")
	v.place(a.Place)
	v.numbers(a.Bases)
	v.require(ascends(a.Slots, func(s Slot) string { return s.Name }, ""), "an actor's slots")
	v.require(ascends(a.Pools, func(p Pool) string { return p.Name }, ""), "an actor's pools")
	for _, p := range a.Pools {
		v.number(p.Amount)
		v.require(p.Filled >= 0 && p.Filled <= p.Room, "a pool's ratio")
		v.require(min(p.CarriedUp, p.CarriedDown) >= 0 && max(p.CarriedUp, p.CarriedDown) < num.One, "what a pool carries")
	}
	for _, l := range a.Links {
		v.require(v.Living(l.To) || v.Export && v.hasKey(l.To), "a link")
	}
	for _, p := range a.Piles {
		for _, id := range p.Actors {
			v.require(v.Living(id), "a pile")
		}
		if v.require(len(v.piled)+len(p.Actors) <= len(v.Actors), "a pile"); v.err == nil {
			v.piled = append(v.piled, p.Actors...)
		}
	}
	v.require(ascends(a.Instances, func(in Instance) int64 { return in.Seq }, 0), "the order of an actor's instances")
	for i := range a.Instances {
		in := &a.Instances[i]
		v.seq(in.Seq)
		v.numbers(in.Keeps)
		v.require(in.Stacks > 0 && in.Stacks <= v.maxTimer, "an instance's stacks")
		if in.Timer != nil {
			v.timer(in.Timer, true)
		}
		if in.Count != nil {
			v.timer(in.Count, true)
			v.require(in.Count.Event != "" && in.Timer != nil && in.Timer.Event == "", "an instance's count")
		}
		for j := range in.Beats {
			v.timer(&in.Beats[j], false)
		}
	}
	v.require(ascends(a.Cooldowns, func(c Cooldown) string { return c.Name }, ""), "an actor's cooldowns")
	for i := range a.Cooldowns {
		c := &a.Cooldowns[i]
		v.timer(&c.Timer, false)
		v.pace(c.Pace)
		v.require(c.Charges >= 0 && c.Charges <= v.maxTimer && (c.Timer.Left == 0 || c.Timer.Length > 0), "a cooldown")
	}
	if c := a.Cast; c != nil {
		v.seq(c.Seq)
		v.timer(&c.Timer, true)
		v.place(c.Target.Point)
		for _, input := range c.Inputs {
			v.number(input.Value)
		}
		v.require(c.Timer.Event == "" && (c.Ends == 0 || c.Ends >= c.Timer.Left && c.Ends <= 2*v.maxTimer), "a cast")
	}
}
