package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ledger/engine/play"
	"ledger/lang"
	"ledger/lang/disk"
)

// Options say which plays to run, and how.
type Options struct {
	// Play is passed to each runner. If its Hash is set, the report prints each play's hash.
	Play play.Options
	// Load changes how the plays are loaded.
	Load []lang.Option
	// Match selects the plays whose titles contain this text, ignoring case.
	Match string
	// Cover lists what no play reached. Strict fails the run if anything is listed, or if there is a warning.
	Cover, Strict bool
	// OnLoad, if set, is called before any play runs, with every file that was read or looked for.
	OnLoad func(files []string)
}

// A Report is the result of running a set of plays.
type Report struct {
	Diagnostics []lang.Diagnostic
	Results     []play.Result
	// Parts is set by Options.Cover.
	Parts []play.Part
	// Problem says why the run could not start or finish, if it could not.
	Problem string
	// Summary is the last line, without its mark.
	Summary string

	files []string
	code  int
}

// Code returns the exit code: 0 for a pass, 1 for an error or a failing play, 2 for bad arguments.
func (r *Report) Code() int { return r.code }

// Play runs the plays in some files and folders, and writes the report as it goes. A file with an error does not
// keep the others from running.
func Play(ctx context.Context, fsys fs.FS, paths []string, options Options, out Printer) *Report {
	report := &Report{}
	if code, err := report.run(ctx, fsys, paths, options, out); err != nil {
		report.code, report.Problem, report.Summary = code, err.Error(), err.Error()
	} else {
		report.summarize(options)
	}
	if report.code == 0 {
		out.Say(Good, "✓ %s", report.Summary)
	} else {
		out.Say(Bad, "✗ %s", report.Summary)
	}
	return report
}

func (r *Report) run(ctx context.Context, fsys fs.FS, paths []string, options Options, out Printer) (code int, err error) {
	files, err := disk.Find(fsys, paths, ".play")
	switch rules := slices.IndexFunc(files, func(name string) bool { return path.Ext(name) == ".ledger" }); {
	case err != nil:
		return 1, err
	case len(paths) == 0:
		return 2, errors.New("name the .play files or the folders to run")
	case len(files) == 0:
		return 1, fmt.Errorf("there is no .play file in %s", strings.Join(paths, ", "))
	case rules >= 0:
		return 2, fmt.Errorf("%s holds rules, and plays are in .play files", files[rules])
	}
	loaded := Load(fsys, files, nil, options.Load...)
	r.Diagnostics, r.files = loaded.Diagnostics, loaded.Files
	if options.OnLoad != nil {
		options.OnLoad(loaded.Files)
	}
	out.Diagnostics(r.Diagnostics)
	if options.Cover {
		options.Play.Cover = new(play.Coverage)
	}
	for _, plays := range loaded.Plays {
		runner := play.NewRunner(plays, options.Play)
		for i, title := range plays.Titles() {
			if !strings.Contains(strings.ToLower(title), strings.ToLower(options.Match)) {
				continue
			}
			result, err := runner.Run(ctx, i)
			if err != nil {
				return 1, fmt.Errorf("stopped in %q: %w", title, context.Cause(ctx))
			}
			r.Results = append(r.Results, result)
			out.result(result, options.Play.Hash)
		}
	}
	switch {
	case lang.HasErrors(r.Diagnostics):
	case len(r.Results) == 0 && options.Match != "":
		return 1, fmt.Errorf("no play has %q in its title", options.Match)
	case len(r.Results) == 0:
		return 1, fmt.Errorf("there is no play in %s", strings.Join(paths, ", "))
	case options.Cover:
		return 1, r.cover(fsys, paths, options.Play.Cover, out)
	}
	return 0, nil
}

// screenLines is how much room a play's failures may take before each further one gets a single line.
const screenLines = 45

func (p Printer) result(result play.Result, hash bool) {
	if !result.Passed() {
		p.Say(Bad, "✗ %s", result.Title)
		lines := 0
		for i, failure := range result.Failures {
			text := failure.String()
			if lines += strings.Count(text, "\n") + 1; i > 0 && lines > screenLines {
				text, _, _ = strings.Cut(text, "\n")
				text += " (fails too)"
			}
			p.Say(Plain, "  %s", strings.ReplaceAll(text, "\n", "\n  "))
		}
		p.Say(Plain, "")
	}
	if hash {
		p.Say(Plain, "hash %016x %s", result.Hash, result.Title)
	}
}

// cover lists what no play reached, in the plays' catalogs and in those of the folders that have no play at all.
func (r *Report) cover(fsys fs.FS, paths []string, coverage *play.Coverage, out Printer) error {
	files, err := disk.Find(fsys, paths, ".ledger")
	if err != nil {
		return err
	}
	played := map[string]bool{}
	for _, name := range r.files {
		played[path.Clean(name)] = true
	}
	files = slices.DeleteFunc(files, func(name string) bool { return played[path.Clean(name)] })
	for _, catalog := range Load(fsys, nil, files).Catalogs {
		coverage.Add(catalog)
	}
	r.Parts = coverage.Parts()
	for _, part := range r.Parts {
		switch {
		case part.Reached:
		case part.Text == "":
			out.Say(Warning, "%s:%d: no play reached %s %s", part.File, part.Line, part.Kind, part.Name)
		default:
			out.Say(Warning, "%s:%d: no play reached this %s of %s: %s", part.File, part.Line, part.Kind, part.Name, part.Text)
		}
	}
	out.Say(Plain, "reached %d of %d rules, modifiers and abilities", len(r.Parts)-r.unreached(), len(r.Parts))
	return nil
}

func (r *Report) unreached() (count int) {
	for _, part := range r.Parts {
		if !part.Reached {
			count++
		}
	}
	return count
}

// summarize sets the summary and the exit code.
func (r *Report) summarize(options Options) {
	var steps, failing int
	for _, result := range r.Results {
		if steps += result.Steps; !result.Passed() {
			failing++
		}
	}
	var problems []string
	errorCount, warnings := Count(r.Diagnostics)
	if failing > 0 {
		problems = append(problems, fmt.Sprintf("%d failing", failing))
	}
	if errorCount > 0 {
		problems = append(problems, Plural(errorCount, "error"))
	}
	if options.Strict && warnings > 0 {
		problems = append(problems, Plural(warnings, "warning"))
	}
	if options.Strict && r.unreached() > 0 {
		problems = append(problems, fmt.Sprintf("%d not reached", r.unreached()))
	}
	ran := Plural(len(r.Results), "play") + ", " + Plural(steps, "step")
	switch {
	case len(problems) == 0:
		r.Summary = ran + ", all passing"
		return
	case len(r.Results) == 0:
		ran = "no play ran"
	}
	r.code, r.Summary = 1, ran+", "+strings.Join(problems, ", ")
}
