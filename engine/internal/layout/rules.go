package layout

import (
	"cmp"
	"encoding/binary"
	"slices"

	"ledger/engine/internal/budget"
	"ledger/internal/ir"
)

// A Phase is the before rules or the after rules of an event.
type Phase uint8

// The phases.
const (
	Before Phase = iota
	After
)

// An EventMask has a bit for each built-in event and phase, set where an actor has rules about its own events.
type EventMask uint32

// MaskOf returns the bit of a built-in event and a phase.
func MaskOf(kind ir.EventID, phase Phase) EventMask {
	return 1 << ((2*uint32(kind) + uint32(phase)) & 31)
}

func phaseOf(r *ir.Rule) Phase {
	if r.After {
		return After
	}
	return Before
}

func maskOfRule(r *ir.Rule) EventMask {
	if r.Event >= ir.FirstDeclared || r.Who != ir.Self {
		return 0
	}
	return MaskOf(r.Event, phaseOf(r))
}

// A RuleTable is the plan of one event for one actor: its rules by phase, in the order that they run.
// Actors that hold the same rules share a table, whatever else they hold.
type RuleTable struct {
	ID     uint32 // tells it from most others
	Phases [2]RuleLists
}

// RuleLists holds the rules of one phase.
type RuleLists struct {
	// The rules that run when the actor is the event's source, its target, and a bystander.
	By, Of, Aside []Step
}

// A Step runs one rule. If the actor holds several instances of the rule's effect, the step stands for all of that
// effect's rules in one stage, which each instance runs in turn.
type Step struct {
	// Mask lets most events that the rule does not hear skip the step. It passes all when Several is set.
	Mask
	Stage   ir.StageID
	Effect  ir.EffectID
	Rule    int32 // indexes Facts.RuleFacts
	Several bool
	Rules   []int32 // when Several is set
	// Work is what the step costs for each instance. It is 0 for the few rules that a usual actor has.
	Work int64
}

var noRules RuleTable

// UnknownRules stands for a table that has not been worked out yet.
var UnknownRules = new(RuleTable)

// KnownRules returns the shape's table for a built-in event, or UnknownRules.
func (s *Shape) KnownRules(kind ir.EventID) *RuleTable { return s.builtIn[kind] }

// Rules returns a shape's table for an event.
func (t *Shapes) Rules(s *Shape, kind ir.EventID) *RuleTable {
	if kind < ir.FirstDeclared && s.builtIn[kind] != UnknownRules {
		return s.builtIn[kind]
	}
	return t.learnRules(s, kind)
}

func (t *Shapes) learnRules(s *Shape, kind ir.EventID) *RuleTable {
	table := s.declared[kind]
	if table != nil {
		return table
	}
	table = t.internRules(s, kind)
	switch {
	case kind < ir.FirstDeclared:
		s.builtIn[kind] = table
	case s.declared == nil:
		s.declared = map[ir.EventID]*RuleTable{kind: table}
	default:
		s.declared[kind] = table
	}
	return table
}

type heldRule struct {
	id      int32
	several bool
}

func (t *Shapes) internRules(s *Shape, kind ir.EventID) *RuleTable {
	var held []heldRule
	t.key = t.key[:0]
	for _, trait := range s.effects {
		for i, r := range t.facts.Effects[trait.id()].Rules {
			if id := t.facts.EffectFacts[trait.id()].firstRule + int32(i); r.Event == kind {
				held = append(held, heldRule{id, trait&severalFlag != 0})
				t.key = binary.AppendUvarint(t.key, uint64(id)<<1|uint64(trait&severalFlag))
			}
		}
	}
	if len(held) == 0 {
		return &noRules
	}
	table := t.ruleTables[string(t.key)]
	if table == nil {
		table = t.facts.newRuleTable(held)
		t.ruleTables[string(t.key)] = table
		table.ID = uint32(len(t.ruleTables))
		t.size += 24 + 10*len(held)
	}
	return table
}

func (f *Facts) newRuleTable(held []heldRule) *RuleTable {
	slices.SortStableFunc(held, func(a, b heldRule) int { return cmp.Compare(f.RuleFacts[a.id].Order, f.RuleFacts[b.id].Order) })
	table := new(RuleTable)
	for _, h := range held {
		r := &f.RuleFacts[h.id]
		lists := &table.Phases[phaseOf(r.Rule)]
		list := &lists.Of
		if r.Who != ir.Self {
			list = &lists.Aside
		} else if r.By {
			list = &lists.By
		}
		if n := len(*list); !h.several || n == 0 || (*list)[n-1].Stage != r.Order || (*list)[n-1].Effect != r.Effect {
			*list = append(*list, Step{Mask: PassAll, Stage: r.Order, Effect: r.Effect, Rule: h.id, Several: h.several})
		}
		step := &(*list)[len(*list)-1]
		if h.several {
			step.Rules = append(step.Rules, h.id)
		} else if r.Test != nil {
			step.Mask = r.Test.Mask
		}
		if h.several || len(held) > budget.FreeTerms {
			step.Work += budget.Candidate
		}
		if r.Test != nil {
			step.Work += r.Test.Work
		}
	}
	return table
}
