package world

import (
	"fmt"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// A finder gives a living actor, or none.
type finder func(*frame) *actor

func theHolder(f *frame) *actor   { return f.holder }
func theCredited(f *frame) *actor { return f.w.living(f.credit) }

func isRole(e ir.Expr, role ir.Role) bool {
	read, is := e.(*ir.ReadRole)
	return is && read.Role == role
}

func (c *compiler) actor(e ir.Expr) finder {
	switch {
	case isRole(e, ir.Holder):
		return theHolder
	case isRole(e, ir.Target):
		return func(f *frame) *actor { return f.w.living(f.target) }
	case isRole(e, ir.EventSource):
		return func(f *frame) *actor { return f.event.source }
	case isRole(e, ir.EventTarget):
		return func(f *frame) *actor { return f.event.target }
	}
	of := c.who(e)
	return func(f *frame) *actor { return f.w.living(of(f)) }
}

func (c *compiler) actorOr(e ir.Expr, otherwise finder) finder {
	if e == nil {
		return otherwise
	}
	return c.actor(e)
}

// who compiles an actor or a point. Only a name that a wait took with it, or a point, can give a ghost.
func (c *compiler) who(e ir.Expr) who {
	since := c.terms
	return tolled(c, since, c.subject(e))
}

func (c *compiler) subject(e ir.Expr) who {
	c.descend()
	defer c.ascend()
	switch e := e.(type) {
	case *ir.ReadRole:
		return c.role(e.Role)
	case *ir.ReadLink:
		of, link := c.actor(e.Of), e.Link
		return c.reaching(func(f *frame) *actor { return f.w.linked(of(f), link) })
	case *ir.First:
		of, pile := c.actor(e.Of), e.Pile
		return c.reaching(func(f *frame) *actor { return f.w.actors.At(f.w.firstIn(of(f), int32(pile))) })
	case *ir.Pick:
		s := c.selector(e.Selector)
		return func(f *frame) ref { return f.w.pick(f, s, s.rank, nil).ref }
	}
	word := c.word(e)
	return func(f *frame) ref { return ref(word(f)) }
}

func (c *compiler) role(role ir.Role) who {
	switch role {
	case ir.Holder:
		return func(f *frame) ref { return f.self }
	case ir.Source:
		c.uses |= usesInstance
		return c.reaching(func(f *frame) *actor { return f.w.living(f.instance.source) })
	case ir.Target:
		return func(f *frame) ref { return f.target }
	case ir.EventSource:
		return func(f *frame) ref { return f.event.source.ref }
	case ir.EventTarget:
		return func(f *frame) ref { return f.event.target.ref }
	case ir.It:
		return func(f *frame) ref { return f.it }
	}
	return func(*frame) ref { return 0 }
}

// reaching compiles a way from one actor to another. Live code watches the actor that it reaches, which covers
// whatever it goes on to read of it.
func (c *compiler) reaching(find finder) who {
	c.uses |= usesState
	if c.mode != live {
		return func(f *frame) ref { return find(f).ref }
	}
	return func(f *frame) ref {
		a := find(f)
		f.w.watch(a, f.holder)
		return a.ref
	}
}

// personal marks a read that can differ between actors of one shape.
func (c *compiler) personal(read number) number {
	if c.mode != live {
		return read
	}
	return func(f *frame) Num {
		f.w.taint |= personal
		return read(f)
	}
}

// read compiles the numbers that come from the world.
func (c *compiler) read(e ir.Expr) number {
	switch e.(type) {
	case *ir.ReadStat, *ir.ReadBase, *ir.ReadField, *ir.ReadPortion:
		// A stat says for itself, by its taint, whether its shape decides it.
	default:
		c.uses |= usesState
	}
	switch e := e.(type) {
	case *ir.ReadStat:
		return c.readStat(c.actor(e.Of), c.stats[e.Stat], e.Portion, isRole(e.Of, ir.Holder))
	case *ir.ReadBase:
		return c.readBase(e)
	case *ir.ReadPool:
		return c.readPool(c.actor(e.Of), c.pools[e.Pool])
	case *ir.ReadKeep:
		c.uses |= usesInstance
		index := int32(e.Index)
		return c.personal(func(f *frame) Num {
			value := *f.w.keep(f.instance, index)
			if f.w.note != nil {
				f.w.noteKeep(f.instance, index)
			}
			return value
		})
	case *ir.Stacks:
		c.uses |= usesInstance
		return c.personal(func(f *frame) Num { return num.FromInt(f.instance.stacks) })
	case *ir.ReadField:
		return readField(e.Field)
	case *ir.ReadPortion:
		if e.Portion == ir.InHand {
			c.uses |= usesPortion
			return func(f *frame) Num { return f.event.sizeOf(f.portion) }
		}
		return func(f *frame) Num { return f.event.sizeOf(e.Portion) }
	case *ir.Distance:
		x, y := c.who(e.X), c.who(e.Y)
		return func(f *frame) Num { return distance(f.w.lingering(x(f)), f.w.lingering(y(f))) }
	case *ir.Count:
		s := c.selector(e.Selector)
		return func(f *frame) Num { return num.FromInt(int64(f.w.count(f, s))) }
	case *ir.CountPile:
		return c.countList(e.Of, int32(e.Pile))
	case *ir.CountQueue:
		return c.countList(e.Of, c.queueList(e.Queue))
	case *ir.StacksOf:
		of, from := c.actor(e.Of), c.actorOr(e.From, nil)
		return c.personal(func(f *frame) Num { return num.FromInt(f.w.stacksOf(of(f), e.Effect, from.orAny(f))) })
	case *ir.Remaining:
		of, from := c.actor(e.Of), c.actorOr(e.From, nil)
		return func(f *frame) Num { return num.FromInt(f.w.remaining(of(f), e.Effect, from.orAny(f))) }
	case *ir.CooldownOf:
		of, ability := c.actor(e.Of), c.abilities[e.Ability]
		return func(f *frame) Num { return num.FromInt(f.w.cooldownLeft(of(f), ability)) }
	case *ir.Now:
		return func(f *frame) Num { return num.FromInt(f.w.tick) }
	}
	panic(fmt.Sprintf("the checker passed %T as a number", e))
}

// orAny gives nil, which stands for any source, when no source was written.
func (find finder) orAny(f *frame) *actor {
	if find == nil {
		return nil
	}
	return find(f)
}

func (c *compiler) countList(of ir.Expr, list int32) number {
	owner := c.actor(of)
	return func(f *frame) Num { return num.FromInt(f.w.lengthOf(owner(f), list)) }
}

// slotIn returns the slot of a member, where the portion in hand may pick it.
func (s *stat) slotIn(f *frame, portion ir.PortionID) int32 {
	if portion == ir.InHand {
		portion = f.portion
	}
	return s.slotOf(portion)
}

func (c *compiler) readStat(of finder, s *stat, portion ir.PortionID, ofHolder bool) number {
	if portion == ir.InHand || s.filtered {
		c.uses |= usesPortion
	}
	switch {
	case s.filtered && c.mode != live:
		return func(f *frame) Num { return f.w.readFiltered(f, of(f), s, s.slotIn(f, portion)) }
	case portion == ir.InHand && ofHolder:
		return func(f *frame) Num { return f.w.read(f.holder, s, s.slot+int32(f.portion)) }
	case portion == ir.InHand:
		return func(f *frame) Num { return f.w.read(of(f), s, s.slot+int32(f.portion)) }
	}
	slot := s.slotOf(portion)
	if ofHolder {
		return func(f *frame) Num { return f.w.read(f.holder, s, slot) }
	}
	return func(f *frame) Num { return f.w.read(of(f), s, slot) }
}

func (c *compiler) readBase(e *ir.ReadBase) number {
	if e.Portion == ir.InHand {
		c.uses |= usesPortion
	}
	s, kind := c.stats[e.Stat], c.archetypes[e.Archetype]
	return func(f *frame) Num { return f.w.baseOfArchetype(kind, s, s.slotIn(f, e.Portion)) }
}

func (c *compiler) readPool(of finder, p *pool) number {
	c.uses |= usesPools
	isLive := c.mode == live
	return func(f *frame) Num {
		w, a := f.w, of(f)
		if isLive {
			w.taint |= personal
			a.poolsRead |= p.bit()
		}
		amount := w.amount(a, p.id)
		if w.note != nil {
			w.notePool(a, p, amount)
		}
		return amount
	}
}

func readField(field int) number {
	switch field {
	case ir.FieldAmount:
		return func(f *frame) Num { return f.event.amount() }
	case ir.FieldAbsorbed:
		return func(f *frame) Num { return f.event.absorbed }
	case ir.FieldLanded:
		return func(f *frame) Num { return f.event.landed }
	case ir.FieldExcess:
		return func(f *frame) Num { return f.event.excess }
	case ir.FieldStacks:
		return func(f *frame) Num { return f.event.stacks }
	}
	return func(f *frame) Num { return f.event.field(field) }
}
