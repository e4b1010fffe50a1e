package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"ledger/engine/play/harness"
)

// version is set by a release, with -ldflags "-X main.version=1.2.3".
var version = "dev"

// The exit codes.
const (
	exitOK = iota
	exitFailure
	exitUsage
)

// exitCode is the error returned by a subcommand that has already printed its own message.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// errReported ends a subcommand that has already reported a problem in the user's files.
var errReported error = exitCode(exitFailure)

type usageError struct{ error }

// usagef returns an error about the command line.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

var subcommands []kong.Option

// register adds a subcommand: a pointer to a struct with a method Run(*console) error.
func register(name, help string, command any) {
	subcommands = append(subcommands, kong.DynamicCommand(name, help, "", command))
}

func main() { os.Exit(run(os.Args[1:], newConsole())) }

func run(args []string, con *console) (code int) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exitCode:
			code = int(cause)
		default:
			con.err.Say(harness.Bad, "ledger %s has a bug, and stopped: %v\nPlease report it with your files; LEDGER_DEBUG=1 shows where it is.", version, cause)
			if os.Getenv("LEDGER_DEBUG") != "" {
				con.err.Say(harness.Plain, "%s", debug.Stack())
			}
			code = exitFailure
		}
	}()
	err := dispatch(args, con)
	if err == nil {
		return exitOK
	}
	if code, reported := errors.AsType[exitCode](err); reported {
		return int(code)
	}
	con.err.Say(harness.Bad, "ledger: %v", err)
	if _, wrong := errors.AsType[usageError](err); wrong {
		con.err.Say(harness.Plain, "`ledger --help` lists the commands, and `ledger COMMAND --help` the options of one.")
		return exitUsage
	}
	return exitFailure
}

func dispatch(args []string, con *console) error {
	var root struct {
		Version kong.VersionFlag `help:"Show the version."`
	}
	parser := kong.Must(&root, append([]kong.Option{
		kong.Name("ledger"),
		kong.Description("Check a game's rules (.ledger files), and prove them with plays (.play files)."),
		kong.Vars{"version": "ledger " + version},
		kong.Writers(con.out.W, con.err.W),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true),
		// Kong goes on parsing if this returns, after --help or --version.
		kong.Exit(func(code int) { panic(exitCode(code)) }),
	}, subcommands...)...)
	if len(args) == 0 {
		parser.Stdout, parser.Exit, args = con.err.W, func(int) { panic(exitCode(exitUsage)) }, []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return usageError{err}
	}
	return parsed.Run(con)
}
