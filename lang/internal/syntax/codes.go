package syntax

import "ledger/lang/internal/diag"

// The parser's diagnostics.
const (
	CodeEmpty       diag.Code = "L101" // a file holds nothing
	CodeEncoding    diag.Code = "L102" // a file is binary, UTF-16 or not valid UTF-8
	CodeLimit       diag.Code = "L103" // a file, a nesting or an expression is past its limit
	CodeCharacter   diag.Code = "L104" // a character that the language does not use
	CodeString      diag.Code = "L105" // a string is not closed
	CodeNumber      diag.Code = "L106" // a number is misspelled, too large or too fine
	CodeIndent      diag.Code = "L107" // a line's indentation fits no block
	CodeUnknownLine diag.Code = "L108" // a line starts with an unknown word
	CodeMisplaced   diag.Code = "L109" // a line belongs in another kind of block or file
	CodeExpected    diag.Code = "L110" // something is missing or out of place within a line
	CodeParen       diag.Code = "L111" // a parenthesis is not closed
	CodeForeign     diag.Code = "L112" // another language's spelling, such as `==`
	CodeNoBlock     diag.Code = "L113" // a line that needs a block has none
	CodeRepeated    diag.Code = "L114" // a part of a line is given twice
	CodeConflict    diag.Code = "L115" // a file holds the markers of a merge conflict
)

// The limits of a file.
const (
	MaxFileSize = 16 << 20  // bytes
	MaxNesting  = 100       // blocks within blocks, and expressions within expressions
	MaxTerms    = 100_000   // operands in one expression, which bounds the depth of its tree
	maxTokens   = 1_000_000 // in one line
)
