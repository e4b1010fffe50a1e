package engine_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

// add moves the world to a village with more in it. The next edit starts from the plain village again.
func (m *migration) add(text string) {
	ok(m.edit("rate 10\n", "rate 10\n"+text))
}

var renamings = map[string]func(*testing.T, *migration){
	"where an actor has both names, the new one wins": func(t *testing.T, m *migration) {
		m.add("stat Leg\npool Air\nlink foe\npile Box\neffect Wine\n  keep old = 1\n  keep new = 2\n")
		other := m.make("Farmer", engine.Value{Name: named("Air"), Number: engine.Int(4)})
		for name, value := range map[string]int64{"Arm": 7, "Leg": 8} {
			require.NoError(t, m.Write(m.farmer, named(name), engine.Int(value)))
		}
		require.NoError(t, m.Write(other, named("Leg"), engine.Int(9)))
		require.NoError(t, m.SetLink(m.farmer, named("friend"), m.farmer))
		require.NoError(t, m.SetLink(m.farmer, named("foe"), other))
		require.NoError(t, m.Put(m.farmer, other, named("Box"), false))
		require.NoError(t, m.Put(other, other, named("Bag"), false))
		ok(m.Apply(named("Wine"), m.farmer, 0))
		report := ok(m.edit("stat Arm", "stat Arm was Leg", "pool Sum", "pool Sum was Air", "link friend", "link friend was foe",
			"pile Bag", "pile Bag was Box\neffect Wine\n  keep new was old = 0"))
		assert.Equal(t, []string{
			"base Leg is dropped, because Leg is now Arm, and the save has both (1)",
			"keep old of effect Wine is dropped, because old is now new, and the save has both (1)",
			"link foe is dropped, because foe is now friend, and the save has both (1)",
			"pile Box is dropped, because Box is now Bag, and the save has both (1)",
			"pool Air is dropped, because Air is now Sum, and the save has both (1)",
		}, report.Losses)
		m.assertReads("Arm", "7")
		assert.Equal(t, "0", m.read(other, "Sum"))
		assert.Equal(t, "9", m.read(other, "Arm"))
		assert.Equal(t, m.farmer, ok(m.Link(m.farmer, named("friend"))))
		assert.Equal(t, []engine.Amount{{Name: "new", Value: engine.Int(2)}}, m.ale().Keeps)
	},
	"of two older names, the first wins": func(t *testing.T, m *migration) {
		m.add("stat Leg\nstat Toe\n")
		require.NoError(t, m.Write(m.farmer, named("Leg"), engine.Int(1)))
		require.NoError(t, m.Write(m.farmer, named("Toe"), engine.Int(2)))
		assert.Equal(t, []string{"base Leg (1)"}, ok(m.edit("stat Arm", "stat Arm was Toe, Leg")).Dropped)
		m.assertReads("Arm", "2")
	},
	"an archetype's effect stays when its old name loses": func(t *testing.T, m *migration) {
		m.add("effect Hardy\n  lasts 1s\n")
		m.apply("Hardy", m.farmer)
		assert.Equal(t, []string{"effect Tough (1)"}, ok(m.edit("effect Tough", "effect Hardy was Tough", "Mortal Tough", "Mortal Hardy")).Dropped)
		m.advance(50)
		assert.True(t, m.has(m.farmer, "Hardy"))
	},
	"two archetypes become one, and each actor gains what it lacked": func(t *testing.T, m *migration) {
		m.add("archetype Serf\n  has Mortal\n  full Life Water\n  pools Sum\n")
		serf := m.make("Serf")
		assert.Equal(t, engine.Report{Gained: []string{"effect Tough (1)"}}, ok(m.edit("archetype Farmer", "archetype Farmer was Serf")))
		assert.Equal(t, "Farmer", ok(m.Archetype(serf)))
	},
	"the actors of a removed archetype go as if destroyed": func(t *testing.T, m *migration) {
		const haunt = "ability Haunt\n  let victim = holder.friend\n  wait 1s\n    gain Sum 1 on victim\n" +
			"  wait 1s in Jobs\n    gain Sum 10 on victim\n  else\n    gain Sum 100 on victim\n"
		m.add(haunt + "archetype Ghost\n  grants Haunt\n")
		loot, ghost := m.make("Farmer"), m.makeKeyed("Ghost", "ghost")
		require.NoError(t, m.SetLink(ghost, named("friend"), m.farmer))
		require.NoError(t, m.SetLink(m.farmer, named("friend"), ghost))
		require.NoError(t, m.Put(ghost, m.farmer, named("Bag"), false))
		require.NoError(t, m.Put(loot, ghost, named("Bag"), false))
		m.act(ghost, "Haunt")
		assert.Equal(t, []string{
			"actor of archetype Ghost is dropped, because the archetype is removed (1)",
			"wait in ability Haunt is dropped, because its holder is gone (1)",
		}, ok(m.edit("rate 10\n", "rate 10\nremoved archetype Ghost\n"+haunt)).Losses)
		assert.Equal(t, []engine.Actor{m.farmer, loot}, m.Actors())
		assert.Zero(t, ok(m.Link(m.farmer, named("friend"))))
		assert.Empty(t, ok(m.Pile(m.farmer, named("Bag"))))
		assert.Equal(t, m.way != "import", m.KeyDied("ghost"))
		m.requireWhole()
		m.assertReads("Sum", "100")
		m.advance(20)
		m.assertReads("Sum", "101")
	},
	"a wait that is dropped with its queue runs its else, once": func(t *testing.T, m *migration) {
		const order = "ability Order\n  let price = 7\n  wait 1s in Jobs\n    gain Sum 1000\n  else\n    gain Sum price\n"
		m.add(order + "effect Shop\n  grants Order\n")
		m.apply("Shop", m.farmer)
		m.act(m.farmer, "Order")
		m.act(m.farmer, "Order")
		renamed := strings.ReplaceAll(order, "Jobs", "Tasks") + "effect Shop\n  grants Order\nqueue Tasks\n"
		assert.Equal(t, []string{"wait in ability Order (2)"}, ok(m.edit("Jobs", "Chores", "rate 10\n", "rate 10\n"+renamed)).Dropped)
		m.requireWhole()
		m.assertReads("Sum", "14.01")
		m.advance(30)
		m.assertReads("Sum", "14.01")
	},
	"a let that is renamed under a wait is a loss": func(t *testing.T, m *migration) {
		m.act(m.farmer, "Sow")
		assert.Equal(t, []string{"a wait in ability Sow finds grains empty, because the save has no value by that name (1)"},
			ok(m.edit("seeds", "grains")).Losses)
	},
	"a let that says what it was is no loss": func(t *testing.T, m *migration) {
		m.act(m.farmer, "Sow")
		assert.Zero(t, ok(m.edit("seeds", "grains", "let grains", "let grains was seeds")))
		m.advance(10)
		m.assertReads("Sum", "3")
	},
	"merged instances are a loss": func(t *testing.T, m *migration) {
		ok(m.edit("stacks up to 5", "stacks up to 5 by source"))
		m.apply("Ale", m.farmer)
		ok(m.Apply(named("Ale"), m.farmer, m.make("Farmer")))
		assert.Equal(t, []string{"an instance of effect Ale is merged into an older one, because the effect no longer keeps them apart (1)"},
			ok(m.edit()).Losses)
		assert.EqualValues(t, 2, m.ale().Stacks)
	},
}

