@tool
## Colours the analysis's tokens as the script editor's theme would.
extends SyntaxHighlighter

const Look := preload("../look.gd")

## The theme's colour for each kind of token. Any other kind is plain text.
const KINDS: Dictionary[String, Array] = {
	"keyword": ["keyword"],
	"number": ["number"],
	"string": ["string", "file"],
	"comment": ["comment"],
	"symbol": ["operator"],
	"control_flow_keyword": ["builtin"],
	"member_variable": ["stat", "pool", "link", "pile", "queue", "keep", "field"],
	"function": ["formula", "curve", "routine", "template"],
	"base_type": ["archetype", "effect", "ability"],
	"user_type": ["event", "const"],
	"gdscript/annotation": ["tag", "portion", "stage", "shared", "group"],
}

## Gives the tokens of a line, counted from 1.
var tokens_of: Callable


static func color_of(kind: String) -> Color:
	for name in KINDS:
		if kind in KINDS[name]:
			return Look.syntax_color(name)
	return Look.syntax_color("text")


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	var colors := {}
	for token: Dictionary in tokens_of.call(line + 1):
		colors[token.column - 1] = {color = color_of(token.kind)}
	return colors
