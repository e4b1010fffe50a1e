// Loads the library named by $LIBRARY, and shows it a later Godot than the real one: 4.7, with none of the deprecated
// functions, and with its Strings and Dictionaries laid out in another way. It also lacks the function named by $LACKS.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "../interface.h"

static gd_lookup real;

static void get_version(gd_version *version) { *version = (gd_version){.major = 4, .minor = 7, .hex = 0x040700}; }

static const uint32_t *find_character(const void *string, int64_t index) { return calloc(1, 4); }

static void *find_value(const void *dictionary, const void *key) {
	void *(*find)(const void *, const void *) = (void *)real("dictionary_operator_index_const");
	return memcpy((char *)calloc(1, 128) + 64, find(dictionary, key), 24);
}

static gd_function lookup(const char *name) {
	if (getenv("LACKS") && !strcmp(name, getenv("LACKS"))) return NULL;
	if (!strcmp(name, "classdb_construct_object2") || !strcmp(name, "classdb_register_extension_class5")) return NULL;
	if (!strcmp(name, "classdb_construct_object3")) return real("classdb_construct_object2");
	if (!strcmp(name, "classdb_register_extension_class6")) return real("classdb_register_extension_class5");
	if (!strcmp(name, "get_godot_version2")) return (gd_function)get_version;
	if (!strcmp(name, "string_operator_index_const")) return (gd_function)find_character;
	if (!strcmp(name, "dictionary_operator_index_const")) return (gd_function)find_value;
	return real(name);
}

uint8_t start(gd_lookup get_proc_address, void *library, gd_initialization *into) {
	real = get_proc_address;
	uint8_t (*entry)(gd_lookup, void *, gd_initialization *) = dlsym(dlopen(getenv("LIBRARY"), RTLD_NOW), "gd_library_init");
	return entry(lookup, library, into);
}
