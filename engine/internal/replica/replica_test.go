package replica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

func TestAReplicaEstimatesAndDescribesAsItsServerDoes(t *testing.T) {
	for _, guildShown := range []bool{true, false} {
		p := newParty(t, 1)
		must(p.feed.SetVisible(guild, guildShown))
		ok(p.server.Apply(name("Rallied"), guild, friend))
		if guildShown {
			ok(p.server.Apply(name("Thrifty"), hero, friend))
		}
		p.pass()
		for _, ability := range []string{"Strike", "Bolt", "Drain", "Shoot"} {
			want := ok(p.server.Estimate(hero, name(ability), engine.AtActor(lurker)))
			require.Positive(t, want.Damage.Mean)
			assert.Equal(t, want, ok(p.client.Estimate(hero, name(ability), engine.AtActor(lurker))), "%s, with the guild shown: %v", ability, guildShown)
			assert.Equal(t, ok(p.server.Describe(lang.KindAbility, name(ability), hero)), ok(p.client.Describe(lang.KindAbility, name(ability), hero)))
		}
	}
}

func TestAReplicaEstimatesWithTablesSlotsAndShots(t *testing.T) {
	catalog := ok(testgen.Load(bazaarText))
	server, client := engine.New(catalog, 1), engine.New(catalog, 2)
	bear, trader := ok(server.Make(name("Bear"))), ok(server.Make(name("Trader")))
	must(server.SetSlot(trader, name("Hide"), name("Edged")))
	ok(client.Follow(ok(server.OpenFeed()).Take()))
	for _, w := range []*engine.World{server, client} {
		assert.Equal(t, engine.Int(9), ok(w.Estimate(bear, name("Maul"), engine.AtActor(trader))).Damage.Mean)
		assert.Equal(t, engine.Int(3), ok(w.Estimate(trader, name("Scatter"), engine.AtActor(bear))).Damage.Mean)
	}
}

func TestAReplicaWatchesStats(t *testing.T) {
	for _, guildShown := range []bool{true, false} {
		p := newParty(t, 1)
		must(p.feed.SetVisible(guild, guildShown))
		p.pass()
		p.client.Listen(engine.StatChanged)
		must(p.client.WatchStat(hero, name("Might")))
		var heard []string
		for _, change := range []func(){
			func() { ok(p.server.Apply(name("Rallied"), guild, friend)) },
			func() { ok(p.server.Deal(hero, 0, engine.Value{Number: engine.One})) },
			func() { must(p.server.Advance(20)) },
			func() { must(p.server.Write(hero, name("Might"), engine.Int(3))) },
			func() { ok(p.server.Reload(ok(testgen.Load("stat First\n" + partyText)))) },
			func() { must(p.server.Write(hero, name("Might"), engine.Int(4))) },
		} {
			change()
			p.pass()
			for _, n := range notices(p.client) {
				if n.Kind == engine.StatChanged {
					heard = append(heard, n.Value.String())
				}
			}
		}
		assert.Equal(t, []string{"6", "1", "3", "4"}, heard, "with the guild shown: %v", guildShown)
	}
}

func TestACountSkipsAMemberWhileThatLiesInAPile(t *testing.T) {
	catalog := ok(testgen.Load(bazaarText))
	server, client := engine.New(catalog, 1), engine.New(catalog, 1)
	leader, carrier := ok(server.Make(name("Bear"))), ok(server.Make(name("Bear")))
	member := ok(server.Make(name("Pebble"), engine.Value{Name: name("team"), Actor: leader}))
	feed := ok(server.OpenFeed())
	ranks := func() string {
		ok(client.Follow(feed.Take()))
		return read(client, leader, "Ranks")
	}
	assert.Equal(t, "1", ranks())
	must(server.Put(member, carrier, name("Bag"), false))
	assert.Equal(t, "0", ranks())
	must(server.Take(member))
	assert.Equal(t, "1", ranks())
}

func TestACooldownThatCountsEventsRunsDownOnAReplica(t *testing.T) {
	catalog := ok(testgen.Load("event Turn\npool Faith\narchetype Monk\n  grants Pray\nability Pray\n  cooldown 3 Turn\n  gain Faith 1\n"))
	server, client := engine.New(catalog, 1), engine.New(catalog, 1)
	abbot, monk, feed := ok(server.Make(name("Monk"))), ok(server.Make(name("Monk"))), ok(server.OpenFeed())
	ok(server.Act(monk, name("Pray"), engine.Target{}))
	for left := int64(3); left >= 0; left-- {
		ok(client.Follow(feed.Take()))
		assert.Equal(t, left, ok(client.Abilities(monk))[0].Remaining)
		must(server.Raise(name("Turn"), monk, abbot))
	}
}

func TestAnActorThatARollbackBringsBackHasItsOldPlace(t *testing.T) {
	p, snapshot := newParty(t, 1), new(engine.Snapshot)
	p.feed.SendPlaces(true)
	p.pass()
	p.server.Snapshot(snapshot)
	must(p.server.Move(lurker, engine.Point{engine.Int(99)}))
	must(p.server.Destroy(lurker))
	must(p.server.Rollback(snapshot))
	p.pass()
	place, _, err := p.client.Place(lurker)
	require.NoError(t, err)
	assert.Equal(t, engine.Point{engine.Int(20)}, place)
}

