package ir

import "ledger/internal/num"

// Plays is a checked .play file.
type Plays struct {
	File    string
	Catalog *Catalog
	Plays   []*Play
}

// Play is one play. Its body opens with the file's setup, and has no Holder outside a routine, where it is none.
// The steps below stand in it at any depth of if, for and repeat, but not in a wait, and none of them draws.
type Play struct {
	Pos   Pos
	Title string
	Body  Body
	Steps int // the lines of the setup and of the play, at every depth
}

// RollMode is what a "rolls" step sets.
type RollMode uint8

// The modes.
const (
	RollsSeeded RollMode = iota
	RollsLowest
	RollsHighest
)

// Claim is what every kind of expect has. Its Text leaves out the note, which is "WORD: free text" or empty.
type Claim struct {
	At
	Note string
}

type (
	// Find is "find".
	Find struct {
		At
		Name      string
		Local     int
		Archetype ArchetypeID
	}
	// Seed is "seed".
	Seed struct {
		At
		Seed int64
	}
	// Advance is "advance D", or with Until "advance until C up to D".
	Advance struct {
		At
		Length, Until Expr
	}
	// Rolls is "rolls". From here on Random and Roll give that end of their range, and Chance is false for RollsLowest
	// and true for RollsHighest, unless it is certain. Other draws stay seeded.
	Rolls struct {
		At
		Mode RollMode
	}
	// Save is "save".
	Save struct{ At }
	// Reload is "reload". It stands at the top level only, and the ids of the steps after it are those of Catalog.
	Reload struct {
		At
		Catalog *Catalog
	}
	// Measure is "measure", of a Number or a Duration.
	Measure struct {
		At
		Name  string
		Value Expr
	}
	// Expect is "expect C".
	Expect struct {
		Claim
		Cond Expr
	}
	// ExpectOutcome is "expect done", "started" or "refused". Outcome is "done", "started" or a reason as the
	// language spells it, such as "CannotAfford". The rest is nil by default.
	ExpectOutcome struct {
		Claim
		Outcome    string
		Need, Have *num.Num
		Words      *string
	}
	// ExpectRaised is "expect raised". Times is None for at least once.
	ExpectRaised struct {
		Claim
		Event EventID
		Times int
		// When is nil, or "where C": only the events for which it holds count. It reads the event as an after rule's When
		// does, and may read the play's locals.
		When Expr
	}
	// ExpectFault is "expect fault".
	ExpectFault struct{ Claim }
)

// WalkSteps visits each statement of a play at any depth, but not those in a wait, which the world runs.
func WalkSteps(stmts []Stmt, visit func(Stmt)) {
	for _, stmt := range stmts {
		visit(stmt)
		switch s := stmt.(type) {
		case *If:
			for _, branch := range s.Branches {
				WalkSteps(branch.Stmts, visit)
			}
		case *For:
			WalkSteps(s.Stmts, visit)
		case *ForRange:
			WalkSteps(s.Stmts, visit)
		case *RepeatUntil:
			WalkSteps(s.Stmts, visit)
		case *Repeat:
			WalkSteps(s.Stmts, visit)
		default:
		}
	}
}

// PlaysHandle carries Plays inside an exported type, as Handle carries a Catalog.
type PlaysHandle struct{ p *Plays }

// SealPlays returns the PlaysHandle of p, for lang.Plays to embed under an unexported alias.
func SealPlays(p *Plays) PlaysHandle { return PlaysHandle{p} }

func (h PlaysHandle) plays() *Plays { return h.p }

// OpenPlays returns the Plays inside a value that embeds a PlaysHandle.
func OpenPlays(sealed interface{ plays() *Plays }) *Plays { return sealed.plays() }

func (h *Handle) fill(c *Catalog) { h.c = c }

// Fill puts c in a new value that embeds a Handle, so that the catalog of a Reload can be handed to a world.
func Fill(empty interface{ fill(*Catalog) }, c *Catalog) { empty.fill(c) }

// Declared returns d, so that code can be generic over all that embeds a Decl.
func (d Decl) Declared() Decl { return d }
