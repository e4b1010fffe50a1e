package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

const village = `rate 10
tags Sturdy Swift
link friend
pile Bag
queue Jobs
event Dusk
stat Arm
stat Reach default Arm * 2
pool Life max 100
pool Sum
pool Water max 8
damage Life
archetype Farmer
  tags Sturdy
  base Arm 5
  full Life Water
  pools Sum
  has Mortal Tough
  grants Sow Reap Pray
effect Mortal
  dies at no Life
  after Applied of holder
    gain Sum 0.01
  after Removed of holder
    gain Sum 0.001
effect Tough
  before Damage of holder
    scale 0.5
  on end
    gain Sum 500
effect Ale
  lasts 2s
  stacks up to 5
  keep cheer = holder.Arm
  Arm + 1 per stack
ability Sow
  cooldown 4s
  let seeds = 3
  wait 1s
    gain Sum seeds
ability Reap
  wait 1s in Jobs
    gain Sum 20
ability Pray
  cast 1s
  gain Sum 300
`

// A migration is one farmer's world, which moves to an edited catalog by a reload, a restore or an import.
type migration struct {
	rig
	farmer engine.Actor
	way    string
}

// edit moves the world to an edited village. The arguments are pairs of old and new text.
func (m *migration) edit(pairs ...string) (engine.Report, error) {
	text := village
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(m.t, text, pairs[i])
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	if m.way == "reload" {
		return m.Reload(mustLoad(m.t, text))
	}
	later := engine.New(mustLoad(m.t, text), 7)
	var report engine.Report
	var err error
	if m.way == "restore" {
		report, err = later.Restore(m.Save())
	} else {
		later.Seed(1)
		require.NoError(m.t, later.Advance(m.Tick()))
		_, report, err = later.ImportActors(m.export(m.Actors()...))
	}
	if err == nil {
		m.World = later
	}
	return report, err
}

func (m *migration) assertReads(name, want string) {
	assert.Equal(m.t, want, m.read(m.farmer, name), name)
}

func (m *migration) ale() engine.EffectState { return ok(m.Effects(m.farmer))[2] }

