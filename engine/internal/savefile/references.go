package savefile

// EachHolder yields the actors, and then the frozen copies.
func (s *State) EachHolder(yield func(*Actor) bool) {
	for i := range s.Actors {
		if !yield(&s.Actors[i]) {
			return
		}
	}
	for i := range s.Frozen {
		if !yield(&s.Frozen[i].Copy) {
			return
		}
	}
}

// EachReference calls visit for each field in which an actor or a wait names an actor. The field may be 0.
func (s *State) EachReference(visit func(id *int64)) {
	for a := range s.EachHolder {
		for j := range a.Links {
			visit(&a.Links[j].To)
		}
		for _, pile := range a.Piles {
			for j := range pile.Actors {
				visit(&pile.Actors[j])
			}
		}
		for j := range a.Instances {
			visit(&a.Instances[j].Source)
		}
		if a.Cast != nil {
			visit(&a.Cast.Target.Actor)
			for j := range a.Cast.Inputs {
				visit(&a.Cast.Inputs[j].Subject.Actor)
			}
		}
	}
	for i := range s.Waits {
		w := &s.Waits[i]
		visit(&w.Holder)
		visit(&w.Credit)
		for j := range w.Names {
			visit(&w.Names[j].Subject.Actor)
		}
		if w.Shot != nil {
			visit(&w.Shot.Actor)
			visit(&w.Shot.Aim.Actor)
			for j := range w.Shot.Victims {
				visit(&w.Shot.Victims[j])
			}
		}
	}
	for i := range s.Frozen {
		visit(&s.Frozen[i].Copy.ID)
	}
}

// EachTimer calls visit for each timer that may count events.
func (s *State) EachTimer(visit func(*Timer)) {
	for i := range s.Actors {
		a := &s.Actors[i]
		for _, in := range a.Instances {
			if in.Timer != nil {
				visit(in.Timer)
			}
			if in.Count != nil {
				visit(in.Count)
			}
		}
		for j := range a.Cooldowns {
			visit(&a.Cooldowns[j].Timer)
		}
	}
	for i := range s.Waits {
		visit(&s.Waits[i].Timer)
	}
}

// EachAge calls visit for each field that holds an age, which may be 0.
func (s *State) EachAge(visit func(seq *int64)) {
	for _, f := range s.Frozen {
		for j := range f.Fixed {
			visit(&f.Fixed[j].Seq)
		}
	}
	for a := range s.EachHolder {
		for j := range a.Instances {
			visit(&a.Instances[j].Seq)
		}
		if a.Cast != nil {
			visit(&a.Cast.Seq)
		}
	}
	for i := range s.Waits {
		visit(&s.Waits[i].Seq)
		visit(&s.Waits[i].Instance)
	}
	s.EachTimer(func(t *Timer) { visit(&t.Since) })
}

// EachSide calls visit for the side of each gone actor and each frozen copy.
func (s *State) EachSide(visit func(side *int64)) {
	for i := range s.Ghosts {
		visit(&s.Ghosts[i].Side)
	}
	for i := range s.Frozen {
		visit(&s.Frozen[i].Side)
	}
}
