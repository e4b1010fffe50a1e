package wire

import (
	"math/bits"
	"reflect"
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/notice"
	"ledger/internal/num"
)

// nearActors are the ids that a notice can name in one repeating byte.
func (b *bodyCoder) nearActors() []int64 { return []int64{0, b.last.Actor, b.last.Other} }

func (b *bodyCoder) putActor(id int64) {
	near := slices.Index(b.nearActors(), id)
	if b.putShape(int64(near + 1)); near >= 0 {
		return
	}
	// Most are among the changes, and their places there are smaller numbers than their ids.
	if i, found := b.findChange(id); found {
		b.putValue(int64(i - len(b.changes)/2))
	} else {
		b.putValue(id + int64(len(b.changes)))
	}
}

func (b *bodyCoder) takeActor() int64 {
	near := b.nearActors()
	if i := b.takeBelow(len(near) + 1); i > 0 {
		return near[i-1]
	}
	id := b.takeValue()
	if i := id + int64(len(b.changes)/2); i >= 0 && i < int64(len(b.changes)) {
		return b.changes[i].ID
	}
	id -= int64(len(b.changes))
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
	amount := b.amountFor(n)
	b.putNumber(n.Actor, int64(*amount), int64(n.Value))
	*amount = n.Value
	b.putShape(int64(len(n.Amounts)))
	// A hit's last portion is usually the rest of what landed.
	rest := n.Value
	for _, each := range n.Amounts {
		b.putText(each.Name)
		b.putNumber(n.Actor, int64(rest), int64(each.Value))
		rest -= each.Value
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
	amount := b.amountFor(n)
	n.Value = num.Num(b.takeNumber(n.Actor, int64(*amount)))
	*amount = n.Value
	rest := n.Value
	for left := b.takeCount(); left > 0 && !b.bad; left-- {
		n.Amounts = append(n.Amounts, event.Amount{Name: b.takeText(), Value: num.Num(b.takeNumber(n.Actor, int64(rest)))})
		rest -= n.Amounts[len(n.Amounts)-1].Value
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