var migrations = map[string]func(*testing.T, *migration){
	"formulas, modifiers, rules and bases take effect at once": func(t *testing.T, m *migration) {
		m.apply("Ale", m.farmer)
		m.assertReads("Reach", "12")
		assert.Zero(t, ok(m.edit("Arm * 2", "Arm * 3", "base Arm 5", "base Arm 10", "Arm + 1", "Arm + 2", "scale 0.5", "scale 0.1")))
		m.assertReads("Reach", "36")
		assert.Equal(t, engine.One, ok(m.Deal(m.farmer, 0, engine.Value{Number: 10 * engine.One})))
	},
	"an actor's own base survives": func(t *testing.T, m *migration) {
		require.NoError(t, m.Write(m.farmer, named("Arm"), 7*engine.One))
		other := m.make("Farmer", engine.Value{Name: named("Arm"), Number: 5 * engine.One})
		ok(m.edit("base Arm 5", "base Arm 10"))
		m.assertReads("Arm", "7")
		assert.Equal(t, "5", m.read(other, "Arm"))
	},
	"things are found by name, not by position": func(t *testing.T, m *migration) {
		m.apply("Ale", m.farmer)
		m.act(m.farmer, "Sow")
		hash := m.Hash()
		assert.Zero(t, ok(m.edit("rate 10\n", "rate 10\nlink foe\nstat Leg\npool Air\neffect New\nability Idle\n  cooldown 1s\n  wait 1s\n    take holder\narchetype Cow\n")))
		assert.Equal(t, hash, m.Hash())
	},
	"amounts, stacks, keeps and times stay": func(t *testing.T, m *migration) {
		m.apply("Ale", m.farmer)
		m.apply("Ale", m.farmer)
		m.advance(5)
		ok(m.edit("Life max 100", "Life max 200", "lasts 2s", "lasts 9s", "cheer = holder.Arm", "cheer = 99\n  keep fresh = 4"))
		m.assertReads("Life", "100")
		assert.EqualValues(t, 2, m.ale().Stacks)
		assert.EqualValues(t, 15, m.ale().Remaining)
		assert.Equal(t, []engine.Amount{{Name: "cheer", Value: 6 * engine.One}, {Name: "fresh", Value: 4 * engine.One}}, m.ale().Keeps)
	},
	"amounts and stacks are clamped to the new limits": func(t *testing.T, m *migration) {
		for range 4 {
			m.apply("Ale", m.farmer)
		}
		assert.Equal(t, []string{
			"effect Ale loses stacks, because it is past its limit on them (1)", "pool Life is cut, because it can no longer hold as much (1)",
		}, ok(m.edit("Life max 100", "Life max 10 * Arm", "up to 5", "up to 2")).Losses)
		m.assertReads("Life", "70")
		assert.EqualValues(t, 2, m.ale().Stacks)
	},
	"times stay in seconds": func(t *testing.T, m *migration) {
		m.apply("Ale", m.farmer)
		m.act(m.farmer, "Sow")
		m.act(m.farmer, "Pray")
		m.advance(5)
		ok(m.edit("rate 10", "rate 40"))
		assert.EqualValues(t, 60, m.ale().Remaining)
		assert.EqualValues(t, 140, ok(m.Abilities(m.farmer))[0].Remaining)
		m.advance(19)
		m.assertReads("Sum", "0.01")
		m.advance(1)
		m.assertReads("Sum", "303.01")
	},
	"actors gain what their archetype gained, and only on start runs": func(t *testing.T, m *migration) {
		report := ok(m.edit("  tags Sturdy\n", "  tags Sturdy Swift\n  has Blessed\n  full Air\n  grants Sing\n",
			"rate 10\n", "rate 10\npool Air max 6\nability Sing\neffect Blessed\n  on start\n    gain Sum 40\n"))
		assert.Equal(t, engine.Report{Gained: []string{"effect Blessed (1)", "pool Air (1)"}}, report)
		m.assertReads("Sum", "40")
		m.assertReads("Air", "6")
		assert.True(t, m.has(m.farmer, "Swift"))
		assert.Equal(t, "done", m.act(m.farmer, "Sing"))
	},
	"actors lose what their archetype lost, and nothing runs": func(t *testing.T, m *migration) {
		report := ok(m.edit("  tags Sturdy\n", "", "has Mortal Tough", "has Mortal", "full Life Water", "full Life", "grants Sow Reap", "grants Reap"))
		assert.Equal(t, []string{"effect Tough (1)", "pool Water (1)"}, report.Dropped)
		m.assertReads("Sum", "0")
		m.assertReads("Water", "0")
		assert.False(t, m.has(m.farmer, "Sturdy") || m.has(m.farmer, "Tough"))
		assert.Equal(t, "refused NotGranted", m.act(m.farmer, "Sow"))
	},
	"the same catalog again changes nothing, and brings back no effect that was removed": func(t *testing.T, m *migration) {
		ok(m.Remove(named("Tough"), m.farmer))
		saved := m.Save()
		assert.Zero(t, ok(m.edit()))
		assert.False(t, m.has(m.farmer, "Tough"))
		// An import numbers the ages afresh.
		if m.way != "import" {
			assert.Equal(t, saved, m.Save())
		}
	},
	"what no longer exists is dropped and reported": func(t *testing.T, m *migration) {
		require.NoError(t, m.SetLink(m.farmer, named("friend"), m.farmer))
		require.NoError(t, m.Put(m.make("Farmer"), m.farmer, named("Bag"), false))
		require.NoError(t, m.Write(m.farmer, named("Reach"), 0))
		m.apply("Ale", m.farmer)
		for _, ability := range []string{"Sow", "Reap", "Pray"} {
			m.act(m.farmer, ability)
		}
		report := ok(m.edit("friend", "pal", "Bag", "Sack", "Reach", "Span", "Ale", "Beer", "Sow", "Plant", "Jobs", "Tasks", "Pray", "Beg", "Water", "Wine"))
		assert.Equal(t, []string{
			"base Reach (1)", "cast of Pray (1)", "cooldown own Sow 1 (1)", "effect Ale (1)", "link friend (1)", "pile Bag (1)",
			"pool Water (2)", "wait in ability Reap (1)", "wait in ability Sow (1)",
		}, report.Dropped)
		assert.Equal(t, []string{
			"base Reach is dropped, because the rules no longer have Reach (1)",
			"cast of Pray is dropped, because the rules no longer have Pray (1)",
			"effect Ale is dropped, because the rules no longer have Ale (1)",
			"link friend is dropped, because the rules no longer have friend (1)",
			"pile Bag is dropped, because the rules no longer have Bag (1)",
			"pool Water is dropped, because the rules no longer have Water (2)",
			"the cooldown of Sow is dropped, because the rules no longer have it (1)",
			"wait in ability Reap is dropped, because the rules no longer have queue Jobs (1)",
			"wait in ability Sow is dropped, because its block is gone, or cannot be told from the others (1)",
		}, report.Losses)
		m.advance(50)
		m.assertReads("Sum", "0.01")
	},
	"a pending wait runs the edited block": func(t *testing.T, m *migration) {
		m.act(m.farmer, "Sow")
		assert.Zero(t, ok(m.edit("let seeds = 3", "let seeds = 4", "gain Sum seeds", "gain Sum seeds * 10")))
		m.advance(10)
		m.assertReads("Sum", "30")
	},
	"a wait whose block is gone is dropped": func(t *testing.T, m *migration) {
		m.act(m.farmer, "Sow")
		assert.Equal(t, []string{"wait in ability Sow (1)"}, ok(m.edit("  wait 1s\n    gain Sum seeds\n", "  gain Sum seeds\n")).Dropped)
		m.advance(10)
		m.assertReads("Sum", "0")
	},
	"a missing archetype refuses the whole reload": func(t *testing.T, m *migration) {
		saved := m.Save()
		_, err := m.edit("Farmer", "Framer", "base Arm 5", "base Arm 10")
		assert.ErrorContains(t, err, `actor 1 cannot go on, as the catalog has no archetype named "Farmer"`)
		assert.Equal(t, saved, m.Save())
		m.assertReads("Arm", "5")
	},
	"a catalog that did not load changes nothing": func(t *testing.T, m *migration) {
		saved := m.Save()
		_, err := m.Reload(nil)
		assert.Error(t, err)
		assert.Equal(t, saved, m.Save())
	},
}

