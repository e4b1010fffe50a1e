package harness

import "ledger/engine/play"

// Steps writes what `ledger explain` found.
func (p Printer) Steps(steps []play.Explanation) {
	p.Say(Plain, "play \"%s\"", steps[0].Play)
	for _, step := range steps {
		tone := Plain
		if !step.Passed {
			tone = Bad
		}
		p.Say(Plain, "")
		p.Say(tone, "%s", step)
		if step.MoreEvents > 0 {
			p.Say(Plain, "  and %s", Plural(step.MoreEvents, "more event"))
		}
		if step.MoreRuns > 0 {
			p.Say(Plain, "  this step runs %s", Plural(step.MoreRuns, "more time"))
		}
	}
}
