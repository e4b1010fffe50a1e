package syntax

import "strings"

// Class is what a token is, for highlighting and layout.
type Class uint8

// The classes. A word is a ClassName until the parser takes it as a keyword.
const (
	ClassName Class = iota
	ClassKeyword
	ClassNumber
	ClassString   // quoted text, or a path
	ClassOperator // any punctuation
	ClassComment
	ClassCitation // `from WORD: text` on an expect
	classBad
	classEnd    // the end of a line
	classCursor // the end of the text, when probing for what may come next
)

// Token is a word, number, string, mark or comment.
type Token struct {
	Text       string // a string's value, a number without its unit, an operator's usual spelling
	Start, End int32
	Want       Want  // what the parser took a name for
	Column     int32 // in a table's row, its column from 1; a comma has that of the cell before it
	Class      Class
	Depth      uint8 // how many blocks its line is in
	First      bool  // it starts a line that is no continuation
	Tight      bool  // it is written with no space before it
}

// Want is a set of the kinds of thing that may stand at some place.
type Want uint32

// The kinds.
const (
	WantValue  Want = 1 << iota // an expression
	WantNew                     // a name that is being declared
	WantMember                  // what follows a dot
	WantStat
	WantPool
	WantLink
	WantQueue
	WantEffect
	WantAbility
	WantPortion
	WantTag
	WantStage
	WantEvent
	WantField
	WantArchetype
	WantTemplate
	WantRoutine
	WantKeep
	WantGroup
	WantShared
	WantPath
	WantSlot
	WantTable
	WantKey // of a table's row
	WantHeading
	WantInput // what an ability asks for
	WantOld   // a name that is no longer declared
)

var wantWords = []string{
	"a value", "a name", "a name", "a stat", "a pool", "a link", "a queue", "an effect", "an ability", "a portion", "a tag",
	"a stage", "an event", "a field", "an archetype", "a template", "a routine", "a keep", "a group's name",
	"a shared cooldown's name", "a file", "a slot", "a table", "a key", "a heading", "an input", "an older name",
}

// String says what is wanted, as in "an effect or a tag".
func (w Want) String() string {
	if w&WantNew != 0 {
		return "a name"
	}
	if w != WantSlot {
		w &^= WantSlot // few catalogs have one, so it would only lengthen the message
	}
	var words []string
	for i, word := range wantWords {
		if w&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return either(words)
}

func either(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// withComments merges in the comments, which are all that lies between tokens.
func withComments(text string, tokens []Token) []Token {
	all := make([]Token, 0, len(tokens)+len(tokens)/8)
	at := 0
	gap := func(end int) {
		for {
			n := strings.IndexByte(text[at:end], '#')
			if n < 0 {
				return
			}
			comment, _, _ := strings.Cut(text[at+n:end], "\n")
			comment = strings.TrimRight(comment, " \t\r")
			all = append(all, Token{Text: comment, Start: int32(at + n), End: int32(at + n + len(comment)), Class: ClassComment})
			at += n + len(comment)
		}
	}
	for _, t := range tokens {
		gap(int(t.Start))
		all = append(all, t)
		at = int(t.End)
	}
	gap(len(text))
	return all
}
