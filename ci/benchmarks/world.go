package main

import (
	"embed"
	"log"
	"math/rand/v2"
	"testing/fstest"

	"ledger/engine"
	"ledger/lang"
)

//go:embed project/*.ledger by_hand.lua
var files embed.FS

var name = engine.NewName

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func compile(text string) *lang.Catalog {
	catalog, problems := lang.Load(fstest.MapFS{"rules.ledger": {Data: []byte(text)}}, "rules.ledger")
	if catalog == nil {
		log.Fatal(problems)
	}
	return catalog
}

// newWorld returns an empty world on one of the catalogs in the folder project.
func newWorld(file string) *engine.World {
	return engine.New(compile(string(must(files.ReadFile("project/"+file)))), 1)
}

// act uses an ability that must not be refused.
func act(w *engine.World, a engine.Actor, ability *engine.Name, target engine.Actor) {
	if answer, err := w.Act(a, ability, engine.AtActor(target)); err != nil || answer.Outcome != engine.Done {
		log.Fatalf("%v was not used: %v, %v", ability, answer, err)
	}
}

// checkNoFault reads all the notices. A fault stops the run, because the work that was timed was not all done.
func checkNoFault(w *engine.World) {
	for n := w.Next(); n != nil; n = w.Next() {
		if n.Fault != nil {
			log.Fatal(n.Fault)
		}
	}
}

func newRNG() *rand.Rand { return rand.New(rand.NewPCG(7, 7)) }

// between draws a number from low up to high.
func between(rng *rand.Rand, low, high engine.Number) engine.Number {
	return low + engine.Number(rng.Int64N(int64(high-low)))
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }
