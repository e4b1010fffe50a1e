package check

import (
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// The checker's errors.
const (
	CodeFile       diag.Code = "L201" // a file cannot be read
	CodeUnknown    diag.Code = "L202" // a name is not declared
	CodeKind       diag.Code = "L203" // a name is of another kind than its place takes
	CodeDuplicate  diag.Code = "L204" // a name is declared twice, or a line appears twice
	CodeType       diag.Code = "L205" // a value is of the wrong type
	CodeScope      diag.Code = "L206" // a word such as `source` or `event` means nothing where it stands
	CodeDraw       diag.Code = "L207" // a draw stands where the stream must not move
	CodeLive       diag.Code = "L208" // a live expression or a const reads what it cannot follow
	CodeByType     diag.Code = "L209" // a portion is missing from a stat by type, or given to another stat
	CodeArguments  diag.Code = "L210" // a call has too many or too few arguments
	CodeRecursion  diag.Code = "L211" // a declaration is made from itself
	CodeCycle      diag.Code = "L212" // stats depend on each other in a cycle
	CodePercent    diag.Code = "L213" // a `%` is only part of a modifier's amount
	CodeEvent      diag.Code = "L214" // an event cannot be raised, heard, read or changed in this way
	CodeMisplaced  diag.Code = "L215" // a statement or a part of a line cannot stand here
	CodeMissing    diag.Code = "L216" // a line needs another that is not there
	CodeValue      diag.Code = "L217" // a number must be plain, whole, in range or in order
	CodeLimit      diag.Code = "L218" // a catalog is past a limit
	CodeUnreached  diag.Code = "L219" // a statement stands below `cancel` or `stop`
	CodeUnsettable diag.Code = "L220" // `set` names what cannot be set
	CodeTable      diag.Code = "L221" // a table's key, heading or cell is wrong
)

// The checker's warnings.
const (
	CodePercentOfNothing diag.Code = "L301" // a percent or a factor works on a stat that is always 0
	CodePercentFactor    diag.Code = "L302" // a factor is written as a percent
	CodeNeverPasses      diag.Code = "L303" // no event can pass a filter
	CodeNeverRaised      diag.Code = "L304" // nothing raises an event that is waited for
	CodeNeverGiven       diag.Code = "L305" // no actor can have a tag that is tested
	CodeNeverCarried     diag.Code = "L306" // no effect or ability has a tag that picks them
	CodeNoEffect         diag.Code = "L307" // a line, or a part of one, does nothing
	CodeHides            diag.Code = "L308" // a `let` hides one of an outer block
	CodeLetterCase       diag.Code = "L309" // a path's letter case differs from the file's
	CodeNoTicks          diag.Code = "L310" // an aura or an auto needs ticks, and nothing takes time
	CodeCountsCancelled  diag.Code = "L311" // an effect counts the events that it cancels
	CodeDecimalComma     diag.Code = "L312" // a comma between arguments was meant as a decimal point
	CodeForDropsCount    diag.Code = "L313" // an `apply ... for` drops the count of events in `lasts`
	CodeFractionCut      diag.Code = "L314" // a whole pool cuts the fraction off a change
	CodeOthersEvent      diag.Code = "L315" // a `when` waits for another actor's event, where only the holder's are heard
	CodePercentOfPercent diag.Code = "L316" // `(E)%` is taken of what is a percent already
	CodePoolAfterPayment diag.Code = "L317" // a body reads a pool that its cost was a share of
	CodeRoundedFar       diag.Code = "L318" // a constant is too small for six decimal places
	CodeStrongestOfOne   diag.Code = "L319" // `strongest` has only one instance to compare
	CodeNeverMet         diag.Code = "L320" // nothing reads a filtered modifier's stat during an event
	CodeBuffSpent        diag.Code = "L321" // a `wait` reads a stat after the use has spent its buff
	CodeKeepOverwritten  diag.Code = "L322" // a timed application overwrites the keeps of an endless one
	CodeCleanupSkipped   diag.Code = "L323" // an `on end` cleans up others, and does not run when its holder dies
	CodeAddedToEach      diag.Code = "L324" // an `add` counts once for each type of a hit
	CodeStacksUnused     diag.Code = "L325" // an effect gathers stacks that nothing reads
	CodeTicksRenew       diag.Code = "L326" // the ticks of an effect pass the rule that applies it
	CodeBuffsKept        diag.Code = "L327" // a `set` writes a stat's modifiers into its base
	CodeWaitsTogether    diag.Code = "L328" // waits that were meant to follow each other end together
	CodePercentAmount    diag.Code = "L329" // a percent stands for a share of a pool or of an event
	CodeMissingIcon      diag.Code = "L330" // the Godot project has no file at the path of an icon
	CodeLateRescue       diag.Code = "L331" // a rule refills the pool of an actor that is already dying
	CodeOutOfRange       diag.Code = "L332" // a chance is above 1, or an amount or a factor below 0
	CodeActRefused       diag.Code = "L333" // an `act` in a catalog is always refused
	CodeRandomIsNoDie    diag.Code = "L334" // `random` is tested for being one number
	CodeSelfInflicted    diag.Code = "L335" // an effect from another actor deals a hit whose source is the holder
	CodeMortalWithNoPool diag.Code = "L336" // an archetype dies at the end of a pool that it lacks
	CodeNoteAsRow        diag.Code = "L340" // a note or a total in a spreadsheet is read as a row
)

// The limits of a catalog.
const (
	maxNesting   = syntax.MaxNesting
	maxTemplates = 32
	maxTerms     = 10_000_000
	// maxHeight bounds an expression's tree through its formulas and arguments, and so the stack of whatever walks it.
	maxHeight = syntax.MaxTerms + 10*maxNesting
	// maxSpecializations bounds the lists of argument types of one formula or routine, which could otherwise double at each call.
	maxSpecializations = 100
	maxReports         = 10_000
	maxCells           = 1_000_000 // in one table
	maxRate            = 1_000_000
)
