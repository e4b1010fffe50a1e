package engine

import (
	"cmp"
	"strings"

	"ledger/engine/internal/action"
	"ledger/engine/internal/compile"
	"ledger/engine/internal/estimate"
	"ledger/engine/internal/event"
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang"
)

// A Description is what players are shown of something that a catalog declares.
type Description struct {
	// Title and Text have their numbers filled in. With no title line, the title is the name.
	Title, Text string
	// RawTitle and RawText are as the catalog has them. See [Description.Translate].
	RawTitle, RawText string
	Icon              string
	Shows             []Shown
	Meta              map[string]string
	Tags              []string

	// These describe an ability, with no target. Cooldown is its first own cooldown, or else its first shared one, at
	// the present rate. Cast is in ticks, and is the length of the channel if Channel is set. Range is 0 if it has none.
	Costs    []Amount
	Cooldown Span
	Cast     Number
	Channel  bool
	Range    Number
	// Target is what the ability is aimed at: "none", "actor" or "point".
	Target string

	// These describe an effect. The zero Duration is "until removed".
	Duration  Span
	Modifiers []ModifierInfo

	modifierWords []modifierWords
}

// A Shown is the value of a show line.
type Shown struct {
	Name string
	// Value is in ticks if Duration is set.
	Value    Number
	Duration bool
	// Text is the value to two decimal places, or two significant digits if that is more, and a duration in seconds:
	// "40", "0.025" or "2.5s".
	Text string
}

// A Span is a length in ticks, or a count of the event named by Counts.
type Span struct {
	Length Number
	Counts string
}

// A ModifierInfo is one modifier of an effect.
type ModifierInfo struct {
	// Stat is a name such as "Power" or "Resist.Fire", and Op is "flat", "percent", "factor" or "override".
	Stat, Op string
	// Amount is that of one stack. A percent is a fraction, so -30% is -0.3.
	Amount   Number
	PerStack bool
	// Conditional is set if the modifier has a filter or a when.
	Conditional bool
	// Line says all this in words, with the stat's title: "+50% Power having Spell".
	Line string
}

// modifierWords are the parts of a modifier's line that come from the catalog.
type modifierWords struct {
	titles    []string // of the portion, if the line names one, and of the stat
	condition string   // the filter and the when, as written
}

// PerStackWords are the words that end the line of a modifier that counts for each stack.
const PerStackWords = "per stack"

// Translate makes the title, the text and the modifiers' lines again, from the translations of the catalog's own words.
// The filter and the when of a modifier stay as they are written.
func (d *Description) Translate(translate func(string) string) {
	if d.Title = d.Fill(translate(d.RawTitle)); d.RawText != "" {
		d.Text = d.Fill(translate(d.RawText))
	}
	for i := range d.Modifiers {
		d.Modifiers[i].writeLine(d.modifierWords[i], translate)
	}
}

