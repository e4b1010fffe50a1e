// The library's entry point, and the lookup of what it uses of Godot.
#include <stdio.h>

#include "_cgo_export.h"

#ifdef _WIN32
#include <windows.h>
#define EXPORTED __declspec(dllexport)
#define this_thread() ((uintptr_t)GetCurrentThreadId())
#else
#include <pthread.h>
#define EXPORTED __attribute__((visibility("default")))
#define this_thread() ((uintptr_t)pthread_self())
#endif

struct gd_api gd;
static gd_lookup lookup;
static uintptr_t main_thread;

bool gd_on_worker(void) { return this_thread() != __atomic_load_n(&main_thread, __ATOMIC_RELAXED); }

// On Android the thread that loads a library is not the one that goes on to run the game.
static void claim_main_thread(void) { __atomic_store_n(&main_thread, this_thread(), __ATOMIC_RELAXED); }

void gd_log(bool warning, const char *message, const char *function, const char *file, int32_t line) {
	(warning ? gd.print_warning : gd.print_error)(message, function, file, line, false);
}

void gd_load_help(const char *xml, int64_t length) { gd.editor_help_load_xml_from_utf8_chars_and_len(xml, length); }

// A hash stands for a signature, which Godot keeps serving in later versions. It logs an error for one that it lacks.
static const void *find_method(const char *class_text, const char *method_text, int64_t hash) {
	gd_text class_name = gd_name_of(class_text), method = gd_name_of(method_text);
	const void *found = gd.classdb_get_method_bind(&class_name, &method, hash);
	gd_text_free(GD_STRING_NAME, class_name);
	gd_text_free(GD_STRING_NAME, method);
	return found;
}

static gd_builtin find_builtin(uint32_t type, const char *method_text, int64_t hash) {
	gd_text method = gd_name_of(method_text);
	gd_builtin found = gd.variant_get_ptr_builtin_method(type, &method, hash);
	gd_text_free(GD_STRING_NAME, method);
	return found;
}

static void find_types(void) {
	for (uint32_t type = GD_BOOL; type < GD_VARIANT_MAX; type++) {
		gd.types[type].box = gd.get_variant_from_type_constructor(type);
		gd.types[type].unbox = gd.get_variant_to_type_constructor(type);
		gd.types[type].inside = gd.variant_get_ptr_internal_getter(type);
		gd.types[type].destroy = gd.variant_get_ptr_destructor(type);
	}
	gd.types[GD_CALLABLE].empty = gd.variant_get_ptr_constructor(GD_CALLABLE, 0);
	for (uint32_t type = GD_DICTIONARY; type < GD_VARIANT_MAX; type++) {
		gd.types[type].empty = gd.variant_get_ptr_constructor(type, 0);
		gd.types[type].size = find_builtin(type, "size", 3173160232);
		if (type != GD_DICTIONARY) gd.types[type].resize = find_builtin(type, "resize", 848867239);
	}
}

static void each_frame(void) {
	claim_main_thread();
	gdFrame();
}

static bool lacks_function;

static gd_function find_function(const char *name) {
	gd_function found = lookup(name);
	if (!found) {
		char message[200];
		snprintf(message, sizeof message, "This Godot has no interface function \"%s\", which the extension needs.", name);
		lacks_function = true;
		if (gd.print_error) gd_log(false, message, "gd_library_init", __FILE__, __LINE__);
		else fprintf(stderr, "ERROR: %s\n", message);
	}
	return found;
}

#define LOAD_AS(name, text, result, ...) gd.name = (result (*)(__VA_ARGS__))find_function(text);
#define LOAD(name, ...) LOAD_AS(name, #name, __VA_ARGS__)
#define LOAD_NUMBERED(name, older, newer, ...) LOAD_AS(name, version.hex < 0x040700 ? #name #older : #name #newer, __VA_ARGS__)

static void initialize(void *unused, uint32_t level) {
	if (level == GD_INITIALIZATION_SCENE) {
		claim_main_thread();
		find_types();
		gd_find_layouts();
		gd.emit_signal = find_method("Object", "emit_signal", 4047867050);
		gd.has_connections = find_method("Object", "has_connections", 2619796661);
		gd.notification = find_method("Object", "notification", 4023243586);
		gd.position_2d = find_method("Node2D", "get_global_position", 3341600327);
		gd.position_3d = find_method("Node3D", "get_global_position", 3360562783);
		gd.physics_delta = find_method("Node", "get_physics_process_delta_time", 1740695150);
		gd_find_connection_count();
		gdStart();
		gd.register_main_loop_callbacks(gd.library, &(gd_main_loop_callbacks){.startup_func = claim_main_thread, .frame_func = each_frame});
	} else if (level == GD_INITIALIZATION_EDITOR) {
		GD_EDITOR_FUNCTIONS(LOAD)
		if (!lacks_function) gdStartEditor(), gdLoadHelp();
	}
}

static void deinitialize(void *unused, uint32_t level) {
	if (level == GD_INITIALIZATION_EDITOR) gdStopEditor();
	if (level == GD_INITIALIZATION_SCENE) gdStop();
}

// The entry_symbol of a .gdextension file.
EXPORTED uint8_t gd_library_init(gd_lookup get_proc_address, void *library, gd_initialization *into) {
	gd_pin_library();
	gd_route_crashes();
	lookup = get_proc_address;
	GD_FUNCTIONS(LOAD)
	// Godot logs an error when it is asked for a function that it lacks, so its version decides what to ask for.
	gd_version version = {0};
	if (gd.get_godot_version2) gd.get_godot_version2(&version);
	GD_NUMBERED_FUNCTIONS(LOAD_NUMBERED)
	gd.library = library;
	*into = (gd_initialization){GD_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
	return !lacks_function;
}
