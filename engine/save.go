package engine

import (
	"errors"
	"fmt"

	"ledger/engine/internal/savefile"
	"ledger/internal/ir"
	"ledger/lang"
)

// Save returns all that decides the world's future, as bytes that every later release opens.
func (w *World) Save() []byte { return w.inner().Save() }

// Restore replaces the world's state with a save's. The save may have been made under another catalog: the report
// says what that changed. On an error the world is as it was.
func (w *World) Restore(save []byte) (Report, error) { return w.inner().Restore(save) }

// Reload moves the living world to another catalog, as Restore would. On an error the world is as it was.
func (w *World) Reload(catalog *lang.Catalog) (Report, error) {
	if catalog == nil {
		return Report{}, errors.New("there is no catalog to reload: one with an error does not load")
	}
	return w.inner().Reload(ir.Open(catalog))
}

// Hash returns a hash of all that Save would store. It costs about as much as Save.
func (w *World) Hash() uint64 { return w.inner().Hash() }

// Snapshot copies the world's state into s, reusing its memory.
func (w *World) Snapshot(s *Snapshot) { w.inner().Snapshot(s) }

// Rollback puts the world back as it was at a snapshot, which stays good for further use. The snapshot must be of
// this world, under this catalog. Notices and receipts are not taken back.
func (w *World) Rollback(s *Snapshot) error { return w.inner().Rollback(s) }

// Diff returns the first difference between two saves, or nil if their worlds have the same hash.
func Diff(a, b []byte) (*Difference, error) {
	first, err := savefile.Decode(a)
	if err != nil {
		return nil, fmt.Errorf("the first save: %w", err)
	}
	second, err := savefile.Decode(b)
	if err != nil {
		return nil, fmt.Errorf("the second save: %w", err)
	}
	return savefile.Diff(first, second), nil
}
