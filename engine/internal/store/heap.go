package store

// Heap is a binary heap over a plain slice. container/heap would allocate to box each value.
type Heap[T interface{ Before(T) bool }] []T

// Before orders refs by age.
func (r Ref) Before(other Ref) bool { return r < other }

// Push adds a value.
func (h *Heap[T]) Push(value T) {
	*h = append(*h, value)
	all := *h
	for i := len(all) - 1; i > 0 && all[i].Before(all[(i-1)/2]); i = (i - 1) / 2 {
		all[i], all[(i-1)/2] = all[(i-1)/2], all[i]
	}
}

// Pop removes and returns the first value.
func (h *Heap[T]) Pop() T {
	all := *h
	first, last := all[0], len(all)-1
	all[0] = all[last]
	all = all[:last]
	*h = all
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && all[child+1].Before(all[child]) {
			child++
		}
		if !all[child].Before(all[i]) {
			break
		}
		all[i], all[child] = all[child], all[i]
	}
	return first
}
