package play

import (
	"cmp"
	"slices"

	"ledger/internal/ir"
	"ledger/lang"
)

// Coverage gathers which rules, modifiers and abilities the plays of any number of files reach. The zero Coverage
// is ready for use. The runners that share one must not run at the same time.
type Coverage struct {
	reached  map[any]bool
	catalogs []*ir.Catalog
}

// A Part is a rule, a modifier or an ability. A rule is reached when its block runs, a modifier when it counts in
// a stat that is read, and an ability when it is paid for.
type Part struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Kind is "rule", "modifier" or "ability".
	Kind string `json:"kind"`
	// Name is that of the ability, or of the effect that holds the Text.
	Name    string `json:"name"`
	Text    string `json:"text,omitempty"`
	Reached bool   `json:"reached"`
}

// Add counts a catalog's parts though no play names it. The catalogs of a runner's plays are counted anyway.
func (c *Coverage) Add(catalog *lang.Catalog) { c.add(ir.Open(catalog)) }

func (c *Coverage) add(catalog *ir.Catalog) {
	if !slices.Contains(c.catalogs, catalog) {
		c.catalogs = append(c.catalogs, catalog)
	}
}

func (c *Coverage) addPlays(plays *ir.Plays) {
	if c.reached == nil {
		c.reached = map[any]bool{}
	}
	c.add(plays.Catalog)
	for _, play := range plays.Plays {
		for _, stmt := range play.Body.Stmts {
			if reload, ok := stmt.(*ir.Reload); ok {
				c.add(reload.Catalog)
			}
		}
	}
}

// Parts returns every part, by file and line. A part that several catalogs share is listed once, and is reached if the
// plays of any of them reached it.
func (c *Coverage) Parts() []Part {
	reached := map[Part]bool{}
	note := func(code any, at ir.Pos, kind, name, text string) {
		part := Part{File: at.File, Line: at.Line, Kind: kind, Name: name, Text: text}
		reached[part] = reached[part] || c.reached[code]
	}
	for _, catalog := range c.catalogs {
		for _, effect := range catalog.Effects {
			for _, rule := range effect.Rules {
				note(rule, rule.Pos, "rule", effect.Name, rule.Text)
			}
			for _, modifier := range effect.Modifiers {
				note(modifier, modifier.Pos, "modifier", effect.Name, modifier.Text)
			}
		}
		for _, ability := range catalog.Abilities {
			note(ability, ability.Pos, "ability", ability.Name, "")
		}
	}
	parts := make([]Part, 0, len(reached))
	for part, was := range reached {
		part.Reached = was
		parts = append(parts, part)
	}
	slices.SortFunc(parts, func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	return parts
}
