package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// The methods that carry actors from one world to another.
func init() {
	queryMethod("export_actors(actors: PackedInt64Array) -> PackedByteArray",
		`Returns some living actors and all that lies in their piles, with their effects, cooldowns and waits, as bytes for
		[method import_actors]. The actors stay in this world. The bytes are a save, and open under a later catalog too.`,
		func(w *world, c *gd.Call) (any, error) { return w.engine.ExportActors(w.actors(c.Arg(0))) })
	changeMethod("import_actors(bytes: PackedByteArray) -> Dictionary",
		`Adds the actors from [method export_actors] to this world, and returns their new ids by their old ones. No
		[code]on start[/code] runs. A link or a source outside the set is joined by its key if this world has that key, and is
		otherwise none.

		Bad bytes change nothing, and the result is empty. [method get_problems] says why, or what a change of catalog lost.`,
		func(w *world, c *gd.Call) error {
			ids, err := w.importActors(c.Arg(0).Bytes(), "LedgerWorld.import_actors")
			result := gd.Dict{}
			for _, old := range slices.Sorted(maps.Keys(ids)) {
				result = append(result, int64(old), int64(ids[old]))
			}
			c.Return(result)
			return err
		})
}

func (w *world) importActors(bytes []byte, where string) (map[engine.Actor]engine.Actor, error) {
	ids, report, err := w.engine.ImportActors(bytes)
	if errors.Is(err, engine.ErrBadArgument) {
		ids, report, err = w.importWithoutTakenKeys(bytes)
	}
	if w.recordLosses(where, report, err); err != nil {
		return nil, err
	}
	added := slices.Sorted(maps.Values(ids))
	w.afterCall(message{task: func(w *world) {
		for _, node := range w.sortedNodes() {
			id := w.actorWithKeyOf(node)
			if _, isNew := slices.BinarySearch(added, id); isNew && node.InTree() && !node.hasLivingActor() && w.nodes[id] == nil {
				w.unbindNode(node)
				w.bindNode(node, id)
			}
		}
		for _, id := range added {
			// The place that an actor had in another world means nothing here, so its node stays where it is.
			w.settleKey(w.engine.Key(id))
			w.createScene(id)
		}
	}})
	return ids, nil
}

// importWithoutTakenKeys lets in actors whose default keys are taken here, as between two games of one level. They
// come without those keys. A key that somebody typed is still refused.
func (w *world) importWithoutTakenKeys(bytes []byte) (map[engine.Actor]engine.Actor, engine.Report, error) {
	holders := map[string]engine.Actor{}
	trial := engine.New(w.engine.Catalog(), 0)
	ids, _, _ := trial.ImportActors(bytes) // The import below reports any error.
	for _, id := range ids {
		key := trial.Key(id)
		if holder := w.engine.FindActor(key); holder != 0 && strings.Contains(key, defaultKeyMark) {
			holders[key] = holder
			w.engine.ForgetKey(key)
		}
	}
	ids, report, err := w.engine.ImportActors(bytes)
	for key, holder := range holders {
		w.engine.ForgetKey(key)
		_ = w.engine.SetKey(holder, key) // The actor is living, and the key is free.
	}
	return ids, report, err
}

// moveNodesFrom brings in the actors of the nodes that are entering this world's part of the tree from another world,
// which may have been freed. They come together, so that their links and piles hold. After an error they stay behind.
func (w *world) moveNodesFrom(from *world) {
	var nodes []*actorNode
	var ids []engine.Actor
	for _, node := range from.sortedNodes() {
		id := cmp.Or(node.id, node.idInFreedWorld)
		if !node.entering || node.nearestWorld == w || from.archetypeOf(id) == "" {
			continue
		}
		if nearest, _ := node.findWorld(); nearest != w {
			continue
		}
		node.nearestWorld = w
		nodes, ids = append(nodes, node), append(ids, id)
	}
	if len(nodes) == 0 {
		return
	}
	var moved map[engine.Actor]engine.Actor
	w.setListeners(w.Listeners())
	bytes, err := from.engine.ExportActors(ids)
	if err == nil {
		moved, err = w.importActors(bytes, "LedgerActor")
	}
	if err != nil {
		nodes[0].logError(fmt.Errorf("its actor cannot move to the world at %s: %w", w.Call("get_path"), err))
		return
	}
	for i, node := range nodes {
		from.removeNode(node)
		w.bindNode(node, moved[ids[i]])
		node.syncPosition()
	}
	w.deliver(w.engine.Next(), false)
	if from.Freed() {
		return
	}
	from.setListeners(from.Listeners())
	for _, id := range slices.Sorted(maps.Keys(moved)) {
		from.destroyAndForget(id)
	}
	from.deliver(from.engine.Next(), false)
}

// destroyAndForget destroys an actor that has only left, so that a later node with its key is not told that it died.
func (w *world) destroyAndForget(id engine.Actor) {
	key := w.engine.Key(id)
	_ = w.engine.Destroy(id) // An id that the world never gave has nothing to destroy.
	if key != "" {
		w.engine.ForgetKey(key)
	}
}
