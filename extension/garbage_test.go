package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

func TestHotCallsMakeNoGarbage(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	project.Copy("godot_project/tests/rules.ledger", "rules.ledger")
	project.Copy("extension/testdata/garbage.gd", "garbage.gd")
	// The collector now runs after every few kilobytes, and says so.
	project.Env = append(project.Env, "GOGC=1", "GODEBUG=gctrace=1")
	said := project.Script("garbage.gd").Clean().Stderr
	collections := func(title string) int {
		_, rest, _ := strings.Cut(said, "begin "+title)
		during, _, found := strings.Cut(rest, "end "+title)
		require.True(t, found, said)
		return strings.Count(during, "gc ")
	}
	// One may have been under way from the warming up.
	assert.LessOrEqual(t, collections("unheard"), 1)
	assert.LessOrEqual(t, collections("heard"), 1)
	assert.Greater(t, collections("listing"), 3, "a call that does allocate must show")
}
