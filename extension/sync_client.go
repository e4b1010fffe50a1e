package main

import (
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// syncClient is what a LedgerSync holds on a client.
type syncClient struct {
	asked, inStep bool
	// refusedAt is the world's count of loads, plus 1, when it refused a packet. Another load is worth another try.
	refusedAt int
	// characters wait to be sent. The first is on its way if bringing is set.
	characters [][]byte
	bringing   bool
}

var syncSynced, syncFailed, syncActRefused, controlChanged gd.Signals

func init() {
	syncSynced = syncClass.Signal("synced()", `On a client, the server's first packet has been applied.`)
	syncFailed = syncClass.Signal("failed(message: String)",
		`On a client, a packet was refused, as when the server runs a different catalog. The world follows no further, until it
		loads another catalog or connects again.`)
	syncActRefused = syncClass.Signal("act_refused(actor: int, ability: StringName, outcome: LedgerWorld.Outcome)", actRefusedHelp)
	controlChanged = syncClass.Signal("control_changed(actor: int, controlled: bool)", `On a client, this peer can now act with an actor, or no longer can.`)
}

// askServer does a client's work for one frame.
func (s *syncNode) askServer() {
	if s.session.peer.Call("get_connection_status") != int64(connected) || !slices.Contains(s.peers(), serverPeer) {
		return
	}
	if !s.asked || s.refusedAt != 0 && s.refusedAt != s.world.reloads+1 {
		s.asked, s.refusedAt = true, 0
		s.send(serverPeer, joinMessage, nil)
	}
	for request := s.world.engine.NextRequest(); request != nil; request = s.world.engine.NextRequest() {
		s.send(serverPeer, requestMessage, request)
	}
	if s.inStep && !s.bringing && len(s.characters) > 0 {
		s.bringing = true
		s.send(serverPeer, characterMessage, s.characters[0])
	}
}

func (s *syncNode) hearServer(kind int64, bytes []byte) {
	switch {
	case kind == inviteMessage:
		s.syncClient = syncClient{characters: s.characters}
	case kind == packetMessage && s.asked && s.refusedAt == 0:
		s.followServer(bytes)
	case kind == characterAnswerMessage && s.bringing:
		s.hearOfCharacter(bytes)
	}
}

func (s *syncNode) followServer(packet []byte) {
	var update engine.Update
	var err error
	w := s.world
	// Packets that were on their way to an earlier node or world at this path mean nothing to this one.
	if !s.inStep && !engine.IsFirstPacket(packet) {
		return
	}
	w.change(func() { update, err = w.follow(packet, false) })
	if s.inStep = err == nil; !s.InTree() {
		return
	}
	if err != nil {
		s.refusedAt = w.reloads + 1
		s.send(serverPeer, leaveMessage, nil)
		s.logOnce(err)
		emitAny(s.Instance, syncFailed, err.Error())
		return
	}
	for _, refused := range update.Refused {
		emitAny(s.Instance, syncActRefused, int64(refused.Actor), gd.Name(refused.Ability), outcomeNumber(refused.Outcome))
	}
	for _, id := range update.Lost {
		emitAny(s.Instance, controlChanged, int64(id), false)
	}
	for _, id := range update.Gained {
		emitAny(s.Instance, controlChanged, int64(id), true)
	}
	if update.First {
		s.lastError = ""
		emitAny(s.Instance, syncSynced)
	}
}
