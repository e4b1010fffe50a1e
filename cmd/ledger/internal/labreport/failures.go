package labreport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/kballard/go-shellquote"

	"ledger/cmd/ledger/internal/lab"
)

// maxShownFailures is how many failing steps the page shows unfolded, and how many batches are listed for each.
const maxShownFailures = 3

// A failureGroup describes the runs that failed at one step. Message and Replay come from the first such run.
type failureGroup struct {
	Title, Step, Message, Replay string
	// Seeds has a line for each of the first batches, and MoreSeeds for each of the rest.
	Seeds, MoreSeeds []string

	failure lab.Failure
	runs    int
}

func groupFailures(r *lab.Report, p *lab.Play) (all []*failureGroup) {
	batches := p.Batches()
	for _, batch := range batches {
		for _, f := range batch.Failures {
			i := slices.IndexFunc(all, func(t *failureGroup) bool { return t.failure.SameAs(f) })
			if i < 0 {
				i, all = len(all), append(all, &failureGroup{Step: fmt.Sprintf("%s:%d: %s", p.File, f.Line, f.Text), Message: f.Message, failure: f})
			}
			t := all[i]
			t.runs, t.Seeds = t.runs+len(f.Seeds), append(t.Seeds, seedLine(batch.Label, f.Seeds))
			t.Title = fmt.Sprintf("%s of %s %s", humanize.Comma(int64(t.runs)), count(r.Runs*len(batches), "run"), outcome(f))
			if t.Replay == "" && batch.Replayable {
				t.Replay = command("play", p.File, f.Seeds[0], append([]string{"--run", p.Title}, batch.Flags...))
			}
		}
	}
	for _, group := range all {
		group.Seeds, group.MoreSeeds = splitAt(group.Seeds, maxShownFailures)
	}
	return all
}

func seedLine(label string, seeds []int64) string {
	const maxSeeds = 10
	line := "seeds: " + joinSeeds(seeds[:min(len(seeds), maxSeeds)], ", ")
	if more := len(seeds) - maxSeeds; more > 0 {
		line += fmt.Sprintf(" and %s more", humanize.Comma(int64(more)))
	}
	if label != "" {
		return "with " + label + ", " + line
	}
	return line
}

func outcome(f lab.Failure) string {
	if f.Fault {
		return "faulted"
	}
	return "failed"
}

func joinSeeds(seeds []int64, between string) string {
	texts := make([]string, len(seeds))
	for i, seed := range seeds {
		texts[i] = strconv.FormatInt(seed, 10)
	}
	return strings.Join(texts, between)
}

func command(name, target string, seed int64, flags []string) string {
	return shellquote.Join(append([]string{"ledger", name, target, "--seed", strconv.FormatInt(seed, 10)}, flags...)...)
}