// Fill puts the shown numbers into a text, in place of each "{name}".
func (d *Description) Fill(text string) string {
	if len(d.Shows) == 0 {
		return text
	}
	var pairs []string
	for _, shown := range d.Shows {
		pairs = append(pairs, "{"+shown.Name+"}", shown.Text)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Describe returns what players are shown of an ability, an effect, an archetype, a stat, a pool or a portion, with the
// numbers that a holder has now. The holder may be 0, and then has default stats, or for an archetype those of a new
// actor in an empty world. An effect is described as the holder's oldest instance is, or else as if the holder applied
// it to itself now, with each draw at its middle. Describe changes nothing, and reports no fault.
func (w *World) Describe(kind lang.Kind, name *Name, holder Actor) (*Description, error) {
	wanted, known := describedKinds[kind]
	if !known {
		return nil, errorOf(ErrBadArgument, "only an ability, effect, archetype, stat, pool or portion has a description, not %q", kind)
	}
	p, r, d := w.sim.Program, w.resolve(name), &Description{Meta: map[string]string{}}
	if err := w.check(r, wanted, holder); err != nil {
		return nil, err
	}
	if kind == lang.KindArchetype && holder == 0 && hasShows(&p.Archetypes[r.Archetype].Decl) {
		w, holder = w.newActorApart(name)
	}
	defer w.quietly()()
	return d, w.ask(holder, 0, func(f *sim.Frame) {
		switch kind {
		case lang.KindAbility:
			d.describeAbility(f, p.Abilities[r.Ability])
		case lang.KindEffect:
			d.describeEffect(f, p.Effects[r.Effect])
		case lang.KindArchetype:
			d.takeWords(f, &p.Archetypes[r.Archetype].Decl, p.Archetypes[r.Archetype].Tags, nil)
		case lang.KindStat:
			d.takeWords(f, &p.Catalog.Stats[r.Member.Stat].Decl, nil, nil)
		case lang.KindPool:
			d.takeWords(f, &p.Pools[r.Pool].Decl, nil, nil)
		default:
			d.takeWords(f, &p.Portions[r.Portion], nil, nil)
		}
	})
}

func hasShows(decl *ir.Decl) bool { return decl.Words != nil && len(decl.Words.Shows) > 0 }

// newActorApart makes an actor in a world of its own, with each draw at its middle.
func (w *World) newActorApart(archetype *Name) (*World, Actor) {
	apart := New(w.Catalog(), 0)
	apart.sim.Dice = estimate.Middle{}
	actor, _ := apart.Make(archetype) // the only error is an unknown name
	return apart, actor
}

var describedKinds = map[lang.Kind]names.Kind{
	lang.KindAbility: names.Ability, lang.KindEffect: names.Effect, lang.KindArchetype: names.Archetype,
	lang.KindStat: names.Stat, lang.KindPool: names.Pool, lang.KindPortion: names.Portion,
}

func (d *Description) takeWords(f *sim.Frame, decl *ir.Decl, tags ir.Tags, header *event.Event) {
	p, words := f.W.Program, cmp.Or(decl.Words, &ir.Words{})
	for _, tag := range tags {
		d.Tags = append(d.Tags, p.Tags[tag].Name)
	}
	for _, each := range words.Meta {
		d.Meta[each.Key] = each.Value
	}
	for i := range words.Shows {
		show := &words.Shows[i]
		query := compile.QueryFor(p.Catalog, show, header, func() *ir.Query { return &ir.Query{Value: show.Value} })
		shown := Shown{Name: show.Name, Value: Number(query.Value(f)), Duration: query.Type == ir.Duration}
		if shown.Text = rounded(shown.Value); shown.Duration {
			shown.Text = rounded(shown.Value.Div(Int(int64(p.Rate)))) + "s"
		}
		d.Shows = append(d.Shows, shown)
	}
	d.RawTitle, d.RawText, d.Icon = cmp.Or(words.Title, decl.Name), words.Text, words.Icon
	d.Title, d.Text = d.Fill(d.RawTitle), d.Fill(d.RawText)
}

// rounded writes a number to two decimal places, or to two significant digits if that is more.
func rounded(n Number) string {
	unit := One / 100
	for unit > 1 && -10*unit < n && n < 10*unit {
		unit /= 10
	}
	return n.Div(Int(int64(unit))).Mul(Int(int64(unit))).String()
}

func spanOf(f *sim.Frame, span *sim.Span) Span {
	length := span.In(f)
	if length.Unit == state.Events {
		return Span{Int(sim.ToTicks(length.Size)), f.W.Program.Events[length.Event].Name}
	}
	return Span{Length: Number(max(length.Size, 0))}
}

func (d *Description) describeAbility(f *sim.Frame, ab *action.Ability) {
	d.takeWords(f, &ab.Decl, ab.Tags, ab.Header)
	if d.Target = "none"; ab.AtPoint {
		d.Target = "point"
	} else if ab.Target != nil {
		d.Target = "actor"
	}
	for _, c := range ab.Costs {
		d.Costs = append(d.Costs, Amount{c.Pool.Name, Number(c.AmountIn(f))})
	}
	if len(ab.OwnCooldowns) > 0 {
		d.Cooldown = cooldownOf(f, ab.OwnCooldowns[0])
	} else if len(ab.Cooldowns) > 0 {
		d.Cooldown = cooldownOf(f, ab.Cooldowns[0])
	}
	if d.Channel = ab.Channel != nil; d.Channel {
		d.Cast = Number(max(ab.Channel(f), 0))
	} else if ab.Cast != nil {
		d.Cast = Number(max(ab.Cast(f), 0))
	}
	if ab.Reach != nil {
		d.Range = Number(ab.Reach(f))
	} else if ab.Target != nil && ab.Target.Within != nil {
		d.Range = Number(ab.Target.Within(f))
	}
}

// cooldownOf returns the length that a cooldown would have if it started now. One that stands still is given at a rate of 1.
func cooldownOf(f *sim.Frame, line *action.CooldownLine) Span {
	span := spanOf(f, line.Span)
	if line.Rate != nil {
		if rate := Number(line.Rate(f)); rate > 0 {
			span.Length = span.Length.Div(rate)
		}
	}
	return span
}

func (d *Description) describeEffect(f *sim.Frame, e *sim.Effect) {
	w, s := f.W, &f.W.State
	dice, draws := w.Dice, s.SaveDraws()
	w.Dice = estimate.Middle{}
	s.Seed(0)
	f.Slot = s.FirstInstance(f.Holder, e.ID)
	if f.Instance = s.Instance(f.Slot); f.Slot == 0 {
		f.Slot, f.Instance = s.Draft(e.ID, f.Holder, f.Self, 0)
		defer s.FreeInstance(f.Slot)
		s.SetStacks(f.Instance, 1)
		w.Effects.TakeKeeps(f, e, nil)
	}
	d.takeWords(f, &e.Decl, e.Tags, nil)
	d.Duration = spanOf(f, e.Lasts)
	compiled := make(map[*ir.Modifier]*sim.Modifier, len(e.Modifiers))
	for _, m := range e.Modifiers {
		compiled[m.Modifier] = m
	}
	for _, m := range e.Effect.Modifiers {
		f.Portion = w.Program.MemberOf(m.Stat, m.Portion)
		d.addModifier(w.Program, m, f.Portion, compiled[m].Amount(f))
	}
	w.Dice = dice
	s.LoadDraws(draws)
}

func (d *Description) addModifier(p *sim.Program, m *ir.Modifier, member ir.PortionID, amount num.Num) {
	var words modifierWords
	info := ModifierInfo{
		Stat: p.MemberName(m.Stat, member), Op: [...]string{"flat", "percent", "factor", "override"}[m.Op],
		Amount: Number(amount), PerStack: m.PerStack, Conditional: m.Filter != nil || m.When != nil,
	}
	if m.Portion != ir.None {
		words.titles = append(words.titles, titleOf(&p.Portions[m.Portion]))
	}
	words.titles = append(words.titles, titleOf(&p.Catalog.Stats[m.Stat].Decl))
	// The filter and the when are the last parts of the line, and are given as written.
	from := len(m.Text)
	for _, word := range [...]string{" having ", " unless ", " when "} {
		if at := strings.Index(m.Text, word); at >= 0 && info.Conditional {
			from = min(from, at)
		}
	}
	words.condition = m.Text[from:]
	info.writeLine(words, func(text string) string { return text })
	d.Modifiers, d.modifierWords = append(d.Modifiers, info), append(d.modifierWords, words)
}

func (m *ModifierInfo) writeLine(words modifierWords, translate func(string) string) {
	var titles []string
	for _, title := range words.titles {
		titles = append(titles, translate(title))
	}
	stat, sign := strings.Join(titles, " "), "+"
	if m.Amount < 0 {
		sign = ""
	}
	switch m.Op {
	case "flat":
		m.Line = sign + rounded(m.Amount) + " " + stat
	case "percent":
		m.Line = sign + rounded(m.Amount.Mul(100*One)) + "% " + stat
	case "factor":
		m.Line = "×" + rounded(m.Amount) + " " + stat
	default:
		m.Line = stat + " = " + rounded(m.Amount)
	}
	if m.PerStack {
		m.Line += " " + translate(PerStackWords)
	}
	m.Line += words.condition
}

func titleOf(decl *ir.Decl) string { return cmp.Or(cmp.Or(decl.Words, &ir.Words{}).Title, decl.Name) }
