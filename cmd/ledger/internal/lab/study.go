package lab

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/internal/ir"
	"ledger/lang"
)

// A Study is some plays and options that have been checked, and are ready to run.
type Study struct {
	// Total is how many runs it takes.
	Total int
	// Workers is how many runs go in parallel. The default is one for each core.
	Workers int
	// Progress, if set, is called from any goroutine with the number of runs that have just finished.
	Progress func(runs int)

	options       Options
	fsys          fs.FS
	axes          []Axis
	points        [][]string
	measuredPlays []*measuredPlay
}

// A measuredPlay is a play that has a measure.
type measuredPlay struct {
	file         string
	index        int
	play         *ir.Play
	plays, other *lang.Plays
	measures     []Measure
	clock        clock
	bonuses      []bonus
}

func (s *measuredPlay) findMeasures() {
	seen := map[string]bool{}
	ir.WalkSteps(s.play.Body.Stmts, func(stmt ir.Stmt) {
		switch step := stmt.(type) {
		case *ir.Advance:
			s.clock.kind = tickClock
		case *ir.Measure:
			m := Measure{Figure: Figure{Name: step.Name}, Line: step.Pos.Line}
			if step.Value.Type() == ir.Duration {
				m.Unit = "s"
			}
			if !seen[step.Name] {
				seen[step.Name], s.measures = true, append(s.measures, m)
			}
		default:
		}
	})
}

// Plan loads play files and checks the options against them, so that mistakes are reported before any run starts. Its
// error is a [UsageError], a [ContentError], or says that there is nothing to run.
func Plan(fsys fs.FS, files []string, options Options) (*Study, error) {
	st := &Study{Workers: runtime.GOMAXPROCS(0), options: options, fsys: fsys}
	if err := options.check(); err != nil {
		return nil, err
	}
	var titles []string
	for _, file := range files {
		plays, diagnostics := lang.LoadPlays(fsys, file)
		if plays == nil {
			return nil, ContentError{Diagnostics: diagnostics}
		}
		var found []*measuredPlay
		for i, p := range ir.OpenPlays(plays).Plays {
			s := &measuredPlay{file: file, index: i, play: p}
			if s.findMeasures(); len(s.measures) == 0 {
				continue
			}
			if titles = append(titles, p.Title); strings.Contains(strings.ToLower(p.Title), strings.ToLower(options.Match)) {
				found = append(found, s)
			}
		}
		if err := st.add(file, found); err != nil {
			return nil, err
		}
	}
	switch {
	case len(titles) == 0:
		return nil, fmt.Errorf("no play has a measure: add a step such as `measure kill = now` to gather a figure")
	case len(st.measuredPlays) == 0:
		return nil, usagef("--run: no play with a measure has %q in its title%s", options.Match, suggestion(options.Match, titles))
	case st.Total > maxAllRuns:
		return nil, usagef("that makes %s runs in all, past the limit of %s; take fewer runs or larger steps", commas(st.Total), commas(maxAllRuns))
	}
	return st, nil
}

func (st *Study) add(file string, measuredPlays []*measuredPlay) error {
	if len(measuredPlays) == 0 {
		return nil
	}
	plays, err := st.load(file, st.baseVariant())
	if err != nil {
		return err
	}
	loaded := ir.OpenPlays(plays)
	if len(st.measuredPlays) == 0 {
		if st.axes, st.points, err = parseSweeps(st.options.Sweeps, loaded.Catalog); err != nil {
			return err
		}
	}
	var other *lang.Plays
	batches := 1 + len(st.points)
	if len(st.options.Against) > 0 {
		if unchanged, diagnostics := lang.LoadPlays(st.fsys, file, lang.Against(st.options.Against...)); unchanged == nil {
			return ContentError{Diagnostics: diagnostics, Against: true}
		}
		if other, err = st.load(file, st.againstVariant()); err != nil {
			return err
		}
		batches++
	}
	if err := st.checkSweeps(file); err != nil {
		return err
	}
	for _, s := range measuredPlays {
		s.plays, s.other, s.play = plays, other, loaded.Plays[s.index]
		if err := s.setClock(st.options.Clock, loaded.Catalog); err != nil {
			return err
		}
		if s.bonuses, err = parseWeights(st.options.Weights, loaded.Catalog, s.play); err != nil {
			return err
		}
		st.measuredPlays, st.Total = append(st.measuredPlays, s), st.Total+(batches+len(s.bonuses))*st.options.Runs
	}
	return nil
}

