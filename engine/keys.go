package engine

import "unicode/utf8"

// SetKey gives an actor a key, by which [World.FindActor] finds the actor in this run, after a restore and after an
// import. Two living actors cannot share a key, but an actor may take the key of one that has gone. The empty key takes
// the actor's key away. Keys are in saves, snapshots and forks. No rule reads them, and they are no part of the hash.
func (w *World) SetKey(a Actor, key string) error {
	switch holder := w.FindActor(key); {
	case w.locked():
		return w.lockError()
	case w.actor(a).Gone():
		return w.checkIDs(a)
	case !utf8.ValidString(key):
		return errorOf(ErrBadArgument, "the key %q is not UTF-8", key)
	case holder != 0 && holder != a:
		return errorOf(ErrBadArgument, "actor %d already has the key %q", holder, key)
	}
	w.sim.State.SetKey(int64(a), key)
	return nil
}

// Key returns an actor's key, or "". An actor that has gone keeps its key until the key is forgotten or used again.
func (w *World) Key(a Actor) string { return w.sim.State.KeyOf(int64(a)) }

// FindActor returns the living actor that has a key, or 0.
func (w *World) FindActor(key string) Actor {
	return Actor(w.sim.State.ByID(w.sim.State.IDOfKey(key)).ID())
}

// KeyDied reports whether the actor that has a key has died or been destroyed.
func (w *World) KeyDied(key string) bool {
	return w.sim.State.IDOfKey(key) != 0 && w.FindActor(key) == 0
}

// ForgetKey takes a key from its actor, living or gone. The world keeps the key of a gone actor until then.
// It does nothing on a replica.
func (w *World) ForgetKey(key string) {
	if w.replica == nil {
		w.sim.State.SetKey(w.sim.State.IDOfKey(key), "")
	}
}
