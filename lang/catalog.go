package lang

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/pipeline"
)

// The handles let the engine reach what is checked, and hide it from other modules.
type (
	catalogHandle = ir.Handle
	playsHandle   = ir.PlaysHandle
)

// Catalog is a checked .ledger file with all that it uses. It never changes, and many worlds may share it.
type Catalog struct{ catalogHandle }

// Files returns the catalog's files in declared order and then those of its tables, named as its diagnostics name them.
func (c *Catalog) Files() []string { return slices.Clone(ir.Open(c).Files) }

// Rate returns the ticks in a second.
func (c *Catalog) Rate() int { return ir.Open(c).Rate }

// Kind is a kind of thing that a catalog declares, as the language spells it.
type Kind string

// The kinds that [Catalog.Names] lists.
const (
	KindPortion   Kind = "portion"
	KindStage     Kind = "stage"
	KindTag       Kind = "tag"
	KindLink      Kind = "link"
	KindPile      Kind = "pile"
	KindQueue     Kind = "queue"
	KindStat      Kind = "stat"
	KindPool      Kind = "pool"
	KindEvent     Kind = "event"
	KindConst     Kind = "const"
	KindArchetype Kind = "archetype"
	KindEffect    Kind = "effect"
	KindAbility   Kind = "ability"
	KindSlot      Kind = "slot"
	KindTable     Kind = "table"
)

// Names returns the names of one kind in declared order, built-in tags and events first.
// It leaves out CastStarted, Interrupted and Redirected, unless the catalog declares them.
func (c *Catalog) Names(kind Kind) []string {
	in := ir.Open(c)
	switch kind {
	case KindPortion:
		return names(in.Portions)
	case KindStage:
		return names(in.Stages)
	case KindTag:
		return withoutLateBuiltins(in.Tags, int(ir.TagProc)+1)
	case KindLink:
		return names(in.Links)
	case KindPile:
		return names(in.Piles)
	case KindQueue:
		return names(in.Queues)
	case KindStat:
		return names(in.Stats)
	case KindPool:
		return names(in.Pools)
	case KindEvent:
		return withoutLateBuiltins(in.Events, int(ir.FirstDeclared))
	case KindConst:
		return names(in.Consts)
	case KindArchetype:
		return names(in.Archetypes)
	case KindEffect:
		return names(in.Effects)
	case KindSlot:
		return names(in.Slots)
	case KindTable:
		return names(in.Tables)
	case KindAbility:
		return names(in.Abilities)
	}
	return nil
}

// withoutLateBuiltins returns the names of the first built-ins and of what the catalog declares.
func withoutLateBuiltins[T interface{ Declared() ir.Decl }](decls []T, first int) []string {
	for len(decls) > first && decls[len(decls)-1].Declared().Pos.File == "" {
		decls = decls[:len(decls)-1]
	}
	return names(decls)
}

func names[T interface{ Declared() ir.Decl }](decls []T) []string {
	all := make([]string, len(decls))
	for i, d := range decls {
		all[i] = d.Declared().Name
	}
	return all
}

// Pipeline describes the way of a gain or loss through a pool's rules, first to last. It ends by pointing out
// archetypes that go without a defence which similar ones have. It fails if the catalog has no such pool.
func (c *Catalog) Pipeline(pool string) (string, error) { return pipeline.Text(ir.Open(c), pool) }

// Plays is a checked .play file with its catalogs. It never changes.
type Plays struct{ playsHandle }

// Catalog returns the catalog on which each play starts.
func (p *Plays) Catalog() *Catalog { return &Catalog{ir.Seal(ir.OpenPlays(p).Catalog)} }

// Titles returns the titles of the plays, as written.
func (p *Plays) Titles() []string {
	var titles []string
	for _, play := range ir.OpenPlays(p).Plays {
		titles = append(titles, play.Title)
	}
	return titles
}
