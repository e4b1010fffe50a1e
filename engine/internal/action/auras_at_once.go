package action

// maxAuraPasses is how many times auras are brought up to date as one step ends. Auras that give auras need a pass for
// each link of the chain, and auras that turn each other on and off would never finish.
const maxAuraPasses = 16

// update brings auras up to date in a tick.
func (as *Auras) update() {
	as.updating = true
	as.pass()
	if as.updating = false; as.w.Program.AurasAtOnce {
		as.updateAtOnce()
	}
}

// updateAtOnce brings auras up to date as a step ends, unless the step has changed nothing. So a read changes nothing.
func (as *Auras) updateAtOnce() {
	s := &as.w.State
	if as.updating || s.AurasCurrent() {
		return
	}
	as.updating = true
	for range maxAuraPasses {
		seq, instances := s.Seq(), s.InstanceCount()
		if as.pass(); s.Seq() == seq && s.InstanceCount() == instances {
			break
		}
	}
	as.updating = false
	s.NoteAurasCurrent()
}
