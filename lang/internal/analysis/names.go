package analysis

import (
	"cmp"
	"slices"

	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// names is an index, arranged for look-up the first time that anything needs it.
type names struct {
	index    check.Index
	bySource map[*diag.Source][]check.Ref
	byName   map[string][]*check.Symbol
}

func (n *names) indexed() *names {
	if n.bySource == nil {
		n.bySource, n.byName = map[*diag.Source][]check.Ref{}, map[string][]*check.Symbol{}
		for _, ref := range n.index.Refs {
			n.bySource[ref.Source] = append(n.bySource[ref.Source], ref)
		}
		for _, sym := range n.index.Symbols {
			n.byName[sym.Name] = append(n.byName[sym.Name], sym)
		}
	}
	return n
}

// identity is the same for one declaration in every catalog that holds it.
type identity struct {
	kind check.Kind
	name string
	def  syntax.Span
}

func identify(sym *check.Symbol) identity { return identity{sym.Kind, sym.Name, sym.Def} }

// indexes returns the indexes of some units, each once.
func indexes(units []*unit) (all []*names) {
	seen := map[*names]bool{nil: true}
	add := func(n *names) {
		if !seen[n] {
			seen[n], all = true, append(all, n.indexed())
		}
	}
	for _, u := range units {
		add(u.names)
		for _, c := range u.catalogs {
			add(c.names)
		}
	}
	return all
}

var wantedKinds = map[syntax.Want]check.Kind{
	syntax.WantMember: members | check.Portion, syntax.WantValue: check.Const | check.Formula | check.Curve,
	syntax.WantStat: check.Stat, syntax.WantPool: check.Pool, syntax.WantLink: check.Link, syntax.WantQueue: check.Queue,
	syntax.WantEffect: check.Effect, syntax.WantAbility: check.Ability, syntax.WantPortion: check.Portion,
	syntax.WantTag: check.Tag, syntax.WantStage: check.Stage, syntax.WantEvent: check.Event, syntax.WantField: check.Field,
	syntax.WantArchetype: check.Archetype, syntax.WantTemplate: check.Template, syntax.WantRoutine: check.Routine,
	syntax.WantKeep: check.Keep, syntax.WantGroup: check.Group, syntax.WantShared: check.Shared,
	syntax.WantSlot: check.Slot, syntax.WantTable: check.Table,
}

const members = check.Stat | check.Pool | check.Link | check.Pile | check.Queue | check.Slot

func kindsOf(want syntax.Want) (kinds check.Kind) {
	for ; want != 0; want &= want - 1 {
		kinds |= wantedKinds[want&-want]
	}
	return kinds
}

// mentions returns what each name in a file refers to, in order. Where the
// checker skipped a name, as on a half-typed line, its place in the grammar decides.
func (w *Workspace) mentions(path string) []check.Ref {
	d := w.document(path)
	source := d.file.Source
	all := indexes(w.unitsOf(source.Path))
	var refs []check.Ref
	known := map[int32]bool{}
	for _, n := range all {
		for _, ref := range n.bySource[source] {
			refs, known[ref.Start] = append(refs, ref), true
		}
	}
	for _, t := range d.scanned() {
		if t.Class != syntax.ClassName || known[t.Start] {
			continue
		}
		kinds := kindsOf(t.Want) &^ (check.Keep | check.Field)
		for _, n := range all {
			for _, sym := range n.byName[t.Text] {
				if sym.Kind&kinds != 0 {
					refs = append(refs, check.Ref{Span: source.Span(int(t.Start), int(t.End)), Symbol: sym, Role: check.Uses})
				}
			}
		}
	}
	slices.SortStableFunc(refs, func(a, b check.Ref) int { return cmp.Compare(a.Start, b.Start) })
	return refs
}

// at returns the references of the name under a cursor.
func (w *Workspace) at(path string, line, column int) []check.Ref {
	offset := w.document(path).offset(line, column)
	return slices.DeleteFunc(w.mentions(path), func(ref check.Ref) bool { return !ref.Holds(offset) })
}

func placesOf(spans []syntax.Span) (places []diag.Place) {
	slices.SortFunc(spans, compareSpans)
	for _, span := range slices.Compact(spans) {
		places = append(places, span.Place())
	}
	return places
}

func compareSpans(a, b syntax.Span) int {
	return cmp.Or(cmp.Compare(a.Source.Path, b.Source.Path), cmp.Compare(a.Start, b.Start))
}
