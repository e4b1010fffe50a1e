package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"

	"ledger/engine"
	"ledger/engine/play/harness"
	"ledger/lang"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ledger": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits CODE ARGS runs the command, and wants just that code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			code := 0
			if err := ts.Exec("ledger", args[1:]...); err != nil {
				code = err.(*exec.ExitError).ExitCode() //nolint:errorlint // Exec does not wrap it
			}
			if strconv.Itoa(code) != args[0] {
				ts.Fatalf("exit code %d", code)
			}
		},
		"is-json": func(ts *testscript.TestScript, _ bool, args []string) {
			ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), new(any)))
		},
		"is-xml": func(ts *testscript.TestScript, _ bool, args []string) {
			ts.Check(xml.Unmarshal([]byte(ts.ReadFile(args[0])), new(junitSuites)))
		},
		// write FILE TEXT writes a Go string's text, for what a script cannot hold.
		"write": func(ts *testscript.TestScript, _ bool, args []string) {
			text, err := strconv.Unquote(`"` + args[1] + `"`)
			ts.Check(err)
			ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
		},
		// await FILE PATTERN waits for a command in the background to write it.
		"await": func(ts *testscript.TestScript, _ bool, args []string) {
			for end := time.Now().Add(20 * time.Second); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
				if text, _ := os.ReadFile(ts.MkAbs(args[0])); regexp.MustCompile(args[1]).Match(text) {
					return
				}
			}
			ts.Fatalf("%s never matched %s", args[0], args[1])
		},
		// save-of CATALOG FILE saves a world in which a Hero has been made.
		"save-of": func(ts *testscript.TestScript, _ bool, args []string) {
			catalog, _ := lang.Load(os.DirFS(ts.MkAbs(".")), args[0])
			w := engine.New(catalog, 1)
			_, err := w.Make(engine.NewName("Hero"))
			ts.Check(err)
			ts.Check(os.WriteFile(ts.MkAbs(args[1]), w.Save(), 0o666))
		},
		// save FILE HEALTH saves a world of the starter's rules, with one goblin.
		"save": func(ts *testscript.TestScript, _ bool, args []string) {
			catalog, _ := lang.Load(starter, "starter/rules.ledger")
			w := engine.New(catalog, 1)
			goblin, err := w.Make(engine.NewName("Goblin"))
			ts.Check(err)
			health, err := engine.ParseNumber(args[1])
			ts.Check(err)
			ts.Check(w.Write(goblin, engine.NewName("Health"), health))
			ts.Check(os.WriteFile(ts.MkAbs(args[0]), w.Save(), 0o666))
		},
	}})
}

type brokenFS struct{}

func (brokenFS) Open(string) (fs.File, error) { panic("a bug") }

func TestAPanicIsAMessage(t *testing.T) {
	t.Setenv("LEDGER_DEBUG", "")
	var output bytes.Buffer
	out := harness.Printer{W: &output}
	assert.Equal(t, exitFailure, run([]string{"check", "a.ledger"}, &console{files: brokenFS{}, out: out, err: out}))
	assert.Contains(t, output.String(), "has a bug, and stopped: a bug")
	assert.NotContains(t, output.String(), "goroutine")
}

func TestColourNeedsATerminalAndNoNoColor(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("this system has no pseudo-terminal:", err)
	}
	defer terminal.Close()
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	assert.True(t, supportsColour(terminal))
	t.Setenv("NO_COLOR", "1")
	assert.False(t, supportsColour(terminal))

	var output bytes.Buffer
	harness.Printer{W: &output, Paint: paint}.Say(harness.Bad, "a\x1b[2J\nb")
	assert.Regexp(t, "^\x1b\\[31;1ma\uFFFD\\[2J\x1b\\[[0-9;]+m\nb\n$", output.String())
}
