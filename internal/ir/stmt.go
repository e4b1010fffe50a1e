package ir

// Body is a block with a frame of its own. Each let, for, "as" name and parameter in it, at any depth but that of a
// wait or a launch, is a local with its own index below Locals.
type Body struct {
	Stmts  []Stmt
	Locals int
}

// Stmt is a statement or a step: a pointer to one of the types that embed At.
// Wherever a By or an On is nil the engine supplies the default.
// Where a Named is not nil it is "(VALUE)", a name that stands for the statement's effect, ability or archetype, which is
// then None. If it is none, the statement does nothing, and a name that it would give to a new actor is none.
//
//sumtype:decl
type Stmt interface {
	Where() At
	stmt()
}

// At is the place of a statement, and its first line as written, without comment.
type At struct {
	Pos  Pos
	Text string
}

// Where returns a.
func (a At) Where() At { return a }

// Given is one "name = E" of a with: a declared field of an event, or a keep.
type Given struct {
	Index int
	Value Expr
}

// Part is one amount of a deal.
type Part struct {
	Amount  Expr
	Portion PortionID // or None
	// Named, in "deal E of (VALUE)", is a PortionName that stands for Portion; else it is nil. With none, a sole part
	// has no type, and one of several is left out.
	Named Expr
}

// Place is "at T" when Of, an Actor or a Point, is set, and otherwise coordinates. Z may be nil.
type Place struct{ Of, X, Y, Z Expr }

// Member is what set and with reach on an actor. One of Link, Pool, Slot and Stat is not None.
type Member struct {
	Link    LinkID
	Pool    PoolID
	Slot    SlotID
	Stat    StatID
	Portion PortionID // None on the bare name
}

// With is one "name = ..." of a create.
type With struct {
	Member
	Value Expr
}

// Input is one "name = ..." of an act, for the Ask of that name. Value is a Number or an Actor. One that the ability
// does not ask for is ignored, and one of the wrong type is a BadInput. Both happen only through a tag or a Named.
type Input struct {
	Name  string
	Value Expr
}

// Option is one arm of a Choose. When may be nil.
type Option struct {
	Weight, When Expr
	Stmts        []Stmt
}

// Capture is a name that a wait takes with it. Value is worked out where the wait stands.
type Capture struct {
	Name  string // as written: "size", "target", "event.landed", "event has Fire"; unique in the wait
	Value Expr
	// Was lists the names under which an older save may hold the value, because a let, a parameter, a keep, a field or
	// a name in "event has" was renamed. None is the Name of another capture of the wait.
	Was []string
}

// Deferred is the block of a Wait or a Launch. Body has Captures as its first locals, and reads no role but Holder, no
// keep and no event: the checker turns each of those into a capture. Every let in scope is captured, used or not, so that
// a pending block can go on after an edit.
type Deferred struct {
	Captures []Capture
	Body     Body
	// A save finds its block again by these: the declaration that it stands in, such as "ability Missile",
	// "routine Draw(actor, number)" or "play", and its lines with comments and layout taken out.
	Owner, Source string
	// OwnerWas lists what Owner was under each older name of its declaration, such as "ability Forage".
	OwnerWas []string
}

// Branch is one arm of an if. The else has a nil Cond.
type Branch struct {
	Cond  Expr
	Stmts []Stmt
}

