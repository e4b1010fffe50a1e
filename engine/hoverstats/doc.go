// Package hoverstats computes an archetype's final stats for an editor's hover text. This needs a world, which lang
// cannot create. The package serves Ledger's own command and extension, and is not part of the stable API.
package hoverstats
