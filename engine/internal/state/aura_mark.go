package state

// An auraMark is the counts that a state had when auras were last brought up to date at the end of a step.
type auraMark struct {
	changes Changes
	seq     int64
}

// AurasCurrent reports whether nothing has been written or started since NoteAurasCurrent.
func (s *State) AurasCurrent() bool { return s.auraMark == auraMark{s.changes, s.seq} }

// NoteAurasCurrent notes that auras are up to date.
func (s *State) NoteAurasCurrent() { s.auraMark = auraMark{s.changes, s.seq} }
