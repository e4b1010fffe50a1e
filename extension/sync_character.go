package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// The most that a client's character may be.
const (
	maxCharacterBytes  = 256 << 10
	maxCharacterActors = 1000
)

var characterArrived, characterAnswered gd.Signals

func init() {
	characterArrived = syncClass.Signal("character_arrived(peer: int, ids: Dictionary)",
		`On the server, a client's character is in the world. [param ids] has the new ids by the old ones. The client controls
		none of those actors until you call [method set_controller].`)
	characterAnswered = syncClass.Signal("character_answered(ids: Dictionary)",
		`On a client, the server has answered [method bring]. [param ids] has the new ids by the old ones, and is empty if the server refused.`)

	syncClass.Property("inspect_character: Callable = Callable()",
		`On the server, decides whether a client's character may come in:
		[code]func(peer: int, trial: LedgerWorld, actors: PackedInt64Array) -> bool[/code]. When it is empty, none may.

		A client can write any numbers into its character. [code]trial[/code] is a fork of the world with the character's actors
		in it. Read them there, and mend or destroy any of them: what is left comes in. The fork is freed afterwards.`,
		gd.Hint{}, func(s *syncNode) any {
			if s.inspector == nil {
				return gd.NoCallable{}
			}
			return s.inspector
		}, func(s *syncNode, c *gd.Call) {
			defer s.inspector.Release()
			s.inspector = c.Arg(0).Retain()
		})
	syncClass.Method("bring(bytes: PackedByteArray)",
		`On a client, offers the server a character from [method LedgerWorld.export_actors], as soon as the two are connected.
		It may have 1,000 actors and 256 KiB, and arrives without its waits, shots and casts. [signal character_answered] follows.`,
		func(s *syncNode, c *gd.Call) {
			if character := c.Arg(0).Bytes(); len(character) > maxCharacterBytes {
				c.Fail("a character may have %d bytes, and this has %d", maxCharacterBytes, len(character))
			} else {
				s.characters = append(s.characters, bytes.Clone(character))
			}
		})
}

// admitCharacter lets a client's character into the world if the script agrees, and answers the client.
func (s *syncNode) admitCharacter(peer int64, c *client) {
	character := c.character
	c.character = nil
	ids := map[engine.Actor]engine.Actor{}
	if inspected, inTrial := s.inspect(peer, character); inspected != nil && s.running() {
		s.world.change(func() {
			inWorld, _ := s.world.importActors(inspected, "LedgerSync") // A refusal leaves the map empty.
			for old, id := range inTrial {
				if inWorld[id] != 0 {
					ids[old] = inWorld[id]
				}
			}
		})
	}
	var answer []byte
	for _, old := range slices.Sorted(maps.Keys(ids)) {
		answer, _ = binary.Append(answer, binary.LittleEndian, []engine.Actor{old, ids[old]}) // The items have a fixed size.
	}
	if len(ids) > 0 {
		emitAny(s.Instance, characterArrived, peer, idsIn(answer))
	}
	if s.running() && s.clients[peer] == c && slices.Contains(s.peers(), peer) {
		s.sendPacket(peer, c)
		s.send(peer, characterAnswerMessage, answer)
	}
}

// inspect returns a character as the script has left it, or nil, and the ids that its actors had in the trial.
func (s *syncNode) inspect(peer int64, character []byte) (inspected []byte, ids map[engine.Actor]engine.Actor) {
	if s.inspector == nil || s.inspector.Call("is_null") == true || len(character) > maxCharacterBytes {
		return nil, nil
	}
	character, err := engine.AtRest(character)
	if err != nil {
		return nil, nil
	}
	trial, object := s.world.fork()
	defer func() {
		if object.Release(); !trial.Freed() {
			trial.Call("free")
		}
	}()
	if ids, _, err = trial.importWithoutTakenKeys(character); err != nil || len(ids) > maxCharacterActors {
		return nil, nil
	}
	actors := slices.Sorted(maps.Values(ids))
	answer, _ := s.inspector.Invoke(peer, trial.Object, mapSlice(actors, func(id engine.Actor) int64 { return int64(id) }))
	if _, isBool := answer.(bool); !isBool && s.InTree() {
		s.logOnce(errors.New("`inspect_character` must take a peer, a world and its actors, and return a bool"))
	}
	if answer == true {
		inspected, _ = trial.engine.ExportActors(actors) // A script that has restored the trial has refused.
	}
	return inspected, ids
}

func (s *syncNode) hearOfCharacter(answer []byte) {
	s.characters, s.bringing = s.characters[1:], false
	emitAny(s.Instance, characterAnswered, idsIn(answer))
}

// idsIn reads the pairs of an old id and a new one.
func idsIn(answer []byte) gd.Dict {
	pairs := make([]int64, len(answer)/16*2)
	_, _ = binary.Decode(answer, binary.LittleEndian, pairs) // The bytes are enough.
	return append(gd.Dict{}, mapSlice(pairs, func(id int64) any { return id })...)
}
