// Package pipeline describes a pool's rules in their running order, from a checked catalog.
// It imports only ir and diag.
package pipeline
