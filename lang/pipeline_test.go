package lang_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const piped = prelude + `stages Early Late
tags Beast Keen
effect Watch
  after Damage of enemy
    gain Coin 1
  before Damage of ally at Early
    if holder.Coin > 0
      absorb into Coin
      absorb into Coin
  after Heal of holder at Late
    gain Coin 1
effect Hide
  keep left = 5
  before Damage of holder at Early
    absorb into left
    remove this
  before Lose of holder having Coin
    cancel
  before Gain of holder unless Coin
    add 1
effect Edge
  before Damage by holder at Early
    convert 50% to Frost
    add 1 Steel
    mark Keen
  before Heal by holder at Late
    resize to 1
archetype Wolf
  tags Beast
  full Life
  has Hide Edge
archetype Cub
  tags Beast
  full Life
archetype Ghost
  tags Beast
archetype Rock
  full Life
`

func TestPipeline(t *testing.T) {
	catalog := load(t, piped)
	text, err := catalog.Pipeline("Life")
	require.NoError(t, err)
	assert.Equal(t, `Life: a change to it meets 7 rules, in this order
before, at Early
  Edge: Damage by holder at Early (a.ledger:31)
    converts it to Frost, adds Steel to it, marks it; held by Wolf
  Hide: Damage of holder at Early (a.ledger:23)
    absorbs from it into left, removes Hide; held by Wolf
  Watch: Damage of ally at Early (a.ledger:15)
    absorbs from it into Coin; held by no archetype
before, at Late
  Edge: Heal by holder at Late (a.ledger:35)
    resizes it; held by Wolf
before it lands
  Hide: Gain of holder unless Coin (a.ledger:28)
    adds to it; held by Wolf
after it lands, at Late
  Watch: Heal of holder at Late (a.ledger:19)
    hears what landed; held by no archetype
after it lands
  Watch: Damage of enemy (a.ledger:13)
    hears what landed; held by no archetype
Cub lacks Hide (which Wolf holds)
`, text)

	text, err = catalog.Pipeline("Coin")
	require.NoError(t, err)
	assert.Equal(t, `Coin: a change to it meets 1 rule, in this order
before it lands
  Hide: Lose of holder having Coin (a.ledger:26)
    cancels it; held by Wolf
no archetype lacks a layer its like hold
`, text)

	_, err = catalog.Pipeline("Lief")
	assert.EqualError(t, err, "there is no pool `Lief`; did you mean `Life`?")
}
