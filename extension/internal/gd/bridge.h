// What the C and Go halves of this package share.
#pragma once
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "interface.h"

#define GD_MAX_ARGS 8
#define GD_MAX_SIGNALS 32

// A Variant of a single-precision build. Zeroed it is null, and it may be moved by copying its bytes.
typedef struct { uint64_t words[3]; } gd_variant;

// A String and a StringName are each one pointer, which is null for the empty one.
typedef uintptr_t gd_text;

// A value read from Godot, and borrowed from it.
typedef struct {
	uint32_t type;
	float vector[3];
	int64_t bits;   // a bool, an int, a float's bits, an object's id, a text's pointer or a container's size
	const void *at; // the Dictionary, Array or NodePath itself, or a packed array's first element
} gd_value;

// A value on its way to Godot. A container's item is followed by those of its elements.
typedef struct {
	uint32_t type;
	uint32_t element; // the type of a typed Array's elements
	int64_t bits;     // as in gd_value, but a text's length in bytes
	int64_t offset;   // where its bytes lie in the blob that goes with the items
} gd_item;
enum { GD_ITEM_INTERNED = 100, GD_ITEM_VARIANT };

typedef struct {
	void *go;
	gd_text name;
	uint32_t count, required, result, types[GD_MAX_ARGS];
	bool returns, signals;
	gd_variant defaults[GD_MAX_ARGS];
	gd_value default_values[GD_MAX_ARGS];
} gd_method;

typedef struct {
	void *go;
	gd_text name, parent;
	gd_method *notify, *get, *set;
	bool hints;
	uint32_t signal_count, virtual_count;
	gd_text signals[GD_MAX_SIGNALS];
	gd_method *virtuals[GD_MAX_ARGS];
} gd_class;

typedef struct {
	void *go, *object;
	gd_class *of;
	const uint32_t *connected; // how many of the object's signals have a connection: see listeners.c
	uint32_t listeners;        // a bit for each of the class's signals, as last found
	bool in_tree;
} gd_instance;

// All that one call into Go needs, so that it crosses once.
typedef struct {
	void *method, *instance; // Go's
	uint32_t listeners;
	int32_t mistyped; // the first argument of a wrong type, or -1
	bool on_worker, boxed;
	int64_t plain;  // a bool, int or float result
	gd_variant box; // any other result, when `boxed`
	gd_value args[GD_MAX_ARGS];
} gd_frame;

// runtime.c
#define GD_DECLARE(name, result, ...) result (*name)(__VA_ARGS__);
#define GD_DECLARE_NUMBERED(name, older, newer, ...) GD_DECLARE(name, __VA_ARGS__)
struct gd_api {
	GD_FUNCTIONS(GD_DECLARE)
	GD_NUMBERED_FUNCTIONS(GD_DECLARE_NUMBERED)
	GD_EDITOR_FUNCTIONS(GD_DECLARE)
	void *library;
	const void *emit_signal, *has_connections, *notification, *position_2d, *position_3d, *physics_delta;
	uint64_t in_place; // a bit for each type whose Variant is just its type and then its value: see layout.c
	bool strings_in_place;     // a String points to its UTF-32 characters, which end in a zero
	uint32_t first_entry_word; // where a Dictionary's block points to its first gd_entry, or 0 if that is not known
	struct {
		gd_converter box, unbox;
		gd_inside inside;
		gd_constructor empty;
		gd_destructor destroy;
		gd_builtin size, resize;
	} types[GD_VARIANT_MAX];
};
extern struct gd_api gd;
bool gd_on_worker(void);
void gd_log(bool warning, const char *message, const char *function, const char *file, int32_t line);
void gd_load_help(const char *xml, int64_t length);

// crash.c
void gd_route_crashes(void);

// pin.c
void gd_pin_library(void);

// layout.c
typedef struct gd_entry {
	struct gd_entry *next, *previous;
	gd_variant key, value;
} gd_entry;
void gd_find_layouts(void);

// text.c
gd_text gd_string_new(const char *text, int64_t length);
gd_text gd_name_new(const char *text, int64_t length);
gd_text gd_name_of(const char *text);
gd_text gd_name_retain(gd_text name);
gd_text gd_type_name(uint32_t type);
void gd_text_free(uint32_t type, gd_text text);
int64_t gd_text_read(uint32_t type, gd_text text, char *into, int64_t room);

// value.c
void gd_read_typed(uint32_t type, const void *at, gd_value *into);
void gd_read(const gd_variant *variant, gd_value *into);
void gd_read_element(gd_value array, int64_t index, gd_value *into);
typedef struct { gd_value key, value; } gd_pair;
void gd_read_pairs(gd_value dictionary, gd_pair *into);
int64_t gd_build(const gd_item *item, const char *blob, gd_variant *into);
gd_variant gd_box(gd_value value);
void gd_variant_free(gd_variant variant);

// call.c
void gd_ptrcall(void *method, void *instance, gd_args args, void *result);
void gd_varcall(void *method, void *instance, gd_args args, int64_t count, void *result, gd_call_error *error);

// listeners.c
void gd_find_connection_count(void);
const uint32_t *gd_connection_count(void *object);
uint32_t gd_listeners(gd_instance *instance, bool on_worker);
uint32_t gd_listeners_now(uintptr_t instance);

// object.c
uint64_t gd_singleton(gd_text name);
void gd_notify_constructed(void *object);
bool gd_exists(uint64_t id);
bool gd_call(gd_text method, const gd_item *items, const char *blob, int32_t count, gd_variant *result);
void gd_emit(uintptr_t object, gd_text signal, const gd_item *items, const char *blob, int32_t count);
double gd_physics_delta(void *node);
void gd_positions(const uint64_t *ids, const bool *flat, float *into, int64_t count);

// class.c
void gd_describe(gd_property_info *info, uint32_t type, gd_text name, gd_text class_name, uint32_t hint, gd_text hint_string, uint32_t usage);
void gd_free_descriptions(gd_property_info *list, uint32_t count);
void gd_register_class(gd_class *of);
void gd_register_method(gd_class *of, gd_method *method, gd_property_info *result_and_args, bool is_static);
void gd_register_property(gd_class *of, gd_property_info *info, gd_text setter, gd_text getter);
void gd_register_signal(gd_class *of, gd_text name, gd_property_info *args, int64_t count);
void gd_register_constant(gd_class *of, gd_text enum_name, gd_text name, int64_t value);
void gd_unregister_class(gd_class *of);