type (
	// Deal is "deal". A portion written after the target is already in Parts. A portion may appear twice.
	Deal struct {
		At
		Parts  []Part
		To, By Expr
		Tags   Tags
		Fields []Given
	}
	// Change is "heal", "gain" or "lose": Event says which. A heal's Pool is the catalog's DamagePool.
	Change struct {
		At
		Event  EventID
		Pool   PoolID
		Amount Expr
		On, By Expr
		Tags   Tags
		Fields []Given
	}
	// Set is "set T.Name = ...".
	Set struct {
		At
		Member
		Of, Value Expr
	}
	// SetKeep is "set keep = E". In a wait it does nothing once the instance has ended.
	SetKeep struct {
		At
		Index int
		Value Expr
	}
	// Apply is "apply". Count and For may be nil.
	Apply struct {
		At
		Effect        EffectID
		Count, To, By Expr
		For           *Span
		Keeps         []Given // none with Named
		Named         Expr
	}
	// Remove is "remove", of an effect or a tag. Count and AppliedBy may be nil.
	Remove struct {
		At
		Name                   Name
		Count, From, AppliedBy Expr
		Named                  Expr
	}
	// RemoveThis is "remove this". Count may be nil. It may stand in a wait.
	RemoveThis struct {
		At
		Count Expr
	}
	// Create is "create", and a play's "make". Local is None, and Name empty, when it is given no name.
	Create struct {
		At
		Archetype ArchetypeID
		Name      string
		Local     int
		With      []With
		Place     *Place // or nil
		Named     Expr
	}
	// Destroy is "destroy".
	Destroy struct {
		At
		Of Expr
	}
	// Raise is "raise", of a declared event.
	Raise struct {
		At
		Event  EventID
		On, By Expr
		Tags   Tags
		Fields []Given
	}
	// Act is "act", of an ability or a tag.
	Act struct {
		At
		Of     Expr
		Name   Name
		Target *Place // or nil
		Named  Expr
		Inputs []Input
	}
	// Interrupt is "interrupt".
	Interrupt struct {
		At
		Of Expr
	}
	// Reset is "reset", of an ability or a tag. By may be nil.
	Reset struct {
		At
		Name Name
		On   Expr
		By   *Span
	}
	// Move is "move".
	Move struct {
		At
		Of Expr
		To Place
	}
	// Put is "put".
	Put struct {
		At
		Of, Owner Expr
		Pile      PileID
		First     bool
	}
	// Take is "take".
	Take struct {
		At
		Of Expr
	}
	// Shuffle is "shuffle".
	Shuffle struct {
		At
		Owner Expr
		Pile  PileID
	}
	// Clear is "clear". Count may be nil.
	Clear struct {
		At
		Count, Owner Expr
		Queue        QueueID
	}
	// Do is "do".
	Do struct {
		At
		Routine *Routine
		Args    []Expr
	}
	// Let is "let", of any type.
	Let struct {
		At
		Name  string
		Local int
		Value Expr
	}
	// If is "if" with all its "else if" and "else" arms.
	If struct {
		At
		Branches []Branch
	}
	// For is "for", over Selector or, when that is nil, over all of a pile. Its local has the selector's Element for a type.
	For struct {
		At
		Name     string
		Local    int
		Selector *Selector
		Owner    Expr
		Pile     PileID
		Stmts    []Stmt
	}
	// Repeat is "repeat".
	Repeat struct {
		At
		Count Expr
		Stmts []Stmt
	}
	// ForRange is "for NAME from E to E". It works out both ends once, and counts up by one from From while that is at most To.
	ForRange struct {
		At
		Name     string
		Local    int
		From, To Expr
		Stmts    []Stmt
	}
	// RepeatUntil is "repeat until C up to E". It works out Limit once, and tests Until before each pass. Reaching the
	// limit is no fault.
	RepeatUntil struct {
		At
		Until, Limit Expr
		Stmts        []Stmt
	}
	// Choose is "pick". It runs one option, drawn by weight among those whose When holds and whose Weight is above 0.
	// If there is none, it runs nothing and takes no draw. Its blocks hold no step of a play.
	Choose struct {
		At
		Options []Option
	}
	// Stop is "stop". It leaves the innermost Body. It does not stand directly in a play.
	Stop struct{ At }
	// Turn is "turn T into ARCHETYPE". The actor keeps its id, its own bases, slots, pools, links and applied effects, and
	// gains and loses what the two archetypes differ by, as in a hot reload.
	Turn struct {
		At
		Of        Expr
		Archetype ArchetypeID
		Named     Expr
	}
	// Together is "together". While Stmts run, no pool is fitted to a limit that has moved; each is fitted once, when the
	// outermost Together ends. Stmts share the locals around them, and hold no step of a play.
	Together struct {
		At
		Stmts []Stmt
	}
	// Wait is "wait". Else has the same captures and locals as Body.
	Wait struct {
		At
		Span
		Deferred
		Queue  QueueID // or None
		Else   Body
		Frozen bool // Body sees the holder frozen, as a Launch's does, and so does a wait within it. Else sees the real holder
	}
	// Launch is "launch". It makes a shot: an actor of Archetype at the holder's place, made as by Create, which only a
	// selector with a pile finds. The shot is stored in Local, unless that is None, before Captures are worked out.
	//
	// Body runs at each hit, with the actor that was hit as Target: there, Target is not a capture. A shot hits each
	// actor once at most. It goes after Hits hits (nil: 1), or when For (nil: never) has passed.
	//
	// With a Speed, which is in distance a second and comes only with Toward, it lands by itself after distance / Speed,
	// measured at the launch, unless the host has taken over the archetype. It lands on Toward, and then goes. If Toward
	// is a point, Target is none as an actor, but gives that point wherever a place is read, also through a let, an
	// argument or a capture.
	//
	// Body sees the holder frozen as it was at this statement, even after it has gone: its stats, tags, effects, links
	// and side. What lies beyond a link is live. The events that Body raises meet the frozen copy's "before ... by holder"
	// rules and filtered modifiers. After rules, kill credit and every change belong to the real holder.
	Launch struct {
		At
		Deferred
		Archetype        ArchetypeID
		Name             string
		Local            int
		With             []With
		Toward           *Place // or nil
		Speed, Hits, For Expr
		Named            Expr
	}
	// Hit is "hit". It does nothing if Shot is not a shot in flight, if On is none, or if the shot has hit On before.
	Hit struct {
		At
		Shot, On Expr
	}
	// Delay is "delay". A cast of the actor ends By later, and a channel By sooner. Otherwise it does nothing.
	Delay struct {
		At
		Of, By Expr
	}
)

