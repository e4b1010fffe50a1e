// Package hoverstats gives an editor the one answer that needs a world, which lang cannot make: an archetype's
// finished stats. It serves Ledger's own command and extension, and is not part of the promised API.
package hoverstats
