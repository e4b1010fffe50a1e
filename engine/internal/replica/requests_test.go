package replica_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/testgen"
	"ledger/engine/internal/wire"
)

// A cheat writes its own requests.
type cheat struct {
	*party
	seed  uint32
	count int64
}

func newCheat(p *party) *cheat {
	var first wire.Packet
	must(wire.Decode(p.feed.Take(), &first))
	return &cheat{party: p, seed: ^first.Whole.Feed}
}

func (c *cheat) ask(a engine.Actor, ability string, target engine.Actor) engine.Outcome {
	c.count++
	require.NoError(c.t, c.feed.Receive(wire.Encode(wire.Request{Number: c.count, Actor: int64(a), Ability: ability, Target: int64(target)}, c.seed)))
	return engine.Outcome(opened(c.feed.Take()).Answers[0].Outcome)
}

func TestAClientActsOnlyWithWhatItControlsOnWhatItSees(t *testing.T) {
	c := newCheat(newParty(t, 1))
	gone := ok(c.server.Make(name("Lurker")))
	must(c.server.Destroy(gone))
	must(c.feed.SetVisible(lurker, false))
	before := c.server.Hash()
	for _, other := range []engine.Actor{friend, lurker, gone, 0, -1, 1 << 62} {
		assert.Equal(t, engine.NotGranted, c.ask(other, "Strike", hero), "acting with %d", other)
	}
	for _, target := range []engine.Actor{lurker, gone, -1, 1 << 62} {
		assert.Equal(t, engine.BadTarget, c.ask(hero, "Strike", target), "aiming at %d", target)
	}
	assert.Equal(t, engine.NotGranted, c.ask(hero, "Mortal", 0))
	assert.Equal(t, before, c.server.Hash())
	must(c.feed.SetVisible(lurker, true))
	assert.Equal(t, engine.Done, c.ask(hero, "Strike", lurker))
}

func TestAnIDThatIsGivenOutAgainAfterARestoreHasNoSettings(t *testing.T) {
	p := newParty(t, 1)
	save := p.server.Save()
	p.feed.SetVisibleByDefault(false)
	late := ok(p.server.Make(name("Hero")))
	must(p.feed.SetControl(late, true))
	must(p.feed.SetVisible(late, true))
	must(p.feed.SetVisible(hero, true))
	p.pass()
	ok(p.server.Restore(save))
	require.Equal(t, late, ok(p.server.Make(name("Lurker"))))
	assert.Equal(t, []engine.Actor{late}, p.pass().Lost)
	assert.Equal(t, []engine.Actor{hero}, p.client.Controlled())
	assert.Equal(t, []engine.Actor{hero}, p.client.Actors())
}

func TestAClientActsOnlyAtTheStatedRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCheat(newParty(t, 1))
		must(c.feed.SetActRate(4))
		accepted := func() (count int) {
			for range 10 {
				if c.ask(hero, "Rally", 0) != engine.Busy {
					count++
				}
			}
			return count
		}
		assert.Equal(t, 4, accepted())
		time.Sleep(time.Second / 2)
		assert.Equal(t, 2, accepted())
		time.Sleep(time.Hour)
		assert.Equal(t, 4, accepted())
	})
}

func TestABadRequestChangesNothing(t *testing.T) {
	p, other := newParty(t, 1), newParty(t, 1)
	var requests [][]byte
	for _, each := range []*party{p, other} {
		each.pass()
		ok(each.client.Act(hero, name("Dash"), engine.Target{}))
		requests = append(requests, each.client.NextRequest())
	}
	require.NoError(t, p.feed.Receive(requests[0]))
	before := p.server.Hash()
	for why, request := range map[string][]byte{
		"has come after":  requests[0],
		"this feed's":     requests[1],
		"damaged":         requests[0][1:],
		"at most 1024 by": make([]byte, 1025),
	} {
		err := p.feed.Receive(request)
		require.ErrorIs(t, err, engine.ErrBadPacket)
		require.ErrorContains(t, err, why)
	}
	assert.Equal(t, before, p.server.Hash())
	assert.Empty(t, p.pass().Refused)
}

func TestOnlyAReplicaWithTheSameRulesFollows(t *testing.T) {
	first := newParty(t, 1).feed.Take()
	follow := func(text string) error { return ok2(engine.New(ok(testgen.Load(text)), 0).Follow(first)) }
	require.NoError(t, follow("\uFEFF"+strings.ReplaceAll(partyText, "\n", "\r\n")))
	require.ErrorIs(t, follow(strings.Replace(partyText, "cost Mana 10", "cost Mana 1", 1)), engine.ErrOtherCatalog)
}

func TestACharacterCannotClaimAnActorOfTheServer(t *testing.T) {
	p := newParty(t, 1)
	must(p.server.SetKey(guild, "guild"))
	forged := ok(savefile.Decode(ok(p.server.ExportActors([]engine.Actor{hero}))))
	forged.Actors[0].Piles = []savefile.Pile{{Name: "Bag", Actors: []int64{int64(guild)}}}
	_, _, err := p.server.ImportActors(savefile.Encode(forged))
	require.Error(t, err)
}

func TestACharacterAtRestHasNothingUnderWay(t *testing.T) {
	p := newParty(t, 1)
	for _, ability := range []string{"Sweep", "Shoot", "Bolt"} {
		require.False(t, ok(p.server.Act(hero, name(ability), engine.AtActor(lurker))).Refused())
	}
	export := ok(p.server.ExportActors([]engine.Actor{hero}))
	underWay := func(export []byte) []bool {
		saved := ok(savefile.Decode(export))
		return []bool{len(saved.Waits) > 0, saved.Actors[0].Cast != nil}
	}
	assert.Equal(t, []bool{true, true}, underWay(export))
	assert.Equal(t, []bool{false, false}, underWay(ok(engine.AtRest(export))))
	_, _, err := p.server.ImportActors(ok(engine.AtRest(export)))
	require.NoError(t, err)
}
