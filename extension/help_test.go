package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
	"ledger/extension/internal/gd"
)

type helpEntry struct {
	Name        string      `xml:"name,attr"`
	Text        string      `xml:",chardata"`
	Description string      `xml:"description"`
	Params      []helpEntry `xml:"param"`
	Methods     []helpEntry `xml:"methods>method"`
	Members     []helpEntry `xml:"members>member"`
	Signals     []helpEntry `xml:"signals>signal"`
	Constants   []helpEntry `xml:"constants>constant"`
}

func (e helpEntry) parts() []helpEntry {
	return slices.Concat(e.Methods, e.Members, e.Signals, e.Constants)
}

func helpByClass(t *testing.T) map[string]helpEntry {
	classes := map[string]helpEntry{}
	for _, page := range gd.HelpPages() {
		var class helpEntry
		require.NoError(t, xml.Unmarshal([]byte(page), &class))
		classes[class.Name] = class
	}
	require.NotEmpty(t, classes["LedgerWorld"].Methods)
	return classes
}

var helpLink = regexp.MustCompile(`\[(method|member|signal|param) (?:(\w+)\.)?(\w+)\]`)

func TestEverythingHasHelpWhoseLinksLeadSomewhere(t *testing.T) {
	classes := helpByClass(t)
	for _, class := range classes {
		for _, entry := range append(class.parts(), class) {
			help, where := entry.Text+entry.Description, class.Name+"."+entry.Name
			assert.NotEmpty(t, strings.TrimSpace(help), where)
			for _, link := range helpLink.FindAllStringSubmatch(help, -1) {
				owner, ours := class, true
				if link[2] != "" {
					owner, ours = classes[link[2]]
				}
				among := map[string][]helpEntry{"method": owner.Methods, "member": owner.Members, "signal": owner.Signals, "param": entry.Params}
				found := slices.ContainsFunc(among[link[1]], func(e helpEntry) bool { return e.Name == link[3] })
				assert.True(t, found || !ours, "%s links to %s", where, link[0])
			}
		}
	}
}

func TestTheManualNamesEverything(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(godottest.Root(), "docs/godot-api.md"))
	require.NoError(t, err)
	classes := helpByClass(t)
	for _, class := range []string{"LedgerWorld", "LedgerActor", "LedgerSync", "LedgerFeed"} {
		require.NotEmpty(t, classes[class].Methods, class)
		for _, entry := range classes[class].parts() {
			isPrivate := strings.HasPrefix(entry.Name, "_")
			assert.True(t, isPrivate || regexp.MustCompile("`"+entry.Name+"[`(:]").Match(manual), "%s.%s", class, entry.Name)
		}
	}
}