func TestRenaming(t *testing.T) { runMigrations(t, renamings) }

var declaration = regexp.MustCompile(
	`(?m)(^(?:stat|pool|link|pile|queue|event|archetype|effect|ability|portions) |^ +(?:keep|let) | shared )(\w+)\b`)

// renameEverything returns a catalog in which each declared name has an x added and says what it was, and the
// catalog that takes the x away again.
func renameEverything(text string) (renamed, back string) {
	var old []string
	for _, match := range declaration.FindAllStringSubmatch(text, -1) {
		old = append(old, match[2])
	}
	renamed = regexp.MustCompile(`\b(`+strings.Join(old, "|")+`)\b`).ReplaceAllString(text, "${1}x")
	renamed = declaration.ReplaceAllStringFunc(renamed, func(line string) string {
		return line + " was " + strings.TrimSuffix(declaration.FindStringSubmatch(line)[2], "x")
	})
	return renamed, declaration.ReplaceAllString(text, "$0 was ${2}x")
}

func TestRenamingEverythingAndBackLosesNothing(t *testing.T) {
	text, save := sample(t)
	text += "ability Rest\n  cooldown 2 Dawn shared Nap\n  let hours = 8\n  wait 1 Dawn\n    gain Tally hours\n"
	r := newRig(t, strings.Replace(text, "grants Forge", "grants Rest Forge", 1))
	ok(r.Restore(save))
	require.Equal(t, "done", r.act(1, "Rest"))
	save = r.Save()
	renamed, back := renameEverything(strings.Replace(text, "grants Forge", "grants Rest Forge", 1))

	assert.Zero(t, ok(r.Reload(mustLoad(t, renamed))))
	assert.Equal(t, "0.25", r.read(1, "Wardx.Emberx"))
	assert.Zero(t, ok(r.Reload(mustLoad(t, back))))
	assert.Nil(t, ok(engine.Diff(save, r.Save())))
}
