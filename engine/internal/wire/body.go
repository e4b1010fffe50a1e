package wire

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"

	"ledger/engine/internal/notice"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/store"
	"ledger/internal/num"
)

// A Change takes an id from the record that the client has to another.
type Change struct {
	ID       int64
	From, To *Record
}

// A Body is what a packet says of the world. Its changes are in order of id.
type Body struct {
	Changes []Change
	Notices []*notice.Notice
}

// A bodyCoder writes or reads the ids that have changed, then the notices, and then the records. The notices have by
// then said most of what happened to pools, so a hit's target needs nothing more.
type bodyCoder struct {
	*Codec
	columns
	last    notice.Notice // the notice before the one in hand
	changes []Change
	pools   map[int64][]savefile.Pool // as the notices so far have left them
}

func (c *Codec) newBodyCoder(tick int64) *bodyCoder {
	return &bodyCoder{
		Codec: c, columns: columns{tick: tick, recent: map[int64][]int64{}},
		last: notice.Notice{Tick: tick}, pools: map[int64][]savefile.Pool{},
	}
}

// EncodeBody returns the bytes of a body, which are none if it says nothing new.
func (c *Codec) EncodeBody(body *Body, tick int64) []byte {
	b, lastID := c.newBodyCoder(tick), int64(0)
	b.changes = slices.DeleteFunc(slices.Clone(body.Changes), func(each Change) bool { return each.From.Equal(each.To) })
	if len(b.changes)+len(body.Notices) == 0 {
		return nil
	}
	b.putShape(int64(len(b.changes)))
	for _, change := range b.changes {
		b.putShape(change.ID - lastID)
		lastID = change.ID
	}
	b.putShape(int64(len(body.Notices)))
	for _, n := range body.Notices {
		b.putNotice(n)
	}
	for _, change := range b.changes {
		b.putChange(Change{change.ID, b.expected(change), change.To})
	}
	return b.join()
}

// DecodeBody undoes EncodeBody, given the records that the client has.
func (c *Codec) DecodeBody(data []byte, tick int64, held map[int64]*Record) (*Body, error) {
	body, b, id := new(Body), c.newBodyCoder(tick), int64(0)
	if len(data) == 0 {
		return body, nil
	}
	b.split(data)
	for left := b.takeBelow(maxChanges + 1); left > 0 && !b.bad; left-- {
		step := b.takeShape()
		b.bad = b.bad || step < 1 || step > MaxID-id
		id += step
		b.changes = append(b.changes, Change{ID: id, From: held[id]})
	}
	for left := b.takeBelow(MaxNotices + 1); left > 0 && !b.bad; left-- {
		body.Notices = append(body.Notices, b.takeNotice())
	}
	for i := 0; i < len(b.changes) && !b.bad; i++ {
		b.changes[i].To = b.takeChange(b.changes[i].ID, b.expected(b.changes[i]))
	}
	if body.Changes = b.changes; b.bad || len(b.shape)+len(b.values) > 0 {
		return nil, Refuse("no world could have written its changes")
	}
	return body, nil
}

func (b *bodyCoder) findChange(id int64) (int, bool) {
	return slices.BinarySearchFunc(b.changes, id, func(c Change, id int64) int { return cmp.Compare(c.ID, id) })
}

// amountFor returns where the coder keeps the amount of the pool that a PoolChanged names. For any other notice, or a
// pool that the client does not have, it returns a new 0.
func (b *bodyCoder) amountFor(n *notice.Notice) *num.Num {
	if i, found := b.findChange(n.Actor); found && n.Kind == notice.PoolChanged {
		pools, known := b.pools[n.Actor]
		if !known {
			f := flattener{Codec: b.Codec, words: b.changes[i].From.part(poolsPart)}
			f.fill(reflect.ValueOf(&pools).Elem())
			b.pools[n.Actor] = pools
		}
		for i := range pools {
			if pools[i].Name == n.Name {
				return &pools[i].Amount
			}
		}
	}
	return new(num.Num)
}

// expected returns the client's record, with the amounts that the notices have given its pools.
func (b *bodyCoder) expected(change Change) *Record {
	pools := b.pools[change.ID]
	if len(pools) == 0 {
		return change.From
	}
	f, record := flattener{Codec: b.Codec}, change.From.Only(true, true)
	f.flatten(reflect.ValueOf(pools))
	record.parts[poolsPart] = f.words
	return record
}

// The most that one packet may hold.
const (
	MaxNotices = 250_000
	maxChanges = 1 << 21
)

// MaxID is the highest id that a packet may name. The ids above it are for what a client's previews make.
const MaxID = store.MaxID / 2

func wordAt(words []int64, i int) int64 {
	if i < len(words) {
		return words[i]
	}
	return 0
}

// putChange writes the parts that differ. Each is its new words up to where it ends as it did before.
func (b *bodyCoder) putChange(change Change) {
	changed, age := change.From.changedParts(change.To), int64(0)
	if change.To != nil {
		age = b.tick - change.To.Tick
	}
	b.putShape(int64(changed))
	b.putShape(age)
	for ; changed != 0; changed &= changed - 1 {
		was, now := change.From.part(bits.TrailingZeros64(changed)), change.To.part(bits.TrailingZeros64(changed))
		kept := 0
		for kept < min(len(was), len(now)) && was[len(was)-1-kept] == now[len(now)-1-kept] {
			kept++
		}
		b.putShape(int64(kept))
		b.putShape(int64(len(now) - kept))
		for i, word := range now[:len(now)-kept] {
			b.putNumber(change.ID, wordAt(was, i), word)
		}
	}
}

func (b *bodyCoder) takeChange(id int64, from *Record) *Record {
	changed := b.takeBelow(1 << len(actorFields))
	to := &Record{b.tick - b.takeShape(), make([][]int64, len(actorFields))}
	b.bad = b.bad || to.Tick < 0 || to.Tick > savefile.MaxTick
	for part := range actorFields {
		was := from.part(part)
		if to.parts[part] = was; changed>>part&1 != 0 {
			kept, now := b.takeBelow(len(was)+1), make([]int64, b.takeCount())
			for i := range now {
				now[i] = b.takeNumber(id, wordAt(was, i))
			}
			to.parts[part] = append(now, was[len(was)-kept:]...)
		}
	}
	if to.Equal(nil) {
		return nil
	}
	return to
}
