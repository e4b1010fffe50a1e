package lab

import (
	"math"
	"slices"

	"ledger/cmd/ledger/internal/estimate"
)

// A Report is all that a study found. It marshals to JSON.
type Report struct {
	// Passed is false if any run failed, or any change is past the limit.
	Passed    bool     `json:"passed"`
	Runs      int      `json:"runs"`
	FirstSeed int64    `json:"first_seed"`
	Set       []string `json:"set,omitempty"`
	Swap      []string `json:"swap,omitempty"`
	Clock     string   `json:"clock,omitempty"`
	Against   []string `json:"against,omitempty"`
	// Edits are the lines in which the other catalog differs from the first play's own.
	Edits    []Edit   `json:"edits,omitempty"`
	FailPast *float64 `json:"fail_past,omitempty"`
	Axes     []Axis   `json:"axes,omitempty"`
	Plays    []*Play  `json:"plays"`
}

// A Play holds one play's results under the current rules, and under each other version of them.
type Play struct {
	Title string `json:"title"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Batch
	Breakdown
	// Sweep has a point for each value of the first axis and, within that, of the second.
	Sweep   []Point     `json:"sweep,omitempty"`
	Weights []Weight    `json:"weights,omitempty"`
	Against *Comparison `json:"against,omitempty"`
}

// A Batch holds the results of one play on all the seeds, under one version of the rules.
type Batch struct {
	// Label says how its rules differ from the current rules.
	Label    string    `json:"-"`
	Measures []Measure `json:"measures"`
	Failed   int       `json:"failed"`
	Failures []Failure `json:"failures,omitempty"`
	// Flags make `ledger play` run the same rules. A weight's batch cannot be replayed.
	Flags      []string `json:"-"`
	Replayable bool     `json:"-"`
}

// A Figure is a measure's Name, and its Unit: "s" for a duration.
type Figure struct {
	Name string `json:"name"`
	Unit string `json:"unit,omitempty"`
}

// A Measure has no Summary if no run reached it. The count of a clock's events is a measure with no Line.
type Measure struct {
	Figure
	*estimate.Summary
	Line int `json:"line"`
	// ThroughNone counts the runs in which the measure read from an actor that had gone.
	ThroughNone int `json:"through_none,omitempty"`
}

// A Failure is the runs that first failed at one step. Message is that of the first of them.
type Failure struct {
	Line    int     `json:"line"`
	Text    string  `json:"text"`
	Fault   bool    `json:"fault"`
	Message string  `json:"message"`
	Seeds   []int64 `json:"seeds"`
}

// SameAs reports whether two failures are of one kind at one step.
func (f Failure) SameAs(other Failure) bool { return f.Line == other.Line && f.Fault == other.Fault }

// A Point is a batch with a value for each axis.
type Point struct {
	Values []string `json:"values"`
	Batch
}

// A Weight is what Step more of a Stat, or holding an Effect, does to each measure.
type Weight struct {
	Stat   string  `json:"stat,omitempty"`
	Step   float64 `json:"step,omitempty"`
	Effect string  `json:"effect,omitempty"`
	Comparison
}

// A Comparison is a batch, and how it differs from the batch of the current rules.
type Comparison struct {
	Batch
	Changes []Change `json:"changes"`
}

// A Change is how one measure differs between two batches. It has no Difference if either batch never reached the
// measure.
type Change struct {
	Figure
	*estimate.Difference
	PastLimit bool `json:"past_limit,omitempty"`
	// Reach is the change in the share of runs that reached the measure. It is nil if all runs did, or none.
	Reach *Change `json:"reach,omitempty"`
}

// ReachSuffix follows a measure's name in the name of its Reach.
const ReachSuffix = " (share of runs)"

// AllChanges returns each change, followed by its Reach if it has one.
func (c *Comparison) AllChanges() (all []Change) {
	for _, change := range c.Changes {
		if all = append(all, change); change.Reach != nil {
			all = append(all, *change.Reach)
		}
	}
	return all
}

// markPastLimit marks a change that is more than noise, and larger than a percentage. A measure that only one side
// reaches is past any limit.
func (c *Change) markPastLimit(limit float64) {
	if c.Difference == nil {
		c.PastLimit = c.Reach != nil
		return
	}
	c.PastLimit = c.Significant && (c.Percent == nil || math.Abs(*c.Percent) > limit)
	if c.Reach != nil {
		c.Reach.markPastLimit(limit)
	}
}

// Batches returns every batch of a play.
func (p *Play) Batches() []*Batch {
	all := []*Batch{&p.Batch}
	for i := range p.Sweep {
		all = append(all, &p.Sweep[i].Batch)
	}
	for i := range p.Weights {
		all = append(all, &p.Weights[i].Batch)
	}
	if p.Against != nil {
		all = append(all, &p.Against.Batch)
	}
	return all
}

// PastLimit counts the play's changes that are past the limit.
func (p *Play) PastLimit() int {
	if p.Against == nil {
		return 0
	}
	return len(slices.DeleteFunc(p.Against.AllChanges(), func(c Change) bool { return !c.PastLimit }))
}

// Counts returns how many runs there were in all, how many failed, and how many changes are past the limit.
func (r *Report) Counts() (runs, failed, pastLimit int) {
	for _, p := range r.Plays {
		for _, batch := range p.Batches() {
			runs, failed = runs+r.Runs, failed+batch.Failed
		}
		pastLimit += p.PastLimit()
	}
	return runs, failed, pastLimit
}

// A Breakdown says where the damage came from. An actor is listed under the name that the play gave it. Other actors
// are grouped by archetype.
type Breakdown struct {
	Damage   []Damage `json:"damage,omitempty"`
	Portions []Damage `json:"portions,omitempty"`
	Uses     []Use    `json:"uses,omitempty"`
	Uptimes  []Uptime `json:"uptimes,omitempty"`
	Health   *Health  `json:"health,omitempty"`
}

// Damage is what one source landed with one ability, effect or portion in a mean run.
type Damage struct {
	Source string  `json:"source"`
	Name   string  `json:"name"`
	Kind   string  `json:"kind"`
	Landed float64 `json:"landed"`
	Hits   float64 `json:"hits"`
	// Share is of all that the source landed.
	Share float64 `json:"share"`
}

// A Use says how many Times an actor used an ability in a mean run. An ability that the actor was made with is listed
// even if it was never used.
type Use struct {
	User    string  `json:"user"`
	Ability string  `json:"ability"`
	Times   float64 `json:"times"`
	// Share is of all the abilities that the actor used.
	Share float64 `json:"share"`
}

// An Uptime is the share of its time in the world for which an actor held an effect.
type Uptime struct {
	Holder string  `json:"holder"`
	Effect string  `json:"effect"`
	Share  float64 `json:"share"`
}

// Health is the mean amount in the damage pool over time. A run that has ended counts as it ended.
type Health struct {
	Pool string `json:"pool"`
	// Unit is that of Times: "s", the event of a clock, or "steps" for a play that never advances.
	Unit   string    `json:"unit"`
	Times  []float64 `json:"times"`
	Curves []Curve   `json:"curves"`
}

// A Curve has an amount for each time.
type Curve struct {
	Holder  string    `json:"holder"`
	Amounts []float64 `json:"amounts"`
}
