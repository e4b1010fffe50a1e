// Package files reads files through Godot, so that a path such as res://rules.ledger works from an exported pack too,
// and tells when those that were read have changed.
package files
