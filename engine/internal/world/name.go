package world

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"ledger/internal/ir"
	"ledger/internal/spell"
)

// A Name is a name from a catalog, such as "Health" or "Resist.Fire". It remembers what it last meant, so using it
// again costs no look-up. One Name may serve any world and catalog, on any goroutine.
type Name struct {
	text string
	last atomic.Pointer[meaning]
}

// NewName returns the Name with a text.
func NewName(text string) *Name { return &Name{text: text} }

// String returns the text. The nil Name, which is that of an untyped portion, has none.
func (n *Name) String() string {
	if n == nil {
		return ""
	}
	return n.text
}

// A meaning is all that one name stands for in one program.
type meaning struct {
	ir.Name
	program   *program
	member    ir.Member
	slot      int32 // of a stat, or of its member
	archetype ir.ArchetypeID
	event     ir.EventID
	pile      ir.PileID
	queue     ir.QueueID
}

func (p *program) newMeaning(text string) *meaning {
	member := ir.Member{Link: ir.None, Pool: ir.None, Stat: ir.None, Portion: ir.None}
	return &meaning{ir.Unresolved(text), p, member, ir.None, ir.None, ir.None, ir.None, ir.None}
}

func (p *program) learnNames() {
	p.meanings = map[string]*meaning{}
	of := func(name string) *meaning {
		if p.meanings[name] == nil {
			p.meanings[name] = p.newMeaning(name)
		}
		return p.meanings[name]
	}
	for id, d := range p.Tags {
		of(d.Name).Tag = ir.TagID(id)
	}
	for id, d := range p.Portions {
		of(d.Name).Portion = ir.PortionID(id)
	}
	for id, d := range p.Links {
		of(d.Name).member.Link = ir.LinkID(id)
	}
	for id, d := range p.Piles {
		of(d.Name).pile = ir.PileID(id)
	}
	for id, d := range p.Queues {
		of(d.Name).queue = ir.QueueID(id)
	}
	for id, e := range p.Events {
		of(e.Name).event = ir.EventID(id)
	}
	for _, s := range p.stats {
		of(s.Name).member.Stat, of(s.Name).slot = s.id, s.bare
	}
	for _, each := range p.pools {
		of(each.Name).member.Pool, of(each.Name).Pool = each.id, each.id
	}
	for _, a := range p.archetypes {
		of(a.Name).archetype = a.id
	}
	for _, e := range p.effects {
		of(e.Name).Effect = e.id
	}
	for _, a := range p.abilities {
		of(a.Name).Ability = a.id
	}
}

// meaningOf never returns nil: an unknown name means nothing of every kind.
func (p *program) meaningOf(text string) *meaning {
	if m := p.meanings[text]; m != nil {
		return m
	}
	m := p.newMeaning(text)
	statName, portionName, _ := strings.Cut(text, ".")
	s, portion := p.meanings[statName], p.meanings[portionName]
	if s != nil && portion != nil && s.member.Stat != ir.None && p.Stats[s.member.Stat].ByType && portion.Portion != ir.None {
		m.member.Stat, m.member.Portion, m.slot = s.member.Stat, portion.Portion, p.stats[s.member.Stat].slotOf(portion.Portion)
	}
	return m
}

func (w *World) resolve(n *Name) *meaning {
	if n != nil {
		if m := n.last.Load(); m != nil && m.program == w.program {
			return m
		}
	}
	return w.lookUp(n)
}

func (w *World) lookUp(n *Name) *meaning {
	if n == nil {
		return w.newMeaning("")
	}
	m := w.meaningOf(n.text)
	n.last.Store(m)
	return m
}

// A sort is a kind of thing that a host's argument must name.
type sort struct {
	words string
	is    func(*meaning) bool
}

var (
	anArchetype = sort{"archetype", func(m *meaning) bool { return m.archetype != ir.None }}
	anEffect    = sort{"effect", func(m *meaning) bool { return m.Effect != ir.None }}
	aMark       = sort{"effect or tag", func(m *meaning) bool { return m.Effect != ir.None || m.Tag != ir.None }}
	anAbility   = sort{"ability or tag", func(m *meaning) bool { return m.Ability != ir.None || m.Tag != ir.None }}
	anEvent     = sort{"declared event", func(m *meaning) bool { return m.event >= ir.FirstDeclared }}
	aPortion    = sort{"portion", func(m *meaning) bool { return m.Portion != ir.None }}
	aLink       = sort{"link", func(m *meaning) bool { return m.member.Link != ir.None }}
	aPile       = sort{"pile", func(m *meaning) bool { return m.pile != ir.None }}
	aNumber     = sort{"stat or pool", func(m *meaning) bool { return m.slot != ir.None || m.Pool != ir.None }}
	aMember     = sort{"stat, pool or link", func(m *meaning) bool { return aNumber.is(m) || aLink.is(m) }}
)

// misnamed returns the error for a name that is not of the sort wanted.
func (p *program) misnamed(m *meaning, wanted sort) error {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(p.meanings)) {
		other := p.meanings[name]
		if !wanted.is(other) {
			continue
		}
		names = append(names, name)
		if other.slot != ir.None && p.Stats[other.member.Stat].ByType && strings.Contains(m.Text, ".") {
			for _, portion := range p.Portions {
				names = append(names, name+"."+portion.Name)
			}
		}
	}
	return notAmong(m.Text, "the catalog has no "+wanted.words, names)
}

func notAmong(name, lacks string, names []string) error {
	if near := spell.Nearest(name, slices.Values(names)); near != "" {
		return fmt.Errorf("%s named %q: did you mean %q?", lacks, name, near)
	}
	return fmt.Errorf("%s named %q", lacks, name)
}
