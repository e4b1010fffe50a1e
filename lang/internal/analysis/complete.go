package analysis

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ledger/lang/internal/check"
	"ledger/lang/internal/syntax"
)

// Completion is something that may be typed at a cursor, in place of the word there.
type Completion struct {
	Label  string
	Kind   string // as a Token's, or "file"
	Detail string // its declaration
}

// phrases are the keywords that never stand without the next.
var phrases = map[string]string{
	"up": "up to", "even": "even procs", "per": "per stack", "immune": "immune to",
	"dies": "dies at no", "resize": "resize to", "applied": "applied by",
}

// completer gathers what fits one place.
type completer struct {
	scope
	symbols []*check.Symbol
	found   []Completion
}

// Complete returns all that may be typed at a cursor: names, then keywords. It
// reads only up to the cursor, so what follows may be in any state.
func (w *Workspace) Complete(file string, line, column int) []Completion {
	d := w.document(file)
	if d.file.Unread {
		return nil
	}
	file = d.file.Source.Path
	offset := d.offset(line, column)
	before := strings.TrimRightFunc(d.text[:offset], syntax.IsWordPart)
	if word := d.text[len(before):offset]; word != "" && !syntax.IsName(word) {
		return nil // a number
	}
	c := completer{}
	from := 0
	for _, s := range d.file.Decls {
		if int(s.Where().Start) <= len(before) {
			from, c.top = int(s.Where().Start), s
		}
		if play, ok := s.(*syntax.Play); ok && play.Title == nil && !extent(s).Holds(offset) {
			c.setups = append(c.setups, play)
		}
	}
	next := syntax.Probe(file, before[from:])
	for _, catalog := range w.catalogsOf(file) {
		c.symbols = append(c.symbols, catalog.Index.Symbols...)
	}
	c.enter(next.File.Decls)
	c.names(next)
	if next.Want&syntax.WantPath != 0 {
		c.files(file, w.Files())
	}
	for _, word := range next.Words {
		c.add("keyword", cmp.Or(phrases[word], word))
	}
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(c.found, func(item Completion) bool {
		key := [2]string{item.Label, item.Kind}
		// A table's key may also be a declared name, and is then offered only as the key.
		repeated := seen[key] || seen[[2]string{item.Label, "name"}]
		seen[key] = true
		return repeated || item.Label == ""
	})
}

func (c *completer) add(kind string, labels ...string) {
	for _, label := range labels {
		c.found = append(c.found, Completion{Label: label, Kind: kind})
	}
}

// declared adds the symbols of some kinds; if any owners are given, only theirs.
func (c *completer) declared(kinds check.Kind, owners ...string) {
	for _, sym := range c.symbols {
		if sym.Kind&kinds != 0 && (owners == nil || sym.Owner != nil && slices.Contains(owners, sym.Owner.Name)) {
			c.found = append(c.found, Completion{sym.Name, kindName(sym.Kind), declaration(sym)})
		}
	}
}

func (c *completer) lookup(name string, kinds check.Kind) *check.Symbol {
	for _, sym := range c.symbols {
		if sym.Name == name && sym.Kind&kinds != 0 {
			return sym
		}
	}
	return nil
}

func (c *completer) names(next syntax.Next) {
	want := next.Want
	if want&syntax.WantMember != 0 {
		c.members(next.Receiver)
		return
	}
	if index, ok := next.Receiver.(*syntax.Index); ok {
		c.tableParts(index.Table.Text, want&syntax.WantKey != 0)
	}
	if act, ok := c.line.(*syntax.Act); ok && want&syntax.WantInput != 0 {
		c.declared(check.Input, c.withTemplates(act.Ability.Text, check.Ability)...)
	}
	if want&syntax.WantValue != 0 {
		c.values()
	} else if want&^(syntax.WantNew|syntax.WantOld|syntax.WantPath) != 0 && c.template {
		c.add("parameter", c.params...)
	}
	if want&syntax.WantKeep != 0 {
		if apply, ok := c.line.(*syntax.Apply); ok {
			c.declared(check.Keep, c.withTemplates(apply.Effect.Text, check.Effect)...)
		} else {
			c.keeps()
		}
	}
	if want&syntax.WantField != 0 {
		c.declared(check.Field, raisedBy(c.line))
	}
	c.declared(kindsOf(want &^ (syntax.WantValue | syntax.WantKeep | syntax.WantField)))
}

