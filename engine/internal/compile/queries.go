package compile

import (
	"maps"
	"sync"

	"ledger/engine/internal/event"
	"ledger/engine/internal/selector"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// A Query is an expression or a selector that a host asks for, compiled.
type Query struct {
	Type     ir.Type
	Value    sim.NumExpr
	Selector *selector.Selector
}

// queries holds a catalog's compiled queries, for all its worlds on any goroutine.
type queries struct {
	lock sync.RWMutex
	all  map[any]*Query
}

// maxQueries keeps a host that makes a new text for each call from filling memory.
const maxQueries = 10_000

// QueryFor returns the query with a key. Only the first time, it compiles what check returns, during a header that
// may be nil. It returns nil if check does.
func QueryFor[K comparable](catalog *ir.Catalog, key K, header *event.Event, check func() *ir.Query) *Query {
	whole := compilerOf(catalog)
	cache := &whole.queries
	cache.lock.RLock()
	made := cache.all[key]
	if cache.lock.RUnlock(); made != nil {
		return made
	}
	checked := check()
	if checked == nil {
		return nil
	}
	c := &Compiler{
		program: whole.program, blocks: new(sim.Blocks), header: header,
		formulas: maps.Clone(whole.formulas), reads: new(readSet),
	}
	if made = (&Query{Selector: c.selector(checked.Selector)}); checked.Value != nil {
		made.Type, made.Value = checked.Value.Type(), c.Value(checked.Value)
	}
	cache.lock.Lock()
	defer cache.lock.Unlock()
	if cache.all == nil || len(cache.all) >= maxQueries {
		cache.all = map[any]*Query{}
	}
	cache.all[key] = made
	return made
}
