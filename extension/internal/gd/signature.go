package gd

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A kind is a type as a declaration writes it.
type kind struct {
	written string
	t       Type
	class   string // of an object or an enum
	zero    any
	boxed   bool // a result of this kind does not fit in a number
}

// A param is an argument, a property or a result.
type param struct {
	kind
	name        string
	defaultText string // as written, or empty when there is none
}

type signature struct {
	name   string
	params []param
	result kind
}

var builtinKinds = map[string]kind{
	"void":               {},
	"bool":               {t: TypeBool},
	"int":                {t: TypeInt},
	"float":              {t: TypeFloat},
	"Variant":            {boxed: true},
	"String":             {t: TypeString, zero: "", boxed: true},
	"StringName":         {t: TypeStringName, zero: Name(""), boxed: true},
	"NodePath":           {t: TypeNodePath, zero: NodePath(""), boxed: true},
	"Vector2":            {t: TypeVector2, zero: Vector2{}, boxed: true},
	"Vector3":            {t: TypeVector3, zero: Vector3{}, boxed: true},
	"Callable":           {t: TypeCallable, zero: NoCallable{}, boxed: true},
	"Dictionary":         {t: TypeDictionary, zero: Dict{}, boxed: true},
	"Array":              {t: TypeArray, zero: []any{}, boxed: true},
	"Array[Dictionary]":  {t: TypeArray, zero: []Dict{}, boxed: true},
	"PackedByteArray":    {t: TypePackedBytes, zero: []byte{}, boxed: true},
	"PackedInt32Array":   {t: TypePackedInt32, zero: []int32{}, boxed: true},
	"PackedInt64Array":   {t: TypePackedInt64, zero: []int64{}, boxed: true},
	"PackedFloat64Array": {t: TypePackedFloat, zero: []float64{}, boxed: true},
	"PackedStringArray":  {t: TypePackedString, zero: []string{}, boxed: true},
	"PackedVector3Array": {t: TypePackedVector, zero: []Vector3{}, boxed: true},
}

// parseKind takes any other name for a class, and Class.Name for an enum.
func parseKind(written string) kind {
	k, builtin := builtinKinds[written]
	if !builtin {
		k = kind{t: TypeObject, class: written, zero: Object(0), boxed: true}
		if strings.Contains(written, ".") {
			k = kind{t: TypeInt, class: written}
		}
	}
	k.written = written
	return k
}

var (
	signaturePattern = regexp.MustCompile(`^(\w+)\((.*)\)(?: -> (\S+))?$`)
	paramPattern     = regexp.MustCompile(`^(\w+): (\S+)(?: = (.+))?$`)
)

// A declaration that does not parse is a programming error, and panics in any test of its package.
func match(pattern *regexp.Regexp, text string) []string {
	parts := pattern.FindStringSubmatch(text)
	if parts == nil {
		panic(fmt.Sprintf("the declaration %q is not of the form %s", text, pattern))
	}
	return parts
}

func parseParam(text string) param {
	parts := match(paramPattern, text)
	p := param{parseKind(parts[2]), parts[1], parts[3]}
	if p.defaultText != "" {
		p.defaultValue()
	}
	return p
}

func parseSignature(text string) signature {
	parts := match(signaturePattern, text)
	s := signature{name: parts[1], result: parseKind("void")}
	if parts[2] != "" {
		for written := range strings.SplitSeq(parts[2], ", ") {
			s.params = append(s.params, parseParam(written))
		}
	}
	if parts[3] != "" {
		s.result = parseKind(parts[3])
	}
	return s
}

// defaultValue reads a number, a bool, a quoted text, null or an empty container.
func (p param) defaultValue() any {
	switch p.defaultText {
	case "true", "false":
		return p.defaultText == "true"
	case "null":
		return nil
	case "{}", "[]", p.written + "()":
		return p.zero
	}
	if text, err := strconv.Unquote(strings.TrimPrefix(p.defaultText, "&")); err == nil {
		if p.t == TypeStringName {
			return Name(text)
		}
		return text
	}
	if whole, err := strconv.ParseInt(p.defaultText, 10, 64); err == nil && p.t != TypeFloat {
		return whole
	}
	if number, err := strconv.ParseFloat(p.defaultText, 64); err == nil {
		return number
	}
	panic(fmt.Sprintf("the default of %s, %s, is not a plain value", p.name, p.defaultText))
}
