// Package syntax turns the text of a .ledger or .play file into a tree.
//
// It knows where each kind of line may stand, and nothing of what names mean.
// It imports only diag and num.
//
// A tree never changes once parsed, so it may be cached and shared. Every node
// carries a span, which knows its file. An optional part that is absent is nil.
// A required part is never nil: where it could not be read it is a *Bad, or a
// *Name with no text, its line is marked Broken, and one error has been reported.
package syntax
