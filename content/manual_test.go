package content

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/play"
	"ledger/lang"
)

// An example is a block of plays in a page, with the block of rules just above it, if there is one.
type example struct {
	line         int
	rules, plays string
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// examples fails on a block that would otherwise go untested: rules with no play, or an unknown language.
func examples(t *testing.T, page string) (found []example) {
	t.Helper()
	text := read(t, page)
	var open example
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		language, body := text[at[2]:at[3]], text[at[4]:at[5]]
		line := 1 + strings.Count(text[:at[0]], "\n")
		if language == "ledger" || language == "play" {
			formatted, _ := lang.Format("example."+language, body)
			assert.Equal(t, formatted, body, "%s:%d", page, line)
		}
		switch language {
		case "ledger":
			require.Zero(t, open.line, "%s:%d: these rules have no play", page, open.line)
			open = example{line: line, rules: body}
		case "play":
			open.line, open.plays = cmp.Or(open.line, line), body
			found, open = append(found, open), example{}
		default:
			require.Contains(t, []string{"text", "sh"}, language, "%s:%d", page, line)
		}
	}
	require.Zero(t, open.line, "%s:%d: these rules have no play", page, open.line)
	require.NotEmpty(t, found)
	return found
}

func (e example) run(t *testing.T) {
	t.Run(fmt.Sprint("line ", e.line), func(t *testing.T) {
		fsys := fstest.MapFS{"fight.ledger": {Data: []byte(e.rules)}, "fight.play": {Data: []byte(e.plays)}}
		mustPass(t, fsys, "fight.play", play.Options{})
	})
}

func TestReferenceExamples(t *testing.T) {
	pages, err := filepath.Glob("../docs/language/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range pages {
		name := filepath.Base(page)
		assert.Contains(t, read(t, "../docs/language.md"), "](language/"+name+")")
		if !strings.Contains(read(t, page), "```ledger") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			for _, e := range examples(t, page) {
				e.plays = "catalog fight.ledger\n\n" + e.plays
				e.run(t)
			}
		})
	}
}

// The guide's reader adds each block to the end of a file, and runs all the plays so far.
func TestGuideAsItIsFollowed(t *testing.T) {
	var rules, plays []string
	for _, e := range examples(t, "../docs/guide.md") {
		rules, plays = append(rules, e.rules), append(plays, e.plays)
		example{e.line, strings.Join(rules, "\n"), strings.Join(plays, "\n")}.run(t)
	}
}

// mistaken finds a line of the right form, with the comment that gives the wrong form and its warning.
var mistaken = regexp.MustCompile(`(?m)^( *).*?  # not: (.*) \((L\d+)\)$`)

func TestEachCommonMistakeIsWarnedOfAndFailsItsPlay(t *testing.T) {
	for _, e := range examples(t, "../docs/mistakes.md") {
		e.plays = "catalog fight.ledger\n\n" + e.plays
		e.run(t)
		mistakes := mistaken.FindAllStringSubmatch(e.rules, -1)
		require.NotEmpty(t, mistakes, "line %d", e.line)
		for _, found := range mistakes {
			wrong := strings.Replace(e.rules, found[0], found[1]+found[2], 1)
			fsys := fstest.MapFS{"fight.ledger": {Data: []byte(wrong)}, "fight.play": {Data: []byte(e.plays)}}
			plays, warnings := lang.LoadPlays(fsys, "fight.play")
			require.NotNil(t, plays, "%v", warnings)
			require.Len(t, warnings, 1, found[2])
			assert.EqualValues(t, found[3], warnings[0].Code, found[2])
			results, err := play.Run(t.Context(), plays, play.Options{})
			require.NoError(t, err)
			assert.NotEmpty(t, results[0].Failures, found[2])
		}
	}
}

func TestExamplesForUnrealsUsers(t *testing.T) {
	for _, e := range examples(t, "../docs/from-gas.md") {
		e.plays = "catalog fight.ledger\n\n" + e.plays
		e.run(t)
	}
}
