package spatial

import (
	"math/bits"
	"slices"
)

// DrawByWeight puts count of the candidates first, in a random order in which the chance to come next is in proportion
// to Key.Low, which is above 0. It takes one draw for each, and leaves the rest in no useful state.
func DrawByWeight(all []Candidate, count int, draw func(below uint64) uint64) {
	// Weights that are too large to add up lose their last bits.
	var largest, total uint64
	for i := range all {
		largest = max(largest, all[i].Key.Low)
	}
	shift := max(bits.Len64(largest)+bits.Len(uint(len(all)))-64, 0)
	// Key.High holds a Fenwick tree of the weights, so that one draw costs the logarithm of their number.
	for i := range all {
		all[i].Key.Low, all[i].Key.High, all[i].Order = max(all[i].Key.Low>>shift, 1), 0, int64(len(all))
	}
	for i := range all {
		all[i].Key.High += all[i].Key.Low
		if total += all[i].Key.Low; i|(i+1) < len(all) {
			all[i|(i+1)].Key.High += all[i].Key.High
		}
	}
	for place := range count {
		drawn, left := 0, draw(total)
		for step := 1 << bits.Len(uint(len(all))); step > 0; step /= 2 {
			if next := drawn + step; next <= len(all) && all[next-1].Key.High <= left {
				drawn, left = next, left-all[next-1].Key.High
			}
		}
		for i := drawn; i < len(all); i |= i + 1 {
			all[i].Key.High -= all[drawn].Key.Low
		}
		total, all[drawn].Order = total-all[drawn].Key.Low, int64(place)
	}
	SortByOrder(slices.DeleteFunc(all, func(c Candidate) bool { return c.Order >= int64(count) }))
}
