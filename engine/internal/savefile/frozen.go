package savefile

import "ledger/internal/num"

// Frozen is a frozen copy of an actor, which waits share.
type Frozen struct {
	// Copy has the original's id, which is that of the waits' holder. It has pools, bases, links and instances only, and
	// those instances have no timers and no flags.
	Copy Actor `cbor:"1,keyasint" diff:""`
	Side int64 `cbor:"2,keyasint" diff:"side"`
	// Latest is set for the newest copy of a living actor, which serves again while the actor does not change.
	Latest bool    `cbor:"3,keyasint,omitempty" diff:"is the latest"`
	Fixed  []Fixed `cbor:"4,keyasint,omitempty" diff:"fixed value"`
}

// Fixed is a value that a frozen copy took from another actor, a pile or a cast.
type Fixed struct {
	// Name is that of a stat's line, such as "Power default", or else the text of a modifier of the instance with age Seq.
	Name string `cbor:"1,keyasint" diff:"key"`
	// Portion is the member of a stat by type.
	Portion string  `cbor:"2,keyasint,omitempty" diff:"portion"`
	Seq     int64   `cbor:"3,keyasint,omitempty" diff:"instance"`
	Value   num.Num `cbor:"4,keyasint,omitempty" diff:""`
}

// Shot is the flight of the shot whose block a wait holds.
type Shot struct {
	Actor int64   `cbor:"1,keyasint" diff:"actor"`
	Hits  int64   `cbor:"2,keyasint" diff:"hits left"`
	Aim   Subject `cbor:"3,keyasint,omitempty" diff:"aim"`
	// Lands and Ends are the ticks until it lands by itself and until its time runs out. Each is 0 for never.
	Lands   int64      `cbor:"4,keyasint,omitempty" diff:"lands"`
	Ends    int64      `cbor:"5,keyasint,omitempty" diff:"ends"`
	Victims []int64    `cbor:"6,keyasint,omitempty" diff:"actors hit"`
	From    [3]num.Num `cbor:"7,keyasint" diff:"launched from"`
	Toward  [3]num.Num `cbor:"8,keyasint" diff:"launched toward"`
	Speed   num.Num    `cbor:"9,keyasint,omitempty" diff:"speed"`
}

// Pace is the progress of a cooldown with a rate. Left and Whole are millionths of a tick, at a rate of 1.
type Pace struct {
	Rate  num.Num `cbor:"1,keyasint,omitempty" diff:"rate"`
	Left  num.Num `cbor:"2,keyasint" diff:"left"`
	Whole num.Num `cbor:"3,keyasint" diff:"length"`
}

// frozenAndShots checks the frozen copies, which stand in the order that waits first name them, and the shots.
func (v *validator) frozenAndShots() {
	var named int64
	var shots, latest []int64
	for i := range v.Waits {
		w := &v.Waits[i]
		if v.require(w.Frozen >= 0 && w.Frozen <= min(named+1, int64(len(v.Frozen))), "a wait's frozen holder"); v.err != nil {
			return
		}
		named = max(named, w.Frozen)
		v.require(w.Frozen == 0 || v.Frozen[w.Frozen-1].Copy.ID == w.Holder, "a wait's frozen holder")
		if w.Shot != nil {
			v.require(w.Queue == "" && w.Timer == Timer{}, "a shot's timer")
			v.shot(w.Shot)
			shots = append(shots, w.Shot.Actor)
		}
	}
	v.require(named == int64(len(v.Frozen)), "its list of frozen holders")
	for i := range v.Frozen {
		if v.frozen(&v.Frozen[i]); v.Frozen[i].Latest {
			latest = append(latest, v.Frozen[i].Copy.ID)
		}
	}
	v.require(distinct(shots), "a shot")
	v.require(distinct(latest), "a frozen holder")
}

func (v *validator) shot(s *Shot) {
	v.require(v.Living(s.Actor) && s.Hits > 0, "a shot")
	v.require(min(s.Lands, s.Ends) >= 0 && max(s.Lands, s.Ends) <= v.maxTimer, "a shot's timer")
	v.place(&s.From)
	v.place(&s.Toward)
	v.require(s.Speed >= 0, "a shot's speed")
	v.require(s.Lands > 0 || s.Aim == Subject{}, "a shot's aim")
	v.place(s.Aim.Point)
	v.require(ascends(s.Victims, func(id int64) int64 { return id }, 0), "the actors that a shot has hit")
	v.require(len(s.Victims) == 0 || s.Victims[len(s.Victims)-1] <= v.LastID, "the actors that a shot has hit")
}

func (v *validator) frozen(f *Frozen) {
	a := &f.Copy
	v.require(a.ID >= 0 && f.Side > 0 && (!f.Latest || v.Living(a.ID)), "a frozen holder")
	v.require(a.Place == nil && a.Cast == nil && len(a.Cooldowns)+len(a.Piles)+len(a.Down) == 0, "a frozen holder")
	// A copy's instances have the ages of the original's, and so need not be the only ones of their age.
	ages := len(v.seqs)
	v.actor(a)
	v.seqs = v.seqs[:ages]
	for _, in := range a.Instances {
		v.require(in.Timer == nil && len(in.Beats) == 0, "a frozen holder's instance")
	}
	for _, each := range f.Fixed {
		v.number(each.Value)
		v.require(each.Seq >= 0 && each.Seq <= v.Seq, "a frozen holder's value")
	}
}

func (v *validator) pace(p *Pace) {
	v.require(p == nil || p.Rate >= 0 && p.Left > 0 && p.Whole > 0, "a cooldown's rate")
}
