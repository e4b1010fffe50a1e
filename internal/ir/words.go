package ir

// Words are the lines for players. They never change the game. An archetype's include those that it inherits.
type Words struct {
	// Title, Text and Icon are empty if they are not given. In Text, "{name}" stands for the Show of that name, and
	// there is one. A brace that is not around a name is plain text.
	Title, Text, Icon          string
	TitlePos, TextPos, IconPos Pos
	Shows                      []Show // each name once
	Meta                       []Meta // each key once
}

// Show is a "show" line. Value is a Number or a Duration. It may read Holder, and does not draw.
//
// An ability's reads stats as its Costs do. An effect's may also read Source, Stacks and keeps: those of the holder's
// oldest instance, or if it has none, those that an instance would have if the holder applied one to itself now.
type Show struct {
	Name  string
	Value Expr
}

// Meta is a "meta" line.
type Meta struct{ Key, Value string }
