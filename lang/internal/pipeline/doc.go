// Package pipeline describes the rules that a change to a pool meets, from a checked catalog.
// It imports only ir and diag.
package pipeline