func TestMigration(t *testing.T) { runMigrations(t, migrations) }

func runMigrations(t *testing.T, tests map[string]func(*testing.T, *migration)) {
	for name, test := range tests {
		for _, way := range []string{"reload", "restore", "import"} {
			t.Run(name+"/"+way, func(t *testing.T) {
				m := &migration{rig: newRig(t, village), way: way}
				m.farmer = m.make("Farmer")
				test(t, m)
				assert.Empty(t, m.faults())
				m.requireWhole()
			})
		}
	}
}

func TestAWaitFindsItsBlockByItsTextWhenOthersComeAndGo(t *testing.T) {
	const start, first, second = "pool Gold\narchetype Miner\n  pools Gold\n  grants Dig\nability Dig\n",
		"  wait 1s\n    gain Gold 1\n", "  wait 2s\n    gain Gold 20\n"
	for _, edited := range []string{second + first, "  wait 1s\n    gain Gold 300\n" + first + second} {
		r := newRig(t, start+first+second)
		miner := r.make("Miner")
		r.act(miner, "Dig")
		require.Empty(t, ok(r.Reload(mustLoad(t, start+edited))).Losses)
		r.advance(60)
		assert.Equal(t, "1", r.read(miner, "Gold"))
		r.advance(60)
		assert.Equal(t, "21", r.read(miner, "Gold"))
	}
}
