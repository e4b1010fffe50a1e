// Package editing gives an editor the answers that need a world, which lang
// cannot make: an archetype's finished stats. Both editors' hosts use it.
package editing
