package engine_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

// CI also runs the tests with "Goroutines" in their names under the race detector.

func TestWorldsOnSeveralGoroutinesShareACatalog(t *testing.T) {
	for _, text := range []string{arenaText(t), testgen.Catalog(1, false), testgen.Catalog(3, false)} {
		catalog := mustLoad(t, text)
		var hashes [4]uint64
		var all sync.WaitGroup
		for i := range hashes {
			all.Go(func() {
				h := testgen.NewHost(catalog, 1)
				h.KeepReceipts(i / 2)
				testgen.Fight(h, testgen.NewRNG(1), 500, func() { h.Faults() })
				ok(h.Restore(h.Save()))
				hashes[i] = h.Hash()
			})
		}
		all.Wait()
		assert.Equal(t, [4]uint64{hashes[0], hashes[0], hashes[0], hashes[0]}, hashes)
	}
}

// A Name caches what it last resolved to, and the two catalogs give this name different ids.
func TestWorldsOnSeveralGoroutinesShareAName(t *testing.T) {
	speed := named("Speed")
	var all sync.WaitGroup
	for want, text := range map[engine.Number]string{
		1 * engine.One: "archetype A\nstat Speed default 1\nstat Size default 9\n",
		2 * engine.One: "archetype A\nstat Size default 9\nstat Speed default 2\n",
	} {
		r := newRig(t, text)
		a := r.make("A")
		all.Go(func() {
			for range 20_000 {
				if !assert.Equal(t, want, ok(r.Read(a, speed))) {
					return
				}
			}
		})
	}
	all.Wait()
}
