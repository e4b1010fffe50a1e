package gdscript

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
	"ledger/lang"
)

func TestConstants(t *testing.T) {
	want := map[string]string{
		"MaxHP": "STAT_MAX_HP", "HPRegen": "STAT_HP_REGEN", "Tier2Bonus": "STAT_TIER2_BONUS", "Resist.Fire": "STAT_RESIST_FIRE",
		"СилаУдара": "STAT_СИЛА_УДАРА", "火": "STAT_火", "aͺ": "STAT_AU037A",
		"Ice": "STAT__Ice", "ice": "STAT__ice", "A.B": "STAT__A_B", "A_B": "STAT__A_B_",
	}
	var names []string
	for name := range want {
		names = append(names, name)
	}
	slices.Sort(names)
	assert.Equal(t, want, constantsOf("STAT", names))
}

func TestClassFor(t *testing.T) {
	for file, want := range map[string]string{"boss_fight.ledger": "BossFightNames", "2d rules.ledger": "DRulesNames", "火.ledger": "CatalogNames"} {
		assert.Equal(t, want, ClassFor(file))
	}
}

// everyLetter returns names that between them hold each letter and digit of Unicode.
func everyLetter() (names []string) {
	var letters []rune
	for r := range rune(unicode.MaxRune) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			letters = append(letters, r)
		}
	}
	for chunk := range slices.Chunk(letters, 50) {
		names = append(names, "x"+string(chunk))
	}
	return names
}

func TestGodotTakesAnyNameAndRefusesATypo(t *testing.T) {
	tags := append(strings.Fields("Timer Color Node PI INF self class func signal RulesNames _ _A a A Fire FIRE fire РІ"), everyLetter()...)
	text := "portions Cold\nstat Resist by type\nstat Resist_Cold\nevent Ping size\nevent Pong size\neffect Timer\n  keep size = 1\n"
	for _, tag := range tags {
		text += "tags " + tag + "\n"
	}
	catalog, diagnostics := lang.Load(fstest.MapFS{"rules.ledger": {Data: []byte(text)}}, "rules.ledger")
	require.NotNil(t, catalog, "%v", diagnostics)

	project := godottest.Empty(t)
	project.Write("names.gd", Names(catalog, "RulesNames"))
	const script = "extends SceneTree\nconst Names := preload(\"names.gd\")\nfunc _init() -> void:\n\t%s\n\tquit()\n"
	project.Write("main.gd", fmt.Sprintf(script, `prints(Names.EFFECT_TIMER, Names.TAG__fire, Names.KEEP_SIZE, Names.STAT__Resist_Cold)
	var constants := (load("res://names.gd") as Script).get_script_constant_map()
	for key: String in constants:
		if key.begins_with("TAG_") and constants[key] is StringName:
			print("tag ", constants[key])`))
	said := project.Script("main.gd").Clean().Stdout
	assert.Contains(t, said, "Timer fire size Resist.Cold\n")
	for _, tag := range tags {
		require.True(t, strings.Contains(said, "tag "+tag+"\n"), tag)
	}

	project.Write("typo.gd", fmt.Sprintf(script, "print(Names.EFFECT_TIMMER)"))
	assert.Contains(t, project.Run("--headless", "--check-only", "-s", "typo.gd").Stderr, `Parse Error: Cannot find member "EFFECT_TIMMER"`)
}
