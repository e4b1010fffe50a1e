package wire

import (
	"fmt"
	"io"
	"reflect"
	"sync"

	"github.com/zeebo/xxh3"

	"ledger/engine/internal/action"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// A Codec holds what both ends know from their catalog.
type Codec struct {
	Program *action.Program
	// Reaching lists the stats whose own code reads another actor or a pile. All others follow from those.
	Reaching []*sim.Stat

	firstValue map[*sim.Stat]int // where a stat's members start in Actor.Stats
	names      []string
	numbers    map[string]int64
}

// NewCodec returns the codec of a program.
func NewCodec(p *action.Program) *Codec {
	c := &Codec{Program: p, firstValue: map[*sim.Stat]int{}, numbers: map[string]int64{}}
	c.add("")
	addNames(c, p.Catalog.Pools)
	addNames(c, p.Portions)
	addNames(c, p.Catalog.Abilities)
	addNames(c, p.Catalog.Effects)
	addNames(c, p.Tags)
	addNames(c, p.Catalog.Archetypes)
	addNames(c, p.Events)
	addNames(c, p.Links)
	addNames(c, p.Piles)
	addNames(c, p.Slots)
	for _, cooldown := range p.Cooldowns {
		c.add(cooldown.Name)
	}
	for _, e := range p.Catalog.Effects {
		addNames(c, e.Keeps)
	}
	for _, e := range p.Events {
		for _, field := range e.Fields {
			c.add(field)
		}
	}
	values := 0
	for id, s := range p.Stats[:len(p.Catalog.Stats)] {
		for member := range layout.Member(s.Members) {
			c.add(p.MemberName(ir.StatID(id), member))
		}
		if p.Nodes[s.Node].Reaches {
			c.Reaching, c.firstValue[s] = append(c.Reaching, s), values
			values += int(s.Members)
		}
	}
	return c
}

func (c *Codec) add(name string) {
	if _, known := c.numbers[name]; !known {
		c.numbers[name], c.names = int64(len(c.names)), append(c.names, name)
	}
}

func addNames[T interface{ Declared() ir.Decl }](c *Codec, decls []T) {
	for _, d := range decls {
		c.add(d.Declared().Name)
	}
}

// ValueIndex returns where a member of a stat is in Actor.Stats, and is false if the stat reads no other actor.
func (c *Codec) ValueIndex(s *sim.Stat, member layout.Member) (int, bool) {
	first, reaches := c.firstValue[s]
	return first + int(member), reaches
}

// revision must rise when the bytes change in a way that the fields of the records do not show.
const revision = 1

// Format tells this release's packets from those of a release that has other fields.
var Format = sync.OnceValue(func() uint32 {
	hash := xxh3.New()
	fmt.Fprint(hash, revision)
	describe(hash, reflect.TypeFor[Actor]())
	describe(hash, reflect.TypeFor[notice.Detail]())
	return uint32(hash.Sum64())
})

func describe(to io.Writer, t reflect.Type) {
	switch fmt.Fprint(to, t.Kind()); t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		describe(to, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			fmt.Fprint(to, field.Name)
			describe(to, field.Type)
		}
	}
}
