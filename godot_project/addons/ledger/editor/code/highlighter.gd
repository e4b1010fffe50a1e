@tool
## Colours the analysis's tokens as the script editor's theme would.
extends SyntaxHighlighter

const EditorTheme := preload("../theme.gd")
const TokenKinds := preload("token_kinds.gd")

## The theme's colour for each style of name, and for each other kind of token. The rest is plain text.
const COLORS: Dictionary[String, String] = {
	"keyword": "keyword",
	"number": "number",
	"string": "string",
	"file": "string",
	"comment": "comment",
	"operator": "symbol",
	"builtin": "control_flow_keyword",
	"member": "member_variable",
	"function": "function",
	"type": "base_type",
	"event": "user_type",
	"constant": "user_type",
	"label": "gdscript/annotation",
}

## Gives the tokens of a line, counted from 1.
var tokens_of: Callable


static func color_of(kind: String) -> Color:
	return EditorTheme.syntax_color(COLORS.get(TokenKinds.STYLES.get(kind, kind), "text"))


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	var colors := {}
	for token: Dictionary in tokens_of.call(line + 1):
		colors[token.column - 1] = {color = color_of(token.kind)}
	return colors
