package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A block is a file if its first line is a comment that names one, and a transcript if its language is console.
var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	namedFile   = regexp.MustCompile(`^# (\w+\.(?:play|ledger))\n`)
)

func TestTheManualShowsWhatTheCommandPrints(t *testing.T) {
	for _, page := range []string{"command.md", "receipts.md", "ci.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		t.Run(page, func(t *testing.T) {
			t.Chdir(t.TempDir())
			say := func(line string) string {
				var output bytes.Buffer
				con := newConsole()
				con.out.W, con.err.W, con.out.Paint, con.err.Paint = &output, &output, nil, nil
				run(strings.Fields(line), con)
				return output.String()
			}
			say("init")
			transcripts := 0
			for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
				if name := namedFile.FindStringSubmatch(block[2]); name != nil {
					require.NoError(t, os.WriteFile(name[1], []byte(block[2]), 0o666))
				} else if block[1] == "console" {
					for _, transcript := range strings.Split(block[2], "$ ledger ")[1:] {
						line, want, _ := strings.Cut(transcript, "\n")
						assert.Equal(t, want, say(line), line)
						transcripts++
					}
				}
			}
			assert.Positive(t, transcripts)
		})
	}
}

func TestTheManualHasEveryOption(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command.md")
	require.NoError(t, err)
	for _, command := range []string{"check", "play", "explain", "pipeline", "diff", "init", "gen gdscript"} {
		var help bytes.Buffer
		con := newConsole()
		con.out.W = &help
		require.Equal(t, exitOK, run(strings.Fields(command+" --help"), con))
		for _, option := range regexp.MustCompile(`--[a-z]+`).FindAllString(help.String(), -1) {
			assert.Contains(t, string(manual), option, command)
		}
	}
}