// The statements of a before rule. None stands in a routine or a wait.
type (
	// Scale is "scale".
	Scale struct {
		At
		Value Expr
	}
	// Add is "add". Portion is None when it adds to each matching portion.
	Add struct {
		At
		Value   Expr
		Portion PortionID
		// Once adds Value to the hit as a whole, shared among the passing portions in proportion, as Resize would.
		// Value is then worked out once, and reads nothing InHand. Portion is None.
		Once bool
	}
	// Convert is "convert". From is None for the matching portions.
	Convert struct {
		At
		Value    Expr
		From, To PortionID
	}
	// Resize is "resize".
	Resize struct {
		At
		Value Expr
	}
	// Absorb is "absorb". Limit may be nil, and Pool, Keep and Local may be None.
	Absorb struct {
		At
		Limit Expr
		Pool  PoolID
		Keep  int
		Local int
	}
	// Redirect is "redirect", in a before Damage rule. It takes up to Value from the passing portions, in proportion, and
	// deals that to To with the same types, tags, fields and source, and with Catalog.Redirected. The source's before
	// rules that have already run do not run again; all of To's do. It takes nothing if To is gone or dying, or if this hit
	// came from a Redirect.
	Redirect struct {
		At
		Value, To Expr
	}
	// Mark is "mark".
	Mark struct {
		At
		Tags Tags
	}
	// SetField is "set event.field = E".
	SetField struct {
		At
		Given
	}
	// Cancel is "cancel".
	Cancel struct{ At }
)

// Element returns the type of the loop's local.
func (s *For) Element() Type {
	if s.Selector == nil {
		return Actor
	}
	return s.Selector.Element()
}
