// Package newuser has only tests. They install Ledger as a user does, from the release's zip and from a clone, follow
// docs/godot.md with the code on that page, and play and export the demo.
//
// They zip this machine's own build, unless LEDGER_ADDON is the full path of a zip that ci/release has made.
package newuser
