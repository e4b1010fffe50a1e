package gd_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

func TestBindingInGodot(t *testing.T) {
	t.Parallel()
	project := godottest.Empty(t)
	out, err := exec.Command("go", "build", "-trimpath", "-buildmode=c-shared", "-o", project.Path("probe.so"), "./testdata/probe").CombinedOutput()
	require.NoError(t, err, string(out))
	project.Write("probe.gdextension", "[configuration]\nentry_symbol=\"gd_library_init\"\ncompatibility_minimum=\"4.6\"\n[libraries]\nsingle=\"probe.so\"\n")
	project.Write(".godot/extension_list.cfg", "res://probe.gdextension\n")
	project.Copy("extension/internal/gd/testdata/probe.gd", "probe.gd")

	expected := []string{
		"Probe.list: a must be int, not String",
		"Probe.fall: internal error, please report it: on purpose",
		"Probe.follow_nil: internal error, please report it: runtime error: invalid memory address",
	}
	// Only a verbose Godot tells of the StringNames that were never let go.
	result := project.Run("--headless", "--verbose", "-s", "probe.gd").Clean(expected...)
	assert.Contains(t, result.Stdout, "finished")
	require.Len(t, result.Complaints(), len(expected))
	for i, line := range result.Complaints() {
		assert.Contains(t, line, expected[i])
	}
}
