package hoverstats

import (
	"fmt"
	"io/fs"
	"strings"

	"ledger/engine"
	"ledger/internal/ir"
	"ledger/lang"
)

// NewWorkspace returns a workspace whose hovers show an archetype's finished stats.
func NewWorkspace(fsys fs.FS) *lang.Workspace {
	w := lang.NewWorkspace(fsys)
	w.Stats = Stats
	return w
}

// Stats makes an actor of an archetype in an empty world, and lists its pools
// and those of its stats that are not 0.
func Stats(catalog *lang.Catalog, archetype string) string {
	world := engine.New(catalog, 1)
	actor, err := world.Make(engine.NewName(archetype))
	if err != nil {
		return err.Error()
	}
	var b strings.Builder
	b.WriteString("A new one has\n")
	heading := b.Len()
	show := func(name string) {
		if value, err := world.Read(actor, engine.NewName(name)); err == nil && value != 0 {
			fmt.Fprintf(&b, "  %s %s\n", name, value)
		}
	}
	pools, _ := world.Pools(actor) // an actor that could not be made has none, and a fault says why
	for _, pool := range pools {
		fmt.Fprintf(&b, "  %s %s", pool.Pool, pool.Amount)
		if pool.Max != engine.MaxNumber {
			fmt.Fprintf(&b, " of %s", pool.Max)
		}
		b.WriteString("\n")
	}
	for _, stat := range ir.Open(catalog).Stats {
		if !stat.ByType {
			show(stat.Name)
			continue
		}
		for _, portion := range catalog.Names(lang.KindPortion) {
			show(stat.Name + "." + portion)
		}
	}
	if b.Len() == heading {
		b.WriteString("  no pools, and every stat at 0\n")
	}
	if notice := world.Next(); notice != nil && notice.Fault != nil {
		fmt.Fprintf(&b, "Making it faults: %v\n", notice.Fault)
	}
	return b.String()
}
