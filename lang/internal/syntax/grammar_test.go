package syntax

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The VS Code grammar is a second list of the keywords, which must keep up with the parser.
func TestTheTextMateGrammarKnowsEveryKeyword(t *testing.T) {
	text, err := os.ReadFile("../../lsp/vscode/ledger.tmLanguage.json")
	require.NoError(t, err)
	require.True(t, json.Valid(text))
	known := regexp.MustCompile(`\w+`).FindAllString(string(text), -1)
	for _, s := range scopes {
		assert.Subset(t, known, s.words)
	}
	for path, sample := range samples(t) {
		_, tokens := Scan(path, sample)
		for _, token := range tokens {
			if token.Class == ClassKeyword && !slices.Contains(Refusals, token.Text) {
				assert.Contains(t, known, token.Text)
			}
		}
	}
}
