package world

import (
	"math"
	"math/rand/v2"

	"ledger/engine/internal/grid"
	"ledger/engine/internal/store"
	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
	"ledger/internal/num"
)

type (
	// Num is a number, or a duration in millionths of a tick.
	Num = num.Num
	// Actor is an actor's id.
	Actor int64
	// Point is a place.
	Point = grid.Point

	ref = store.Ref
)

// unknown marks a value that is not worked out. It is outside the range of numbers.
const unknown Num = math.MinInt64

// state is all that decides a world's future, with the caches that lie among it. Only its containers and its table
// of shapes are pointers, so copying it is a snapshot.
type state struct {
	counters
	shapes    *shapeTable
	actors    store.Slab[actor]
	instances store.Slab[instance]
	waits     store.Slab[wait]
	cooldowns store.Slab[cooldown]
	arena     store.Arena
	index     store.Index
	timers    wheel.Wheel
	rosters   []store.Roster
	auraGiven []handle
}

type counters struct {
	tick   int64
	lastID int64
	// seq numbers instances, waits and counts of events as they start, which tells what is older than what.
	seq   int64
	draws rand.PCG
	bulk  int64 // the words that count toward maxBulk
}

// The rosters. After these comes one of bystanders for each event.
const (
	everyone = iota
	withAuras
	withAutos
	bystanders
)

func newState(p *program) state {
	return state{
		shapes:    newShapeTable(p),
		actors:    store.NewSlab[actor](),
		instances: store.NewSlab[instance](),
		waits:     store.NewSlab[wait](),
		cooldowns: store.NewSlab[cooldown](),
		index:     store.NewIndex(),
		rosters:   make([]store.Roster, bystanders+len(p.Events)),
	}
}

// An actor is living, or a ghost: a place and a side that waits still name. The point that an ability is aimed at is
// a ghost too. Slot 0 is none, which has no bases and no effects.
type actor struct {
	// What a search or a hit needs comes first, to share a line of the processor's cache.
	ref      ref // 0 unless living
	shape    int32
	flags    actorFlags
	words    store.Span // its links, then what its shape lays out
	owner    int32      // the slot of the actor in whose pile it lies
	counting int32      // how many of its instances, cooldowns and waits count events
	// poolsRead has a bit for each pool, modulo 64, that a cached stat or a pool's limit has read.
	poolsRead uint64
	place     Point

	// autosSleep is a tick before which all its autos are known to be on cooldown.
	autosSleep int64
	cooldowns  int32 // the first of a list
	cast       int32 // a wait

	limits   int32      // those of the shape that its pools were last fitted to
	stamp    uint32     // rises as its cached stats are dropped
	cells    store.Span // its own cached stats
	watchers store.Span
	reading  int32 // how many of its stats are being worked out

	lists    store.Span // the ends of its piles, queues and counting waits, once it has any
	pile     ir.PileID
	inPile   chain
	down     ir.EffectID // the effect that keeps it dying, if flagged knockedOut
	pins     int32       // how many waits and running abilities name it
	ghost    ref
	lastSide int64
}

type actorFlags uint16

const (
	placed actorFlags = 1 << iota
	dying
	knockedOut
	doomed    // destroyed, and going as the step ends
	forming   // its pools are not filled yet
	unsettled // waiting to have its pools' limits worked out
	cached    // some of its cells hold a value
	stray     // it has moved since the grid was built
	aSide     // an allegiance link has pointed to it
)

// chain links a value in a slab to its neighbours in a list.
type chain struct{ prev, next int32 }

// An instance is one application of an effect.
type instance struct {
	seq    int64 // 0 once it has ended
	holder int32
	effect ir.EffectID
	source ref
	stacks int64
	chain
	keeps store.Span
	pins  int16 // how many of its blocks are running: it is freed only at 0
	flags instanceFlags
	timer
}

type instanceFlags uint8

const (
	fromAura   instanceFlags = 1 << iota
	covered                  // an aura has found its holder in this tick
	handedOver               // and the oldest such aura is not its source
	innate                   // its holder's archetype has it
	ownCount                 // it counts the events that its lasts line describes
)

// handle names an instance that may have ended.
type handle struct {
	seq  int64
	slot int32
}

// A timer runs out in a tick, or after a count of events.
type timer struct {
	unit   timerUnit
	event  ir.EventID
	due    int64 // the tick, or the events left
	length int64 // the whole of it, in ticks or events
	since  int64 // an event that began before this seq does not count
}

type timerUnit uint8

const (
	never timerUnit = iota
	inTicks
	inEvents
)

// A cooldown is one cooldown of one actor. It stays in the actor's list when it has ended.
type cooldown struct {
	key     int32 // indexes program.cooldowns
	next    int32
	charges int64 // those in hand while it runs
	carry   Num
	timer
}

// A wait is a pending wait block, cast or channel.
type wait struct {
	seq      int64
	kind     waitKind
	periodic bool
	code     int32 // indexes the wait blocks, or the abilities
	list     int32 // one more than the index of the holder's list that it is in, or 0
	cause    int32 // indexes program.causes
	holder   ref
	other    ref // whom its events are credited to, or the target of a cast
	chain
	captures store.Span
	instance handle
	end      int64 // a channel's last tick
	carry    Num
	timer
}

type waitKind uint8

const (
	blockWait waitKind = iota
	castWait
	channelWait
)

// World is one running catalog.
type World struct {
	state
	*program
	code  *compiler // the program's own, or a play's, which knows more wait blocks
	none  *actor
	model map[ir.ArchetypeID]*actor // actors with only an archetype's bases

	limits Limits
	stepState
	readState
	noticeQueue
	observer
	space     space
	rehearsal *Snapshot // where a preview keeps the world

	frames         []*frame
	framesIn       int
	events         []*event
	stack          []Num // the locals of all frames
	found          []candidate
	handles        []handle
	standing       []standing
	refs           []ref
	covers         []cover
	raised         []int // for each event, how many were not cancelled
	bill, payments []payment
	answer         Answer
	given          []givenValue
	settings       []setting
}

// New returns an empty world.
func New(catalog *ir.Catalog, seed int64) *World {
	w := &World{limits: DefaultLimits}
	w.listening = Faulted
	p := programOf(catalog)
	w.adopt(p.compiler, newState(p))
	w.Seed(seed)
	return w
}

// adopt makes the world run some code on some state.
func (w *World) adopt(code *compiler, s state) {
	w.code, w.program, w.state = code, code.program, s
	w.raised = make([]int, len(w.Events))
	w.forgetDerived()
}

// forgetDerived drops what the world has worked out from a state that it no longer has.
func (w *World) forgetDerived() {
	w.none = w.actors.At(0)
	w.model = nil
	w.space.stale = true
}

// living returns the actor that r names, or none.
func (w *World) living(r ref) *actor {
	if a := w.actors.At(r.Slot()); a.ref == r {
		return a
	}
	return w.none
}

// lingering is living, but returns a ghost too.
func (w *World) lingering(r ref) *actor {
	if a := w.actors.At(r.Slot()); a.ref == r || a.ghost == r {
		return a
	}
	return w.none
}

func (w *World) byID(id Actor) *actor { return w.actors.At(w.index.Get(int64(id)).Slot()) }

func (a *actor) id() Actor { return Actor(a.ref.ID()) }

func (w *World) shapeOf(a *actor) *shape { return w.shapes.all[a.shape] }

// word returns one of an actor's words. The pointer is good until the arena next grows.
func (w *World) word(a *actor, offset int32) *Num { return &w.arena.Words[a.words.At+offset] }

func (w *World) nextSeq() int64 {
	w.seq++
	return w.seq
}
