package check

import (
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

func (c *checker) wait(s *syntax.Wait, at ir.At) ir.Stmt {
	out := &ir.Wait{At: at, Queue: findID[ir.QueueID](c, s.Queue, Queue, Modifies), Frozen: s.Frozen}
	timer := *s.Timer
	if event := timer.Event; event != nil && event.Text == "frozen" && c.lookup("frozen", Event) == nil && c.param(c.use, "frozen") == nil {
		timer.Event, out.Frozen = nil, true
	}
	out.Span, _ = c.timer(&timer)
	defer func(outer *edit) { c.mistakes.lateWait = outer }(c.mistakes.lateWait)
	if c.frame.deferred == nil {
		c.mistakes.lateWait = &edit{endOf(s.Span), " frozen"}
	}
	if s.Queue != nil || timer.Event != nil {
		c.needHolder(s.Span, "this `wait` needs one, whose queue it joins or whose events it counts")
	} else if out.Frozen {
		c.needHolder(s.Span, "there is nobody to be `frozen`")
	}
	if s.Else != nil && s.Queue == nil {
		c.warnf(s.Else.Span, CodeNoEffect, "this `else` never runs: only a `wait` in a queue is ever dropped")
	}
	c.deferredBlock(&out.Deferred, s, false, func() {
		if out.Body.Stmts = c.frozenBlock(s.Body, out.Frozen); s.Else != nil {
			out.Else.Stmts = c.block(s.Else.Body)
		}
	})
	out.Else.Locals = out.Body.Locals
	return out
}

func (c *checker) launch(s *syntax.Launch, at ir.At) ir.Stmt {
	c.summary.raises |= created
	c.needHolder(s.Span, "a shot starts from one, so `launch` it in an ability")
	out := &ir.Launch{
		At: at, Archetype: findID[ir.ArchetypeID](c, s.Archetype, Archetype, Uses), Local: ir.None, With: c.startingValues(s.With),
		Toward: c.position(s.Toward), Speed: c.number(s.Speed), Hits: c.number(s.Hits), For: c.duration(s.For),
		Named: c.want(s.Named, ir.ArchetypeName),
	}
	if s.Speed != nil && s.Toward == nil {
		c.errorf(s.Speed.Where(), CodeMissing, "a shot with a `speed` needs a place to land: add `toward`")
	}
	if s.As != nil {
		out.Name = s.As.Text
		c.let(s.As, ir.Actor, s, &out.Local)
	}
	c.deferredBlock(&out.Deferred, s, true, func() { out.Body.Stmts = c.frozenBlock(s.Body, true) })
	return out
}

func (c *checker) frozenBlock(block []syntax.Stmt, frozen bool) []ir.Stmt {
	defer func(outer bool) { c.frozen = outer }(c.frozen)
	c.frozen = c.frozen || frozen
	return c.block(block)
}

// deferredBlock runs check in the frame of a wait or a launch, and fills in all of out except its statements.
func (c *checker) deferredBlock(out *ir.Deferred, s syntax.Stmt, ownTarget bool, check func()) {
	out.Owner, out.OwnerWas, out.Source = c.frame.owner, c.frame.ownerWas, c.sourceOf(s)
	can, target, hasTargetLine := c.can, c.target, c.hasTargetLine
	if c.can &^= isBefore | isStep; ownTarget {
		c.can, c.target, c.hasTargetLine = c.can|hasTarget, ir.Actor, true
	}
	f := c.openDeferred(out, s.Where(), ownTarget)
	check()
	c.closeFrame(nil)
	c.can, c.target, c.hasTargetLine = can, target, hasTargetLine
	dropNamesInUse(out.Captures)
	for _, index := range f.indexes {
		*index += len(out.Captures)
	}
	out.Body.Locals = f.count + len(out.Captures)
}

// captureCost is the terms that a captured name counts for: a wait under many lets takes them all.
const captureCost = 4

// openDeferred starts the frame of a wait or a launch, and captures all that an edited block is likely to read.
func (c *checker) openDeferred(out *ir.Deferred, at Span, ownTarget bool) *frame {
	outer := c.stack[c.frame.base:]
	c.openFrame()
	f := c.frame
	f.deferred, f.ownTarget = out, ownTarget
	if c.countTerms(captureCost*len(outer), at) {
		for _, l := range outer {
			if c.locals[l.name.Text] == l && !l.stale && (!ownTarget || l.name.Text != "target") {
				c.push(&local{name: l.name, expr: f.take(l.name.Text, l.expr, l.was), sym: l.sym, was: l.was, use: l.use})
			}
		}
	}
	if c.may(hasSource) && c.local("source") == nil && c.visibleKeep("source") == nil {
		f.capture("source", &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.Source})
	}
	if c.may(hasTarget) && c.local("target") == nil {
		f.capture("target", &ir.ReadRole{Typed: typed(c.target), Role: ir.Target})
	}
	return f
}

// capture returns x as the frame can read it: in a deferred block, as a local that is worked out where the block stands.
func (f *frame) capture(name string, x ir.Expr, was ...string) ir.Expr {
	if f == nil || f.deferred == nil {
		return x
	}
	if role, ok := x.(*ir.ReadRole); ok && role.Role == ir.Target && f.ownTarget {
		return x
	}
	if f.captured[name] == nil {
		if f.captured == nil {
			f.captured = map[string]*ir.Local{}
		}
		f.captured[name] = f.take(name, f.outer.capture(name, x, was...), was)
	}
	return f.captured[name]
}

func (f *frame) take(name string, x ir.Expr, was []string) *ir.Local {
	f.deferred.Captures = append(f.deferred.Captures, ir.Capture{Name: name, Value: x, Was: was})
	return &ir.Local{Typed: typed(x.Type()), Index: len(f.deferred.Captures) - 1}
}

// sourceOf returns the text by which a save identifies a deferred block, without its layout.
func (c *checker) sourceOf(s syntax.Stmt) string {
	source, ok := c.sources[s]
	if !ok {
		var b strings.Builder
		// Waits within waits hold their text once for each level.
		for token := range tokens(whole(s)) {
			if !c.countTerms(1, s.Where()) {
				break
			}
			b.WriteString(token)
			b.WriteByte(' ')
		}
		source = strings.TrimSpace(b.String())
		c.sources[s] = source
	}
	return source
}
