package lang

import "ledger/lang/internal/format"

// Format lays out the text of a .ledger or .play file in the one style, keeping
// its comments, its line endings and its meaning. The path tells the two kinds
// apart. Text with a syntax error comes back unchanged, with the errors.
func Format(path, text string) (string, []Diagnostic) { return format.Text(path, text) }
