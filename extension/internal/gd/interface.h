// The parts of Godot's extension interface that this package uses. interface_test.go holds every line of it against the
// header that Godot itself writes: a comment that names a struct or a prefix says what a declaration stands for.
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { // GDEXTENSION_VARIANT_TYPE_
	GD_NIL = 0,
	GD_BOOL = 1,
	GD_INT = 2,
	GD_FLOAT = 3,
	GD_STRING = 4,
	GD_VECTOR2 = 5,
	GD_VECTOR3 = 9,
	GD_STRING_NAME = 21,
	GD_NODE_PATH = 22,
	GD_OBJECT = 24,
	GD_CALLABLE = 25,
	GD_DICTIONARY = 27,
	GD_ARRAY = 28,
	GD_PACKED_BYTE_ARRAY = 29,
	GD_PACKED_INT32_ARRAY = 30,
	GD_PACKED_INT64_ARRAY = 31,
	GD_PACKED_FLOAT64_ARRAY = 33,
	GD_PACKED_STRING_ARRAY = 34,
	GD_PACKED_VECTOR3_ARRAY = 36,
	GD_VARIANT_MAX = 39,
};

enum { // GDEXTENSION_
	GD_CALL_OK = 0,
	GD_CALL_ERROR_TOO_MANY_ARGUMENTS = 3,
	GD_CALL_ERROR_TOO_FEW_ARGUMENTS = 4,
	GD_METHOD_FLAG_NORMAL = 1,
	GD_METHOD_FLAG_STATIC = 32,
	GD_METHOD_ARGUMENT_METADATA_INT_IS_INT64 = 4,
	GD_METHOD_ARGUMENT_METADATA_REAL_IS_DOUBLE = 10,
	GD_INITIALIZATION_SCENE = 2,
	GD_INITIALIZATION_EDITOR = 3,
};

typedef const void *const *gd_args;
typedef void (*gd_function)();
typedef gd_function (*gd_lookup)(const char *);
typedef void (*gd_converter)(void *, void *);
typedef void *(*gd_inside)(void *);
typedef void (*gd_constructor)(void *, gd_args);
typedef void (*gd_destructor)(void *);
typedef void (*gd_builtin)(void *, gd_args, void *, int32_t);

typedef struct { // GDExtensionCallError
	uint32_t error;
	int32_t argument;
	int32_t expected;
} gd_call_error;

typedef struct { // GDExtensionPropertyInfo
	uint32_t type;
	void *name;
	void *class_name;
	uint32_t hint;
	void *hint_string;
	uint32_t usage;
} gd_property_info;

typedef struct { // GDExtensionClassCreationInfo5
	uint8_t is_virtual;
	uint8_t is_abstract;
	uint8_t is_exposed;
	uint8_t is_runtime;
	const void *icon_path;
	uint8_t (*set_func)(void *, const void *, const void *);
	uint8_t (*get_func)(void *, const void *, void *);
	const gd_property_info *(*get_property_list_func)(void *, uint32_t *);
	void (*free_property_list_func)(void *, const gd_property_info *, uint32_t);
	uint8_t (*property_can_revert_func)(void *, const void *);
	uint8_t (*property_get_revert_func)(void *, const void *, void *);
	uint8_t (*validate_property_func)(void *, gd_property_info *);
	void (*notification_func)(void *, int32_t, uint8_t);
	void (*to_string_func)(void *, uint8_t *, void *);
	void (*reference_func)(void *);
	void (*unreference_func)(void *);
	void *(*create_instance_func)(void *, uint8_t);
	void (*free_instance_func)(void *, void *);
	void *(*recreate_instance_func)(void *, void *);
	void (*(*get_virtual_func)(void *, const void *, uint32_t))(void *, gd_args, void *);
	void *(*get_virtual_call_data_func)(void *, const void *, uint32_t);
	void (*call_virtual_with_data_func)(void *, const void *, void *, gd_args, void *);
	void *class_userdata;
} gd_class_info;

typedef struct { // GDExtensionClassMethodInfo
	void *name;
	void *method_userdata;
	void (*call_func)(void *, void *, gd_args, int64_t, void *, gd_call_error *);
	void (*ptrcall_func)(void *, void *, gd_args, void *);
	uint32_t method_flags;
	uint8_t has_return_value;
	gd_property_info *return_value_info;
	uint32_t return_value_metadata;
	uint32_t argument_count;
	gd_property_info *arguments_info;
	uint32_t *arguments_metadata;
	uint32_t default_argument_count;
	void **default_arguments;
} gd_method_info;

typedef struct { // GDExtensionInitialization
	uint32_t minimum_initialization_level;
	void *userdata;
	void (*initialize)(void *, uint32_t);
	void (*deinitialize)(void *, uint32_t);
} gd_initialization;

typedef struct { // GDExtensionMainLoopCallbacks
	void (*startup_func)();
	void (*shutdown_func)();
	void (*frame_func)();
} gd_main_loop_callbacks;

