package feed

// visibility says which actors a client may see.
type visibility struct {
	byDefault bool
	set       map[int64]bool
	// hides is set once anything has been hidden.
	hides bool
	// shownAt holds, for each actor that has been shown since the last packet, how many notices were waiting then.
	// Those are from when the actor was hidden. allShownAt is the same for a change of the default.
	shownAt    map[int64]int
	allShownAt int
}

func newVisibility() visibility {
	return visibility{byDefault: true, set: map[int64]bool{}, shownAt: map[int64]int{}}
}

// Visible reports whether the client may see an actor.
func (v *visibility) Visible(id int64) bool {
	if !v.hides {
		return true
	}
	if visible, isSet := v.set[id]; isSet {
		return visible
	}
	return v.byDefault
}

// saw reports whether a waiting notice may name an actor.
func (v *visibility) saw(id int64, notice int) bool {
	_, isSet := v.set[id]
	return id == 0 || v.Visible(id) && notice >= v.shownAt[id] && (isSet || notice >= v.allShownAt)
}

func (v *visibility) forgetShowings() {
	if v.allShownAt = 0; len(v.shownAt) > 0 {
		v.shownAt = map[int64]int{}
	}
}

// SetVisible shows or hides an actor.
func (f *Feed) SetVisible(id int64, visible bool) {
	f.hub.Collect()
	was := f.Visible(id)
	_, wasSet := f.set[id]
	if f.set[id] = visible; visible == was {
		if !wasSet && f.allShownAt > 0 {
			f.shownAt[id] = f.allShownAt
		}
		return
	}
	// A game cannot show an actor before making it, so the client hears all of a new actor's first moments.
	if isNew := id > f.lastID && !wasSet; visible && !isNew {
		f.shownAt[id] = len(f.notices)
	}
	f.startHiding()
	f.dirty.add(id)
	for referrer := range f.hub.referrers[id] {
		f.dirty.add(referrer)
	}
}

// SetVisibleByDefault shows or hides the actors that SetVisible has not been called for.
func (f *Feed) SetVisibleByDefault(visible bool) {
	if visible == f.byDefault {
		return
	}
	if f.hub.Collect(); visible {
		f.allShownAt = len(f.notices)
	}
	f.byDefault, f.hides = visible, true
	f.checkAll()
}

func (f *Feed) startHiding() {
	if !f.hides {
		f.hides = true
		f.checkAll()
	}
}
