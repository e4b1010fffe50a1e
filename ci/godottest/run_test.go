package godottest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

func TestErrorsWarningsAndLeaksAreComplaints(t *testing.T) {
	project := godottest.Empty(t)
	project.Write("main.gd", `extends SceneTree
func _initialize() -> void:
	print("plain words")
	push_error("first")
	push_warning("second")
	Node.new()
	quit(3)
`)
	result := project.Script("main.gd")
	assert.Equal(t, 3, result.Code)
	assert.Equal(t, "plain words\n", result.Stdout)
	complaints := result.Complaints()
	require.Len(t, complaints, 3)
	assert.Contains(t, complaints[0], "first")
	assert.Contains(t, complaints[1], "second")
	assert.Contains(t, complaints[2], "leaked")
}
