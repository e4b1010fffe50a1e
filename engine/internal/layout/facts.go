// Package layout says what actors have in common: the facts of a catalog that need no code to be run, and shapes.
// It holds ids and no closures, and imports only budget and ir.
package layout

import (
	"slices"

	"ledger/internal/ir"
)

// Facts is a catalog with what follows from it. It never changes, and all the catalog's worlds share it.
type Facts struct {
	*ir.Catalog
	// Untyped is the portion of untyped damage, after all the declared ones.
	Untyped ir.PortionID
	// Causes holds NoCause, then the effects, then the abilities.
	Causes        []*Cause
	EffectFacts   []Effect
	AbilityCauses []*Cause
	// RuleFacts holds the rules of all effects, in declared order.
	RuleFacts []Rule
	// HasRules is set for each event that some rule hears.
	HasRules []bool
	// HasSourceRules is set for each event that some rule hears by, or of, its source.
	HasSourceRules []bool
	// Ranks holds the ranks that are written on grants.
	Ranks []*ir.Rank

	archetypeGrants [][]Grant
}

// A Cause is the ability or effect that raises an event, and lends the event its tags.
type Cause struct {
	Tags       TagSet
	Index      int32
	Kind, Name string
}

// NoCause is the cause of what a host or a play does.
var NoCause Cause

// Key names a cause in a save.
func (c *Cause) Key() string {
	if c.Name == "" {
		return ""
	}
	return c.Kind + " " + c.Name
}

// Effect holds the facts of an effect.
type Effect struct {
	// Shapes is set if holding the effect changes an actor's shape. One that has only modifiers and blocks does not.
	Shapes    bool
	HasRules  bool
	Filtered  bool // one of its modifiers has a filter
	BySource  bool
	AuraGives bool
	// TwoTimers is set if it lasts a time or a count of events, whichever ends first.
	TwoTimers bool
	// FollowsSource is set if its lasts line or one of its rules is about its source's events.
	FollowsSource bool
	KeepCount     int32
	// ExtraWords is what an instance counts toward the limit on memory.
	ExtraWords int64
	Cause      *Cause

	firstRule int32
	grants    []Grant
	rosters   []Roster
}

// Rule holds the facts of a rule.
type Rule struct {
	*ir.Rule
	Effect ir.EffectID
	Test   *Filter    // or nil
	Order  ir.StageID // its stage, or one after all stages if it names none
}

// A Grant grants an ability.
type Grant struct {
	Ability ir.AbilityID
	Auto    bool
	Rank    int32       // indexes Facts.Ranks, or is None
	Effect  ir.EffectID // the one that grants it, or None
}

// A Roster is a set of actors that the world keeps.
type Roster int32

// The rosters. After these comes one of bystanders for each event.
const (
	Everyone Roster = iota
	WithAuras
	WithAutos
	firstBystanders
)

// Bystanders returns the roster of the actors with rules about other actors' events of a kind.
func Bystanders(kind ir.EventID) Roster { return firstBystanders + Roster(kind) }

// RosterCount returns the number of rosters.
func (f *Facts) RosterCount() int { return int(firstBystanders) + len(f.Events) }

// NewFacts works out the facts of a catalog.
func NewFacts(catalog *ir.Catalog) *Facts {
	f := &Facts{Catalog: catalog, Untyped: ir.PortionID(len(catalog.Portions)), Causes: []*Cause{&NoCause}}
	f.EffectFacts, f.HasRules = make([]Effect, len(f.Effects)), make([]bool, len(f.Events))
	f.HasSourceRules = make([]bool, len(f.Events))
	for id, e := range f.Effects {
		f.learnEffect(ir.EffectID(id), e)
	}
	for _, a := range f.Abilities {
		f.AbilityCauses = append(f.AbilityCauses, f.addCause("ability", a.Name, a.Tags))
	}
	for _, a := range f.Archetypes {
		f.archetypeGrants = append(f.archetypeGrants, f.grants(a.Grants, ir.None))
	}
	return f
}

