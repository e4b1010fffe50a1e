package replica_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/bridge"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

func TestMain(m *testing.M) { testgen.Main(m) }

func checkProperty(t *testing.T, property func(*testgen.Case)) {
	t.Parallel()
	testgen.Check(t, property, string(ok(os.ReadFile("../../testdata/v1/siege.ledger"))), partyText, bazaarText)
}

// A client is a replica with its feed.
type client struct {
	*testgen.Host
	feed          *engine.Feed
	hides, places bool
}

func join(c *testgen.Case, server *testgen.Host, hides, places bool) *client {
	joined := &client{testgen.NewHost(server.Catalog(), 7), ok(server.OpenFeed()), hides, places}
	joined.feed.SendPlaces(places)
	must(joined.feed.SetActRate(1e9))
	if joined.Listen(everyKind); hides {
		joined.feed.SetVisibleByDefault(c.Below(3) > 0)
	}
	return joined
}

func (cl *client) follow(c *testgen.Case) engine.Update {
	update, err := cl.Follow(cl.feed.Take())
	require.NoError(c, err)
	return update
}

// requireAgrees reads a fork of the server, as filling the server's own caches might hide a change that is not noted.
func (cl *client) requireAgrees(c *testgen.Case, server *testgen.Host) {
	fork := testgen.NewHost(server.Catalog(), 0)
	fork.World = server.Fork()
	call := c.Call()
	want := (&reader{Host: fork, visible: cl.feed.Visible, whole: !cl.hides, places: cl.places, call: call}).readAll()
	got := (&reader{Host: cl.Host, visible: func(engine.Actor) bool { return true }, whole: !cl.hides, places: cl.places, call: call}).readAll()
	for i := range want {
		if !reflect.DeepEqual(want[i], got[i]) {
			require.Equal(c, want[i], got[i], "hides %v, places %v", cl.hides, cl.places)
		}
	}
}

// meddle does to a server what the calls of a case do not.
func meddle(c *testgen.Case, server *testgen.Host, saved *[]byte, snapshot *engine.Snapshot) {
	call := c.Call()
	a := server.Pick(call.Actor)
	switch c.Below(60) {
	case 0:
		*saved = server.Save()
	case 1:
		_, _ = server.Restore(*saved) // There may be no save yet.
	case 2:
		server.Snapshot(snapshot)
	case 3:
		_ = server.Rollback(snapshot) // There may be no snapshot under this catalog.
	case 4:
		ok(server.Reload(c.Load(fmt.Sprintf("%s\n# edit %d\n", c.Text, call.X))))
	case 5, 6:
		_, _, _ = server.ImportActors(ok(server.ExportActors([]engine.Actor{a}))) // Its key may be taken, or the world full.
	case 7, 8, 9:
		_ = server.SetKey(a, fmt.Sprint("key ", call.X%4)) // The key may be taken.
	case 10:
		server.ForgetKey(fmt.Sprint("key ", call.X%4))
	case 11, 12:
		archetypes := server.Names(lang.KindArchetype)
		must(server.Turn(a, archetypes[call.Name%len(archetypes)]))
	case 13, 14, 15:
		if ability := server.Ability(call); ability != nil {
			ok(server.ActWith(a, ability, server.Target(call), inputs(server, a, ability, server.Target(call))...))
		}
	case 16, 17:
		_, _ = server.Preview(a, server.Ability(call), server.Target(call)) // The catalog may have no ability.
	}
}

// inputs returns something that would do for each thing that an ability asks.
func inputs(h *testgen.Host, a engine.Actor, ability *engine.Name, target engine.Target) (with []engine.Value) {
	asks, _ := h.Asks(a, ability, target) // The catalog may have no ability.
	for _, ask := range asks {
		if with = append(with, engine.Value{Name: name(ask.Name), Number: ask.To}); len(ask.Choices) > 0 {
			with[len(with)-1].Actor = ask.Choices[0]
		}
	}
	return with
}

func TestAReplicaAgreesWithItsServerOnEveryRead(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		server, saved, snapshot := c.NewHost(), new([]byte), new(engine.Snapshot)
		clients := []*client{join(c, server, false, true), join(c, server, true, c.Below(2) == 0)}
		for _, cl := range clients {
			cl.follow(c)
		}
		for _, call := range c.Calls {
			server.Do(call)
			c.RNG = testgen.NewRNG(uint64(call.X)<<32 + uint64(call.Y))
			meddle(c, server, saved, snapshot)
			if c.Below(3) == 0 {
				must(clients[1].feed.SetVisible(server.Pick(c.Below(720)), c.Below(2) == 0))
			}
			i := c.Below(6)
			if i >= len(clients) {
				continue
			}
			cl := clients[i]
			switch call := c.Call(); c.Below(20) {
			case 0: // The client comes back, with what it knew.
				cl.feed.Close()
				cl.feed = join(c, server, cl.hides, cl.places).feed
				must(ok2(cl.Reload(server.Catalog())))
			case 1, 2, 3, 4:
				must(cl.Advance(int64(call.X % 40)))
			case 5:
				_, _ = cl.Preview(cl.Pick(call.Actor), cl.Ability(call), engine.AtActor(cl.Pick(call.Other))) // The catalog may have no ability.
			}
			cl.follow(c)
			cl.requireAgrees(c, server)
			notices(cl.World)
		}
	})
}

