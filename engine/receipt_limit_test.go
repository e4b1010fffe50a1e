package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
)

// The limit is passed inside a rule, so the event around that rule loses lines too.
func TestAReceiptSaysWhereItLeavesLinesOut(t *testing.T) {
	r := newRig(t, `pool Life max 100
damage Life
stat Size default 1
event Ping
archetype Hero
  full Life
  has Noisy
effect Noisy
  before Damage of holder
    repeat 100000
      raise Ping on holder
  before Damage of holder
    scale 2
  after Ping of holder
    let n = holder.Size
`)
	hero := r.make("Hero")
	r.KeepReceipts(1_000_000)
	_, err := r.Deal(hero, 0, engine.Value{Number: engine.One})
	require.NoError(t, err)
	hit := r.TakeReceipts()[0]
	require.Equal(t, engine.ReceiptMore, hit.Lines[1].Kind)
}