func raisedBy(line syntax.Stmt) string {
	switch line := line.(type) {
	case *syntax.Raise:
		return line.Event.Text
	case *syntax.Heal:
		return "Heal"
	default:
	}
	return "Damage"
}

// tableParts adds a table's keys, or else its headings.
func (c *completer) tableParts(name string, keys bool) {
	switch table := c.lookup(name, check.Table); {
	case table == nil:
	case keys:
		c.add("name", table.Keys...)
	default:
		c.add("name", table.Headings...)
	}
}

// withTemplates names an effect or an ability, and the templates that it is made from.
func (c *completer) withTemplates(name string, kind check.Kind) []string {
	all := []string{name}
	for sym := c.lookup(name, kind|check.Template); sym != nil; {
		def, ok := sym.Decl.(*syntax.Def)
		if !ok || def.From == nil || slices.Contains(all, def.From.Text) {
			break
		}
		all, sym = append(all, def.From.Text), c.lookup(def.From.Text, check.Template)
	}
	return all
}

func (c *completer) keeps() {
	if def, ok := c.top.(*syntax.Def); ok && def.Kind == "effect" {
		c.declared(check.Keep, c.withTemplates(def.Name.Text, check.Effect)...)
	}
}

func (c *completer) values() {
	c.add("local", c.locals...)
	c.add("parameter", c.params...)
	c.keeps()
	if def, ok := c.top.(*syntax.Def); ok && def.Kind == "ability" {
		c.declared(check.Input, c.withTemplates(def.Name.Text, check.Ability)...)
	}
	c.add("builtin", c.words...)
	kinds := check.Table | check.Const | check.Formula | check.Curve | check.Archetype
	switch line := c.line.(type) {
	case *syntax.Stat, *syntax.Pool:
		kinds |= members
	case *syntax.Def:
		if line.Called { // a template's argument is a name of any kind
			kinds |= members | check.Effect | check.Ability | check.Tag | check.Portion | check.Stage | check.Event
		}
	default:
	}
	c.declared(kinds)
	c.add("builtin", functions...)
}

// members adds what may follow a dot.
func (c *completer) members(receiver syntax.Expr) {
	var owner *check.Symbol
	switch x := receiver.(type) {
	case *syntax.Index:
		c.tableParts(x.Table.Text, false)
		return
	case *syntax.Member:
		if of, ok := x.X.(*syntax.Name); !ok || of.Text != "event" {
			owner = c.lookup(x.Name.Text, members|check.Portion)
		} else if x.Name.Text != "source" && x.Name.Text != "target" {
			return
		}
	case *syntax.Name:
		switch {
		case c.rows[x.Text] != "":
			c.tableParts(c.rows[x.Text], false)
			return
		case slices.Contains(c.locals, x.Text) || slices.Contains(c.params, x.Text):
		case x.Text == "event":
			c.fields()
			return
		case !slices.Contains(builtinWords, x.Text):
			owner = cmp.Or(c.lookup(x.Text, check.Archetype), c.lookup(x.Text, members))
		}
	default:
	}
	switch {
	case owner == nil || owner.Kind == check.Link:
		c.declared(members)
	case owner.Kind == check.Archetype:
		c.declared(check.Stat)
	default:
		if stat, ok := owner.Decl.(*syntax.Stat); ok && stat.ByType {
			c.declared(check.Portion)
		}
	}
}

func (c *completer) fields() {
	c.add("builtin", "source", "target")
	switch c.event {
	case "Damage", "Heal", "Gain", "Lose":
		if c.add("builtin", "amount", "absorbed"); c.landed {
			c.add("builtin", "landed", "excess")
		}
	case "Applied":
		c.add("builtin", "stacks")
	}
	if c.declared(check.Field, c.event); c.event == "Damage" {
		c.declared(check.Portion)
	}
}

func (c *completer) files(from string, all []string) {
	for _, file := range all {
		relative, err := filepath.Rel(path.Dir(from), file)
		if err == nil && file != from && !syntax.IsPlay(file) {
			if relative = filepath.ToSlash(relative); strings.ContainsAny(relative, " #,") {
				relative = `"` + relative + `"`
			}
			c.add("file", relative)
		}
	}
}
