package world

import (
	"ledger/engine/internal/wheel"
	"ledger/internal/num"
)

type cooldownLine struct {
	*span
	key     int32
	shared  bool
	charged bool // it gives back its ability's charges
}

func (w *World) cooldownOf(a *actor, key int32) *cooldown {
	for slot := a.cooldowns; slot != 0; {
		c := w.cooldowns.At(slot)
		if c.key == key {
			return c
		}
		slot = c.next
	}
	return nil
}

func (w *World) cooldownFor(a *actor, key int32) *cooldown {
	c := w.cooldownOf(a, key)
	if c == nil {
		var slot int32
		slot, c = w.cooldowns.New()
		c.key, c.next, a.cooldowns = key, a.cooldowns, slot
	}
	return c
}

func (w *World) cooling(c *cooldown) bool { return c != nil && w.left(&c.timer) > 0 }

// chargesOf returns the charges that the frame's holder has in hand, and the most that it can have.
func (w *World) chargesOf(f *frame, ab *ability) (have, most int64) {
	most = max(num.Int(ab.charges(f)), 0)
	if c := w.cooldownOf(f.holder, ab.own[0].key); w.cooling(c) {
		return min(c.charges, most), most
	}
	return most, most
}

// onCooldown returns the first cooldown line that refuses an ability, or nil.
func (w *World) onCooldown(f *frame, ab *ability) *cooldownLine {
	for _, line := range ab.cooldowns {
		if line.charged {
			if have, _ := w.chargesOf(f, ab); have < 1 {
				return line
			}
		} else if w.cooling(w.cooldownOf(f.holder, line.key)) {
			return line
		}
	}
	return nil
}

// startCooldowns starts an ability's shared cooldowns, or its own.
func (w *World) startCooldowns(f *frame, ab *ability, shared bool) {
	for _, line := range ab.cooldowns {
		if line.shared != shared {
			continue
		}
		c := w.cooldownFor(f.holder, line.key)
		if line.charged {
			have, _ := w.chargesOf(f, ab)
			if c.charges = max(have-1, 0); w.cooling(c) {
				continue
			}
		}
		w.cool(f, line, c)
	}
}

// cool sets a cooldown going. One of no length ends at once, with all its charges.
func (w *World) cool(f *frame, line *cooldownLine, c *cooldown) {
	length := line.in(f)
	ticks, carry := toTicks(length.size), Num(0)
	if length.unit == inTicks && ticks > 0 {
		if c.dueIn(w.tick) {
			carry = c.carry
		}
		ticks, carry = carrying(length.size, carry)
	}
	if ticks == 0 {
		length.unit = never
	}
	w.start(f.holder, &c.timer, length.unit, length.event, ticks)
	c.carry = carry
	w.scheduleRecharge(f.holder, c)
}

// scheduleRecharge puts a cooldown in the wheel if it gives back a charge. Any other just runs out unwatched.
func (w *World) scheduleRecharge(a *actor, c *cooldown) {
	if w.cooldownsBy[c.key].line.charged && c.unit == inTicks && c.due > w.tick {
		w.schedule(wheel.Timer{Rank: rankOf(rechargePhase, a.ref), Effect: c.key, Due: c.due, Slot: a.ref.Slot()})
	}
}

// cooled does what follows when a cooldown has run out: it gives back a charge, and starts on the next.
func (w *World) cooled(a *actor, c *cooldown) {
	if c.unit == inEvents {
		w.halt(a, &c.timer)
	}
	// A length of 0 tells the wheel that this ending has been seen to.
	c.length = 0
	key := &w.cooldownsBy[c.key]
	if !key.line.charged {
		return
	}
	f := w.enter(a)
	if c.charges++; c.charges < num.Int(key.ability.charges(f)) {
		w.cool(f, key.line, c)
	}
	w.exit()
}

func (w *World) countCooldowns(ev *event) {
	for slot := ev.target.cooldowns; slot != 0; slot = w.cooldowns.At(slot).next {
		if c := w.cooldowns.At(slot); c.counts(ev) {
			w.cooled(ev.target, c)
		}
	}
}

// cooldownLeft returns the ticks until an ability's own cooldowns next end or give back a charge.
func (w *World) cooldownLeft(a *actor, ab *ability) (ticks int64) {
	for _, line := range ab.own {
		if c := w.cooldownOf(a, line.key); c != nil && c.unit == inTicks {
			ticks = max(ticks, w.left(&c.timer))
		}
	}
	return ticks
}

// reset ends a cooldown, or takes some time or events off it if it counts the same.
func (w *World) reset(a *actor, c *cooldown, by length) {
	a.autosSleep = 0
	if by.unit == never && w.cooling(c) {
		w.halt(a, &c.timer)
	}
	off := toTicks(by.size)
	for off > 0 && w.cooling(c) && c.unit == by.unit && (c.unit == inTicks || c.event == by.event) && w.burn() {
		taken := min(off, w.left(&c.timer))
		c.due, off = c.due-taken, off-taken
		if w.cooling(c) {
			w.scheduleRecharge(a, c)
		} else {
			c.carry = 0
			w.cooled(a, c)
		}
	}
}
