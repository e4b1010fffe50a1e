package syntax

// Style is a family of kinds of name that editors show alike.
type Style string

// The styles.
const (
	StyleMember   Style = "member"   // read on an actor, after a dot
	StyleLabel    Style = "label"    // a name with no content of its own
	StyleFunction Style = "function" // takes arguments
	StyleType     Style = "type"     // has a block of lines that describe it
	StyleConstant Style = "constant"
	StyleEvent    Style = "event"
)

// Declaration is a kind of top-level line of a catalog.
type Declaration struct {
	Word  string // the keyword that starts the line
	Kind  string // the kind of name that the line declares; empty if it declares none
	Style Style  // of that kind
	parse func(p *parser, word string) Stmt
}

// Declarations lists every kind of top-level line. The parser, the checker's kinds, completion, the outline, the
// language server's colours, the VS Code grammar and the Godot editor's token_kinds.gd all come from it.
var Declarations []Declaration

var declarationByWord = map[string]Declaration{}

// The table is filled in here because the parsers refer back to it, which Go refuses in an initializer.
func init() {
	Declarations = []Declaration{
		{"use", "", "", (*parser).use},
		{"rate", "", "", (*parser).rate},
		{"portions", "portion", StyleLabel, (*parser).nameList},
		{"stages", "stage", StyleLabel, (*parser).nameList},
		{"tags", "tag", StyleLabel, (*parser).tagList},
		{"link", "link", StyleMember, (*parser).nameList},
		{"allegiance", "", "", setting(WantLink)},
		{"stat", "stat", StyleMember, (*parser).stat},
		{"pool", "pool", StyleMember, (*parser).pool},
		{"damage", "", "", setting(WantPool)},
		{"event", "event", StyleEvent, (*parser).event},
		{"const", "const", StyleConstant, (*parser).constant},
		{"formula", "formula", StyleFunction, (*parser).formula},
		{"routine", "routine", StyleFunction, (*parser).routine},
		{"curve", "curve", StyleFunction, (*parser).curve},
		{"pile", "pile", StyleMember, (*parser).nameList},
		{"queue", "queue", StyleMember, (*parser).nameList},
		{"slot", "slot", StyleMember, (*parser).slot},
		{"table", "table", StyleConstant, (*parser).table},
		{"auras", "", "", (*parser).auras},
		{"archetype", "archetype", StyleType, (*parser).definition},
		{"effect", "effect", StyleType, (*parser).definition},
		{"ability", "ability", StyleType, (*parser).definition},
		{"template", "template", StyleFunction, (*parser).template},
		{"metric", "", "", (*parser).metric},
		{"removed", "", "", (*parser).removed},
	}
	for _, d := range Declarations {
		declarationByWord[d.Word] = d
		scopes[inCatalog].words = append(scopes[inCatalog].words, d.Word)
		if d.Kind != "" {
			Styles[d.Kind] = d.Style
		}
	}
}

// Styles gives the style of each kind of name: those that Declarations lists, and those declared inside other lines.
var Styles = map[string]Style{"keep": StyleMember, "field": StyleMember, "input": StyleMember, "shared": StyleLabel, "group": StyleLabel}

// DeclarationOf returns the declaration that a word starts, or the zero Declaration.
func DeclarationOf(word string) Declaration { return declarationByWord[word] }

// Declared returns the kind of name that a top-level line declares, and the names. Both are empty if it declares none.
func Declared(line Stmt) (kind string, names []*Name) {
	one := func(word string, name *Name) (string, []*Name) { return DeclarationOf(word).Kind, []*Name{name} }
	switch s := line.(type) {
	case *List:
		if kind := DeclarationOf(s.Word).Kind; kind != "" {
			return kind, s.Names
		}
	case *Stat:
		return one("stat", s.Name)
	case *Pool:
		return one("pool", s.Name)
	case *Slot:
		return one("slot", s.Name)
	case *Table:
		return one("table", s.Name)
	case *Event:
		return one("event", s.Name)
	case *Const:
		return one("const", s.Name)
	case *Formula:
		return one("formula", s.Name)
	case *Routine:
		return one("routine", s.Name)
	case *Curve:
		return one("curve", s.Name)
	case *Def:
		if s.Template {
			return one("template", s.Name)
		}
		return one(s.Kind, s.Name)
	default:
	}
	return "", nil
}
