package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// Saved are the kinds of thing whose names a save may hold.
const Saved = members | Effect | Ability | Archetype | Tag | Portion | Event | Routine | Keep | Field | Param | Local | Shared | Table

// claimOldNames returns the older names that a line gives to one of its names. Owner is that of a keep or a field.
// current returns where a name of the same kind is declared now, if it is.
func (c *checker) claimOldNames(line syntax.Stmt, name *syntax.Name, owner *Symbol, kind Kind, current func(string) (Span, bool)) (was []string) {
	for _, old := range line.Head().Was(name.Span) {
		key := owned{owner, kind, old.Text}
		first, claimed := c.oldNames[key]
		switch at, declared := current(old.Text); {
		case kind&Saved == 0 || kind == Param && owner.Kind != Routine:
			c.warnf(old.Span, CodeNoEffect, "no save holds the name of this %s, so it needs no `was`", kind)
		case old.Text == name.Text:
			c.warnf(old.Span, CodeNoEffect, "%s is its name already", quote(old.Text))
		case declared:
			c.errorf(old.Span, CodeDuplicate, "%s is still %s, so a save could mean either; give that one another name", quote(old.Text), withArticle(kind)).
				noteAt(at, "it is declared here")
		case claimed && first.Text != name.Text:
			c.errorf(old.Span, CodeDuplicate, "%s cannot be the older name of both %s and %s", quote(old.Text), quote(first.Text), quote(name.Text)).
				note(first.Span, "the other is here")
		case !claimed || kind == Local:
			if was = append(was, old.Text); kind != Local {
				c.oldNames[key] = name
			}
		}
	}
	return was
}

// ownedOldNames is claimOldNames for a field, a parameter or a shared cooldown.
func (c *checker) ownedOldNames(line syntax.Stmt, name *syntax.Name, owner *Symbol, kind Kind) []string {
	return c.claimOldNames(line, name, owner, kind, func(old string) (Span, bool) { return definedAt(c.owned[owned{owner, kind, old}]) })
}

func definedAt(sym *Symbol) (Span, bool) {
	if sym == nil {
		return Span{}, false
	}
	return sym.Def, true
}

// declareOldNames checks the `was` parts of a top-level line, once every name is declared.
func (c *checker) declareOldNames(line syntax.Stmt) {
	if each, ok := line.(*syntax.Each); ok && !each.Broken {
		c.declareOldNamesOfRows(each)
	}
	if len(line.Head().Renames) == 0 {
		return
	}
	word, names := syntax.Declared(line)
	if len(names) == 0 {
		return
	}
	kind := KindNamed(word)
	sym := c.lookup(names[0].Text, kind)
	if sym == nil {
		return
	}
	sym.was = append(sym.was, c.claimOldNames(line, names[0], nil, kind, func(old string) (Span, bool) { return definedAt(c.lookup(old, kind)) })...)
	if decl := c.declOf(sym); decl != nil {
		decl.Was = sym.was
	}
	inner := Param
	if kind == Event {
		inner = Field
	}
	for _, rename := range line.Head().Renames {
		if member := c.owned[owned{sym, inner, rename.New.Text}]; member != nil && rename.New != names[0] {
			member.was = c.ownedOldNames(line, rename.New, sym, inner)
		}
	}
}

// declOf returns a symbol's entry in the catalog, or nil if a save does not look for one.
func (c *checker) declOf(sym *Symbol) *ir.Decl {
	switch out := c.out; sym.Kind {
	case Portion:
		return &out.Portions[sym.id]
	case Tag:
		return &out.Tags[sym.id]
	case Link:
		return &out.Links[sym.id]
	case Pile:
		return &out.Piles[sym.id]
	case Queue:
		return &out.Queues[sym.id]
	case Stat:
		return &out.Stats[sym.id].Decl
	case Pool:
		return &out.Pools[sym.id].Decl
	case Slot:
		return &out.Slots[sym.id].Decl
	case Table:
		return &out.Tables[sym.id].Decl
	case Event:
		return &out.Events[sym.id].Decl
	case Archetype:
		return &out.Archetypes[sym.id].Decl
	case Effect:
		return &out.Effects[sym.id].Decl
	case Ability:
		return &out.Abilities[sym.id].Decl
	}
	return nil
}

func (c *checker) declareRemoved(line *syntax.Removed) {
	for _, name := range line.Names {
		if sym := c.lookup(name.Text, Archetype); sym != nil {
			c.errorf(name.Span, CodeDuplicate, "%s is not removed: the catalog still declares it", quote(name.Text)).declared(sym)
		} else if renamed := c.oldNames[owned{nil, Archetype, name.Text}]; renamed != nil {
			c.errorf(name.Span, CodeDuplicate, "%s is not removed: it is the older name of %s", quote(name.Text), quote(renamed.Text)).
				note(renamed.Span, "that is declared here")
		} else {
			c.out.RemovedArchetypes = append(c.out.RemovedArchetypes, name.Text)
		}
	}
}

// sharedRename is a `cooldown` line that renames its shared cooldown. It waits until all of those are known.
type sharedRename struct {
	line *syntax.Cooldown
	name string
	from origin
}

func (c *checker) listSharedCooldowns() {
	for _, r := range c.sharedRenames {
		c.origin = r.from
		sym := c.owned[owned{nil, Shared, r.name}]
		sym.was = append(sym.was, c.ownedOldNames(r.line, &syntax.Name{Span: r.line.Shared.Span, Text: r.name}, nil, Shared)...)
	}
	listed := map[string]bool{"": true}
	for _, ability := range c.out.Abilities {
		for _, cooldown := range ability.Cooldowns {
			if name := cooldown.Shared; !listed[name] {
				sym := c.owned[owned{nil, Shared, name}]
				listed[name], c.out.SharedCooldowns = true, append(c.out.SharedCooldowns, ir.Decl{Name: name, Pos: pos(sym.Def), Was: sym.was})
			}
		}
	}
}

// affixed puts each name between a prefix and a suffix.
func affixed(prefix string, names []string, suffix string) (all []string) {
	for _, name := range names {
		all = append(all, prefix+name+suffix)
	}
	return all
}

// oldNamesOf returns the older names of everything of some kinds that has a name.
func (c *checker) oldNamesOf(name string, kinds Kind) (was []string) {
	for sym := c.names[name]; sym != nil; sym = sym.next {
		if sym.Kind&kinds != 0 {
			was = append(was, sym.was...)
		}
	}
	return was
}

// dropNamesInUse takes from each capture the older names that another capture has now.
func dropNamesInUse(captures []ir.Capture) {
	if !slices.ContainsFunc(captures, func(capture ir.Capture) bool { return capture.Was != nil }) {
		return
	}
	inUse := map[string]bool{}
	for _, capture := range captures {
		inUse[capture.Name] = true
	}
	for i := range captures {
		captures[i].Was = slices.DeleteFunc(slices.Clone(captures[i].Was), func(name string) bool { return inUse[name] })
	}
}
