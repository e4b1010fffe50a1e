package check

import (
	"strings"

	"ledger/lang/internal/syntax"
)

// Override gives a const, or an archetype's base, another value. Name is "Const", "Archetype.Stat" or
// "Archetype.Stat.Portion", and Value is an expression.
type Override struct{ Name, Value string }

// override parses each Override as the line that it stands for, so that it is checked as any other is.
func (c *checker) override(opts Options) {
	for _, o := range opts.Overrides {
		title := o.Name + "=" + o.Value
		parts := strings.Split(o.Name, ".")
		if !isOverride(parts, o.Value) {
			c.list.FileErrorf(title, CodeValue, "this is not a const or an `Archetype.Stat`, with a value")
			continue
		}
		text, kind := "const "+o.Name+" = "+o.Value, Const
		if len(parts) > 1 {
			text, kind = "archetype "+parts[0]+"\n  base "+strings.Join(parts[1:], ".")+" "+o.Value, Archetype
		}
		if opts.SkipUnknown && (c.lookup(parts[0], kind) == nil || len(parts) > 1 && c.lookup(parts[1], Stat) == nil) {
			continue
		}
		file := syntax.ParseCatalog(title, text+"\n")
		if addParseErrors(&c.list, file); len(file.Diagnostics) > 0 {
			continue
		}
		c.begin(file.Decls[0])
		switch line := file.Decls[0].(type) {
		case *syntax.Const:
			sym := c.find(line.Name, kind, Modifies)
			c.overrides[sym] = append(c.overrides[sym], line)
		case *syntax.Def:
			sym := c.find(line.Name, kind, Modifies)
			c.overrides[sym] = append(c.overrides[sym], line.Body...)
		default:
		}
	}
}

func isOverride(parts []string, value string) bool {
	for _, part := range parts {
		if part == "" || strings.ContainsFunc(part, func(r rune) bool { return !inWord(r) }) {
			return false
		}
	}
	return len(parts) <= 3 && strings.TrimSpace(value) != "" && !strings.ContainsAny(value, "\r\n#")
}
