package testgen_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/internal/testgen"
)

func TestMain(m *testing.M) { testgen.Main(m) }

func TestEveryGeneratedCatalogLoads(t *testing.T) {
	for seed := range uint64(300) {
		_, err := testgen.Load(testgen.Catalog(seed, seed%3 == 0))
		require.NoError(t, err, "seed %d", seed)
	}
}

func TestLootGamesOftenHaveEachKindOfRule(t *testing.T) {
	const games = 50
	var texts []string
	for game := range uint64(games) {
		texts = append(texts, testgen.Catalog(2*game+1, false))
	}
	for kind, pattern := range map[string]string{
		"a rolled modifier":   `effect F.\n  keep ka = r.*\n(  .*\n)*  \S+ [-+] \(?ka`,
		"a filtered modifier": `\n  \S+ [-+x] .* (having|unless) `,
		"a rule with dice":    `before Damage .* when chance`,
		"a bystander's rule":  `before Damage (by|of) (ally|enemy|anyone)`,
		"leech":               `heal event.landed`,
		"a read over a link":  `scale .*\.(band|boss)\.`,
		"an aura":             `aura F`,
		"stacks by source":    `stacks.* by source`,
	} {
		found := 0
		for _, text := range texts {
			if regexp.MustCompile(pattern).MatchString(text) {
				found++
			}
		}
		assert.GreaterOrEqual(t, found, games/10, kind)
	}
}

// Calls that are refused, or that name what the catalog lacks, test little.
func TestMostGeneratedCallsAreCarriedOut(t *testing.T) {
	var calls, failed, used int
	testgen.Check(t, func(c *testgen.Case) {
		h := c.NewHost()
		for _, call := range c.Calls {
			line := h.Do(call)
			calls++
			failed += strings.Count(line, "the catalog has no")
			used += strings.Count(line, "-> done")
		}
	})
	assert.Zero(t, failed)
	assert.Greater(t, used, calls/20)
}
