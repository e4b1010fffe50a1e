package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

// An input is what one player did in one frame, and the frame in which the input reaches the other player.
type input struct {
	call    testgen.Call
	arrives int
}

const maxDelay = 8 // in frames

// A peer runs ahead on the inputs that it has, and rolls back for each input that arrives late.
type peer struct {
	*testgen.Host
	player    int
	snapshots [maxDelay + 1]engine.Snapshot
	rollbacks int
}

func (p *peer) run(inputs [][2]input, frame, now int) {
	p.Snapshot(&p.snapshots[frame%len(p.snapshots)])
	for player, in := range inputs[frame] {
		if player == p.player || in.arrives <= now {
			p.Do(in.call)
		}
	}
	ok(0, p.Advance(1))
	p.Faults()
}

func (p *peer) catchUp(inputs [][2]input, now int) {
	ran := min(now, len(inputs))
	for frame := max(now-maxDelay, 0); frame < ran; frame++ {
		if inputs[frame][1-p.player].arrives == now {
			ok(0, p.Rollback(&p.snapshots[frame%len(p.snapshots)]))
			p.rollbacks++
			for ; frame < ran; frame++ {
				p.run(inputs, frame, now)
			}
		}
	}
}

func TestPeersWithLateInputsEndOnOneHash(t *testing.T) {
	catalog, rng, inputs := mustLoad(t, arenaText(t)), testgen.NewRNG(5), make([][2]input, 600)
	for frame := range inputs {
		for player := range 2 {
			inputs[frame][player] = input{rng.Call(), frame + rng.Below(maxDelay+1)}
		}
	}
	peers := [2]*peer{{Host: testgen.NewHost(catalog, 1)}, {Host: testgen.NewHost(catalog, 1), player: 1}}
	// What one player looks at must not matter.
	peers[1].KeepReceipts(10)
	onTime, framesApart := &peer{Host: testgen.NewHost(catalog, 1)}, 0
	for now := range len(inputs) + maxDelay {
		for _, p := range peers {
			if p.catchUp(inputs, now); now < len(inputs) {
				p.run(inputs, now, now)
			}
		}
		if now < len(inputs) {
			onTime.run(inputs, now, now+maxDelay)
		}
		if peers[0].Hash() != peers[1].Hash() {
			framesApart++
		}
	}
	for _, p := range peers {
		assert.Greater(t, p.rollbacks, 100)
		assert.Equal(t, onTime.Hash(), p.Hash(), "%v", ok(engine.Diff(onTime.Save(), p.Save())))
	}
	assert.Greater(t, framesApart, 100, "the peers should differ while inputs are missing")
}

func TestARollbackThatCannotWorkIsRefused(t *testing.T) {
	r, other := newRig(t, village), newRig(t, village)
	var empty, foreign, outdated engine.Snapshot
	other.Snapshot(&foreign)
	r.Snapshot(&outdated)
	ok(r.Reload(mustLoad(t, village+"stat Leg\n")))
	r.make("Farmer")
	hash := r.Hash()
	for message, snapshot := range map[string]*engine.Snapshot{"empty": &empty, "is empty": nil, "another world": &foreign, "another catalog": &outdated} {
		require.ErrorContains(t, r.Rollback(snapshot), message)
		require.Equal(t, hash, r.Hash())
	}
}
