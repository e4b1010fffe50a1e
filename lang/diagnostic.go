package lang

import "ledger/lang/internal/diag"

type (
	// Diagnostic is one thing wrong with a file: a [Place], a Severity, a stable
	// Code, a Message, any Notes, and perhaps a Fix. String gives it on one line.
	// Render gives it with its source line and a caret. It marshals to JSON.
	Diagnostic = diag.Diagnostic
	// Severity is [SeverityError] or [SeverityWarning].
	Severity = diag.Severity
	// Note is a Message that adds to a diagnostic, with its own Place or none.
	Note = diag.Note
	// Fix is an edit: Text in place of a Place.
	Fix = diag.Fix
	// Place is a File and a range in it, from Start up to End.
	Place = diag.Place
	// Position is a byte Offset, with its Line and Column (in characters) from 1.
	// Line is 0 when a whole file is meant.
	Position = diag.Position
)

// An error stops a catalog from loading, and a warning does not.
const (
	SeverityError   = diag.Error
	SeverityWarning = diag.Warning
)

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(diagnostics []Diagnostic) bool { return diag.HasErrors(diagnostics) }
