package main

import (
	"errors"
	"fmt"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A syncNode is the Go side of a LedgerSync. It belongs to the main thread.
type syncNode struct {
	*gd.Instance
	worldPath                    gd.NodePath
	sendRate, actsPerSecond      float64
	visibleByDefault, sendPlaces bool

	world     *world     // nil until it has found one with a catalog
	session   connection // as it was when the node last looked
	lastError string

	syncServer
	syncClient
}

var syncClass = gd.NewClass("LedgerSync", "Node", `Makes a [LedgerWorld] on a client follow the one on the server, over [MultiplayerAPI].

Add it at the same path on the server and on each client, and set [member MultiplayerAPI.multiplayer_peer] as usual. The
server's world runs the rules. A client's world is a replica, with the same reads and signals.

[codeblock]
func _on_peer_joined(peer: int) -> void:
    sync.set_controller(world.make(&"Knight"), peer)
[/codeblock]

That client can then call [method LedgerWorld.act] with the knight. The call answers at once, and starts the cost, the
cooldown and the cast. If the server refuses, those are put back and [signal act_refused] is sent.`,
	func(instance *gd.Instance) *syncNode {
		return &syncNode{Instance: instance, sendRate: 10, actsPerSecond: defaultActsPerSecond, visibleByDefault: true}
	})

var syncsInTree nodeList[*syncNode]

// The messages between the two ends. Each is a kind and some bytes.
const (
	joinMessage      = iota // a client wants a first packet
	leaveMessage            // a client wants no more
	requestMessage          // a client acts
	characterMessage        // a client brings a character
	inviteMessage           // the server's node has come after its clients'
	packetMessage
	characterAnswerMessage
)

// Godot's numbers.
const (
	serverPeer              = 1
	rpcFromAnyPeer          = 1
	transferReliable        = 2
	disconnected, connected = 0, 2
)

func init() {
	syncClass.Property(`world_path: NodePath = ""`, `The world to share. When empty, it is the nearest in the tree.`,
		gd.HintNode("LedgerWorld"), func(s *syncNode) any { return s.worldPath }, func(s *syncNode, c *gd.Call) { s.worldPath = gd.NodePath(c.Text(0)) })
	syncClass.Property("send_rate: float = 10.0", `How many packets the server sends to each client in a second. The answer to an act goes at once.`,
		gd.HintRange("1,60,1,or_greater"), func(s *syncNode) any { return s.sendRate }, func(s *syncNode, c *gd.Call) { setAboveZero(&s.sendRate, c) })
	syncClass.Property("send_places: bool = false", sendPlacesHelp, gd.Hint{}, func(s *syncNode) any { return s.sendPlaces },
		func(s *syncNode, c *gd.Call) {
			s.sendPlaces = c.Bool(0)
			s.eachFeed(func(f *feed) { f.setSendPlaces(s.sendPlaces) })
		})
	syncClass.Property("visible_by_default: bool = true", visibleByDefaultHelp, gd.Hint{}, func(s *syncNode) any { return s.visibleByDefault },
		func(s *syncNode, c *gd.Call) {
			s.visibleByDefault = c.Bool(0)
			s.eachFeed(func(f *feed) { f.setVisibleByDefault(s.visibleByDefault) })
		})
	syncClass.Property("acts_per_second: float = 20.0", actsPerSecondHelp, gd.HintRange("1,60,1,or_greater"),
		func(s *syncNode) any { return s.actsPerSecond }, func(s *syncNode, c *gd.Call) {
			setAboveZero(&s.actsPerSecond, c)
			s.eachFeed(func(f *feed) { _ = f.setActsPerSecond(s.actsPerSecond) }) // The rate is above 0.
		})

	syncClass.Method("get_controlled(peer: int = 0) -> PackedInt64Array",
		`Returns the living actors that a peer controls, oldest first. With 0, it is this peer, which is all that a client can ask.`,
		func(s *syncNode, c *gd.Call) {
			ids := []int64{}
			if s.refresh(); s.world != nil {
				for _, id := range s.controlled(c.Int(0)) {
					if s.world.archetypeOf(id) != "" {
						ids = append(ids, int64(id))
					}
				}
			}
			c.Return(ids)
		})
	syncClass.Method("_receive(kind: int, bytes: PackedByteArray)", `The remote call that carries the node's messages. Do not call it.`,
		func(s *syncNode, c *gd.Call) {
			if s.refresh(); s.world == nil {
				return
			}
			switch from := s.multiplayer().Call("get_remote_sender_id").(int64); {
			case s.session.role == asServer && from != 0:
				s.hearClient(from, c.Int(0), c.Arg(1).Bytes())
			case s.session.role == asClient && from == serverPeer:
				s.hearServer(c.Int(0), c.Arg(1).Bytes())
			}
		})

	// The network goes on while the game is paused.
	gd.EachFrame(func() {
		for _, s := range syncsInTree.all() {
			s.frame()
		}
	})
}

func setAboveZero(setting *float64, c *gd.Call) {
	if c.Float(0) > 0 {
		*setting = c.Float(0)
	} else {
		c.Fail("it must be above 0, and is %v", c.Float(0))
	}
}

// Notify handles the node's notifications.
func (s *syncNode) Notify(_ *gd.Call, what int) {
	switch {
	case gd.InEditor():
	case what == gd.NotificationEnterTree:
		s.Call("rpc_config", gd.Name("_receive"), gd.Dict{"rpc_mode", rpcFromAnyPeer, "transfer_mode", transferReliable})
		syncsInTree.add(s)
	case what == gd.NotificationExitTree:
		syncsInTree.remove(s)
	}
}

// Free closes the node's feeds.
func (s *syncNode) Free() {
	s.dropClients()
	s.inspector.Release()
}

// The roles of a peer.
const (
	offline = iota
	asServer
	asClient
)

// A connection tells one use of the network from the next.
type connection struct {
	role int
	peer gd.Object
	id   int64
}

func (s *syncNode) multiplayer() gd.Object { return s.Find("get_multiplayer") }

func (s *syncNode) connection() connection {
	if !s.InTree() || s.multiplayer() == 0 {
		return connection{}
	}
	peer := s.multiplayer().Find("get_multiplayer_peer")
	if peer == 0 || peer.Is("OfflineMultiplayerPeer") || peer.Call("get_connection_status") == int64(disconnected) {
		return connection{}
	}
	if id := peer.Call("get_unique_id").(int64); id != serverPeer {
		return connection{asClient, peer, id}
	}
	return connection{asServer, peer, serverPeer}
}

// peers returns the peers that are connected, and have passed any authentication.
func (s *syncNode) peers() (ids []int64) {
	if s.InTree() && s.multiplayer().Call("has_multiplayer_peer") == true {
		for _, id := range s.multiplayer().Call("get_peers").([]int32) {
			ids = append(ids, int64(id))
		}
	}
	return ids
}

func (s *syncNode) send(peer int64, kind int, bytes []byte) {
	s.Call("rpc_id", peer, gd.Name("_receive"), kind, bytes)
}

func (s *syncNode) findWorld() *world {
	w, _ := findWorldFrom(s.Object, s.worldPath)
	return w
}

// refresh starts again if the node's world or its connection is not the one that it had.
func (s *syncNode) refresh() {
	var w *world
	if s.InTree() {
		if w = s.findWorld(); w != nil && w.engine == nil {
			w = nil
		}
	}
	now := s.connection()
	if w == s.world && now == s.session {
		return
	}
	if s.dropClients(); w != s.world && s.world != nil || s.session.role == asServer {
		s.controllers = nil
	}
	s.world, s.session, s.syncClient = w, now, syncClient{characters: s.characters}
	switch {
	case w == nil:
	case now.role == asClient:
		w.isClient()
	case now.role == asServer || w.connecting:
		// A client may become the next host, and one that never reached its server goes on alone.
		s.startServing()
		w.change(func() { _ = w.stopFollowing() })
	}
}

func (s *syncNode) frame() {
	if s.Freed() {
		return
	}
	switch s.refresh(); {
	case s.Freed() || !s.InTree():
	case s.world == nil:
		if _, err := findWorldFrom(s.Object, s.worldPath); err != nil && s.session.role != offline {
			s.logOnce(err)
		}
	case s.session.role == asServer:
		s.serve()
	case s.session.role == asClient:
		s.askServer()
	}
}

// running reports whether the node and its world have survived a script.
func (s *syncNode) running() bool { return s.InTree() && s.world != nil && !s.world.Freed() }

func (s *syncNode) logOnce(err error) {
	if err.Error() != s.lastError {
		s.lastError = err.Error()
		gd.Error("LedgerSync", fmt.Sprintf("LedgerSync %s: %v", s.Call("get_path"), err))
	}
}

var errSyncHasNoWorld = errors.New("it has no world with a catalog: add it to the tree with a LedgerWorld, or set `world_path`")

func (s *syncNode) controlled(peer int64) (ids []engine.Actor) {
	if s.world.engine.IsReplica() {
		if peer == 0 || peer == s.session.id {
			return s.world.engine.Controlled()
		}
		return nil
	}
	for id, controller := range s.controllers {
		if controller == max(peer, serverPeer) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}
