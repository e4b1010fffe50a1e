package world

import "fmt"

// Outcome is how using an ability went.
type Outcome int

// The outcomes. The refusals stand in the order that they are tested.
const (
	Done Outcome = iota
	Started
	NotGranted
	Blocked
	Busy
	Cooldown
	BadTarget
	OutOfRange
	Requirement
	CannotAfford
)

// String names the outcome as a play does.
func (o Outcome) String() string {
	if o < Done || o > CannotAfford {
		return fmt.Sprintf("Outcome(%d)", int(o))
	}
	return [...]string{
		"done", "started", "NotGranted", "Blocked", "Busy", "Cooldown", "BadTarget", "OutOfRange", "Requirement", "CannotAfford",
	}[o]
}

// Answer is an Outcome, with the particulars of a refusal.
type Answer struct {
	Outcome Outcome
	// Words are those of the Requirement that failed, or the name of the pool that falls short.
	Words string
	// Need and Have are set for CannotAfford.
	Need, Have Num
}

// Refused reports whether the ability was neither done nor started.
func (a Answer) Refused() bool { return a.Outcome > Started }

// String writes the answer as a play's expect does.
func (a Answer) String() string {
	switch {
	case a.Outcome == Requirement:
		return fmt.Sprintf("refused Requirement %q", a.Words)
	case a.Outcome == CannotAfford:
		return fmt.Sprintf("refused CannotAfford need %v have %v", a.Need, a.Have)
	case a.Refused():
		return "refused " + a.Outcome.String()
	}
	return a.Outcome.String()
}
