package main

import (
	"math/rand/v2"

	"ledger/engine"
)

// Each strike has a cost, a cooldown and two rolled portions, and one in ten leaves a burn. No amount is a round number.
const brawlRules = `
rate 60
portions Steel Flame
tags Critical Melee
stat Attack default 20
stat Armour
pool Health max 600
pool Stamina max 1000
damage Health

archetype Brawler
  full Health Stamina
  has Combat
  grants Swing

effect Combat
  dies at no Health
  before Damage by holder when chance(20%)
    scale 1.5
    mark Critical
  before Damage of holder
    scale 100 / (100 + holder.Armour)

effect Burn
  lasts 3s
  every 1s
    deal 3 Flame to holder

ability Swing
  tags Melee
  target one
  cost Stamina 5
  cooldown 0.3s
  deal holder.Attack * random(0.8, 1.2) Steel + random(2, 6) Flame to target
  if chance(10%)
    apply Burn to target
`

const (
	brawlers         = 200
	packetsPerSecond = 10
	strikesPerPacket = 28 // with the burns, that makes at least 330 hits a second
)

// A brawl is a server whose fighters move, strike, die and are made again.
type brawl struct {
	w        *engine.World
	rng      *rand.Rand
	fighters []engine.Actor
	feeds    []*engine.Feed
}

var brawler, swing, armour = name("Brawler"), name("Swing"), name("Armour")

func newBrawl(idle, clients int) *brawl {
	b := &brawl{w: engine.New(compile(brawlRules), 1), rng: newRNG()}
	for range brawlers {
		b.fighters = append(b.fighters, b.make())
	}
	repeat(idle, func() { must(b.w.Make(brawler)) })
	for range clients {
		b.feeds = append(b.feeds, must(b.w.OpenFeed()))
	}
	return b
}

func (b *brawl) make() engine.Actor {
	return must(b.w.Make(brawler,
		engine.Value{Name: attack, Number: between(b.rng, engine.Int(15), engine.Int(30))},
		engine.Value{Name: armour, Number: between(b.rng, 0, engine.Int(60))}))
}

// fight runs the time between two packets.
func (b *brawl) fight() {
	for strikes, ticks := 0, b.w.Rate()/packetsPerSecond; strikes < strikesPerPacket; {
		first, second := pick(b.rng, b.fighters), pick(b.rng, b.fighters)
		if !must(b.w.Act(first, swing, engine.AtActor(second))).Refused() {
			strikes++
			check(b.w.Advance(int64(strikes*ticks/strikesPerPacket - (strikes-1)*ticks/strikesPerPacket)))
		}
	}
	for i, a := range b.fighters {
		if !must(b.w.Alive(a)) {
			b.fighters[i] = b.make()
		}
		check(b.w.Move(b.fighters[i], engine.Point{between(b.rng, 0, engine.Int(500)), between(b.rng, 0, engine.Int(500))}))
	}
}

func (b *brawl) takeAll() {
	for _, f := range b.feeds {
		f.Take()
	}
}

// nextPackets is a setup for raceFresh.
func (b *brawl) nextPackets() func() {
	b.fight()
	return b.takeAll
}

func feedRows() {
	const seconds = 60
	b, replica := newBrawl(0, 1), engine.New(compile(brawlRules), 2)
	replica.Listen(engine.Damaged)
	pass := func() float64 {
		packet := b.feeds[0].Take()
		must(replica.Follow(packet))
		return float64(len(packet))
	}
	first, sent, hits := pass(), 0.0, 0
	repeat(seconds*packetsPerSecond, func() {
		b.fight()
		for sent += pass(); replica.Next() != nil; {
			hits++
		}
	})
	checkNoFault(b.w)
	row("KB a second to a client, in a fight of 200", sent/seconds/1000, 8, false, "%d hits a second, and a first packet of %.0f bytes", hits/seconds, first)
	check(b.w.Advance(600))
	pass()
	check(b.w.Advance(6))
	row("bytes in a packet of a quiet world", pass(), 31, false, "")

	one, idle, many := newBrawl(0, 1), newBrawl(100_000, 1), newBrawl(0, 32)
	for _, each := range []*brawl{one, idle, many} {
		repeat(100, func() { each.nextPackets()() })
	}
	took := raceFresh(300, one.nextPackets, idle.nextPackets, many.nextPackets)
	timesRow("a packet with 100,000 idle actors more / with none", took[1], took[0], 1.5)
	timesRow("packets for 32 clients / for one", took[2], took[0], 4)

	never, closed, open := newBrawl(0, 0), newBrawl(0, 1), newBrawl(0, 1)
	closed.takeAll()
	closed.feeds[0].Close()
	took = race(40, 20, closed.fight, never.fight, func() { open.nextPackets()() })
	timesRow("the fight once its feed is closed / with never a feed", took[0], took[1], 1.1)
	timesRow("the fight and its packet / with never a feed", took[2], took[1], noGoal)
}
