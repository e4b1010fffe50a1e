package replica_test

import (
	"bytes"
	"compress/flate"
	"hash/crc32"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
	"ledger/engine/internal/wire"
	"ledger/internal/num"
	"ledger/lang"
)

// edited returns some bytes with a few changed. Each edit is three bytes: where (two), and to what. A fuzzer's own
// bytes seldom get past a checksum, and its own bodies seldom past their first counts.
func edited(data, edits []byte) []byte {
	data = slices.Clone(data)
	for ; len(edits) >= 3 && len(data) > 0; edits = edits[3:] {
		data[(int(edits[0])<<8|int(edits[1]))%len(data)] = edits[2]
	}
	return data
}

func resealed(message, edits []byte, seed uint32) []byte {
	return wire.Seal(edited(message[:len(message)-crc32.Size], edits), seed)
}

func addEdits(f *testing.F, count, ways int) {
	rng := testgen.NewRNG(1)
	for i := range count {
		f.Add([]byte{byte(rng.Below(256)), byte(rng.Below(256)), byte(rng.Below(24))}, uint8(i%ways))
	}
}

// A recording is the first two packets of a busy world.
type recording struct {
	catalog *lang.Catalog
	packets [][]byte
}

func record(text string, hides bool) recording {
	server, rng := testgen.NewHost(ok(testgen.Load(text)), 1), testgen.NewRNG(2)
	r, feed := recording{catalog: server.Catalog()}, ok(server.OpenFeed())
	for range 2 {
		for range 120 {
			server.Do(rng.Call())
		}
		must(feed.SetControl(server.Pick(0), true))
		must(feed.SetVisible(server.Pick(1), !hides))
		r.packets = append(r.packets, feed.Take())
	}
	return r
}

// withBodyEdited returns a packet whose body is not deflated, and has been edited.
func withBodyEdited(data, edits []byte, seed uint32) []byte {
	var packet wire.Packet
	must(wire.Decode(data, &packet))
	plain := packet.Body[1:]
	if packet.Body[0] != 0 {
		plain = ok(io.ReadAll(flate.NewReader(bytes.NewReader(plain))))
	}
	packet.Body = append([]byte{0}, edited(plain, edits)...)
	return wire.Encode(&packet, seed)
}

// FuzzFollow takes its bytes as edits to a packet's body, as edits to the packet, or as the packet itself.
func FuzzFollow(f *testing.F) {
	recordings := []recording{record(partyText, true), record(bazaarText, false)}
	addEdits(f, 400, 12)
	f.Fuzz(func(t *testing.T, data []byte, way uint8) {
		r, number, seed := recordings[way%2], int(way/2%2), uint32(0)
		client := testgen.NewHost(r.catalog, 1)
		if client.Listen(everyKind); number == 1 {
			var first wire.Packet
			must(wire.Decode(r.packets[0], &first))
			ok(client.Follow(r.packets[0]))
			seed = first.Whole.Feed
		}
		switch way / 4 {
		case 0, 1:
			data = withBodyEdited(r.packets[number], data, seed)
		case 2:
			data = resealed(r.packets[number], data, seed)
		case 3:
			data = wire.Seal(data, seed)
		}
		notices(client.World)
		before := client.Hash()
		if _, err := client.Follow(data); err != nil {
			require.ErrorIs(t, err, engine.ErrBadPacket)
			require.Equal(t, before, client.Hash())
			require.Empty(t, notices(client.World))
			require.NoError(t, ok2(client.Follow(r.packets[number])), "the good packet still follows")
			return
		}
		use(client)
		// The next good packet may not fit what the bad one said.
		if _, err := client.Follow(r.packets[1]); err == nil {
			use(client)
		}
		must(client.StopFollowing(1))
		use(client)
	})
}

// use makes every kind of read and call. A replica refuses most of the calls.
func use(h *testgen.Host) {
	rng := testgen.NewRNG(3)
	(&reader{Host: h, visible: func(engine.Actor) bool { return true }, whole: true, places: true, call: rng.Call()}).readAll()
	for range 20 {
		h.Do(rng.Call())
	}
	notices(h.World)
	h.Save()
}

// FuzzReceive takes its bytes as edits to a request, or as the request itself.
func FuzzReceive(f *testing.F) {
	const own, other, hidden engine.Actor = 1, 2, 3
	catalog := ok(testgen.Load(bazaarText))
	requests := []wire.Request{
		{Number: 1, Actor: int64(own), Ability: "Pack", Target: int64(other)},
		{Number: 1, Actor: int64(own), Ability: "Scatter", Point: &[3]num.Num{1 << 40, -5, 0}},
		{Number: 1, Actor: int64(own), Ability: "Trade", Inputs: []wire.Input{{Name: "price", Number: 3_000_000}, {Name: "partner", Actor: int64(other)}}},
	}
	addEdits(f, 300, len(requests))
	f.Fuzz(func(t *testing.T, data []byte, way uint8) {
		server, client := engine.New(catalog, 1), engine.New(catalog, 1)
		for range 3 {
			ok(server.MakeAt(name("Trader"), engine.Point{}))
		}
		feed := ok(server.OpenFeed())
		must(feed.SetControl(own, true))
		must(feed.SetVisible(hidden, false))
		var first wire.Packet
		packet := feed.Take()
		must(wire.Decode(packet, &first))
		ok(client.Follow(packet))
		switch seed := ^first.Whole.Feed; {
		case int(way) < len(requests):
			data = resealed(wire.Encode(requests[way], seed), data, seed)
		case int(way) == len(requests):
			data = wire.Seal(data, seed)
		}
		before := server.Hash()
		server.Listen(engine.AbilityUsed | engine.CastStarted | engine.PoolChanged)
		err := feed.Receive(data)
		packet = feed.Take()
		if err != nil {
			require.ErrorIs(t, err, engine.ErrBadPacket)
		}
		if err != nil || engine.Outcome(opened(packet).Answers[0].Outcome) > engine.Started {
			require.Equal(t, before, server.Hash())
		}
		must(server.Advance(30))
		for _, n := range notices(server) {
			require.NotContains(t, []engine.Actor{n.Actor, n.Other}, hidden)
			require.True(t, n.Kind == engine.PoolChanged || n.Actor == own)
		}
		ok(client.Follow(packet))
		ok(client.Follow(feed.Take()))
	})
}
