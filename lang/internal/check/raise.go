package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// eventOptions checks what follows the target of a statement that raises an event, which may be unknown.
// Tags holds any that are already resolved.
func (c *checker) eventOptions(t syntax.EventOptions, event *Symbol, tags ir.Tags) (ir.Tags, ir.Expr, []ir.Given) {
	tags = sortedSet(c.addTags(tags, t.Tags))
	if event != nil {
		c.summary.raises |= eventSet(event)
		c.usage.recordTags(tags, eventSet(event))
	}
	return tags, c.actor(t.By), c.bindings(t.With, func(name *syntax.Name) int {
		if event == nil || name == nil {
			return ir.None
		}
		if name = c.fieldName(event, name); name == nil {
			return ir.None
		}
		return int(idOf[int32](c.declaredField(event, name, Modifies)))
	})
}

func (c *checker) needDamagePool(word string) {
	if !c.namesDamage && !c.isSuppressed("damage") && !c.quiet && c.first("damage") {
		c.errorf(c.line, CodeMissing, "%s needs a pool to reach: name one in a line such as `damage Health`", quote(word))
	}
}

func (c *checker) deal(s *syntax.Deal, at ir.At) ir.Stmt {
	c.needDamagePool("deal")
	out := &ir.Deal{At: at, Parts: make([]ir.Part, len(s.Parts))}
	for i, part := range s.Parts {
		out.Parts[i] = ir.Part{Amount: c.number(part.Amount), Portion: findID[ir.PortionID](c, part.Portion, Portion, Uses)}
		out.Parts[i].Named = c.want(part.Named, ir.PortionName)
	}
	c.usage.mixesTypes = c.usage.mixesTypes || len(s.Parts) > 1 && c.playCatalogs == nil
	if out.To = c.actor(s.To); len(s.Parts) == 1 {
		c.warnIfFractionIsCut(s.Parts[0].Amount, out.Parts[0].Amount, c.out.DamagePool, true)
		c.warnAboutChange(s.Parts[0].Amount, out.Parts[0].Amount, c.out.DamagePool, s.To, "heal")
	}
	var tags ir.Tags
	for _, name := range s.Tags {
		switch sym := c.find(name, Tag|Portion, Uses); {
		case sym == nil || sym.Kind == Tag:
			tags = c.addTag(tags, sym, name.Span)
		case len(out.Parts) == 1 && out.Parts[0].Portion == ir.None && out.Parts[0].Named == nil:
			out.Parts[0].Portion = ir.PortionID(sym.id)
		default:
			c.errorf(name.Span, CodeMisplaced, "this hit already has its type; write each portion after its own amount, as in `deal 5 Fire + 5 Cold`")
		}
	}
	out.Tags, out.By, out.Fields = c.eventOptions(syntax.EventOptions{By: s.By, With: s.With}, c.all(Event)[ir.Damage], tags)
	c.warnIfSelfInflicted(s, out)
	return out
}

func (c *checker) heal(s *syntax.Heal, at ir.At) ir.Stmt {
	c.needDamagePool("heal")
	out := &ir.Change{At: at, Event: ir.Heal, Pool: c.out.DamagePool, Amount: c.number(s.Amount), On: c.actor(s.To)}
	c.warnIfFractionIsCut(s.Amount, out.Amount, out.Pool, true)
	c.warnAboutChange(s.Amount, out.Amount, out.Pool, s.To, "deal")
	out.Tags, out.By, out.Fields = c.eventOptions(s.EventOptions, c.all(Event)[ir.Heal], nil)
	return out
}

func (c *checker) gain(s *syntax.Gain, at ir.At) ir.Stmt {
	out := &ir.Change{
		At: at, Event: ir.Gain, Pool: findID[ir.PoolID](c, s.Pool, Pool, Modifies),
		Amount: c.number(s.Amount), On: c.onOrHolder(s.On), By: c.actor(s.By),
	}
	c.warnIfFractionIsCut(s.Amount, out.Amount, out.Pool, false)
	opposite := "lose"
	if s.Lose {
		out.Event, opposite = ir.Lose, "gain"
	}
	c.warnAboutChange(s.Amount, out.Amount, out.Pool, s.On, opposite)
	c.summary.raises |= 1 << out.Event
	return out
}

func (c *checker) raise(s *syntax.Raise, at ir.At) ir.Stmt {
	event := c.raisedEvent(s.Event)
	c.usage.takesTurns = c.usage.takesTurns || c.def != nil && !c.may(hasEvent)
	out := &ir.Raise{At: at, Event: idOf[ir.EventID](event), On: c.actor(s.On)}
	out.Tags, out.By, out.Fields = c.eventOptions(s.EventOptions, event, nil)
	return out
}
