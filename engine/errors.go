package engine

import (
	"errors"
	"fmt"

	"ledger/engine/internal/names"
	"ledger/engine/internal/savefile"
)

// Why a call is refused. Every error of a [World] wraps one of these or one of the errors of a save: test for it
// with errors.Is.
var (
	// ErrUnknownName is wrapped by every [NameError].
	ErrUnknownName = names.ErrUnknown
	// ErrUnknownActor is wrapped by every [ActorError].
	ErrUnknownActor = errors.New("the world has never given out that id")
	// ErrBadArgument is for any other argument that a call cannot take.
	ErrBadArgument = errors.New("the call cannot take that argument")
	// ErrNoDamagePool is returned by Deal and Heal under a catalog with no damage line.
	ErrNoDamagePool = errors.New("the catalog has no damage line, so no pool takes hits and heals")
	// ErrInSight is for a call that would change the world from inside the function given to [World.SetSight].
	ErrInSight = errors.New("the sight function may read the world, and cannot change it")
	// ErrWrongSnapshot is for a snapshot that is empty, or was taken of another world or under another catalog.
	ErrWrongSnapshot = errors.New("the world cannot go back to that snapshot")
)

// Why a save is refused.
var (
	// ErrNotASave is for bytes that Ledger did not write.
	ErrNotASave = savefile.ErrNotASave
	// ErrTruncatedSave is for a save that is cut short.
	ErrTruncatedSave = savefile.ErrTruncated
	// ErrAlteredSave is for a save that is damaged, or that no world could have written.
	ErrAlteredSave = savefile.ErrAltered
	// ErrNewerSave is for a save from a later release of Ledger.
	ErrNewerSave = savefile.ErrNewer
	// ErrSaveTooLarge is for a save that holds more than the world's [Limits] allow.
	ErrSaveTooLarge = savefile.ErrTooLarge

	// ErrForeignSave is another name for ErrNotASave.
	ErrForeignSave = ErrNotASave
	// ErrCutSave is another name for ErrTruncatedSave.
	ErrCutSave = ErrTruncatedSave
)

// A NameError says that a name is not of the kind that a call needs.
type NameError struct {
	// Name is the name that was given, and Kind is what was needed, such as "effect or tag".
	Name, Kind string
	// Owner is the effect or the event whose keep or field was needed. It is empty for any other name.
	Owner string
	// Suggestion is a name of the right kind that is spelled much the same, or is empty.
	Suggestion string
}

func (e *NameError) Error() string { return (*names.MissingError)(e).Error() }

// Unwrap returns ErrUnknownName.
func (*NameError) Unwrap() error { return ErrUnknownName }

// An ActorError says that the world has never given out an id. The id of an actor that has gone is no error.
type ActorError struct{ Actor Actor }

func (e *ActorError) Error() string {
	return fmt.Sprintf("no actor of this world, living or gone, has the id %d", e.Actor)
}

// Unwrap returns ErrUnknownActor.
func (*ActorError) Unwrap() error { return ErrUnknownActor }

// A describedError has a message of its own, and wraps an error that a caller can test for.
type describedError struct {
	kind    error
	message string
}

func (e *describedError) Error() string { return e.message }

func (e *describedError) Unwrap() error { return e.kind }

func errorOf(kind error, format string, args ...any) error {
	return &describedError{kind, fmt.Sprintf(format, args...)}
}
