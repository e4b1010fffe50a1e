package replica_test

import (
	_ "embed"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

var (
	//go:embed testdata/party.ledger
	partyText string
	//go:embed testdata/bazaar.ledger
	bazaarText string
)

var name = engine.NewName

// The actors of a party. The hero and the friend are in the guild, and the lurker is their enemy.
const guild, hero, friend, lurker engine.Actor = 1, 2, 3, 4

// A party is a server and one client, which controls the hero.
type party struct {
	t              testing.TB
	server, client *engine.World
	feed           *engine.Feed
}

func newParty(t testing.TB, seed int64) *party {
	catalog := ok(testgen.Load(partyText))
	p := &party{t: t, server: engine.New(catalog, seed), client: engine.New(catalog, 0)}
	ok(p.server.Make(name("Guild"), engine.Value{Name: name("Gold"), Number: engine.Int(9)}))
	for range 2 {
		ok(p.server.MakeAt(name("Hero"), engine.Point{}, engine.Value{Name: name("team"), Actor: guild}))
	}
	ok(p.server.MakeAt(name("Lurker"), engine.Point{engine.Int(20)}))
	p.feed = ok(p.server.OpenFeed())
	must(p.feed.SetControl(hero, true))
	p.client.Listen(everyKind)
	return p
}

// pass carries the client's requests, and then one packet.
func (p *party) pass() engine.Update {
	for request := p.client.NextRequest(); request != nil; request = p.client.NextRequest() {
		require.NoError(p.t, p.feed.Receive(request))
	}
	update, err := p.client.Follow(p.feed.Take())
	require.NoError(p.t, err)
	return update
}

func read(w *engine.World, a engine.Actor, stat string) string {
	return ok(w.Read(a, name(stat))).String()
}
