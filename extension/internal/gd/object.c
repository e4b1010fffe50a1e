// Calls from Go into Godot's objects.
#include "bridge.h"

uint64_t gd_singleton(gd_text name) {
	void *object = gd.global_get_singleton(&name);
	return object ? gd.object_get_instance_id(object) : 0;
}

void gd_notify_constructed(void *object) {
	int64_t postinitialize = 0;
	uint8_t reversed = false;
	gd.object_method_bind_ptrcall(gd.notification, object, (const void *[]){&postinitialize, &reversed}, NULL);
}

bool gd_exists(uint64_t id) { return gd.object_get_instance_from_id(id) != NULL; }

static void build_all(const gd_item *items, const char *blob, int32_t count, gd_variant *values, const void **pointers) {
	for (int32_t i = 0; i < count; i++) {
		items += gd_build(items, blob, &values[i]);
		pointers[i] = &values[i];
	}
}

// Calls a method of the first of `count` values, with the others as its arguments.
bool gd_call(gd_text method, const gd_item *items, const char *blob, int32_t count, gd_variant *result) {
	gd_variant values[GD_MAX_ARGS + 1];
	const void *args[GD_MAX_ARGS + 1];
	gd_call_error error = {0};
	build_all(items, blob, count, values, args);
	gd.variant_call(&values[0], &method, args + 1, count - 1, result, &error);
	while (count) gd.variant_destroy(&values[--count]);
	return error.error == GD_CALL_OK;
}

// The object comes as a number, which spares each signal cgo's check of a pointer.
void gd_emit(uintptr_t object, gd_text signal, const gd_item *items, const char *blob, int32_t count) {
	gd_variant values[GD_MAX_ARGS + 1], result;
	const void *args[GD_MAX_ARGS + 1] = {&values[0]};
	gd_call_error error;
	gd.types[GD_STRING_NAME].box(&values[0], &signal);
	build_all(items, blob, count++, values + 1, args + 1);
	gd.object_method_bind_call(gd.emit_signal, (void *)object, args, count, &result, &error);
	while (count) gd.variant_destroy(&values[--count]);
}

double gd_physics_delta(void *node) {
	double delta = 0;
	gd.object_method_bind_ptrcall(gd.physics_delta, node, NULL, &delta);
	return delta;
}

void gd_positions(const uint64_t *ids, const bool *flat, float *into, int64_t count) {
	for (int64_t i = 0; i < count; i++, into += 3) {
		void *node = gd.object_get_instance_from_id(ids[i]);
		into[2] = 0;
		if (node) gd.object_method_bind_ptrcall(flat[i] ? gd.position_2d : gd.position_3d, node, NULL, into);
	}
}