func (f *Facts) learnEffect(id ir.EffectID, e *ir.Effect) {
	made := &f.EffectFacts[id]
	made.Cause, made.grants = f.addCause("effect", e.Name, e.Tags), f.grants(e.Grants, id)
	made.HasRules, made.BySource, made.KeepCount = len(e.Rules) > 0, e.Stacking.BySource, int32(len(e.Keeps))
	made.Shapes = e.BlocksAll || e.While != nil || len(e.Rules)+len(e.Gives)+len(e.Immune)+len(e.Blocks)+len(e.Grants)+len(e.Auras)+len(e.Deaths) > 0
	made.Filtered = slices.ContainsFunc(e.Modifiers, func(m *ir.Modifier) bool { return m.Filter != nil })
	// The timer of an every is as large as several keeps.
	made.ExtraWords = ExtraWords(len(e.Keeps) + 4*len(e.Everies))
	for _, a := range e.Auras {
		made.rosters, f.EffectFacts[a.Effect].AuraGives = append(made.rosters, WithAuras), true
	}
	if e.Lasts != nil {
		made.TwoTimers, made.FollowsSource = e.Lasts.Time != nil, e.Lasts.Source
	}
	made.firstRule = int32(len(f.RuleFacts))
	for _, r := range e.Rules {
		rule := Rule{Rule: r, Effect: id, Test: f.NewFilter(r.Filter), Order: r.Stage}
		if r.Stage == ir.None {
			rule.Order = ir.StageID(len(f.Stages))
		}
		f.RuleFacts, f.HasRules[r.Event] = append(f.RuleFacts, rule), true
		if r.Who == ir.OwnSource {
			made.FollowsSource, f.HasSourceRules[r.Event] = true, true
		} else if r.Who != ir.Self {
			made.rosters = append(made.rosters, Bystanders(r.Event))
		}
	}
}

func (f *Facts) addCause(kind, name string, tags ir.Tags) *Cause {
	f.Causes = append(f.Causes, &Cause{NewTagSet(tags), int32(len(f.Causes)), kind, name})
	return f.Causes[len(f.Causes)-1]
}

func (f *Facts) grants(all []ir.Grant, from ir.EffectID) (grants []Grant) {
	for _, g := range all {
		made := Grant{g.Ability, g.Auto, ir.None, from}
		if g.Rank != nil {
			made.Rank, f.Ranks = int32(len(f.Ranks)), append(f.Ranks, g.Rank)
		}
		grants = append(grants, made)
	}
	return grants
}

// Is reports whether an archetype, which may be None, is another or descends from it.
func (f *Facts) Is(archetype, ancestor ir.ArchetypeID) bool {
	for archetype != ir.None && archetype != ancestor {
		archetype = f.Archetypes[archetype].Parent
	}
	return archetype == ancestor
}

// PortionName returns the name of a portion. The untyped one has none.
func (f *Facts) PortionName(portion ir.PortionID) string {
	if portion == f.Untyped {
		return ""
	}
	return f.Portions[portion].Name
}

// A Member is one of the values of a stat. A stat by type has one for each portion, and a last for its bare name.
// Any other stat has only member 0.
type Member = ir.PortionID

// MemberOf returns the member that a portion names, where None names the bare one.
func (f *Facts) MemberOf(stat ir.StatID, portion ir.PortionID) Member {
	switch {
	case !f.Stats[stat].ByType:
		return 0
	case portion == ir.None:
		return f.Untyped
	}
	return portion
}

// MemberName returns a name such as "Resist" or "Resist.Fire".
func (f *Facts) MemberName(stat ir.StatID, member Member) string {
	if member == f.MemberOf(stat, ir.None) {
		return f.Stats[stat].Name
	}
	return f.Stats[stat].Name + "." + f.Portions[member].Name
}

// Actors, instances and waits are limited by their number, but one may hold any number of words: names, keeps,
// links and pools. Those that hold more than is usual share a further limit.
const (
	UsualWords      = 16
	usualActorWords = 128
)

// ExtraWords returns what an instance or a wait with some words counts toward the limit on memory.
func ExtraWords(words int) int64 {
	if words > UsualWords {
		return int64(words)
	}
	return 0
}

// ExtraWordsOf returns what an actor counts toward the limit on memory.
func (f *Facts) ExtraWordsOf(archetype ir.ArchetypeID) int64 {
	if words := len(f.Links) + PlainPoolWords*len(f.Archetypes[archetype].Pools); words > usualActorWords {
		return int64(words)
	}
	return 0
}
