package main

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A nodeList lists nodes in the order that they were added. Any thread may use it. Reading it costs no lock and no copy, and a
// reader may go on while a script that it ran changes the list.
type nodeList[T comparable] struct {
	writing sync.Mutex
	members atomic.Pointer[[]T]
}

var worldsInTree, loadedWorlds nodeList[*world]

func (r *nodeList[T]) all() []T {
	if members := r.members.Load(); members != nil {
		return *members
	}
	return nil
}

func (r *nodeList[T]) add(member T) {
	r.writing.Lock()
	defer r.writing.Unlock()
	if !slices.Contains(r.all(), member) {
		members := append(slices.Clone(r.all()), member)
		r.members.Store(&members)
	}
}

func (r *nodeList[T]) remove(member T) {
	r.writing.Lock()
	defer r.writing.Unlock()
	members := slices.DeleteFunc(slices.Clone(r.all()), func(other T) bool { return other == member })
	r.members.Store(&members)
}
