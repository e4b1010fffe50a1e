package testgen

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ledger/lang"
)

// A Case is the input of a property test: a catalog, and the calls to make under it.
type Case struct {
	*rapid.T
	// RNG is for a property's own small choices, such as which stat to read.
	RNG
	Style   Style
	Text    string
	Catalog *lang.Catalog
	Calls   []Call

	first *Host
}

// Main runs the tests of a package with a fixed seed and few cases, so that runs are alike and quick.
// For a long search, pass -rapid.seed 0 -rapid.checks 100000.
func Main(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "100", "rapid.shrinktime": "20s", "rapid.nofailfile": "true"} {
		must(flag.Set(name, value))
	}
	m.Run()
}

// Check tests a property on generated cases. When it fails, it prints the smallest case that rapid found.
// If handWritten catalogs are given, one case in ten makes its calls under one of those.
func Check(t *testing.T, property func(*Case), handWritten ...string) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		c := Draw(t)
		if len(handWritten) > 0 && c.oneIn(10) {
			c.Text = c.pick(handWritten...)
			c.Catalog = c.Load(c.Text)
		}
		defer func() { t.Log(c) }()
		property(c)
	})
}

// Draw draws a case. Half the catalogs are loot games, and a quarter are extreme.
func Draw(t *rapid.T) *Case {
	// Rapid prints each value that is drawn, so the case is drawn inside a generator that returns nothing.
	c := &Case{T: t}
	rapid.Custom(func(t *rapid.T) struct{} {
		c.RNG = NewRNG(drawSeed(t))
		c.Style = Style{Loot: c.oneIn(2), Extreme: c.oneIn(4)}
		c.Text, c.Calls = Catalogs(c.Style).Draw(t, "catalog"), Calls().Draw(t, "calls")
		return struct{}{}
	}).Draw(t, "case")
	c.Catalog = c.Load(c.Text)
	return c
}

// Calls generates about 150 calls. Hits and effects are more frequent in them than in the golden fights.
func Calls() *rapid.Generator[[]Call] {
	return rapid.Custom(func(t *rapid.T) (calls []Call) {
		listSeed := drawSeed(t)
		// In half the lists, most calls use the same one or two names. Actors are then alike, and caches are used.
		narrow := NewRNG(listSeed).oneIn(2)
		// A list of rapid's has 5 items on average, and one with a minimum length could not shrink below it.
		for i := range uint64(30) {
			for _, seed := range rapid.SliceOf(rapid.Uint64()).Draw(t, "seeds") {
				rng := NewRNG(listSeed + i<<32 + seed)
				call := rng.Call()
				call.Values = rng.Below(callRange)
				if rng.oneIn(3) {
					call.Kind = slices.Index(callKinds, rng.pick("make", "act", "deal", "apply", "apply"))
				}
				if narrow && !rng.oneIn(20) {
					call.Name = int(listSeed%callRange) + rng.Below(2)
				}
				calls = append(calls, call)
			}
		}
		return calls
	})
}

// Load checks a catalog, which must be valid.
func (c *Case) Load(text string) *lang.Catalog {
	catalog, err := Load(text)
	if err != nil {
		c.Fatalf("%v\n%s", err, text)
	}
	return catalog
}

// A generated catalog can run away, though rarely, and then each call can take seconds.
const maxLimitFaults = 4

// NewHost returns the host of a new world on the case's catalog. A failure prints the calls of the first host.
// Each call drops the notices that are still unread. The rest of the case is skipped once a few steps have hit a limit.
func (c *Case) NewHost() *Host {
	h := NewHost(c.Catalog, 1)
	h.Extreme, h.skipCase = c.Style.Extreme, c.Skip
	if c.first == nil {
		c.first, h.keepLog = h, true
	}
	return h
}

// String returns the catalog, and the calls that the first host has made.
func (c *Case) String() string {
	var calls []string
	if c.first != nil {
		calls = c.first.log
	}
	return fmt.Sprintf("the catalog:\n%s\nthe calls:\n%s", c.Text, strings.Join(calls, "\n"))
}
