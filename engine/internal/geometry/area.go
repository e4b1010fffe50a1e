// Package geometry tests places against cones and lines, and measures by the metrics that are not straight. It uses
// integers only, so every machine agrees. It imports only ir and num.
package geometry

import (
	"math/bits"

	"ledger/internal/num"
)

// A Point is a place.
type Point = [3]num.Num

// An Area is a cone or a line that starts at a place and has no end.
type Area struct {
	from, direction Point // the direction is scaled to fill its bits, or is zero
	cone            bool
	size            num.Num
	// cosineSquared is that of half a cone's angle, as a fraction of one.
	cosineSquared uint64
}

// Cone returns the places within half some degrees of the direction from one place to another.
func Cone(from, toward Point, degrees num.Num) Area {
	return Area{from, normalized(difference(toward, from)), true, degrees, cosineSquaredOfHalf(degrees)}
}

// Line returns the places within half a width of the ray from one place through another, and not behind its start.
func Line(from, toward Point, width num.Num) Area {
	return Area{from: from, direction: normalized(difference(toward, from)), size: width}
}

// Contains reports whether a place is in the area or on its edge.
func (a *Area) Contains(place Point) bool {
	offset := difference(place, a.from)
	switch {
	case a.size < 0:
		return false
	case offset == Point{}:
		return true
	case a.direction == Point{}:
		return false
	case a.cone:
		return a.coneContains(normalized(offset))
	}
	return dot(a.direction, normalized(offset)) >= 0 && a.nearRay(offset)
}

// coneContains compares the squares of two cosines. A cosine is seldom exact, so the edge is given a little slack.
func (a *Area) coneContains(offset Point) bool {
	const slack = one >> 44
	along, wide := dot(a.direction, offset), a.size > 180*num.One
	if a.size >= 360*num.One || wide == (along >= 0) {
		return wide
	}
	edge := a.cosineSquared - min(a.cosineSquared, slack)
	if wide {
		edge = a.cosineSquared + slack
	}
	onEdge := product(times(uint64(dot(offset, offset)), edge), uint64(dot(a.direction, a.direction)))
	if wide {
		return !onEdge.Less(num.SquareOf(along))
	}
	return !num.SquareOf(along).Less(onEdge)
}

// nearRay tests that twice the cross product is no longer than the width times the direction.
func (a *Area) nearRay(offset Point) bool {
	shift := max(bits.Len64(uint64(max(largest(offset), a.size)))-coordinateBits, 0)
	v, d, width := shrunk(offset, shift), a.direction, a.size>>shift
	var cross num.Square
	for i := range v {
		j, k := (i+1)%3, (i+2)%3
		cross = cross.Plus(num.SquareOf(2 * (v[j]*d[k] - v[k]*d[j])))
	}
	return !product(uint64(width*width), uint64(dot(d, d))).Less(cross)
}

// coordinateBits is how large a coordinate may be for a dot product to fit in a word.
const coordinateBits = 30

func difference(a, b Point) (d Point) {
	for i := range d {
		d[i], _ = num.Sub(a[i], b[i])
	}
	return d
}

func largest(v Point) num.Num { return max(num.Abs(v[0]), num.Abs(v[1]), num.Abs(v[2])) }

// shrunk divides, as a shift would round opposite directions differently.
func shrunk(v Point, shift int) Point {
	return Point{v[0] / (1 << shift), v[1] / (1 << shift), v[2] / (1 << shift)}
}

func normalized(v Point) Point {
	shift := bits.Len64(uint64(largest(v))) - coordinateBits
	if shift > 0 {
		return shrunk(v, shift)
	}
	return Point{v[0] << -shift, v[1] << -shift, v[2] << -shift}
}

func dot(a, b Point) num.Num { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func product(a, b uint64) num.Square {
	high, low := bits.Mul64(a, b)
	return num.Square{High: high, Low: low}
}

// Fractions have 62 bits after the point.
const (
	one    = 1 << 62
	halfPi = 0x6487ED5110B4611A
)

func times(a, fraction uint64) uint64 {
	high, low := bits.Mul64(a, fraction)
	return high<<2 | low>>62
}

// cosineSquaredOfHalf sums the Taylor series of the sine of the angle's complement.
func cosineSquaredOfHalf(degrees num.Num) uint64 {
	const straight = 180 * num.One
	high, low := bits.Mul64(uint64(num.Abs(straight-min(max(degrees, 0), 2*straight))), halfPi)
	x, _ := bits.Div64(high, low, uint64(straight))
	sine, square := x, times(x, x)
	for n, term := uint64(2), x; term != 0; n += 2 {
		if term = times(term/(n*(n+1)), square); n%4 == 2 {
			sine -= term
		} else {
			sine += term
		}
	}
	return times(sine, sine)
}
