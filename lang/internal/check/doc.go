// Package check turns syntax trees into the ir that the engine runs.
//
// It resolves names, fills in templates, types every expression, and holds each to what its place allows. It goes on
// past an error: a wrong expression gets a type that fits anywhere, so that one mistake gives one message.
//
// It imports syntax, diag, ir and num, reads no file itself, and never changes a tree.
package check
