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
	inArchetype
	inEffect
	inAbility
	inStatements
	inPlay
)

const (
	abilityWords   = "tags target requires cost cooldown charges cast channel "
	stepWords      = "make find seed advance save reload measure expect "
	statementWords = "deal heal gain lose set apply remove create destroy raise act interrupt reset move put take shuffle " +
		"clear do let if else for repeat wait "
	beforeWords = "scale add convert resize absorb mark cancel "
)

var scopes = [...]struct {
	where string
	words []string
}{
	inCatalog:   {"at the top level of a .ledger file", nil}, // filled in from Declarations
	inPlayFile:  {"at the top level of a .play file", strings.Fields("catalog setup play")},
	inArchetype: {"in an archetype", strings.Fields("tags base full pools with has grants")},
	inEffect: {"directly in an effect", strings.Fields("tags gives lasts stacks keep immune blocks grants aura dies " +
		"every on before after")},
	inAbility:    {"directly in an ability", strings.Fields(abilityWords + statementWords)},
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
