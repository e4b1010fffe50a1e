package wire

import (
	"math/bits"
	"reflect"
	"slices"

	"ledger/engine/internal/event"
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

type bodyCoder struct {
	*Codec
	columns
	last notice.Notice // the notice before the one in hand
}

func (c *Codec) newBodyCoder(tick int64) *bodyCoder {
	return &bodyCoder{Codec: c, columns: columns{tick: tick, recent: map[int64][]int64{}}, last: notice.Notice{Tick: tick}}
}

// EncodeBody returns the bytes of a body, which are none if it says nothing new.
func (c *Codec) EncodeBody(body *Body, tick int64) []byte {
	changes := slices.DeleteFunc(slices.Clone(body.Changes), func(each Change) bool { return each.From.Equal(each.To) })
	if len(changes)+len(body.Notices) == 0 {
		return nil
	}
	b, lastID := c.newBodyCoder(tick), int64(0)
	b.putShape(int64(len(changes)))
	for _, change := range changes {
		b.putValue(change.ID - lastID)
		b.putChange(change)
		lastID = change.ID
	}
	b.putShape(int64(len(body.Notices)))
	for _, n := range body.Notices {
		b.putNotice(n)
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
	for left := b.takeCount(); left > 0 && !b.bad; left-- {
		step := b.takeValue()
		b.bad = b.bad || step < 1 || step > MaxID-id
		id += step
		body.Changes = append(body.Changes, Change{id, held[id], b.takeChange(id, held[id])})
	}
	for left := b.takeCount(); left > 0 && !b.bad; left-- {
		body.Notices = append(body.Notices, b.takeNotice())
	}
	if b.bad || len(b.shape)+len(b.values) > 0 {
		return nil, Refuse("no world could have written its changes")
	}
	return body, nil
}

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

// nearActors are the ids that a notice can name in one repeating byte.
func (b *bodyCoder) nearActors() []int64 { return []int64{0, b.last.Actor, b.last.Other} }

func (b *bodyCoder) putActor(id int64) {
	near := slices.Index(b.nearActors(), id)
	if b.putShape(int64(near + 1)); near < 0 {
		b.putValue(id)
	}
}

func (b *bodyCoder) takeActor() int64 {
	near := b.nearActors()
	if i := b.takeBelow(len(near) + 1); i > 0 {
		return near[i-1]
	}
	id := b.takeValue()
	b.bad = b.bad || id < 0 || id > MaxID
	return id
}

func (b *bodyCoder) putText(text string) {
	for _, word := range b.appendText(nil, text) {
		b.putShape(word)
	}
}

func (b *bodyCoder) takeText() string {
	text, ok := b.text(b.takeShape, len(b.shape))
	b.bad = b.bad || !ok
	return text
}

// advance keeps the other actor of the last notice that had one, as a hit's pool changes between two that name it.
func (b *bodyCoder) advance(n *notice.Notice) {
	b.last.Tick = n.Tick
	if n.Other != 0 {
		b.last.Actor, b.last.Other = n.Actor, n.Other
	} else if n.Actor != b.last.Actor && n.Actor != b.last.Other {
		b.last.Actor = n.Actor
	}
}

func (b *bodyCoder) putNotice(n *notice.Notice) {
	b.putShape(int64(bits.TrailingZeros32(uint32(n.Kind))))
	b.putShape(wordOf(n.Innate))
	b.putShape(n.Tick - b.last.Tick)
	b.putActor(n.Actor)
	b.putActor(n.Other)
	b.putText(n.Name)
	b.putNumber(n.Actor, 0, int64(n.Value))
	b.putShape(int64(len(n.Amounts)))
	for _, amount := range n.Amounts {
		b.putText(amount.Name)
		b.putNumber(n.Actor, int64(n.Value), int64(amount.Value))
	}
	b.putShape(int64(len(n.Tags)))
	for _, tag := range n.Tags {
		b.putText(tag)
	}
	detail := flattener{Codec: b.Codec}
	if n.Detail != nil {
		detail.flatten(reflect.ValueOf(n.Detail).Elem())
	}
	b.putShape(int64(len(detail.words)))
	for _, word := range detail.words {
		b.putNumber(n.Actor, 0, word)
	}
	b.advance(n)
}

func (b *bodyCoder) takeNotice() *notice.Notice {
	n := &notice.Notice{Kind: 1 << b.takeBelow(32), Innate: b.takeShape() != 0, Tick: b.last.Tick + b.takeShape()}
	b.bad = b.bad || n.Kind&notice.Shared == 0
	n.Actor, n.Other, n.Name = b.takeActor(), b.takeActor(), b.takeText()
	n.Value = num.Num(b.takeNumber(n.Actor, 0))
	for left := b.takeCount(); left > 0 && !b.bad; left-- {
		n.Amounts = append(n.Amounts, event.Amount{Name: b.takeText(), Value: num.Num(b.takeNumber(n.Actor, int64(n.Value)))})
	}
	for left := b.takeCount(); left > 0 && !b.bad; left-- {
		n.Tags = append(n.Tags, b.takeText())
	}
	if count := b.takeCount(); count > 0 {
		detail := flattener{Codec: b.Codec, words: make([]int64, count)}
		for i := range count {
			detail.words[i] = b.takeNumber(n.Actor, 0)
		}
		n.Detail = new(notice.Detail)
		detail.fill(reflect.ValueOf(n.Detail).Elem())
		b.bad = b.bad || detail.bad
	}
	b.advance(n)
	return n
}
