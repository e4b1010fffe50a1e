package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// syncServer is what a LedgerSync holds on a server.
type syncServer struct {
	clients     map[int64]*client // by peer
	controllers map[engine.Actor]int64
	inspector   *gd.Retained // or nil

	sentAt   time.Time
	sentTick int64
	// toInvite were connected before this node served, so their first message may have found nobody.
	toInvite []int64
	inviteAt time.Time
}

// A client is a peer, as its server sees it.
type client struct {
	*feed
	object *gd.Retained
	joined bool
	due    bool // it should get a packet in this frame

	wantsToJoin bool
	character   []byte // one that waits to be inspected
	// nextJoin and nextCharacter keep a client from asking for these costly things all the time.
	nextJoin, nextCharacter time.Time
}

const (
	costlyInterval = time.Second
	inviteDelay    = 300 * time.Millisecond
)

var peerJoined, peerLeft gd.Signals

func init() {
	peerJoined = syncClass.Signal("peer_joined(peer: int)",
		`On the server, a client's world is ready for its first packet. Choose here what the client sees and controls.`)
	peerLeft = syncClass.Signal("peer_left(peer: int)",
		`On the server, a client that had joined has disconnected. Its actors stay in the world, and until the handlers have
		run [method get_controlled] still lists them.`)

	serverMethod("set_controller(actor: int, peer: int)",
		`On the server, lets a peer act with an actor, in place of any other peer. With 0, only the server can.`,
		func(s *syncNode, c *gd.Call) error { return s.setController(actorAt(c, 0), c.Int(1)) })
	serverMethod("get_controller(actor: int) -> int", `On the server, returns the peer that controls an actor, or 0.`,
		func(s *syncNode, c *gd.Call) error {
			c.ReturnInt(s.controllers[actorAt(c, 0)])
			return nil
		})
	serverMethod("set_visible(actor: int, peer: int, visible: bool)",
		`On the server, shows an actor to a connected peer, or hides it. A hidden actor is gone to that client, and comes back
		whole when it is shown. The server's own peer sees everything.`,
		func(s *syncNode, c *gd.Call) error {
			if c.Int(1) == serverPeer {
				return nil
			}
			client, err := s.client(c.Int(1))
			if err != nil {
				return err
			}
			return client.engine.SetVisible(actorAt(c, 0), c.Bool(2))
		})
	serverMethod("get_feed(peer: int) -> LedgerFeed",
		`On the server, returns the feed of a connected peer, to give that client settings of its own. Do not take from it.`,
		func(s *syncNode, c *gd.Call) error {
			client, err := s.client(c.Int(0))
			if err == nil {
				c.Return(client.object)
			}
			return err
		})
}

var errOnClient = errors.New("only the server can call it, and this peer is a client")

func serverMethod(declaration, help string, run func(*syncNode, *gd.Call) error) {
	syncClass.Method(declaration, help, func(s *syncNode, c *gd.Call) {
		var err error
		switch s.refresh(); {
		case !s.running():
			err = errSyncHasNoWorld
		case s.session.role == asClient:
			err = errOnClient
		default:
			err = run(s, c)
		}
		if err != nil {
			c.Fail("%v", err)
		}
	})
}

func (s *syncNode) startServing() { s.toInvite, s.inviteAt = s.peers(), time.Now().Add(inviteDelay) }

// client returns a connected peer's client, and opens its feed the first time.
func (s *syncNode) client(peer int64) (*client, error) {
	if known := s.clients[peer]; known != nil {
		return known, nil
	}
	if !slices.Contains(s.peers(), peer) {
		return nil, fmt.Errorf("no peer with the id %d is connected", peer)
	}
	f, object, err := s.world.openFeed()
	if err != nil {
		return nil, err
	}
	f.setVisibleByDefault(s.visibleByDefault)
	f.setSendPlaces(s.sendPlaces)
	_ = f.setActsPerSecond(s.actsPerSecond) // The rate is above 0.
	for _, id := range s.controlled(peer) {
		_ = f.engine.SetControl(id, true) // A rollback may have taken the id away.
	}
	if s.clients == nil {
		s.clients = map[int64]*client{}
	}
	s.clients[peer] = &client{feed: f, object: object}
	return s.clients[peer], nil
}

func (s *syncNode) eachFeed(do func(*feed)) {
	for _, c := range s.clients {
		do(c.feed)
	}
}

