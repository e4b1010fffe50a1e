package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

// Each search by place is repeated in a form that must scan every actor. The pool Wrong counts the differences.
const crowdRules = `link side
allegiance side
stat Sight
pool Wrong
pool Found
pool Shots
archetype Walker
  pools Wrong Found Shots
  grants Look
  grants Shoot auto by nearest
effect Beacon
  aura Seen to all enemy within holder.Sight
effect Seen
  stacks by source
ability Shoot
  target one enemy within holder.Sight
  gain Shots 1
ability Look
  let r = holder.Sight
  let foes = count(all enemy where distance(holder, it) <= r)
  gain Found foes
  gain Wrong abs(count(all enemy within r) - foes)
  gain Wrong abs(count(all within r) - count(all where distance(holder, it) <= r))
  gain Wrong abs(count(all ally within r) - count(all ally where distance(holder, it) <= r))
  if holder has Beacon
    gain Wrong abs(count(all where stacks(it, Seen, holder) > 0) - foes)
  gain Wrong abs(holder.Shots - min(foes, 1))
  let near = one enemy by nearest
  let closest = one enemy by lowest distance(holder, it)
  gain Wrong abs(distance(holder, near) - distance(holder, closest))
  let oldest = one ally or self within r
  let eldest = one ally or self where distance(holder, it) <= r
  if oldest != eldest
    gain Wrong 1
`

func TestSearchesByPlaceMatchAFullScan(t *testing.T) {
	var found engine.Number
	for seed := range uint64(12) {
		r, rng := newRig(t, crowdRules), testgen.NewRNG(seed)
		spread := []int{8, 100, 5000}[seed%3]
		place := func() (p engine.Point) {
			for axis := range p {
				if axis != int(seed%4) {
					p[axis] = engine.Number(rng.Below(2*spread)-spread) * engine.One / 2
				}
			}
			if rng.Below(40) == 0 {
				p[0] *= 1_000_000
			}
			return p
		}
		randomActor := func() engine.Actor { return r.Actors()[rng.Below(len(r.Actors()))] }
		for range 40 {
			for range rng.Below(8) + 1 {
				sight := engine.Value{Name: named("Sight"), Number: engine.Number(rng.Below(spread)) * engine.One / 2}
				a := ok(r.MakeAt(named("Walker"), place(), sight))
				require.NoError(t, r.SetLink(a, named("side"), r.Actors()[rng.Below(min(3, len(r.Actors())))]))
			}
			for range rng.Below(3) * rng.Below(20) {
				require.NoError(t, r.Move(randomActor(), place()))
			}
			r.apply("Beacon", randomActor())
			require.NoError(t, r.SetLink(randomActor(), named("side"), randomActor()))
			if len(r.Actors()) > 5 {
				require.NoError(t, r.Destroy(randomActor()))
			}
			for _, a := range r.Actors() {
				require.NoError(t, r.Write(a, named("Shots"), 0))
			}
			r.advance(1)
			for range 10 {
				a := randomActor()
				require.Equal(t, "done", r.act(a, "Look"))
				require.Equal(t, "0", r.read(a, "Wrong"), "seed %d, tick %d, actor %d", seed, r.Tick(), a)
				found += ok(r.Read(a, named("Found")))
			}
		}
		require.Empty(t, r.faults())
	}
	require.Greater(t, found, 1000*engine.One)
}
