package world

import (
	"maps"
	"reflect"
)

// ForgetCaches drops every cached stat, those of shapes and those of actors, so that the next read starts from nothing.
func (w *World) ForgetCaches() { w.renewShapes() }

// FreshLimits works out the limits of one of an actor's pools, whatever it has stored.
func (w *World) FreshLimits(id Actor, pool string) (low, high Num) {
	w.begin()
	return w.limitsOf(w.byID(id), w.pools[w.meaningOf(pool).Pool])
}

func nonZero(counts map[string]int) map[string]int {
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
	return counts
}

// InHand counts what only a running step should hold.
func (w *World) InHand() map[string]int {
	return nonZero(map[string]int{
		"frames": w.framesIn, "locals": len(w.stack), "candidates": len(w.found), "handles": len(w.handles), "refs": len(w.refs),
		"bystanders": len(w.standing), "payments": len(w.payments), "terms": len(w.terms), "reads": len(w.reads),
		"unsettled": len(w.unsettled), "rules": len(w.running), "fallen": len(w.fallen),
		"events": w.depth, "creates": w.creating, "acts": w.acting, "procs": w.procs, "routines": w.routines,
	})
}

// Stored counts what the world keeps in its slabs and its arena.
func (w *World) Stored() map[string]int {
	words := len(w.arena.Words)
	free := reflect.ValueOf(&w.arena).Elem().FieldByName("free")
	for class := range free.Len() {
		for next := free.Index(class).Int(); next != 0; next = int64(w.arena.Words[next-1]) {
			words -= (4 + 2*(class%2)) << (class / 2)
		}
	}
	return nonZero(map[string]int{
		"actors": w.actors.Len(), "instances": w.instances.Len(), "waits": w.waits.Len(), "cooldowns": w.cooldowns.Len(),
		"ids": w.index.Len(), "words": words, "bulk": int(w.bulk),
	})
}
