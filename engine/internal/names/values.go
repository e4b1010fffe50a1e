package names

import (
	"slices"
	"sync"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file turns names as values, and rows, into text and back. Their words differ from one catalog to the next.

// IsValue reports whether a value of a type is a name or a row.
func IsValue(t ir.Type) bool { return t.IsName() || t.Table() != ir.None }

// Spell returns the name that a word stands for, or the key of its row. None is "".
func (t *Table) Spell(of ir.Type, word num.Num) string {
	switch {
	case word == 0:
		return ""
	case of == ir.EffectName:
		return t.facts.Effects[word-1].Name
	case of == ir.AbilityName:
		return t.facts.Abilities[word-1].Name
	case of == ir.ArchetypeName:
		return t.facts.Archetypes[word-1].Name
	case of == ir.PortionName:
		return t.facts.Portions[word-1].Name
	}
	return t.facts.Tables[of.Table()].Keys[word-1]
}

// Word returns the word of a name as a value of some type, which is 0 if the name is not of that kind.
func (r *Resolved) Word(of ir.Type) num.Num {
	return [...]num.Num{num.Num(r.Effect), num.Num(r.Ability), num.Num(r.Archetype), num.Num(r.Portion)}[of-ir.EffectName] + 1
}

// KindOf returns the kind of the names of a type.
func KindOf(of ir.Type) Kind {
	return Kind{of.String(), func(r *Resolved) bool { return r.Word(of) != 0 }}
}

// A valueKey is a name, an older name or a row's key, as a value of one type.
type valueKey struct {
	of   ir.Type
	text string
}

// Recall returns the word for a text that Spell gave under any catalog, and 0 if this catalog lacks it. An older name
// counts, and so does the older name of what a row declares.
func (t *Table) Recall(of ir.Type, text string) num.Num { return t.values()[valueKey{of, text}] }

func (t *Table) listValues() map[valueKey]num.Num {
	words, older := map[valueKey]num.Num{}, map[string][]string{}
	add := func(of ir.Type, id int, d *ir.Decl) {
		older[d.Name] = append(older[d.Name], d.Was...)
		for _, text := range append(slices.Clip(d.Was), d.Name) {
			words[valueKey{of, text}] = num.Num(id + 1)
		}
	}
	for id, e := range t.facts.Effects {
		add(ir.EffectName, id, &e.Decl)
	}
	for id, ab := range t.facts.Abilities {
		add(ir.AbilityName, id, &ab.Decl)
	}
	for id, a := range t.facts.Archetypes {
		add(ir.ArchetypeName, id, &a.Decl)
	}
	for id := range t.facts.Portions {
		add(ir.PortionName, id, &t.facts.Portions[id])
	}
	for id, table := range t.facts.Tables {
		of := ir.FirstRow + ir.Type(id)
		for old, row := range table.OlderKeys {
			words[valueKey{of, old}] = num.Num(row + 1)
		}
		for row, key := range table.Keys {
			words[valueKey{of, key}] = num.Num(row + 1)
			for _, old := range older[key] {
				if words[valueKey{of, old}] == 0 {
					words[valueKey{of, old}] = num.Num(row + 1)
				}
			}
		}
	}
	return words
}

// TypeName names a type as a save does. That of a row has its table's name.
func (t *Table) TypeName(of ir.Type) string {
	if table := of.Table(); table != ir.None {
		return "row of " + t.facts.Tables[table].Name
	}
	return of.String()
}

// IsType reports whether TypeName gave a text for a type, under any catalog.
func (t *Table) IsType(of ir.Type, text string) bool {
	return text == t.TypeName(of) ||
		of.Table() != ir.None && slices.ContainsFunc(t.facts.Tables[of.Table()].Was, func(old string) bool { return text == "row of "+old })
}

// OnlyAs returns, by word, each effect or each ability as a name that means nothing else.
func (t *Table) OnlyAs(of ir.Type) []ir.Name {
	if of == ir.EffectName {
		return t.effects()
	}
	return t.abilities()
}

func onlyAs[T interface{ Declared() ir.Decl }](all []T, set func(name *ir.Name, id int)) func() []ir.Name {
	return sync.OnceValue(func() []ir.Name {
		byWord := []ir.Name{ir.Unresolved("")}
		for id, each := range all {
			byWord = append(byWord, ir.Unresolved(each.Declared().Name))
			set(&byWord[id+1], id)
		}
		return byWord
	})
}

// learnValues prepares the lists of this file, which are made only if a catalog needs them.
func (t *Table) learnValues() {
	t.values = sync.OnceValue(t.listValues)
	t.effects = onlyAs(t.facts.Effects, func(name *ir.Name, id int) { name.Effect = ir.EffectID(id) })
	t.abilities = onlyAs(t.facts.Abilities, func(name *ir.Name, id int) { name.Ability = ir.AbilityID(id) })
}
