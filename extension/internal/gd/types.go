package gd

/*
#cgo CFLAGS: -fvisibility=hidden
// A player's machine has no libgcc.
#cgo windows LDFLAGS: -static-libgcc
#include "bridge.h"
*/
import "C"

// Type is the type of a Variant.
type Type uint32

// The types that this package converts.
const (
	TypeNil          Type = C.GD_NIL
	TypeBool         Type = C.GD_BOOL
	TypeInt          Type = C.GD_INT
	TypeFloat        Type = C.GD_FLOAT
	TypeString       Type = C.GD_STRING
	TypeVector2      Type = C.GD_VECTOR2
	TypeVector3      Type = C.GD_VECTOR3
	TypeStringName   Type = C.GD_STRING_NAME
	TypeNodePath     Type = C.GD_NODE_PATH
	TypeObject       Type = C.GD_OBJECT
	TypeCallable     Type = C.GD_CALLABLE
	TypeDictionary   Type = C.GD_DICTIONARY
	TypeArray        Type = C.GD_ARRAY
	TypePackedBytes  Type = C.GD_PACKED_BYTE_ARRAY
	TypePackedInt32  Type = C.GD_PACKED_INT32_ARRAY
	TypePackedInt64  Type = C.GD_PACKED_INT64_ARRAY
	TypePackedFloat  Type = C.GD_PACKED_FLOAT64_ARRAY
	TypePackedString Type = C.GD_PACKED_STRING_ARRAY
	TypePackedVector Type = C.GD_PACKED_VECTOR3_ARRAY
)

// String returns the type's name in GDScript.
func (t Type) String() string {
	name := C.gd_type_name(C.uint32_t(t))
	defer C.gd_text_free(C.GD_STRING, name)
	return readText(TypeString, name)
}

// The Go forms of Godot's values, beside bool, int, int64, float64, string, []any and the slices that stand for packed
// arrays: []byte, []int32, []int64, []float64, []string and []Vector3. A []Dict becomes an Array[Dictionary].
type (
	// Name is a StringName.
	Name string
	// NodePath is a NodePath.
	NodePath string
	// Vector2 is a Vector2.
	Vector2 struct{ X, Y float32 }
	// Vector3 is a Vector3.
	Vector3 struct{ X, Y, Z float32 }
	// NoCallable is the empty Callable. Any other is held as a [Retained].
	NoCallable struct{}
	// Dict is a Dictionary, as each key followed by its value. A map would lose the order that Godot keeps.
	Dict []any
)

// The notifications of Object and Node that a class may want.
const (
	NotificationPredelete              = 1
	NotificationEnterTree              = 10
	NotificationExitTree               = 11
	NotificationInternalPhysicsProcess = 26
	NotificationPostEnterTree          = 27 // every node of the scene has entered, and this one is not yet ready
)

// A Hint tells the inspector how to edit a property.
type Hint struct {
	kind uint32
	text string
}

const (
	hintRange          = 1
	hintEnumSuggestion = 3
	hintTypeString     = 23
	hintNodePathTypes  = 26
	hintArrayType      = 31
	hintFilePath       = 44

	usageStorage    = 2
	usageEditor     = 4
	usageEnum       = 1 << 16
	usageAnyVariant = 1 << 17
)

// HintRange takes what @export_range does, such as "0,100,1,or_greater".
func HintRange(text string) Hint { return Hint{hintRange, text} }

// HintFile picks a file that matches a pattern such as "*.txt", and stores its path.
func HintFile(pattern string) Hint { return Hint{hintFilePath, pattern} }

// HintNode picks a node of the given class for a NodePath.
func HintNode(class string) Hint { return Hint{hintNodePathTypes, class} }

// HintResources edits a Dictionary of resources of the given class by StringName.
func HintResources(class string) Hint { return Hint{hintTypeString, "21:;24/17:" + class} }
