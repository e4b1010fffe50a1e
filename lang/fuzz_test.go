package lang_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/lang"
)

// optional are the parts that the engine takes as absent. Any other id or expression must be there.
var optional = strings.Fields(`
	Catalog.Allegiance Catalog.DamagePool Stat.Default Stat.Min Stat.Max Pool.Min Pool.Max Archetype.Parent Base.Portion
	Start.Amount Span.Event Lasts.When Stacking.Limit Modifier.Portion Modifier.When Death.Raising Death.Leaving Rule.Stage
	Rule.When Name.Tag Name.Portion Name.Effect Name.Ability Name.Pool Ability.Reach Ability.Charges Ability.Cast
	Ability.Channel Ability.Period Cost.On Selector.Limit Selector.PileOf Selector.Pile Selector.Within Selector.Centre
	Selector.Where Rank.Key ReadStat.Portion ReadBase.Portion ReadPortion.Portion StacksOf.From Remaining.From Part.Portion
	Place.Of Place.X Place.Y Place.Z Member.Link Member.Pool Member.Stat Member.Portion Branch.Cond Deal.By Change.On
	Change.By Apply.Count Apply.By Remove.Count Remove.AppliedBy RemoveThis.Count Raise.By Reset.On Clear.Count For.Owner
	For.Pile Wait.Queue Add.Portion Convert.From Absorb.Limit Absorb.Pool Advance.Until
	Catalog.CastStarted Catalog.Interrupted Cooldown.Rate Launch.Speed Launch.Hits Launch.For Query.Value
	Effect.While Lasts.Time Member.Slot Cost.Amount Ask.From Ask.To Option.When Selector.EffectsOf Aggregate.Of Aggregate.Pile
	Ready.Target ExpectRaised.When`)

// auditor goes through all of a checked catalog for what the engine takes on trust.
type auditor struct {
	seen      map[any]bool
	locals    int
	inWait    bool
	inShot    bool
	lastBlock string // where the latest deferred block stood
	faults    []string
}

func validateIR(checked any) error {
	a := auditor{seen: map[any]bool{}}
	if a.visit(reflect.ValueOf(checked), ""); len(a.faults) > 0 {
		return fmt.Errorf("unsound: %s", strings.Join(a.faults, "; "))
	}
	return nil
}

func (a *auditor) require(ok bool, where, what string) {
	if !ok {
		a.faults = append(a.faults, where+" "+what)
	}
}

func (a *auditor) visit(v reflect.Value, where string) {
	switch v.Kind() {
	case reflect.Interface:
		a.require(!v.IsNil() || strings.HasSuffix(where, ".Named") || slices.Contains(optional, where), where, "is nil")
		a.visit(v.Elem(), where)
	case reflect.Int32:
		a.require(v.Int() >= 0 || slices.Contains(optional, where), where, "is None")
	case reflect.Slice:
		for i := range v.Len() {
			a.visit(v.Index(i), where)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			a.pointer(v, where)
		}
	case reflect.Struct:
		locals, inWait := a.locals, a.inWait
		if v.Type() == reflect.TypeFor[ir.Body]() {
			a.locals, a.inWait = v.Interface().(ir.Body).Locals, where == "Wait.Else" || where == "Deferred.Body"
		} else if v.Type() == reflect.TypeFor[ir.Formula]() {
			a.locals, a.inWait = v.FieldByName("Params").Len(), false
		}
		if v.Type() == reflect.TypeFor[ir.Body]() {
			defer func(outer bool) { a.inShot = outer }(a.inShot)
			a.inShot = a.lastBlock == "Launch.Deferred"
		} else if v.Type() == reflect.TypeFor[ir.Deferred]() {
			a.lastBlock = where
		}
		for i := range v.NumField() {
			// A value may stand in place of an id.
			if named := v.FieldByName("Named"); named.IsValid() && !named.IsNil() && v.Field(i).Kind() == reflect.Int32 {
				continue
			}
			if field := v.Type().Field(i); field.IsExported() {
				a.visit(v.Field(i), v.Type().Name()+"."+field.Name)
			}
		}
		a.locals, a.inWait = locals, inWait
	}
}

func (a *auditor) pointer(v reflect.Value, where string) {
	if e, ok := v.Interface().(ir.Expr); ok {
		a.require(e.Type() < ir.FirstRow+ir.MaxTables, where, "has no type")
	}
	switch x := v.Interface().(type) {
	case *ir.Catalog, *ir.Const, *ir.Formula, *ir.Routine:
		if a.seen[x] {
			return
		}
		a.seen[x] = true
	case *ir.Local:
		a.require(x.Index < a.locals, where, "is past the locals")
	case *ir.ReadRole:
		a.require(!a.inWait || a.inShot && x.Role == ir.Target || slices.Contains([]ir.Role{ir.Nobody, ir.Holder, ir.It}, x.Role), where, "is not captured")
	case *ir.ReadKeep, *ir.Stacks, *ir.ReadField, *ir.ReadPortion, *ir.EventHas, *ir.Expired, *ir.ReadInput, *ir.ReadPaid:
		a.require(!a.inWait, where, "is not captured")
	}
	a.visit(v.Elem(), where)
}

// Run it with -fuzzminimizetime 1x: the seeds are long, and shrinking each new input would take all the time.
func FuzzCheck(f *testing.F) {
	shared := testdata(f)
	for name, file := range shared {
		for _, part := range parts(string(file.Data)) {
			f.Add(part, strings.HasSuffix(name, ".play"))
			// Without its faulty lines a part may load, and then its mutations reach the audit.
			lines := slices.DeleteFunc(strings.Split(part, "\n"), func(line string) bool { return strings.Contains(line, "  # L2") })
			f.Add(strings.Join(lines, "\n"), strings.HasSuffix(name, ".play"))
		}
	}
	f.Add(recipe(0)+prelude, false)
	f.Fuzz(func(t *testing.T, text string, isPlay bool) {
		fsys := fstest.MapFS{"common.ledger": shared["common.ledger"], "other.ledger": shared["other.ledger"], "fuzzed": {Data: []byte(text)}}
		var diagnostics []lang.Diagnostic
		var checked any
		if isPlay {
			var plays *lang.Plays
			if plays, diagnostics = lang.LoadPlays(fsys, "fuzzed"); plays != nil {
				checked = ir.OpenPlays(plays)
			}
		} else {
			var catalog *lang.Catalog
			if catalog, diagnostics = lang.Load(fsys, "fuzzed"); catalog != nil {
				checked = ir.Open(catalog)
				for _, pool := range catalog.Names(lang.KindPool) {
					_, err := catalog.Pipeline(pool)
					require.NoError(t, err)
				}
			}
		}
		require.Equal(t, lang.HasErrors(diagnostics), checked == nil)
		require.NoError(t, validateIR(checked))
		for _, d := range diagnostics {
			require.NotEmpty(t, d.File, d.Render())
		}
	})
}
