package action

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/selector"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// A Program is a whole compiled catalog.
type Program struct {
	sim.Program
	Abilities []*Ability
	Cooldowns []CooldownKey
	Ranks     []*selector.Rank // as Facts.Ranks
	Auras     [][]Aura         // by effect
	// What the selectors of auras read, beyond actors and their instances.
	AurasReadPools, AurasReadTime bool
}

// An Aura is a compiled aura line.
type Aura struct {
	Effect   *sim.Effect
	Selector *selector.Selector
}

// An Ability is a compiled ability.
type Ability struct {
	*ir.Ability
	Cause                          *layout.Cause
	ID                             ir.AbilityID
	Target                         *selector.Selector
	Reach                          sim.NumExpr
	Asks                           []Ask
	Requires                       []sim.BoolExpr
	Costs                          []Cost
	Cooldowns, OwnCooldowns        []*CooldownLine
	Charges, Cast, Channel, Period sim.NumExpr
	Body                           sim.Body
	// EnemyWithin is set if its target must be an enemy within a fixed range of the holder, or within one of its stats.
	EnemyWithin *sim.Operand
	// NamesPaid is set if its body can read what a cost paid.
	NamesPaid bool
	// ReadsTime is set if time alone can change whether it is refused, other than by its cooldowns.
	ReadsTime bool
	// Header is the event during which its lines read stats. Nothing raises it or changes it.
	Header *event.Event
}

// Answers reports whether a name is the ability's own, or one of its tags.
func (ab *Ability) Answers(name *ir.Name) bool {
	return name.Ability == ab.ID || ab.Cause.Tags.Has(name.Tag)
}

// A Cost is a compiled cost line.
type Cost struct {
	Pool   *sim.Pool
	Amount sim.NumExpr
	On     sim.ActorExpr
}

// A CooldownLine is a compiled cooldown line.
type CooldownLine struct {
	*sim.Span
	Rate    sim.NumExpr // or nil
	Key     int32       // indexes Program.Cooldowns
	Shared  bool
	Charged bool // it gives back its ability's charges
}

// A CooldownKey is a cooldown that an actor can have: a shared one, or one of an ability's own.
type CooldownKey struct {
	Name    string        // as a save has it
	Ability *Ability      // nil if it is shared
	Line    *CooldownLine // the first that names it
}
