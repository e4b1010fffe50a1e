package geometry

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/internal/num"
)

func at(x, y, z int64) Point { return Point{num.FromInt(x), num.FromInt(y), num.FromInt(z)} }

func TestTheEdgeCountsAndWhatIsJustOutsideDoesNot(t *testing.T) {
	for _, scale := range []int64{1, 7, 900} {
		for _, c := range []struct {
			degrees      int64
			toward, edge [3]int64
			outward      Point
		}{
			{0, [3]int64{3, 4}, [3]int64{6, 8}, Point{0, 1000}},
			{90, [3]int64{1}, [3]int64{2, 2}, Point{0, 4}},
			{90, [3]int64{1, 2}, [3]int64{3, 1}, Point{4}},
			{120, [3]int64{1, 1}, [3]int64{1, 0, 1}, Point{0, 0, 4}},
			{180, [3]int64{2, 1}, [3]int64{-1, 2}, Point{-4}},
			{270, [3]int64{1}, [3]int64{-3, -3}, Point{-4}},
		} {
			cone := Cone(Point{}, at(c.toward[0], c.toward[1], c.toward[2]), num.FromInt(c.degrees))
			edge := at(scale*c.edge[0], scale*c.edge[1], scale*c.edge[2])
			assert.True(t, cone.Contains(edge), "%v at %d", c, scale)
			for i := range edge {
				edge[i] += c.outward[i] * num.Num(scale)
			}
			assert.False(t, cone.Contains(edge), "%v at %d", c, scale)
		}
		line := Line(at(5, 5, 0), at(8, 9, 0), num.FromInt(10*scale))
		edge := at(5+30*scale+4*scale, 5+40*scale-3*scale, 0)
		assert.True(t, line.Contains(edge))
		edge[0] += num.Num(scale)
		assert.False(t, line.Contains(edge))
	}
}

func TestAreasAgreeWithTrigonometry(t *testing.T) {
	random, inside := rand.New(rand.NewPCG(1, 2)), 0
	for range 20000 {
		reach := int64(1) << (10 + random.IntN(50))
		point := func() (p Point) {
			for i := range p {
				p[i] = num.Num(random.Int64N(2*reach) - reach)
			}
			return p
		}
		from, toward, place := point(), point(), point()
		var along, directionSquared, offsetSquared float64
		for i := range from {
			d, v := float64(toward[i]-from[i]), float64(place[i]-from[i])
			along, directionSquared, offsetSquared = along+d*v, directionSquared+d*d, offsetSquared+v*v
		}
		angle := math.Acos(along / math.Sqrt(directionSquared*offsetSquared))
		degrees, width := num.Num(random.Int64N(int64(370*num.One))), num.Num(random.Int64N(3*reach))
		cone, line := Cone(from, toward, degrees), Line(from, toward, width)
		require.Equal(t, angle*360/math.Pi <= degrees.Float(), cone.Contains(place))
		require.Equal(t, along >= 0 && 2*math.Sin(angle)*math.Sqrt(offsetSquared) <= float64(width), line.Contains(place))
		if line.Contains(place) {
			inside++
		}
	}
	assert.Greater(t, inside, 2000)
}

func TestAnAreaWithNoDirectionHoldsOnlyItsStart(t *testing.T) {
	for _, area := range []Area{Cone(at(1, 1, 0), at(1, 1, 0), 360*num.One), Line(at(1, 1, 0), at(1, 1, 0), num.Max)} {
		assert.True(t, area.Contains(at(1, 1, 0)))
		assert.False(t, area.Contains(at(2, 1, 0)))
	}
}

func TestMetrics(t *testing.T) {
	assert.Equal(t, num.FromInt(7), Distance(ir.Square, at(1, 1, 1), at(4, -4, 8)))
	assert.Equal(t, num.FromInt(15), Distance(ir.Taxicab, at(1, 1, 1), at(4, -4, 8)))
	assert.Equal(t, num.FromInt(5), Distance(ir.Hex, at(1, 1, 1), at(4, -4, 8)))
	assert.Equal(t, num.FromInt(8), Distance(ir.Hex, at(1, 1, 1), at(4, 6, 8)))
	assert.Equal(t, num.Max, Distance(ir.Taxicab, Point{num.Min, num.Min}, Point{num.Max, num.Max}))
}
