package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// events is a set of built-in events, with one bit for all the declared ones.
type events uint16

const (
	damage events = 1 << iota
	heal
	gain
	lose
	applied
	removed
	used
	created
	declared
	casts // CastStarted and Interrupted
	given // in usage.tags: an actor can have the tag

	changes   = damage | heal | gain | lose
	onEffect  = applied | removed
	onAbility = used | casts
	anyEvent  = given - 1
)

// eventSet is the set of one event. An unknown event may be any.
func eventSet(event *Symbol) events {
	if event == nil {
		return anyEvent
	}
	if event.Decl == nil && ir.EventID(event.id) >= ir.FirstDeclared {
		return casts
	}
	return 1 << min(ir.EventID(event.id), ir.FirstDeclared)
}

func (c *checker) eventIsOneOf(set events) bool { return eventSet(c.event)&set != 0 }

// builtinField is a field that some built-in events have.
type builtinField struct {
	name  string
	id    int
	of    events
	after bool
}

var builtinFields = []builtinField{
	{"amount", ir.FieldAmount, changes, false},
	{"absorbed", ir.FieldAbsorbed, changes, false},
	{"landed", ir.FieldLanded, changes, true},
	{"excess", ir.FieldExcess, changes, true},
	{"stacks", ir.FieldStacks, applied, false},
}

// isBuiltinField reports whether `event.name` means something without being declared.
func (c *checker) isBuiltinField(event *Symbol, name string) bool {
	return name == "source" || name == "target" || eventSet(event)&damage != 0 && c.lookup(name, Portion) != nil ||
		slices.ContainsFunc(builtinFields, func(f builtinField) bool { return f.name == name && f.of&eventSet(event) != 0 })
}

func (c *checker) declareFields(d *syntax.Event) {
	event := c.lookup(d.Name.Text, Event)
	if event == nil {
		return
	}
	out := c.out.Events[event.id]
	for _, name := range d.Fields {
		if c.isBuiltinField(event, name.Text) || c.owned[owned{event, Field, name.Text}] != nil {
			c.errorf(name.Span, CodeDuplicate, "the event %s already has a field %s", quote(event.Name), quote(name.Text))
			continue
		}
		c.declareOwned(event, Field, name, d, len(out.Fields))
		out.Fields = append(out.Fields, name.Text)
	}
}

func (c *checker) fieldName(event *Symbol, n *syntax.Name) *syntax.Name {
	return c.singleName(c.substituteName(n, func(text string) bool {
		return c.isBuiltinField(event, text) || c.owned[owned{event, Field, text}] != nil
	}))
}

// declaredField resolves a name as a field that is declared on an event.
func (c *checker) declaredField(event *Symbol, n *syntax.Name, role Role) *Symbol {
	field := c.owned[owned{event, Field, n.Text}]
	c.refer(n.Span, field, role)
	switch {
	case field != nil || c.isSuppressed(n.Text):
	case c.isBuiltinField(event, n.Text):
		c.errorf(n.Span, CodeUnsettable, "%s is built in, and only a declared field can be given a value", quote(n.Text))
	default:
		c.errorf(n.Span, CodeUnknown, "the event %s has no field %s", quote(event.Name), quote(n.Text)).
			suggestNearest(n.Span, n.Text, func(yield func(string) bool) {
				names := append([]string{"source", "target"}, c.out.Events[event.id].Fields...)
				for _, f := range builtinFields {
					names = append(names, f.name)
				}
				for _, name := range slices.AppendSeq(names, c.namesOf(Portion)) {
					offered := c.owned[owned{event, Field, name}] != nil || role == Reads && c.isBuiltinField(event, name)
					if offered && !yield(name) {
						return
					}
				}
			})
	}
	return field
}

// field checks `event.name`.
func (c *checker) field(n *syntax.Name, role Role) path {
	if n = c.fieldName(c.event, n); n == nil {
		return badPath
	}
	var x ir.Expr
	switch {
	case n.Text == "source":
		x = &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.EventSource}
	case n.Text == "target":
		x = &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.EventTarget}
	case c.event == nil:
		return badPath
	case !c.isBuiltinField(c.event, n.Text):
		if field := c.declaredField(c.event, n, role); field != nil {
			return path{sym: field}
		}
		return badPath
	default:
		x = c.builtinField(n)
	}
	return path{expr: c.frame.capture("event."+n.Text, x, affixed("event.", c.oldNamesOf(n.Text, Portion), "")...)}
}

func (c *checker) builtinField(n *syntax.Name) ir.Expr {
	for _, f := range builtinFields {
		if f.name != n.Text {
			continue
		}
		if f.after && !c.may(hasLanded) {
			c.errorf(n.Span, CodeEvent, "%s is known only in an `after` rule", quote(n.Text)).suggest(n.Span, "amount")
		}
		return &ir.ReadField{Field: f.id}
	}
	return &ir.ReadPortion{Portion: idOf[ir.PortionID](c.resolve(n, Portion, Reads))}
}

// raisedEvent resolves the event of a `raise` or a `dies`.
func (c *checker) raisedEvent(n *syntax.Name) *Symbol {
	event := c.find(n, Event, Modifies)
	if event == nil {
		return nil
	}
	if event.Decl == nil {
		c.errorf(n.Span, CodeEvent, "%s is built in, and only a declared event can be raised", quote(event.Name))
		return nil
	}
	c.usage.raised[event.id] = true
	c.summary.raises |= declared
	return event
}

// heardEvent resolves an event that is heard or counted.
func (c *checker) heardEvent(n *syntax.Name) *Symbol {
	event := c.find(n, Event, Reads)
	if event != nil && event.Decl != nil && !c.usage.raised[event.id] {
		// The warning is given once, at the declaration, however many lines wait for the event.
		outer := c.origin
		defer func() { c.origin = outer }()
		c.origin = origin{}
		c.warnLater(event.Def, CodeNeverRaised, func(f *usage) string {
			if f.raised[event.id] {
				return ""
			}
			return "the event " + quote(event.Name) + " is waited for, and nothing here raises it; that is fine if your game or a play does"
		})
	}
	return event
}

// raisedBy returns the events raised by the code that check visits.
func (c *checker) raisedBy(check func()) events {
	outer := c.summary.raises
	c.summary.raises = 0
	check()
	raises := c.summary.raises
	c.summary.raises |= outer
	return raises
}
