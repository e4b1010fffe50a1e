package pipeline

import (
	"cmp"
	"strings"

	"ledger/internal/ir"
)

// describe says what a rule does: each kind of action once, as written.
func describe(c *ir.Catalog, s step) string {
	if s.After {
		return "hears what landed"
	}
	d := describer{catalog: c, step: s, said: map[string]bool{}}
	d.block(s.Body.Stmts)
	return cmp.Or(strings.Join(d.actions, ", "), "hears it")
}

type describer struct {
	catalog *ir.Catalog
	step    step
	actions []string
	said    map[string]bool
}

func (d *describer) block(stmts []ir.Stmt) {
	for _, stmt := range stmts {
		switch s := stmt.(type) {
		case *ir.If:
			for _, branch := range s.Branches {
				d.block(branch.Stmts)
			}
		case *ir.For:
			d.block(s.Stmts)
		case *ir.Together:
			d.block(s.Stmts)
		case *ir.ForRange:
			d.block(s.Stmts)
		case *ir.RepeatUntil:
			d.block(s.Stmts)
		case *ir.Choose:
			for _, option := range s.Options {
				d.block(option.Stmts)
			}
		case *ir.Repeat:
			d.block(s.Stmts)
		default:
			if action := cmp.Or(d.onEvent(s), d.onWorld(s)); action != "" && !d.said[action] {
				d.said[action] = true
				d.actions = append(d.actions, action)
			}
		}
	}
}

func (d *describer) onEvent(stmt ir.Stmt) string {
	c := d.catalog
	switch s := stmt.(type) {
	case *ir.Scale:
		return "scales it"
	case *ir.Add:
		if s.Portion != ir.None {
			return "adds " + c.Portions[s.Portion].Name + " to it"
		}
		return "adds to it"
	case *ir.Convert:
		return "converts it to " + c.Portions[s.To].Name
	case *ir.Resize:
		return "resizes it"
	case *ir.Absorb:
		if s.Pool != ir.None {
			return "absorbs from it into " + c.Pools[s.Pool].Name
		}
		if s.Keep != ir.None {
			return "absorbs from it into " + c.Effects[d.step.effect].Keeps[s.Keep].Name
		}
		return "absorbs from it"
	case *ir.Redirect:
		return "redirects some of it"
	case *ir.Mark:
		return "marks it"
	case *ir.SetField:
		return "sets its " + c.Events[d.step.Event].Fields[s.Index]
	case *ir.Cancel:
		return "cancels it"
	default:
	}
	return ""
}

func (d *describer) onWorld(stmt ir.Stmt) string {
	c := d.catalog
	switch s := stmt.(type) {
	case *ir.Change:
		return "changes " + c.Pools[s.Pool].Name
	case *ir.Set:
		if s.Pool != ir.None {
			return "changes " + c.Pools[s.Pool].Name
		}
	case *ir.Deal:
		return "deals damage"
	case *ir.Apply:
		if s.Named != nil {
			return "applies an effect"
		}
		return "applies " + c.Effects[s.Effect].Name
	case *ir.Remove:
		return "removes " + cmp.Or(s.Name.Text, "an effect")
	case *ir.RemoveThis:
		return "removes " + c.Effects[d.step.effect].Name
	case *ir.Raise:
		return "raises " + c.Events[s.Event].Name
	case *ir.Do:
		return "runs " + s.Routine.Name
	default:
	}
	return ""
}
