// The Godot extension: LedgerWorld and its kin, as a c-shared library. Each class is declared in plain Go over
// extension/internal/gd, and is a thin host around the engine: no rule of the language lives here.
package main

// Godot starts the library through the binding's entry point.
func main() {}
