package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"slices"
	"sync"
)

// A body is written in two columns. What repeats from one hit to the next goes in the first, which then deflates to
// nearly nothing. Ids and amounts go in the second.
//
// One hit names its amount several times: in the pool's record, and in two notices. So both ends remember the numbers
// that the body has had for each actor, and a number that comes again is only its place in that list.
type columns struct {
	shape, values []byte
	tick          int64
	recent        map[int64][]int64
	bad           bool
}

// The codes for a number in the first column.
const (
	sameCode = 0
	// A new number is its distance from one of three starting points, in one of three units. Its code is negated
	// if that distance is small, and so likely to repeat, and follows in the first column.
	firstNewCode    = 1
	firstRecentCode = firstNewCode + 3*len(units)
	maxRecent       = 16
)

var units = [...]int64{1, 10_000, 1_000_000}

func (c *columns) startingPoints(was int64) [3]int64 { return [...]int64{was, 0, c.tick} }

func (c *columns) remember(actor, was, now int64) {
	list := c.recent[actor]
	for _, n := range [...]int64{now, max(now-was, was-now)} {
		if len(list) < maxRecent && !slices.Contains(list, n) {
			list = append(list, n)
		}
	}
	c.recent[actor] = list
}

func (c *columns) putShape(n int64) { c.shape = binary.AppendVarint(c.shape, n) }
func (c *columns) putValue(n int64) { c.values = binary.AppendVarint(c.values, n) }

// putNumber writes one of an actor's numbers, given what the reader has in its place.
func (c *columns) putNumber(actor, was, now int64) {
	if now == was {
		c.putShape(sameCode)
		return
	}
	if i := slices.Index(c.recent[actor], now); i >= 0 {
		c.putShape(int64(firstRecentCode + i))
		c.remember(actor, was, now)
		return
	}
	code, least := 0, now-was
	for i, from := range c.startingPoints(was) {
		for j, unit := range units {
			if count := (now - from) / unit; count*unit == now-from && size(count) < size(least) {
				code, least = i*len(units)+j, count
			}
		}
	}
	fromTick := code/len(units) == 2
	if code += firstNewCode; size(least) == 1 && !fromTick {
		c.putShape(int64(-code))
		c.putShape(least)
	} else {
		c.putShape(int64(code))
		c.putValue(least)
	}
	c.remember(actor, was, now)
}

func size(n int64) int {
	var bytes [binary.MaxVarintLen64]byte
	return binary.PutVarint(bytes[:], n)
}

func (c *columns) take(column *[]byte) int64 {
	n, used := binary.Varint(*column)
	if used <= 0 {
		c.bad = true
		return 0
	}
	*column = (*column)[used:]
	return n
}

func (c *columns) takeShape() int64 { return c.take(&c.shape) }
func (c *columns) takeValue() int64 { return c.take(&c.values) }

// takeBelow reads a count or a choice, and gives 0 for one that is out of range.
func (c *columns) takeBelow(limit int) int {
	n := c.takeShape()
	if n < 0 || n >= int64(limit) {
		c.bad = true
		return 0
	}
	return int(n)
}

// takeCount reads the length of a list whose items each take some of the first column.
func (c *columns) takeCount() int { return c.takeBelow(len(c.shape)) }

func (c *columns) takeNumber(actor, was int64) int64 {
	code, takeCount := int(c.takeShape()), c.takeValue
	if code < 0 && code > -firstRecentCode {
		code, takeCount = -code, c.takeShape
	}
	var now int64
	switch {
	case code < 0 || code >= firstRecentCode+len(c.recent[actor]):
		c.bad = true
	case code == sameCode:
		return was
	case code >= firstRecentCode:
		now = c.recent[actor][code-firstRecentCode]
	default:
		code -= firstNewCode
		now = c.startingPoints(was)[code/len(units)] + takeCount()*units[code%len(units)]
	}
	c.remember(actor, was, now)
	return now
}

const (
	// minDeflated is the size below which deflating is not worth its time.
	minDeflated = 96
	// maxInflated limits the memory that a small packet can claim. It is room for about a million actors.
	maxInflated = 64 << 20
)

var deflaters = sync.Pool{New: func() any {
	deflater, _ := flate.NewWriter(nil, flate.DefaultCompression) // The level is valid.
	return deflater
}}

// join returns both columns as one body, whose first byte says whether the rest is deflated.
func (c *columns) join() []byte {
	plain := slices.Concat(binary.AppendUvarint([]byte{0}, uint64(len(c.shape))), c.shape, c.values)
	if len(plain) < minDeflated {
		return plain
	}
	deflated, deflater := bytes.NewBuffer([]byte{1}), deflaters.Get().(*flate.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(deflated)
	// A buffer takes every write. The flush gives each column codes of its own.
	_, _ = deflater.Write(plain[1 : len(plain)-len(c.values)])
	_ = deflater.Flush()
	_, _ = deflater.Write(c.values)
	_ = deflater.Close()
	return deflated.Bytes()
}

// split undoes join.
func (c *columns) split(body []byte) {
	plain := body[1:]
	if body[0] != 0 {
		var err error
		plain, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(plain)), maxInflated+1))
		c.bad = err != nil
	}
	length, used := binary.Uvarint(plain)
	if c.bad = c.bad || used <= 0 || len(plain) > maxInflated || length > uint64(len(plain)-used); !c.bad {
		c.shape, c.values = plain[used:][:length], plain[used:][length:]
	}
}
