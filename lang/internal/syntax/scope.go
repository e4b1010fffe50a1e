package syntax

import (
	"slices"
	"strings"
)

// scope is a kind of block, which decides the lines that may appear in it.
type scope uint8

const (
	inCatalog scope = iota
	inPlayFile
	inWords
	inArchetype
	inEffect
	inPick
	inAbility
	inStatements
	inPlay
)

const (
	playerWords    = "title text icon show meta "
	abilityWords   = "tags target asks requires cost cooldown charges cast channel "
	stepWords      = "make find seed rolls advance save reload measure expect "
	statementWords = "deal heal gain lose set apply remove create destroy raise act interrupt reset move put take shuffle " +
		"clear do let if else for repeat wait pick stop turn together launch hit delay "
	beforeWords = "scale add convert resize absorb redirect mark cancel "
)

var scopes = [...]struct {
	where string
	words []string
}{
	inCatalog:   {"at the top level of a .ledger file", nil}, // filled in from Declarations
	inPlayFile:  {"at the top level of a .play file", strings.Fields("catalog setup play")},
	inWords:     {"under a stat, a pool or a portion", strings.Fields(playerWords)},
	inArchetype: {"in an archetype", strings.Fields(playerWords + "tags base full pools with has grants hidden")},
	inEffect: {"directly in an effect", strings.Fields(playerWords + "tags gives lasts stacks keep immune blocks grants aura dies " +
		"every on before after")},
	inPick:       {"directly under `pick`", nil},
	inAbility:    {"directly in an ability", strings.Fields(playerWords + abilityWords + statementWords)},
	inStatements: {"in a block of statements", strings.Fields(statementWords + beforeWords)},
	inPlay:       {"in a play", strings.Fields(stepWords + statementWords)},
}

func (s scope) String() string { return scopes[s].where }

// words are the keywords with which a line may start.
func (s scope) words() []string { return scopes[s].words }

// holdsStatements reports whether the block holds statements.
func (s scope) holdsStatements() bool { return s >= inAbility }

// placesFor says where a line that starts with word may stand, or "" for nowhere.
func placesFor(word string) string {
	if slices.Contains(inStatements.words(), word) {
		return "in an ability, a routine, a play, or an effect's `every`, `on`, `before` or `after`"
	}
	var places []string
	for _, s := range scopes {
		if slices.Contains(s.words, word) {
			places = append(places, s.where)
		}
	}
	return either(places)
}
