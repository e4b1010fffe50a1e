package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

func TestTheHostSetsTheLimitOnWork(t *testing.T) {
	r := newRig(t, runawayPrelude+"ability Go\n  repeat 1000000000\n    gain Sum 1\n")
	// The repeat is one statement, and each pass and its gain are two more.
	for limit, c := range map[int64]struct{ words, passes string }{1000: {"1,000 statements", "499"}, 123_457: {"123,457 statements", "61728"}} {
		require.NoError(t, r.SetWorkLimit(limit))
		ok(r.Restore(r.Save()))
		ok(r.Reload(r.Catalog()))
		assert.Equal(t, limit, r.WorkLimit())
		hero := r.make("Hero")
		r.act(hero, "Go")
		fault := r.Next().Fault
		assert.True(t, fault.Limit)
		assert.Positive(t, fault.Line)
		assert.Contains(t, fault.Message, c.words)
		assert.Equal(t, c.passes, r.read(hero, "Sum"))
		assert.Empty(t, r.faults())
	}
}

func TestRunawaysInATickLeaveLessWorkForTheRest(t *testing.T) {
	r := newRig(t, runawayPrelude+"ability Go\neffect Spin\n  every 1 tick\n    repeat 1000000000\n      gain Sum 1\n")
	require.NoError(t, r.SetWorkLimit(2_000_000))
	for range 3 {
		r.apply("Spin", r.make("Hero"))
	}
	r.advance(5)
	assert.Equal(t, []string{"999999", "999999", "999"}, []string{r.read(1, "Sum"), r.read(2, "Sum"), r.read(3, "Sum")})
	assert.EqualValues(t, 1, r.Tick(), "the advance gives up after three runaways")
	faults := r.faults()
	require.Len(t, faults, 3)
	assert.Contains(t, faults[1], "a thousandth")
	assert.Contains(t, faults[2], "the advance stopped early")

	// The next tick has the whole limit again.
	require.NoError(t, r.Destroy(1))
	require.NoError(t, r.Destroy(2))
	r.advance(1)
	assert.Equal(t, "1000998", r.read(3, "Sum"))
}

func TestEveryDeathInALargeTeamIsCounted(t *testing.T) {
	r := newRig(t, `link team
stat Deaths
stat Vigour default 50
pool Health max 100 + team.Vigour
damage Health
event Died
archetype Team
  grants Wipe
archetype Member
  full Health
  has Mortal
effect Mortal
  dies at no Health raising Died
  after Died of holder
    set holder.team.Deaths = holder.team.Deaths + 1
ability Wipe
  for member in all where it.team = holder
    deal 1000 to member
`)
	// A limit that allows 100 statements a member also shows that the work is linear.
	const members = 5000
	require.NoError(t, r.SetWorkLimit(100*members))
	team := r.make("Team")
	for range members {
		r.make("Member", engine.Value{Name: named("team"), Actor: team})
	}
	require.Equal(t, "done", r.act(team, "Wipe"))
	assert.Empty(t, r.faults())
	assert.Equal(t, "5000", r.read(team, "Deaths"))
	assert.Equal(t, []engine.Actor{team}, r.Actors())
}

func TestAnAdvanceGivesUpOnStepsThatKeepPassingOtherLimits(t *testing.T) {
	r := newRig(t, runawayPrelude+"ability Go\neffect Nest\n  every 1 tick\n    create Dust\n")
	require.NoError(t, r.SetLimits(engine.Limits{Actors: 1, Instances: 1}))
	r.apply("Nest", r.make("Hero"))
	r.advance(5000)
	assert.EqualValues(t, 1000, r.Tick())
	assert.Contains(t, r.faults()[1], "the advance stopped early")
}

func TestLimitsThatKeepMovingEachOtherEndInAFault(t *testing.T) {
	r := newRig(t, "link rival\npool Army max 1 + rival.Army keeps ratio\narchetype King\n  full Army\n")
	a, b := r.make("King"), r.make("King")
	require.NoError(t, r.SetLink(a, named("rival"), b))
	require.NoError(t, r.SetLink(b, named("rival"), a))
	faults := r.faults()
	require.Len(t, faults, 1)
	assert.Contains(t, faults[0], "never settle")
}
