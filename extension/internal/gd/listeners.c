// Which of an object's signals have a listener.
//
// Godot does not tell an extension of a new connection, and Object.has_connections takes a lock and a walk of ClassDB to
// say "no": checking a few signals costs more than a whole call. But an Object counts the signals that have a
// connection. The interface does not give that count, so its place is found by experiment as the library starts. It is
// only ever read, and only saves calls: if the experiment finds no such place, every signal is checked.
#include "bridge.h"

// An Object's own fields come first in a Node, which is several times this long.
#define WORDS 64

static int count_word = -1;
static const uint32_t unknown = UINT32_MAX;

static void set_connected(gd_variant *node, const char *verb_text, const char *signal_text) {
	gd_variant signal, handler, callable, result;
	gd_call_error error;
	gd_text verb = gd_name_of(verb_text), get = gd_name_of("get");
	gd_build(&(gd_item){.type = GD_STRING_NAME, .bits = strlen(signal_text)}, signal_text, &signal);
	gd_build(&(gd_item){.type = GD_STRING_NAME, .bits = strlen("get_name")}, "get_name", &handler);
	gd.variant_call(node, &get, (const void *[]){&handler}, 1, &callable, &error);
	gd.variant_call(node, &verb, (const void *[]){&signal, &callable}, 2, &result, &error);
	gd.variant_destroy(&result);
	gd.variant_destroy(&callable);
	gd.variant_destroy(&handler);
	gd.variant_destroy(&signal);
	gd_text_free(GD_STRING_NAME, get);
	gd_text_free(GD_STRING_NAME, verb);
}

void gd_find_connection_count(void) {
	static const struct { const char *verb, *signal; uint32_t count; } steps[] = {
		{"connect", "ready", 1}, {"connect", "renamed", 2}, {"connect", "tree_exited", 3},
		{"disconnect", "ready", 2}, {"disconnect", "tree_exited", 1}, {"disconnect", "renamed", 0},
	};
	gd_text class_name = gd_name_of("Node");
	void *object = gd.classdb_construct_object(&class_name);
	gd_text_free(GD_STRING_NAME, class_name);
	gd_notify_constructed(object);
	gd_variant node;
	gd.types[GD_OBJECT].box(&node, &object);

	uint64_t candidates = UINT64_MAX;
	for (size_t step = 0; step < sizeof steps / sizeof *steps; step++) {
		set_connected(&node, steps[step].verb, steps[step].signal);
		for (int word = 0; word < WORDS; word++) {
			if (((const uint32_t *)object)[word] != steps[step].count) candidates &= ~(1ull << word);
		}
	}
	if (__builtin_popcountll(candidates) == 1) count_word = __builtin_ctzll(candidates);
	gd.variant_destroy(&node);
	gd.object_destroy(object);
}

const uint32_t *gd_connection_count(void *object) { return count_word < 0 ? &unknown : (const uint32_t *)object + count_word; }

// Checks the signals in `candidates`, until `left` of them have been found.
static uint32_t find_connected(gd_instance *instance, uint32_t candidates, uint32_t *left) {
	uint32_t found = 0;
	for (; candidates && *left; candidates &= candidates - 1) {
		int signal = __builtin_ctz(candidates);
		uint8_t connected = 0;
		gd.object_method_bind_ptrcall(gd.has_connections, instance->object, (const void *[]){&instance->of->signals[signal]}, &connected);
		if (connected) found |= 1u << signal, --*left;
	}
	return found;
}

uint32_t gd_listeners(gd_instance *instance, bool on_worker) {
	uint32_t left = *instance->connected, all = (1ull << instance->of->signal_count) - 1;
	if (!left) return 0;
	if (on_worker && instance->in_tree) return all; // Godot would refuse the call.
	// A "yes" is cheap, and last time's listeners nearly always account for the whole count.
	uint32_t found = find_connected(instance, instance->listeners, &left);
	found |= find_connected(instance, all & ~instance->listeners, &left);
	return instance->listeners = found;
}

// The instance comes as a number, which spares each call cgo's check of a pointer.
uint32_t gd_listeners_now(uintptr_t instance) { return gd_listeners((gd_instance *)instance, gd_on_worker()); }
