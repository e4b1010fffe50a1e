package state

import (
	"iter"
	"maps"
	"sync/atomic"
)

// A keyTable ties the host's keys to actors. A key stays when its actor goes, which is how a host learns of a death.
// Copies of a state share one table, and the first of them to change a key takes a table of its own.
type keyTable struct {
	ids    map[string]int64
	keys   map[int64]string
	shared atomic.Bool
}

// share returns the table, for a copy of the state to hold. The nil table is empty.
func (t *keyTable) share() *keyTable {
	if t != nil {
		t.shared.Store(true)
	}
	return t
}

func (s *State) writableKeys() *keyTable {
	if s.keys == nil {
		s.keys = &keyTable{ids: map[string]int64{}, keys: map[int64]string{}}
	} else if s.keys.shared.Load() {
		s.keys = &keyTable{ids: maps.Clone(s.keys.ids), keys: maps.Clone(s.keys.keys)}
	}
	return s.keys
}

// KeyOf returns the key of an actor, living or gone, or "".
func (s *State) KeyOf(id int64) string {
	if s.keys == nil {
		return ""
	}
	return s.keys.keys[id]
}

// IDOfKey returns the id of the actor, living or gone, that has a key, or 0.
func (s *State) IDOfKey(key string) int64 {
	if s.keys == nil {
		return 0
	}
	return s.keys.ids[key]
}

// SetKey gives an actor a key in place of its last, and takes that key from any other actor. "" is no key.
func (s *State) SetKey(id int64, key string) {
	if s.KeyOf(id) == key {
		return
	}
	t := s.writableKeys()
	if s.journal.keys {
		s.journal.written = append(s.journal.written, id, t.ids[key])
	}
	delete(t.ids, t.keys[id])
	delete(t.keys, id)
	if key != "" {
		delete(t.keys, t.ids[key])
		t.ids[key], t.keys[id] = id, key
	}
}

// Keys yields each id that has a key, and the key, in no order.
func (s *State) Keys() iter.Seq2[int64, string] {
	var keys map[int64]string
	if s.keys != nil {
		keys = s.keys.keys
	}
	return maps.All(keys)
}