func ok2[T any](_ T, err error) error { return err }

func TestAReplicaHasTheNoticesOfItsServer(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		server, plain := c.NewHost(), c.NewHost()
		cl := join(c, server, false, c.Below(2) == 0)
		plain.Listen(everyKind)
		var want []engine.Notice
		for _, call := range c.Calls {
			require.Equal(c, plain.Do(call), server.Do(call), "a feed changes no result")
			require.Empty(c, notices(server.World), "the server's host has asked for none")
			if want = append(want, notices(plain.World)...); call.Y%4 == 0 {
				cl.follow(c)
				if got := notices(cl.World); !reflect.DeepEqual(want, got) {
					require.Equal(c, want, got)
				}
				want = nil
			}
		}
		require.Equal(c, plain.Hash(), server.Hash())
	})
}

func TestNoNoticeNamesAHiddenActor(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		server := c.NewHost()
		cl := join(c, server, false, c.Below(2) == 0)
		cl.feed.SetVisibleByDefault(false)
		for _, call := range c.Calls {
			server.Do(call)
			for _, a := range server.Actors() {
				must(cl.feed.SetVisible(a, a%2 == 1))
			}
			if call.Y%4 == 0 {
				cl.follow(c)
				for _, n := range notices(cl.World) {
					require.True(c, (n.Actor == 0 || n.Actor%2 == 1) && (n.Other == 0 || n.Other%2 == 1), "%+v", n)
				}
			}
		}
	})
}

// A listener believes only what notices tell it.
type listener struct {
	pools map[string]engine.Number
	casts map[engine.Actor]string
	used  int
}

func (l *listener) hear(c *testgen.Case, w *engine.World) {
	for _, n := range notices(w) {
		switch n.Kind {
		case engine.PoolChanged:
			l.pools[fmt.Sprint(n.Actor, n.Name)] = n.Value
		case engine.AbilityUsed:
			l.used++
		case engine.CastStarted:
			require.Empty(c, l.casts[n.Actor], "a cast starts before the last has ended")
			l.casts[n.Actor] = n.Name
		case engine.CastEnded:
			require.Equal(c, l.casts[n.Actor], n.Name, "the end of a cast")
			delete(l.casts, n.Actor)
		default:
		}
	}
	// An actor that turns may lose a pool and get it back full, with no notice.
	if strings.Contains(c.Text, " into ") {
		return
	}
	for _, a := range w.Actors() {
		for _, pool := range ok(w.Pools(a)) {
			if heard, told := l.pools[fmt.Sprint(a, pool.Pool)]; told {
				require.Equal(c, pool.Amount, heard, "the last notice of %d's %s", a, pool.Pool)
			}
		}
	}
}

func TestPredictionsLeaveNoTraceAndRepeatNoNotice(t *testing.T) {
	var accepted, refused int
	t.Cleanup(func() { require.Greater(t, min(accepted, refused), 20) })
	checkProperty(t, func(c *testgen.Case) {
		server := c.NewHost()
		cl := join(c, server, false, true)
		cl.follow(c)
		server.Listen(everyKind)
		onServer, onClient := &listener{map[string]engine.Number{}, map[engine.Actor]string{}, 0}, &listener{map[string]engine.Number{}, map[engine.Actor]string{}, 0}
		var packets [][]byte
		unmatched := 0 // the most uses that the client may have heard of, and that the server did not make
		deliver := func() {
			update, err := cl.Follow(packets[0])
			require.NoError(c, err)
			packets, refused, unmatched = packets[1:], refused+len(update.Refused), unmatched+len(update.Refused)
			onClient.hear(c, cl.World)
		}
		receive := func() bool {
			request := cl.NextRequest()
			if request != nil {
				// At its limit on instances, a server accepts a channel and starts none.
				if bridge.World(server.World).State.InstanceCount()+bridge.World(server.World).State.WaitCount() >= server.Limits().Instances {
					unmatched++
				}
				require.NoError(c, cl.feed.Receive(request))
				onServer.hear(c, server.World)
			}
			return request != nil
		}
		for _, call := range c.Calls {
			server.Do(call)
			onServer.hear(c, server.World)
			c.RNG = testgen.NewRNG(uint64(call.X)<<32 + uint64(call.Y))
			must(cl.feed.SetControl(server.Pick(call.Actor), true))
			if own, actors := c.Call(), cl.Controlled(); len(actors) > 0 {
				a, ability, target := cl.Pick(own.Actor), cl.Ability(own), cl.Target(own)
				if answer, err := cl.ActWith(a, ability, target, inputs(cl.Host, a, ability, target)...); err == nil && !answer.Refused() {
					accepted++
				}
				onClient.hear(c, cl.World)
			}
			for c.Below(3) == 0 && receive() {
			}
			if c.Below(3) == 0 {
				packets = append(packets, cl.feed.Take())
			}
			for len(packets) > 0 && c.Below(2) == 0 {
				deliver()
			}
		}
		for receive() {
		}
		for packets = append(packets, cl.feed.Take()); len(packets) > 0; {
			deliver()
		}
		cl.requireAgrees(c, server)
		require.Equal(c, onServer.casts, onClient.casts)
		require.GreaterOrEqual(c, onClient.used, onServer.used)
		require.LessOrEqual(c, onClient.used, onServer.used+unmatched)
	})
}