// gcBallast is the size of an unused allocation. A study's live heap is tiny, so without this the garbage collector
// would run every few fights, and pause every worker each time.
const gcBallast = 32 << 20

// Run runs every batch.
func (st *Study) Run(ctx context.Context) (*Report, error) {
	defer runtime.KeepAlive(make([]byte, gcBallast))
	o := st.options
	report := &Report{Runs: o.Runs, FirstSeed: o.FirstSeed, Set: o.Set, Clock: o.Clock, Against: o.Against, FailPast: o.FailPast, Axes: st.axes}
	for _, s := range o.Swaps {
		report.Swap = append(report.Swap, s.String())
	}
	if first := st.measuredPlays[0]; first.other != nil {
		report.Edits = edits(st.fsys, first.other.Catalog(), first.plays.Catalog())
	}
	for _, s := range st.measuredPlays {
		p, err := st.runPlay(ctx, s)
		if err != nil {
			return nil, err
		}
		report.Plays = append(report.Plays, p)
	}
	_, failed, pastLimit := report.Counts()
	report.Passed = failed == 0 && pastLimit == 0
	return report, nil
}

func (st *Study) runPlay(ctx context.Context, s *measuredPlay) (*Play, error) {
	base, err := st.runBatch(ctx, s, s.plays, true)
	if err != nil {
		return nil, err
	}
	p := &Play{Title: s.play.Title, File: s.file, Line: s.play.Pos.Line, Batch: base.Batch, Breakdown: base.breakdown}
	p.Flags, p.Replayable = st.baseVariant().flags(), true
	for _, values := range st.points {
		point, err := st.runPoint(ctx, s, values)
		if err != nil {
			return nil, err
		}
		p.Sweep = append(p.Sweep, point)
	}
	for _, n := range s.bonuses {
		plays, err := st.load(s.file, st.baseVariant())
		if err != nil {
			return nil, err
		}
		n.apply(ir.OpenPlays(plays))
		more, err := st.runBatch(ctx, s, plays, false)
		if err != nil {
			return nil, err
		}
		more.Label = n.String()
		p.Weights = append(p.Weights, n.weight(Comparison{more.Batch, changes(base, more)}))
	}
	if s.other != nil {
		other, err := st.runBatch(ctx, s, s.other, false)
		if err != nil {
			return nil, err
		}
		other.Label = strings.Join(st.options.Against, ", ")
		other.Flags, other.Replayable = st.againstVariant().flags(), true
		p.Against = &Comparison{other.Batch, changes(other, base)}
		if limit := st.options.FailPast; limit != nil {
			for i := range p.Against.Changes {
				p.Against.Changes[i].markPastLimit(*limit)
			}
		}
	}
	return p, nil
}

func (st *Study) runPoint(ctx context.Context, s *measuredPlay, values []string) (Point, error) {
	v, label := st.variantAt(values)
	plays, err := st.load(s.file, v)
	if err != nil {
		return Point{}, err
	}
	got, err := st.runBatch(ctx, s, plays, false)
	if err != nil {
		return Point{}, err
	}
	got.Label, got.Flags, got.Replayable = label, v.flags(), true
	return Point{values, got.Batch}, nil
}

func changes(from, to *batchResult) (all []Change) {
	for i, m := range from.Measures {
		change := Change{Figure: m.Figure, Difference: estimate.Compare(from.samples[i], to.samples[i])}
		if reach := estimate.CompareReach(from.samples[i], to.samples[i]); reach != nil {
			change.Reach = &Change{Figure: Figure{Name: m.Name + ReachSuffix}, Difference: reach}
		}
		all = append(all, change)
	}
	return all
}