func (s *syncNode) dropClients() {
	for peer := range s.clients {
		s.dropClient(peer)
	}
}

func (s *syncNode) dropClient(peer int64) {
	if c := s.clients[peer]; c != nil {
		c.Free()
		c.object.Release()
		delete(s.clients, peer)
	}
}

func (s *syncNode) setController(id engine.Actor, peer int64) error {
	if _, err := s.world.engine.Alive(id); err != nil {
		return err
	}
	if peer < 0 {
		return fmt.Errorf("no peer has the id %d", peer)
	}
	if s.controllers == nil {
		s.controllers = map[engine.Actor]int64{}
	}
	was := s.controllers[id]
	if s.controllers[id] = peer; peer == 0 {
		delete(s.controllers, id)
	}
	for _, each := range [...]int64{was, peer} {
		if c := s.clients[each]; c != nil && was != peer {
			_ = c.engine.SetControl(id, each == peer) // The id is known.
			c.due = true
		}
	}
	return nil
}

// forgetControllers follows a restore, as the ids that the save never knew will go to other actors.
func (w *world) forgetControllers() {
	for _, s := range syncsInTree.all() {
		if s.world == w {
			maps.DeleteFunc(s.controllers, func(id engine.Actor, _ int64) bool {
				_, err := w.engine.Alive(id)
				return err != nil
			})
		}
	}
}

// hearClient takes a message from a peer that may be lying. A bad message is dropped unlogged, or it could flood the log.
func (s *syncNode) hearClient(peer, kind int64, bytes []byte) {
	c, err := s.client(peer)
	switch {
	case err != nil:
	case kind == joinMessage:
		c.wantsToJoin = true
	case kind == leaveMessage:
		c.joined, c.wantsToJoin = false, false
	case kind == requestMessage && c.joined:
		s.world.change(func() { c.due = c.engine.Receive(bytes) == nil || c.due })
	case kind == characterMessage && c.joined && c.character == nil:
		c.character = append([]byte{}, bytes[:min(len(bytes), maxCharacterBytes+1)]...)
	}
}

// serve does a server's work for one frame. Any signal may free the node or the world, or drop a peer.
func (s *syncNode) serve() {
	now, w := time.Now(), s.world
	// A game that runs faster than the clock gets its packets by its ticks.
	seconds := max(now.Sub(s.sentAt).Seconds(), float64(w.engine.Tick()-s.sentTick)/float64(w.engine.Rate()))
	allDue := seconds*s.sendRate >= 1-tickTolerance
	if allDue {
		s.sentAt, s.sentTick = now, w.engine.Tick()
	}
	peers := s.peers()
	if len(s.toInvite) > 0 && now.After(s.inviteAt) {
		for _, peer := range s.toInvite {
			if c := s.clients[peer]; slices.Contains(peers, peer) && (c == nil || !c.joined && !c.wantsToJoin) {
				s.send(peer, inviteMessage, nil)
			}
		}
		s.toInvite = nil
	}
	for _, peer := range slices.Sorted(maps.Keys(s.clients)) {
		c := s.clients[peer]
		switch {
		case !s.running() || c == nil:
			continue
		case !slices.Contains(peers, peer):
			s.sayGoodbye(peer, c)
		case c.wantsToJoin && !now.Before(c.nextJoin):
			c.engine.Restart()
			first := c.nextJoin.IsZero()
			if c.wantsToJoin, c.joined, c.due, c.nextJoin = false, true, true, now.Add(costlyInterval); first {
				emitAny(s.Instance, peerJoined, peer)
			}
		case c.character != nil && !now.Before(c.nextCharacter):
			c.nextCharacter = now.Add(costlyInterval)
			s.admitCharacter(peer, c)
		default:
			continue
		}
		peers = s.peers()
	}
	for peer, c := range s.clients {
		if s.running() && (allDue || c.due) && slices.Contains(peers, peer) {
			s.sendPacket(peer, c)
		}
	}
}

func (s *syncNode) sendPacket(peer int64, c *client) {
	if c.due = false; c.joined {
		s.send(peer, packetMessage, c.take(false))
	}
}

func (s *syncNode) sayGoodbye(peer int64, c *client) {
	if s.dropClient(peer); !c.nextJoin.IsZero() {
		emitAny(s.Instance, peerLeft, peer)
	}
	maps.DeleteFunc(s.controllers, func(_ engine.Actor, controller int64) bool { return controller == peer })
}
