package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// projectOfPage makes a project from the files on a page of the docs and in its folder of testdata, and
// returns it with the output that the page shows.
func projectOfPage(t *testing.T, name string) (project *godottest.Project, shown []string) {
	page, err := os.ReadFile("../docs/" + name + ".md")
	require.NoError(t, err)
	project = godottest.New(t)
	project.Copy("extension/testdata/"+name, "")
	for _, block := range regexp.MustCompile("(?ms)^```\\w+\n((?:# (\\S+)\n)?.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		if block[2] == "" {
			shown = append(shown, block[1])
		} else {
			project.Write(block[2], block[1])
		}
	}
	project.Import().Clean()
	return project, shown
}
