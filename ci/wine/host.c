// Stands in for Godot just far enough to load the library named on the command line, start it, stop it and unload it.
// Given a second path, it loads a copy made there, as the editor does, and then makes that copy again, as a restart does.
// It prints each class that the library registers, which takes a running Go runtime and calls in both directions.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "interface.h"

static intptr_t nothing(void) { return 0; }

static void *find_nothing(void) { return nothing; }

static void *blank(void) { return calloc(1, 4096); }

// A name is one pointer wide, so here it is a C string.
static void new_name(char **name, const char *text, int64_t length) { *name = memcpy(calloc(length + 1, 1), text, length); }

static void register_class(void *library, char **name) { puts(*name); }

static void fail(const char *message) {
	fprintf(stderr, "%s\n", message);
	exit(1);
}

static void *lookup(const char *name) {
	if (!strcmp(name, "string_name_new_with_utf8_chars_and_len")) return new_name;
	if (!strcmp(name, "classdb_register_extension_class5")) return register_class;
	if (!strcmp(name, "print_error")) return fail;
	if (strstr(name, "construct_object") || strstr(name, "operator_index")) return blank;
	// These answer with a function of their own, which the library goes on to call.
	if (strstr(name, "get_variant_") == name || strstr(name, "variant_get_ptr_") == name) return find_nothing;
	return nothing;
}

static void copy_library(const char *from, const char *to) {
	DeleteFileA(to);
	if (!CopyFileA(from, to, FALSE)) fail("the library cannot be copied, so an editor would start without it");
}

int main(int count, char **args) {
	if (count > 2) copy_library(args[1], args[2]);
	HMODULE library = LoadLibraryA(args[count - 1]);
	if (!library) fail("the library does not load");
	uint8_t (*entry)(void *, void *, gd_initialization *) = (void *)GetProcAddress(library, "gd_library_init");
	gd_initialization steps;
	if (!entry || !entry(lookup, library, &steps)) fail("the library has no entry point, or refuses to start");
	steps.initialize(steps.userdata, GD_INITIALIZATION_SCENE);
	steps.deinitialize(steps.userdata, GD_INITIALIZATION_SCENE);
	FreeLibrary(library);
	MEMORY_BASIC_INFORMATION code;
	if (!VirtualQuery(entry, &code, sizeof code) || code.State != MEM_COMMIT) fail("the library was unloaded under Go's threads");
	Sleep(100); // Go's threads wake in this time, and would crash in code that is gone.
	if (count > 2) copy_library(args[1], args[2]);
	return 0;
}
