package testgen

import (
	"fmt"
	"io"
	"strings"
	"testing/fstest"

	"ledger/lang"
)

// Load checks a catalog of one file.
func Load(text string) (*lang.Catalog, error) {
	catalog, diagnostics := lang.Load(fstest.MapFS{"rules.ledger": {Data: []byte(text)}}, "rules.ledger")
	if catalog != nil {
		return catalog, nil
	}
	var problems strings.Builder
	for _, d := range diagnostics {
		if d.Severity == lang.SeverityError {
			problems.WriteString(d.Render() + "\n")
		}
	}
	return nil, fmt.Errorf("the catalog does not load:\n%s", &problems)
}

// FightTicks is the length of a golden fight.
const FightTicks = 100_000

// FightSeeds are the seeds of the golden fights.
var FightSeeds = []int64{1, 2}

// Fight makes random calls on a host until a tick. It runs each after every call.
func Fight(h *Host, rng RNG, until int64, each func()) {
	for h.Tick() < until {
		h.Do(rng.Call())
		each()
		must(h.Advance(min(int64(rng.Below(12)), max(until-h.Tick(), 0))))
		each()
	}
}

// WriteHashes runs the golden fights, and writes the hash of each after every tenth of its ticks.
func WriteHashes(out io.Writer, catalog *lang.Catalog) {
	for _, seed := range FightSeeds {
		h, rng := NewHost(catalog, seed), NewRNG(uint64(seed))
		for until := int64(FightTicks / 10); until <= FightTicks; until += FightTicks / 10 {
			Fight(h, rng, until, func() { h.Faults() })
			fmt.Fprintf(out, "seed %d, tick %d, %d actors: %016x\n", seed, h.Tick(), len(h.Actors()), h.Hash())
		}
	}
}
