package site

import (
	"context"
	"fmt"
	"path"
	"slices"

	"ledger/engine"
	"ledger/engine/play"
	"ledger/lang"
)

// A playFile is a .play file, cut into its opening lines and its plays.
type playFile struct {
	Name string
	// Text is the whole file, for the copy button.
	Text    string
	Opening []*line
	Plays   []*playView

	plays       *lang.Plays // nil if it has an error
	firstExpect int
	measures    bool
}

// A playView is a play's lines and its result.
type playView struct {
	play.Result
	Anchor string
	Lines  []*line
	// OutsideFailures has the failures that lie outside its lines, as in the setup.
	OutsideFailures []*check
	ShownMeasures   []play.Measure
}

// A check is an expect or a failure, with its receipts linked.
type check struct {
	play.Check
	Receipts []receipt
}

type receipt struct {
	Text  string
	At    place
	Lines []receipt
}

// A place is a file and line as shown to the reader. Href is empty if the site has no page for the file.
type place struct{ Text, Href string }

func (b *builder) place(from *recipe, file string, number int) place {
	if file == "" {
		return place{}
	}
	return place{fmt.Sprintf("%s:%d", path.Base(file), number), b.href(from, file, number)}
}

func (b *builder) receipts(from *recipe, all []*engine.Receipt) (linked []receipt) {
	for _, r := range all {
		linked = append(linked, receipt{r.Text, b.place(from, r.File, r.Line), b.receipts(from, r.Lines)})
	}
	return linked
}

// play runs a file's plays, and sets each expect's result beside its line.
func (b *builder) play(ctx context.Context, r *recipe, file *playFile) error {
	lines := b.read(file.Name, r)
	b.addConstructs(r, lines)
	file.Text = textOf(lines)
	if file.Opening = trimBlankLines(lines); file.plays == nil {
		return nil
	}
	results, err := play.Run(ctx, file.plays, play.Options{Expects: true, Receipts: true})
	if err != nil {
		return err
	}
	r.Results = append(r.Results, results...)
	end := len(lines)
	for _, result := range slices.Backward(results) {
		// The comment above a play belongs to it.
		start := result.Line - 1
		for start > 0 && lines[start-1].isComment() {
			start--
		}
		p := &playView{Result: result, Lines: trimBlankLines(slices.Concat(lines[start:result.Line-1], lines[result.Line:end]))}
		for _, c := range slices.Concat(result.Failures, result.Expects) {
			shown := &check{c, b.receipts(r, c.Receipts)}
			own := c.Line > result.Line && c.Line <= end
			if !own && !c.Passed && !slices.ContainsFunc(p.OutsideFailures, func(known *check) bool { return known.Line == c.Line }) {
				p.OutsideFailures = append(p.OutsideFailures, shown)
			}
			// A line of the setup runs in every play, and is marked as failing if it fails in any.
			if l := lines[c.Line-1]; l.Check == nil || l.Check.Passed && !c.Passed {
				l.Check = shown
			}
		}
		if len(result.Expects) > 0 {
			file.firstExpect = result.Expects[0].Line
		}
		const maxMeasures = 12
		p.ShownMeasures = result.Measures[:min(len(result.Measures), maxMeasures)]
		file.measures = file.measures || len(p.ShownMeasures) > 0
		file.Plays, end = append(file.Plays, p), start
		p.Anchor = anchorOf(r, file.Name, result.Line)
		b.entries = append(b.entries, searchEntry{Title: result.Title, Kind: "play in " + r.Title, URL: linkTo(r.file, p.Anchor)})
	}
	slices.Reverse(file.Plays)
	file.Opening = trimBlankLines(lines[:end])
	return nil
}
