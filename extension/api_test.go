package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// TestAPI runs each file of godot_project/tests in a Godot of its own.
func TestAPI(t *testing.T) {
	t.Parallel()
	suites, err := filepath.Glob(filepath.Join(godottest.Root(), "godot_project/tests/test_*.gd"))
	require.NoError(t, err)
	require.NotEmpty(t, suites)
	for _, suite := range mapSlice(suites, filepath.Base) {
		t.Run(suite, func(t *testing.T) {
			t.Parallel()
			project := godottest.New(t)
			project.Copy("godot_project/tests", "tests")
			// With a fixed frame time, Godot runs frames as fast as it can. Only a verbose one names all that leaked.
			result := project.Run("--headless", "--verbose", "--fixed-fps", "60", "-s", "tests/run.gd", "--", suite)
			// Whatever Godot logged beyond the errors that the tests claimed, such as a leak at exit, breaks this count.
			ending := fmt.Sprintf(" passed, 0 failed, %d errors claimed\n", len(result.Complaints()))
			require.Contains(t, result.Stdout, ending, result.Stderr)
			require.Zero(t, result.Code)
		})
	}
}