typedef struct { // GDExtensionGodotVersion2
	uint32_t major;
	uint32_t minor;
	uint32_t patch;
	uint32_t hex;
	const char *status;
	const char *build;
	const char *hash;
	uint64_t timestamp;
	const char *string;
} gd_version;

#define GD_FUNCTIONS(X) \
	X(print_error, void, const char *, const char *, const char *, int32_t, uint8_t) \
	X(print_warning, void, const char *, const char *, const char *, int32_t, uint8_t) \
	X(get_godot_version2, void, gd_version *) \
	X(variant_new_copy, void, void *, const void *) \
	X(variant_destroy, void, void *) \
	X(variant_call, void, void *, const void *, gd_args, int64_t, void *, gd_call_error *) \
	X(variant_construct, void, uint32_t, void *, gd_args, int32_t, gd_call_error *) \
	X(variant_iter_init, uint8_t, const void *, void *, uint8_t *) \
	X(variant_iter_next, uint8_t, const void *, void *, uint8_t *) \
	X(variant_stringify, void, const void *, void *) \
	X(variant_get_type, uint32_t, const void *) \
	X(variant_get_type_name, void, uint32_t, void *) \
	X(variant_get_object_instance_id, uint64_t, const void *) \
	X(variant_can_convert_strict, uint8_t, uint32_t, uint32_t) \
	X(get_variant_from_type_constructor, gd_converter, uint32_t) \
	X(get_variant_to_type_constructor, gd_converter, uint32_t) \
	X(variant_get_ptr_internal_getter, gd_inside, uint32_t) \
	X(variant_get_ptr_builtin_method, gd_builtin, uint32_t, const void *, int64_t) \
	X(variant_get_ptr_constructor, gd_constructor, uint32_t, int32_t) \
	X(variant_get_ptr_destructor, gd_destructor, uint32_t) \
	X(string_new_with_utf8_chars_and_len2, int64_t, void *, const char *, int64_t) \
	X(string_to_utf8_chars, int64_t, const void *, char *, int64_t) \
	X(string_operator_index_const, const uint32_t *, const void *, int64_t) \
	X(string_name_new_with_utf8_chars_and_len, void, void *, const char *, int64_t) \
	X(packed_byte_array_operator_index_const, const uint8_t *, const void *, int64_t) \
	X(packed_int32_array_operator_index_const, const int32_t *, const void *, int64_t) \
	X(packed_int64_array_operator_index_const, const int64_t *, const void *, int64_t) \
	X(packed_float64_array_operator_index_const, const double *, const void *, int64_t) \
	X(packed_string_array_operator_index_const, void *, const void *, int64_t) \
	X(packed_vector3_array_operator_index_const, void *, const void *, int64_t) \
	X(array_operator_index, void *, void *, int64_t) \
	X(array_operator_index_const, void *, const void *, int64_t) \
	X(array_set_typed, void, void *, uint32_t, const void *, const void *) \
	X(dictionary_operator_index, void *, void *, const void *) \
	X(dictionary_operator_index_const, void *, const void *, const void *) \
	X(object_method_bind_call, void, const void *, void *, gd_args, int64_t, void *, gd_call_error *) \
	X(object_method_bind_ptrcall, void, const void *, void *, gd_args, void *) \
	X(object_destroy, void, void *) \
	X(object_set_instance, void, void *, const void *, void *) \
	X(object_get_instance_from_id, void *, uint64_t) \
	X(object_get_instance_id, uint64_t, const void *) \
	X(ref_set_object, void, void *, void *) \
	X(global_get_singleton, void *, const void *) \
	X(classdb_get_method_bind, const void *, const void *, const void *, int64_t) \
	X(classdb_register_extension_class_method, void, void *, const void *, const gd_method_info *) \
	X(classdb_register_extension_class_integer_constant, void, void *, const void *, const void *, const void *, int64_t, uint8_t) \
	X(classdb_register_extension_class_property, void, void *, const void *, const gd_property_info *, const void *, const void *) \
	X(classdb_register_extension_class_signal, void, void *, const void *, const void *, const gd_property_info *, int64_t) \
	X(classdb_unregister_extension_class, void, void *, const void *) \
	X(register_main_loop_callbacks, void, void *, const gd_main_loop_callbacks *)

// Each is followed by its number before Godot 4.7, and its number since. They go as a pair: the newer constructor gives
// the caller a reference to a RefCounted, and the newer kind of class must hand Godot that reference with each instance.
#define GD_NUMBERED_FUNCTIONS(X) \
	X(classdb_construct_object, 2, 3, void *, const void *) \
	X(classdb_register_extension_class, 5, 6, void, void *, const void *, const void *, const gd_class_info *)

// Only an editor build has these.
#define GD_EDITOR_FUNCTIONS(X) \
	X(editor_add_plugin, void, const void *) \
	X(editor_remove_plugin, void, const void *) \
	X(editor_help_load_xml_from_utf8_chars_and_len, void, const char *, int64_t)
