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
	Against   []string `json:"against,omitempty"`
	FailPast  *float64 `json:"fail_past,omitempty"`
	Axes      []Axis   `json:"axes,omitempty"`
	Plays     []*Play  `json:"plays"`
}

// A Play is what one play showed: under the rules as they stand, and then under each other version.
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

// A Batch is how a play went over all the seeds.
type Batch struct {
	// Label says how its rules differ from those as they stand.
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

// A Measure has no Summary if no run reached it.
type Measure struct {
	Figure
	*estimate.Summary
	Line int `json:"line"`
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

// A Weight is what Step more of a stat does to each measure.
type Weight struct {
	Stat string  `json:"stat"`
	Step float64 `json:"step"`
	Comparison
}

// A Comparison is a batch, and how it differs from that of the rules as they stand.
type Comparison struct {
	Batch
	Changes []Change `json:"changes"`
}

// A Change has no Difference if no seed reached its measure on both sides.
type Change struct {
	Figure
	*estimate.Difference
	PastLimit bool `json:"past_limit,omitempty"`
}

// pastLimit reports whether a change is more than noise, and larger than a percentage.
func (c Change) pastLimit(limit float64) bool {
	return c.Difference != nil && c.Significant && (c.Percent == nil || math.Abs(*c.Percent) > limit)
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
	return len(slices.DeleteFunc(slices.Clone(p.Against.Changes), func(c Change) bool { return !c.PastLimit }))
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

// A Breakdown says where the damage came from. An actor goes by the name that the play made it under, and
// otherwise by its archetype's, together with its like.
type Breakdown struct {
	Damage   []Damage `json:"damage,omitempty"`
	Portions []Damage `json:"portions,omitempty"`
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

// An Uptime is the share of its time in the world for which an actor held an effect.
type Uptime struct {
	Holder string  `json:"holder"`
	Effect string  `json:"effect"`
	Share  float64 `json:"share"`
}

// Health is the mean amount in the damage pool over time. A run that has ended counts as it ended.
type Health struct {
	Pool string `json:"pool"`
	// Unit is that of Times: "s", or "steps" for a play that never advances.
	Unit   string    `json:"unit"`
	Times  []float64 `json:"times"`
	Curves []Curve   `json:"curves"`
}

// A Curve has an amount for each time.
type Curve struct {
	Holder  string    `json:"holder"`
	Amounts []float64 `json:"amounts"`
}
