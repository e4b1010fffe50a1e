package lab

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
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
	advances     bool
	statDeltas   []statDelta
}

func (s *measuredPlay) findMeasures() {
	seen := map[string]bool{}
	ir.WalkSteps(s.play.Body.Stmts, func(stmt ir.Stmt) {
		switch step := stmt.(type) {
		case *ir.Advance:
			s.advances = true
		case *ir.Measure:
			m := Measure{Figure: Figure{Name: step.Name}, Line: step.Pos.Line}
			if step.Value.Type() == ir.Duration {
				m.Unit = "s"
			}
			if !seen[step.Name] {
				seen[step.Name], s.measures = true, append(s.measures, m)
			}
		}
	})
}

// Plan loads play files and checks the options against them, so that mistakes are reported before any run starts. Its
// error is a [UsageError], a [ContentError], or says that there is nothing to run.
func Plan(fsys fs.FS, files []string, options Options) (*Study, error) {
	st := &Study{Workers: runtime.GOMAXPROCS(0), options: options, fsys: fsys}
	err := options.check()
	if err == nil {
		st.axes, st.points, err = parseSweeps(options.Sweeps)
	}
	if err != nil {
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
	plays, err := st.load(file, st.options.Set)
	if err != nil {
		return err
	}
	var other *lang.Plays
	batches := 1 + len(st.points)
	if len(st.options.Against) > 0 {
		against := lang.Against(st.options.Against...)
		if unchanged, diagnostics := lang.LoadPlays(st.fsys, file, against); unchanged == nil {
			return ContentError{Diagnostics: diagnostics, Against: true}
		}
		if other, err = st.load(file, st.options.Set, against); err != nil {
			return err
		}
		batches++
	}
	if len(st.points) > 0 {
		for _, end := range [][]string{st.points[0], st.points[len(st.points)-1]} {
			if _, err := st.load(file, st.settingsAt(end)); err != nil {
				return err
			}
		}
	}
	for _, s := range measuredPlays {
		s.plays, s.other = plays, other
		if s.statDeltas, err = parseWeights(st.options.Weights, ir.OpenPlays(plays).Catalog, s.play); err != nil {
			return err
		}
		st.measuredPlays, st.Total = append(st.measuredPlays, s), st.Total+(batches+len(s.statDeltas))*st.options.Runs
	}
	return nil
}

// load loads a file that has already loaded without settings, so any error is caused by the settings.
func (st *Study) load(file string, settings []string, options ...lang.Option) (*lang.Plays, error) {
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		options = append(options, lang.Set(strings.TrimSpace(name), value))
	}
	plays, diagnostics := lang.LoadPlays(st.fsys, file, options...)
	if i := slices.IndexFunc(diagnostics, func(d lang.Diagnostic) bool { return d.Severity == lang.SeverityError }); i >= 0 {
		return nil, usagef("%s: %s", diagnostics[i].File, diagnostics[i].Message)
	}
	return plays, nil
}

func (st *Study) settingsAt(point []string) []string {
	settings := slices.Clone(st.options.Set)
	for i, value := range point {
		settings = append(settings, st.axes[i].Name+"="+value)
	}
	return settings
}

func flags(flag string, values []string) (all []string) {
	for _, value := range values {
		all = append(all, flag, value)
	}
	return all
}

// gcBallast is the size of an unused allocation. A study's live heap is tiny, so without this the garbage collector
// would run every few fights, and pause every worker each time.
const gcBallast = 32 << 20

// Run runs every batch.
func (st *Study) Run(ctx context.Context) (*Report, error) {
	defer runtime.KeepAlive(make([]byte, gcBallast))
	o := st.options
	report := &Report{Runs: o.Runs, FirstSeed: o.FirstSeed, Set: o.Set, Against: o.Against, FailPast: o.FailPast, Axes: st.axes}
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
	p.Flags, p.Replayable = flags("--set", st.options.Set), true
	for _, values := range st.points {
		point, err := st.runPoint(ctx, s, values)
		if err != nil {
			return nil, err
		}
		p.Sweep = append(p.Sweep, point)
	}
	for _, n := range s.statDeltas {
		plays, err := st.load(s.file, st.options.Set)
		if err != nil {
			return nil, err
		}
		n.apply(ir.OpenPlays(plays))
		more, err := st.runBatch(ctx, s, plays, false)
		if err != nil {
			return nil, err
		}
		more.Label = n.String()
		p.Weights = append(p.Weights, Weight{n.name(), n.step.Float(), Comparison{more.Batch, changes(base, more)}})
	}
	if s.other != nil {
		other, err := st.runBatch(ctx, s, s.other, false)
		if err != nil {
			return nil, err
		}
		other.Label = strings.Join(st.options.Against, ", ")
		other.Flags, other.Replayable = append(flags("--against", st.options.Against), p.Flags...), true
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
	settings := st.settingsAt(values)
	plays, err := st.load(s.file, settings)
	if err != nil {
		return Point{}, err
	}
	got, err := st.runBatch(ctx, s, plays, false)
	if err != nil {
		return Point{}, err
	}
	got.Label, got.Flags, got.Replayable = strings.Join(settings[len(st.options.Set):], ", "), flags("--set", settings), true
	return Point{values, got.Batch}, nil
}

func changes(from, to *batchResult) (all []Change) {
	for i, m := range from.Measures {
		change := Change{Figure: m.Figure, Difference: estimate.Compare(from.samples[i], to.samples[i])}
		if reach := estimate.CompareReach(from.samples[i], to.samples[i]); reach != nil {
			change.Reach = &Change{Figure: Figure{Name: m.Name + " (share of runs)"}, Difference: reach}
		}
		all = append(all, change)
	}
	return all
}
