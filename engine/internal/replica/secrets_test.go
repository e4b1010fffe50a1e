package replica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/wire"
)

// opened returns a packet without the random number that tells one feed from another.
func opened(data []byte) (packet wire.Packet) {
	if must(wire.Decode(data, &packet)); packet.Whole != nil {
		packet.Whole.Feed = 0
	}
	return packet
}

// Each secret is something that only one of two servers does, between two packets.
var secrets = map[string]func(w *engine.World){
	"nothing but the seed": func(*engine.World) {},
	"a hit":                func(w *engine.World) { ok(w.Deal(lurker, hero, engine.Value{Number: engine.Int(3)})) },
	"a burn":               func(w *engine.World) { ok(w.Apply(name("Burn"), lurker, hero)) },
	"a base":               func(w *engine.World) { must(w.Write(lurker, name("Haste"), engine.Int(4))) },
	"a move":               func(w *engine.World) { must(w.Move(lurker, engine.Point{engine.Int(w.Tick())})) },
	"a key":                func(w *engine.World) { must(w.SetKey(lurker, "behind the door")) },
	"a link":               func(w *engine.World) { must(w.SetLink(lurker, name("team"), guild)) },
	"an event":             func(w *engine.World) { must(w.Raise(name("Turn"), lurker, friend)) },
	"a new archetype":      func(w *engine.World) { must(w.Turn(lurker, name("Hero"))) },
	"a death":              func(w *engine.World) { must(w.Destroy(lurker)) },
}

func TestServersThatDifferOnlyInASecretSendTheSamePackets(t *testing.T) {
	for secret, do := range secrets {
		t.Run(secret, func(t *testing.T) {
			packets := func(seed int64, hidden bool, do func(*engine.World)) (all []wire.Packet) {
				p := newParty(t, seed)
				p.feed.SendPlaces(true)
				must(p.feed.SetVisible(lurker, !hidden))
				ok(p.server.Apply(name("Thrifty"), hero, lurker))
				for range 4 {
					do(p.server)
					ok(p.server.Apply(name("Burn"), friend, hero))
					must(p.server.Advance(6))
					all = append(all, opened(p.feed.Take()))
				}
				return all
			}
			nothing := secrets["nothing but the seed"]
			assert.Equal(t, packets(1, true, nothing), packets(2, true, do))
			assert.Equal(t, secret == "nothing but the seed", assert.ObjectsAreEqual(packets(1, false, nothing), packets(2, false, do)),
				"the packets differ when the lurker can be seen")
		})
	}
}

func TestWhatAHiddenActorDoesHasNoSource(t *testing.T) {
	p := newParty(t, 1)
	must(p.server.Turn(lurker, name("Hero")))
	must(p.feed.SetVisible(lurker, false))
	p.pass()
	notices(p.client)
	for _, ability := range []string{"Strike", "Bolt"} {
		require.False(t, ok(p.server.Act(lurker, name(ability), engine.AtActor(hero))).Refused())
	}
	must(p.server.Advance(10))
	p.pass()
	var kinds []engine.NoticeKind
	for _, n := range notices(p.client) {
		kinds = append(kinds, n.Kind)
		assert.Equal(t, []engine.Actor{hero, 0}, []engine.Actor{n.Actor, n.Other})
		assert.NotContains(t, []string{"Strike", "Bolt"}, n.Name)
	}
	assert.ElementsMatch(t, []engine.NoticeKind{engine.PoolChanged, engine.Damaged, engine.EffectApplied}, kinds)
	assert.Equal(t, read(p.server, hero, "Health"), read(p.client, hero, "Health"))
	for _, effect := range ok(p.client.Effects(hero)) {
		assert.NotEqual(t, lurker, effect.Source)
	}
}

func TestAStatThatReadsAHiddenActorIsRight(t *testing.T) {
	p := newParty(t, 1)
	must(p.feed.SetVisible(guild, false))
	p.pass()
	ok(p.server.Apply(name("Rallied"), guild, friend))
	p.pass()
	assert.Equal(t, []string{"6", "0"}, []string{read(p.client, hero, "Might"), read(p.client, guild, "Banner")})
	assert.Equal(t, ok(p.server.Pools(hero)), ok(p.client.Pools(hero)))
	assert.Zero(t, ok(p.client.Link(hero, name("team"))))
	assert.True(t, ok(p.client.IsAlly(hero, friend)))
	must(p.server.Advance(20))
	p.pass()
	assert.Equal(t, "1", read(p.client, hero, "Might"))
}

func TestAPreviewOnAReplicaTellsNoComingRoll(t *testing.T) {
	var foreseen, rolled []string
	for seed := range int64(2) {
		p := newParty(t, seed)
		p.pass()
		fork := p.client.Fork()
		ok(fork.Act(hero, name("Strike"), engine.AtActor(lurker)))
		ok(p.server.Act(hero, name("Strike"), engine.AtActor(lurker)))
		foreseen, rolled = append(foreseen, read(fork, lurker, "Health")), append(rolled, read(p.server, lurker, "Health"))
	}
	assert.NotEqual(t, "100", foreseen[0])
	assert.Equal(t, foreseen[0], foreseen[1])
	assert.NotEqual(t, rolled[0], rolled[1])
}
