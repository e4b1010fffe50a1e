// Package names finds what a host's or a save's names mean in a catalog. It imports layout.
package names

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ledger/engine/internal/layout"
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/internal/spell"
)

// Resolved is all that one name stands for in one catalog. What it does not stand for is None.
type Resolved struct {
	ir.Name
	Table     *Table
	Member    ir.Member
	Archetype ir.ArchetypeID
	Event     ir.EventID
	Pile      ir.PileID
	Queue     ir.QueueID
}

// A Table holds the names of one catalog. It never changes.
type Table struct {
	facts *layout.Facts
	all   map[string]*Resolved

	values             func() map[valueKey]num.Num
	effects, abilities func() []ir.Name
}

// NewTable returns the names of a catalog.
func NewTable(facts *layout.Facts) *Table {
	t := &Table{facts: facts, all: map[string]*Resolved{}}
	add(t, facts.Tags, func(r *Resolved, id int) { r.Tag = ir.TagID(id) })
	add(t, facts.Portions, func(r *Resolved, id int) { r.Portion = ir.PortionID(id) })
	add(t, facts.Links, func(r *Resolved, id int) { r.Member.Link = ir.LinkID(id) })
	add(t, facts.Slots, func(r *Resolved, id int) { r.Member.Slot = ir.SlotID(id) })
	add(t, facts.Piles, func(r *Resolved, id int) { r.Pile = ir.PileID(id) })
	add(t, facts.Queues, func(r *Resolved, id int) { r.Queue = ir.QueueID(id) })
	add(t, facts.Events, func(r *Resolved, id int) { r.Event = ir.EventID(id) })
	add(t, facts.Stats, func(r *Resolved, id int) { r.Member.Stat = ir.StatID(id) })
	add(t, facts.Pools, func(r *Resolved, id int) { r.Pool, r.Member.Pool = ir.PoolID(id), ir.PoolID(id) })
	add(t, facts.Archetypes, func(r *Resolved, id int) { r.Archetype = ir.ArchetypeID(id) })
	add(t, facts.Effects, func(r *Resolved, id int) { r.Effect = ir.EffectID(id) })
	add(t, facts.Abilities, func(r *Resolved, id int) { r.Ability = ir.AbilityID(id) })
	t.learnValues()
	return t
}

func add[T interface{ Declared() ir.Decl }](t *Table, all []T, set func(r *Resolved, id int)) {
	for id, each := range all {
		name := each.Declared().Name
		if t.all[name] == nil {
			t.all[name] = t.unknown(name)
		}
		set(t.all[name], id)
	}
}

func (t *Table) unknown(text string) *Resolved {
	member := ir.Member{Link: ir.None, Pool: ir.None, Slot: ir.None, Stat: ir.None, Portion: ir.None}
	return &Resolved{ir.Unresolved(text), t, member, ir.None, ir.None, ir.None, ir.None}
}

// Resolve takes a name such as "Health" or "Resist.Fire". It never returns nil: an unknown name stands for nothing.
func (t *Table) Resolve(text string) *Resolved {
	if r := t.all[text]; r != nil {
		return r
	}
	r := t.unknown(text)
	statName, portionName, _ := strings.Cut(text, ".")
	if stat, portion := t.all[statName], t.all[portionName]; stat != nil && portion != nil && t.byType(stat) && portion.Portion != ir.None {
		r.Member.Stat, r.Member.Portion = stat.Member.Stat, portion.Portion
	}
	return r
}

func (t *Table) byType(r *Resolved) bool {
	return r.Member.Stat != ir.None && t.facts.Stats[r.Member.Stat].ByType
}

// A Kind is a kind of thing that an argument must name.
type Kind struct {
	Words string
	Is    func(*Resolved) bool
}

// The kinds.
var (
	Archetype    = Kind{"archetype", func(r *Resolved) bool { return r.Archetype != ir.None }}
	Effect       = Kind{"effect", func(r *Resolved) bool { return r.Effect != ir.None }}
	EffectOrTag  = Kind{"effect or tag", func(r *Resolved) bool { return r.Effect != ir.None || r.Tag != ir.None }}
	AbilityOrTag = Kind{"ability or tag", func(r *Resolved) bool { return r.Ability != ir.None || r.Tag != ir.None }}
	Event        = Kind{"declared event", func(r *Resolved) bool {
		return r.Event >= ir.FirstDeclared && r.Table.facts.Events[r.Event].Pos != ir.Pos{}
	}}
	Ability = Kind{"ability", func(r *Resolved) bool { return r.Ability != ir.None }}
	Tag     = Kind{"tag", func(r *Resolved) bool { return r.Tag != ir.None }}
	Stat    = Kind{"stat", func(r *Resolved) bool { return r.Member.Stat != ir.None }}
	Pool    = Kind{"pool", func(r *Resolved) bool { return r.Pool != ir.None }}
	Portion = Kind{"portion", func(r *Resolved) bool { return r.Portion != ir.None }}
	Link    = Kind{"link", func(r *Resolved) bool { return r.Member.Link != ir.None }}
	Pile    = Kind{"pile", func(r *Resolved) bool { return r.Pile != ir.None }}
	Number  = Kind{"stat or pool", func(r *Resolved) bool { return r.Member.Stat != ir.None || r.Pool != ir.None }}
	Member  = Kind{"stat, pool or link", func(r *Resolved) bool { return Number.Is(r) || Link.Is(r) || Slot.Is(r) }}
	Slot    = Kind{"slot", func(r *Resolved) bool { return r.Member.Slot != ir.None }}
)

// ErrUnknown is what every MissingError wraps.
var ErrUnknown = errors.New("the catalog has no such name")

// A MissingError says that a name is not of the kind that was wanted. Package engine documents it, as NameError.
type MissingError struct{ Name, Kind, Owner, Suggestion string }

func (e *MissingError) Error() string {
	text := fmt.Sprintf("%s has no %s named %q", cmp.Or(e.Owner, "the catalog"), e.Kind, e.Name)
	if e.Suggestion != "" {
		text += fmt.Sprintf(": did you mean %q?", e.Suggestion)
	}
	return text
}

func (*MissingError) Unwrap() error { return ErrUnknown }

// Missing returns the error for a name that is not of the kind wanted.
func (t *Table) Missing(text string, kind Kind) *MissingError {
	var candidates []string
	for _, name := range slices.Sorted(maps.Keys(t.all)) {
		r := t.all[name]
		if !kind.Is(r) {
			continue
		}
		candidates = append(candidates, name)
		if t.byType(r) && strings.Contains(text, ".") {
			for _, portion := range t.facts.Portions {
				candidates = append(candidates, name+"."+portion.Name)
			}
		}
	}
	return &MissingError{Name: text, Kind: kind.Words, Suggestion: spell.Nearest(text, slices.Values(candidates))}
}