func TestTimersRunDownBetweenPackets(t *testing.T) {
	p := newParty(t, 1)
	for _, ability := range []string{"Strike", "Dash", "Dash", "Drain"} {
		require.False(t, ok(p.server.Act(hero, name(ability), engine.AtActor(lurker))).Refused())
	}
	ok(p.server.Apply(name("Burn"), hero, lurker))
	p.pass()
	for range 19 {
		must(p.server.Advance(1))
		must(p.client.Advance(1))
		require.Equal(t, ok(p.server.Effects(hero)), ok(p.client.Effects(hero)))
		require.Equal(t, ok(p.server.Abilities(hero)), ok(p.client.Abilities(hero)))
	}
}

func TestAPredictionIsConfirmedOrUndone(t *testing.T) {
	for _, ability := range []string{"Strike", "Bolt", "Drain", "Dash", "Hire"} {
		for _, refused := range []bool{false, true} {
			p := newParty(t, 1)
			p.pass()
			notices(p.client)
			p.server.Listen(everyKind)
			state := func(w *engine.World) []any {
				return []any{ok(w.Abilities(hero)), ok(w.Pools(hero)), ok(w.Pools(guild))}
			}
			before := state(p.client)
			require.False(t, ok(p.client.Act(hero, name(ability), engine.AtActor(lurker))).Refused())
			assert.NotEqual(t, before, state(p.client), ability)
			must(p.feed.SetControl(hero, !refused))
			update := p.pass()
			assert.Equal(t, state(p.server), state(p.client), ability)
			if refused {
				assert.Equal(t, before, state(p.client), ability)
				assert.Equal(t, []engine.RefusedAct{{Actor: hero, Ability: ability, Outcome: engine.NotGranted}}, update.Refused)
			} else {
				assert.ElementsMatch(t, notices(p.server), notices(p.client), ability)
			}
		}
	}
}

func TestAPredictedCastHasItsAimAndItsInputs(t *testing.T) {
	catalog := ok(testgen.Load(bazaarText))
	server, client := engine.New(catalog, 1), engine.New(catalog, 1)
	first, second := ok(server.Make(name("Trader"))), ok(server.Make(name("Trader")))
	feed := ok(server.OpenFeed())
	must(feed.SetControl(first, true))
	must(feed.SetControl(second, true))
	ok(client.Follow(feed.Take()))
	for _, w := range []*engine.World{server, client} {
		inputs := []engine.Value{{Name: name("price"), Number: engine.Int(7)}, {Name: name("partner"), Actor: second}}
		require.Equal(t, engine.Started, ok(w.ActWith(first, name("Trade"), engine.Target{}, inputs...)).Outcome)
		require.Equal(t, engine.Started, ok(w.Act(second, name("Scatter"), engine.AtPoint(engine.Point{3, 4}))).Outcome)
	}
	assert.Equal(t, ok(server.Abilities(second)), ok(client.Abilities(second)))
	fork := client.Fork()
	must(fork.Advance(5))
	assert.Equal(t, "83", read(fork, first, "Coins"))
}

func TestAReplicaRefusesEveryChange(t *testing.T) {
	p := newParty(t, 1)
	p.feed.SendPlaces(true)
	p.pass()
	w, before, one := p.client, p.client.Hash(), engine.Value{Number: engine.One}
	_, _, importing := w.ImportActors(ok(p.server.ExportActors([]engine.Actor{friend})))
	for call, err := range map[string]error{
		"Make": ok2(w.Make(name("Hero"))), "Destroy": w.Destroy(hero), "Turn": w.Turn(hero, name("Lurker")),
		"Write": w.Write(hero, name("Mana"), 1), "SetLink": w.SetLink(hero, name("team"), 0), "SetKey": w.SetKey(hero, "hero"),
		"Put": w.Put(friend, hero, name("Bag"), false), "Take": w.Take(friend), "Shuffle": w.Shuffle(hero, name("Bag")),
		"Move": w.Move(hero, engine.Point{1}), "ClearPlace": w.ClearPlace(hero), "Interrupt": w.Interrupt(hero),
		"Deal": ok2(w.Deal(hero, 0, one)), "Heal": ok2(w.Heal(hero, 0, engine.One)), "Raise": w.Raise(name("Turn"), hero, 0),
		"Apply": ok2(w.Apply(name("Burn"), hero, 0)), "Remove": ok2(w.Remove(name("Mortal"), hero)),
		"Act": ok2(w.Act(friend, name("Dash"), engine.Target{})), "Hit": ok2(w.Hit(hero, lurker)),
		"Restore": ok2(w.Restore(p.server.Save())), "ImportActors": importing, "OpenFeed": ok2(w.OpenFeed()),
	} {
		assert.ErrorIs(t, err, engine.ErrReplica, call)
	}
	assert.Equal(t, before, w.Hash())
}

func TestAPacketIsSmallWhileOnlyTimersRun(t *testing.T) {
	p := newParty(t, 1)
	must(p.server.Advance(1 << 20))
	ok(p.server.Apply(name("Rallied"), guild, hero))
	ok(p.server.Act(hero, name("Bolt"), engine.AtActor(lurker)))
	p.pass()
	must(p.server.Advance(5))
	must(p.server.Move(hero, engine.Point{engine.One}))
	assert.Less(t, len(p.feed.Take()), 32)
}

func TestARestoreSendsNoRules(t *testing.T) {
	p := newParty(t, 1)
	first := p.feed.Take()
	ok(p.server.Restore(p.server.Save()))
	assert.Less(t, len(p.feed.Take()), len(first)+16)
}
