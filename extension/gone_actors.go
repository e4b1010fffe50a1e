package main

import (
	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A goneIndex finds the ActorGone messages of a queue, which hold what a handler may still ask of an actor that has gone.
// It is filled only when a handler asks.
type goneIndex struct {
	byActor map[engine.Actor]int
	seen    int // how many of the queue's messages it covers
}

// remainsOf returns the ActorGone of a call's first argument while that is in the queue, and otherwise an empty message.
func (w *world) remainsOf(c *gd.Call) message {
	queue := &w.main
	if c.OnWorker() {
		queue = &w.worker
	}
	index := &queue.gone
	for ; index.seen < len(queue.messages); index.seen++ {
		if m := &queue.messages[index.seen]; m.Kind == engine.ActorGone {
			if index.byActor == nil {
				index.byActor = map[engine.Actor]int{}
			}
			index.byActor[m.Actor] = index.seen
		}
	}
	if i, found := index.byActor[actorAt(c, 0)]; found {
		return queue.messages[i]
	}
	return message{}
}

// placeOf returns the place of a call's first argument, or its last place if it has just gone.
func (w *world) placeOf(c *gd.Call) (place engine.Point, placed bool, err error) {
	if alive, err := w.engine.Alive(actorAt(c, 0)); !alive {
		remains := w.remainsOf(c)
		return remains.From, remains.placed, err
	}
	return w.engine.Place(actorAt(c, 0))
}
