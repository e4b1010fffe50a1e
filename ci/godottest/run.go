package godottest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A Result is how a run of Godot ended.
type Result struct {
	Stdout, Stderr string
	Code           int

	t testing.TB
}

// Command prepares Godot on the project, for a test that talks to it while it runs. It is ended at the time limit, or
// with the test.
func (p *Project) Command(args ...string) *exec.Cmd {
	limit, cancel := context.WithTimeout(p.t.Context(), p.Timeout)
	p.t.Cleanup(cancel)
	line := slices.Concat(p.Under, []string{"bash", filepath.Join(Root(), "ci", "godot"), "--path", p.Dir}, args)
	cmd := exec.CommandContext(limit, line[0], line[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = p.Dir, append(os.Environ(), p.Env...), time.Second
	return cmd
}

// Run runs Godot on the project to its end. It fails the test only if Godot does not start, crashes or runs out of time.
func (p *Project) Run(args ...string) Result {
	p.t.Helper()
	var stdout, stderr strings.Builder
	cmd := p.Command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.Exited() {
		err = nil
	}
	require.NoError(p.t, err, "godot %v crashed, or ran past %v:\n%s\n%s", args, p.Timeout, &stdout, &stderr)
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode(), p.t}
}

// Script runs a script that extends SceneTree, headless, with arguments of its own.
func (p *Project) Script(name string, args ...string) Result {
	p.t.Helper()
	return p.Run(append([]string{"--headless", "--no-header", "-s", name, "--"}, args...)...)
}

// Import imports the project as the editor does on first opening it.
func (p *Project) Import() Result {
	p.t.Helper()
	return p.Run("--headless", "--import")
}

var complaint = regexp.MustCompile(`(?m)^.*(\b(ERROR|WARNING):|leaked|Leaked|Orphan StringName|still in use at exit).*$`)

// Complaints returns the lines of the output that report an error, a warning or a leak.
func (r Result) Complaints() []string { return complaint.FindAllString(r.Stdout+"\n"+r.Stderr, -1) }

// Clean fails the test unless Godot exited with 0, and each of its complaints holds one of the allowed texts.
func (r Result) Clean(allowed ...string) Result {
	r.t.Helper()
	unexpected := slices.DeleteFunc(r.Complaints(), func(line string) bool {
		return slices.ContainsFunc(allowed, func(text string) bool { return strings.Contains(line, text) })
	})
	if r.Code != 0 || len(unexpected) > 0 {
		r.t.Fatalf("Godot exited with %d, and %d unexpected complaints:\n%s\n\nIts output:\n%s\n%s",
			r.Code, len(unexpected), strings.Join(unexpected, "\n"), r.Stdout, r.Stderr)
	}
	return r
}
