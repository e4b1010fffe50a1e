package play

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/internal/ir"
)

func (r *run) expect(stmt ir.Stmt) {
	var claim ir.Claim
	var passed bool
	var describe func() Check
	switch s := stmt.(type) {
	case *ir.Expect:
		claim, passed = s.Claim, r.value(s.Cond) != 0
		describe = func() Check { return r.describeCondition(s.Cond) }
	case *ir.ExpectOutcome:
		// Whether it passes or not, this expect deals with the refusal.
		claim, passed, r.refused = s.Claim, r.answer != nil && answers(*r.answer, s), nil
		describe = r.describeAnswer
	case *ir.ExpectRaised:
		count := r.raised(s.Event) - r.mark.raised[s.Event]
		all := count
		if s.When != nil {
			count = r.script.Heard(s, r.mark.clock)
			r.readNotices()
		}
		claim, passed = s.Claim, count == s.Times || s.Times == ir.None && count > 0
		describe = func() Check { return r.describeRaised(s, all, count) }
	case *ir.ExpectFault:
		claim, passed = s.Claim, r.lastFault > 0 && r.lastFault >= r.mark.clock
		r.faults = slices.DeleteFunc(r.faults, func(f fault) bool { return f.clock >= r.mark.clock })
		describe = func() Check { return r.describeFault(passed) }
	default:
	}
	at, listed := r.listed[stmt]
	list := r.options.Expects && (!listed || !passed && r.result.Expects[at].Passed)
	if passed && !list && !r.explainer.wants(stmt) {
		return
	}
	check := describe()
	check.Note = claim.Note
	check = r.record(check, passed)
	switch {
	case list && listed:
		r.result.Expects[at] = check
	case list:
		if r.listed == nil {
			r.listed = map[ir.Stmt]int{}
		}
		r.listed[stmt], r.result.Expects = len(r.result.Expects), append(r.result.Expects, check)
	}
}

// conditionsAbout returns the "expect raised ... where" lines that may ask about the first of some top-level lines.
func (r *run) conditionsAbout(stmts []ir.Stmt) (found []*ir.ExpectRaised) {
	end := 1
	for end < len(stmts) && r.onlyExpects(stmts[end]) {
		end++
	}
	ir.WalkSteps(stmts[:end], func(stmt ir.Stmt) {
		if s, is := stmt.(*ir.ExpectRaised); is && s.When != nil {
			found = append(found, s)
		}
	})
	return found
}

func answers(answer engine.Answer, want *ir.ExpectOutcome) bool {
	return answer.Outcome.String() == want.Outcome &&
		(want.Need == nil || engine.Number(*want.Need) == answer.Need) &&
		(want.Have == nil || engine.Number(*want.Have) == answer.Have) &&
		(want.Words == nil || *want.Words == answer.Words)
}

func (r *run) describeAnswer() Check {
	if r.answer == nil {
		return Check{Message: "no act has run yet"}
	}
	return Check{Message: "the last act was " + r.answer.String(), Receipts: r.events}
}

func (r *run) describeRaised(s *ir.ExpectRaised, count, passing int) Check {
	times := fmt.Sprintf("%d times", count)
	if count == 1 {
		times = "once"
	}
	if s.When != nil && count > 0 {
		times += fmt.Sprintf(", and the condition held for %d", passing)
	}
	return Check{Message: "the last step raised " + r.catalog.Events[s.Event].Name + " " + times, Receipts: r.events}
}

func (r *run) describeFault(faulted bool) Check {
	if faulted {
		return Check{Message: "the last step had a fault"}
	}
	return Check{Message: "the last step had no fault"}
}

// describeCondition says why a condition, which has already been evaluated once, has its value.
func (r *run) describeCondition(cond ir.Expr) Check {
	v := conditionReport{run: r}
	v.explain(cond)
	check := Check{Message: strings.Join(v.lines, "\n"), Comparisons: v.comparisons}
	if r.keepsReceipts {
		check.Receipts = r.script.Why(cond)
	}
	// Its faults were reported the first time.
	for r.world.Next() != nil {
	}
	return check
}

// A conditionReport collects the parts of a condition that decided it.
type conditionReport struct {
	*run
	lines       []string
	comparisons []Comparison
}

var operators = map[ir.Op]string{ir.Equal: "=", ir.Unequal: "!=", ir.Below: "<", ir.AtMost: "<=", ir.Above: ">", ir.AtLeast: ">="}

func (v *conditionReport) show(e ir.Expr) string {
	return v.script.Show(e.Type(), v.script.Value(v.step.Pos, e))
}

// nameOf returns a name as written, or as a value gives it.
func (v *conditionReport) nameOf(value ir.Expr, written string) string {
	if value == nil {
		return written
	}
	return v.show(value)
}

// explain returns the value of a condition, and notes what decided it.
func (v *conditionReport) explain(cond ir.Expr) bool {
	switch c := cond.(type) {
	case *ir.Not:
		return !v.explain(c.X)
	case *ir.Logic:
		lines, comparisons := len(v.lines), len(v.comparisons)
		if v.explain(c.X) == c.Or {
			return c.Or
		}
		moreLines, moreComparisons := len(v.lines), len(v.comparisons)
		held := v.explain(c.Y)
		if held == c.Or {
			// The second side decided it alone.
			v.lines, v.comparisons = slices.Delete(v.lines, lines, moreLines), slices.Delete(v.comparisons, comparisons, moreComparisons)
		}
		return held
	default:
	}
	held := v.script.Value(v.step.Pos, cond) != 0
	v.lines = append(v.lines, v.describe(cond, held))
	return held
}

func (v *conditionReport) describe(cond ir.Expr, held bool) string {
	either := func(yes, no string) string {
		if held {
			return yes
		}
		return no
	}
	switch c := cond.(type) {
	case *ir.Compare:
		left, right := Side{c.XText, v.show(c.X)}, Side{c.YText, v.show(c.Y)}
		v.comparisons = append(v.comparisons, Comparison{left, operators[c.Op], right, held})
		if role, ok := c.Y.(*ir.ReadRole); ok && role.Role == ir.Nobody {
			return describeNone(left)
		}
		return fmt.Sprintf("%s %s %s is %t: the left is %s, the right is %s", left.Text, operators[c.Op], right.Text, held, left.Value, right.Value)
	case *ir.Has:
		return v.show(c.Of) + either(" has ", " does not have ") + v.nameOf(c.Named, c.Name.Text)
	case *ir.Is:
		if c.Named != nil {
			return v.show(c.Of) + either(" is ", " is not ") + v.show(c.Named)
		}
		return v.show(c.Of) + either(" is ", " is not ") + v.catalog.Archetypes[c.Archetype].Name
	case *ir.Ready:
		return v.nameOf(c.Named, c.Name.Text) + either(" is ready for ", " is not ready for ") + v.show(c.Of)
	case *ir.Call:
		return fmt.Sprintf("%s(...) is %t", c.Formula.Name, held)
	default:
	}
	return fmt.Sprintf("the condition is %t", held)
}

// describeNone describes a comparison with none, which may have been written "T gone".
func describeNone(actor Side) string {
	if actor.Text == actor.Value {
		return actor.Text + " has not gone"
	}
	return actor.Text + " is " + actor.Value
}
