package trial

import (
	"fmt"
	"io"
	"strings"
	"testing/fstest"

	"ledger/lang"
)

// Load checks a catalog of one file.
func Load(text string) (*lang.Catalog, error) {
	catalog, diagnostics := lang.Load(fstest.MapFS{"trial.ledger": {Data: []byte(text)}}, "trial.ledger")
	if catalog != nil {
		return catalog, nil
	}
	var said strings.Builder
	for _, d := range diagnostics {
		if d.Severity == lang.SeverityError {
			said.WriteString(d.Render() + "\n")
		}
	}
	return nil, fmt.Errorf("the catalog does not load:\n%s", &said)
}

// FightTicks is the length of a golden fight.
const FightTicks = 100_000

// FightSeeds are the seeds of the golden fights.
var FightSeeds = []int64{1, 2}

// Fight takes steps on a host until a tick, and calls each after every one.
func Fight(h *Host, dice Dice, until int64, each func()) {
	for h.Tick() < until {
		h.Do(dice.Step())
		each()
		must(h.Advance(min(int64(dice.Below(12)), max(until-h.Tick(), 0))))
		each()
	}
}

// WriteHashes runs the golden fights, and writes the hash of each at every tenth of its way.
func WriteHashes(out io.Writer, catalog *lang.Catalog) {
	for _, seed := range FightSeeds {
		h, dice := NewHost(catalog, seed), NewDice(uint64(seed))
		for until := int64(FightTicks / 10); until <= FightTicks; until += FightTicks / 10 {
			Fight(h, dice, until, func() { h.Faults() })
			fmt.Fprintf(out, "seed %d, tick %d, %d actors: %016x\n", seed, h.Tick(), len(h.Actors()), h.Hash())
		}
	}
}
