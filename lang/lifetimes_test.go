package lang_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ledger/internal/ir"
)

// An `or` may join two names of a filter, two conditions, or two parts of the line.
func TestThePartsOfLasts(t *testing.T) {
	for line, want := range map[string]string{
		"1s":                                   "20t",
		"while source gone":                    "while *ir.Compare",
		"Pause or 2 Damage of source":          "2 of source, or Pause",
		"2 Damage or Pause":                    "2, or Pause",
		"2 Damage having Steel or Frost or 1s": "2 having 2, or 20t",
		"2 Damage when event.amount > 1 or 3 < holder.Life or 1s": "2 when *ir.Logic, or 20t",
		"while holder dying or Hurt(holder) or Pause":             "Pause while *ir.Logic",
		"while holder dying or 2 Damage when event.amount > 1":    "2 when *ir.Compare while *ir.Dying",
		"2 Damage having Steel or while holder casting or 1s":     "2 having 1, or 20t while *ir.Casting",
	} {
		effect := checked(t, "const Pause = 1s\nformula Hurt(who) = who.Life < 9\neffect E\n  lasts "+line+"\n").Effects[0]
		got := ""
		if l := effect.Lasts; l != nil {
			if got = show(l.Length); l.Source {
				got += " of source"
			}
			if l.Filter != nil {
				got += fmt.Sprint(" having ", len(l.Filter.Having))
			}
			if l.When != nil {
				got += fmt.Sprintf(" when %T", l.When)
			}
			if l.Time != nil {
				got += ", or " + show(l.Time)
			}
		}
		if effect.While != nil {
			got = strings.TrimSpace(fmt.Sprintf("%s while %T", got, effect.While))
		}
		assert.Equal(t, want, got, line)
	}
}

func TestOnceAndSource(t *testing.T) {
	rule := checked(t, "effect E\n  before Damage by source\n    add 5 once\n").Effects[0].Rules[0]
	assert.Equal(t, ir.OwnSource, rule.Who)
	assert.True(t, rule.Body.Stmts[0].(*ir.Add).Once)
}
