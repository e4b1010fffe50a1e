package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// eachPortion compiles a statement that gives each matching portion a new size, all computed before any of them
// is stored.
func eachPortion(resize func(f *frame, size Num) Num) func(*frame) bool {
	return func(f *frame) bool {
		ev := f.event
		parts := ev.parts
		for i := range parts {
			p := &parts[i]
			if p.next = p.size; ev.touches(p) {
				f.portion = p.portion
				p.next = max(resize(f, p.size), 0)
			}
		}
		for i := range parts {
			parts[i].size = parts[i].next
		}
		f.portion = ir.None
		return true
	}
}

func (c *compiler) scale(s *ir.Scale) func(*frame) bool {
	var above, below number
	used := c.watching(func() {
		if quotient, is := s.Value.(*ir.Binary); is && quotient.Op == ir.Over {
			above, below = c.number(quotient.X), c.number(quotient.Y)
		} else {
			above = c.number(s.Value)
		}
	})
	read, rest := typedFactor(s.Value)
	switch {
	case used&usesPortion == 0:
		return scaleAlike(&s.Pos, above, below)
	case below != nil:
		return eachPortion(func(f *frame, size Num) Num { return f.w.mulDiv(&s.Pos, size, above(f), below(f)) })
	case read != nil && !c.stats[read.Stat].filtered:
		return scaleByType(&s.Pos, c.stats[read.Stat], rest)
	}
	return eachPortion(func(f *frame, size Num) Num { return f.w.mul(&s.Pos, size, max(above(f), 0)) })
}

// scaleAlike scales by a factor, or a quotient, that is the same for every portion.
func scaleAlike(at *ir.Pos, above, below number) func(*frame) bool {
	return func(f *frame) bool {
		w, ev := f.w, f.event
		factor, divisor := above(f), num.One
		if below != nil {
			divisor = below(f)
		}
		parts, all := ev.parts, !ev.choosy
		for i := range parts {
			switch p := &parts[i]; {
			case !all && !p.matched:
			case below == nil:
				p.size = w.mul(at, p.size, max(factor, 0))
			default:
				p.size = max(w.mulDiv(at, p.size, factor, divisor), 0)
			}
		}
		return true
	}
}

// typedFactor recognises the two commonest factors, "holder.Stat" and "1 - holder.Stat" for a stat by type.
// rest is set for the second.
func typedFactor(e ir.Expr) (read *ir.ReadStat, rest bool) {
	if b, is := e.(*ir.Binary); is && b.Op == ir.Minus {
		if one, is := b.X.(*ir.Literal); is && one.Value == num.One {
			e, rest = b.Y, true
		}
	}
	if read, is := e.(*ir.ReadStat); is && read.Portion == ir.InHand && isRole(read.Of, ir.Holder) {
		return read, rest
	}
	return nil, false
}

func scaleByType(at *ir.Pos, s *stat, rest bool) func(*frame) bool {
	return func(f *frame) bool {
		w, ev := f.w, f.event
		parts := ev.parts
		if !ev.choosy && w.note == nil {
			parts = scaleKnown(parts, w.shapeOf(f.holder).values[s.slot:], rest)
		}
		for i := range parts {
			if p := &parts[i]; ev.touches(p) {
				factor := w.read(f.holder, s, s.slot+int32(p.portion))
				if rest {
					factor = w.add(at, num.One, -factor)
				}
				p.size = w.mul(at, p.size, max(factor, 0))
			}
		}
		return true
	}
}

// scaleKnown scales parts for as long as a shape has their factors and the products are small, and returns the rest.
// It calls nothing, so that its loop stays in registers.
func scaleKnown(parts []part, factors []Num, rest bool) []part {
	for i := range parts {
		factor := factors[parts[i].portion]
		if rest {
			// Unknown, and whatever else overflows here, comes out negative.
			factor = num.One - factor
		}
		product, small := num.MulSmall(parts[i].size, factor)
		if !small || factor < 0 {
			return parts[i:]
		}
		parts[i].size = product
	}
	return nil
}
