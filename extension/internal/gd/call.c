// Calls from Godot into Go. GDScript makes a ptrcall only when it knows every argument's exact type and leaves none
// out, so the varcall is as hot a path as the ptrcall.
#include "_cgo_export.h"

// A handler may free the instance during the call, so nothing reads it afterwards.
static inline void call_go(gd_frame *frame, gd_method *method, gd_instance *instance) {
	frame->method = method->go;
	frame->instance = instance ? instance->go : NULL;
	frame->on_worker = gd_on_worker();
	frame->listeners = method->signals && instance && *instance->connected ? gd_listeners(instance, frame->on_worker) : 0;
	frame->boxed = false;
	frame->plain = 0;
	gdCall(frame);
}

// Reads an argument in place, if it is of a type that allows that and is the one wanted.
static inline bool read_plain(const gd_variant *arg, uint32_t wanted, gd_value *into) {
	uint32_t type;
	memcpy(&type, arg, sizeof type);
	if ((type != wanted && wanted != GD_NIL) || !(gd.in_place >> (type & 63) & 1)) return false;
	into->type = type, into->bits = arg->words[1], into->at = NULL;
	return true;
}

static void unbox_result(gd_variant *box, uint32_t type, void *result) {
	if (type == GD_NIL) {
		gd.variant_destroy(result);
		*(gd_variant *)result = *box;
		return;
	}
	if (type == GD_OBJECT) {
		uint64_t id = gd.variant_get_object_instance_id(box);
		void *object = id ? gd.object_get_instance_from_id(id) : NULL;
		bool counted = id >> 63; // The top bit of an id marks a RefCounted.
		if (counted) gd.ref_set_object(result, object);
		else *(void **)result = object;
	} else {
		if (gd.types[type].destroy) gd.types[type].destroy(result);
		gd.types[type].unbox(result, box);
	}
	gd.variant_destroy(box);
}

void gd_ptrcall(void *data, void *instance, gd_args args, void *result) {
	gd_method *method = data;
	gd_frame frame;
	frame.mistyped = -1;
	for (uint32_t i = 0; i < method->count; i++) {
		uint32_t type = method->types[i];
		gd_value *value = &frame.args[i];
		if (gd.in_place >> type & 1) value->type = type, value->bits = *(const int64_t *)args[i], value->at = NULL;
		else if (type == GD_NIL) gd_read(args[i], value);
		else gd_read_typed(type, args[i], value);
	}
	call_go(&frame, method, instance);
	if (frame.boxed) {
		if (result) unbox_result(&frame.box, method->result, result);
		else gd.variant_destroy(&frame.box);
	} else if (method->returns && result) {
		if (method->result == GD_BOOL) *(uint8_t *)result = frame.plain;
		else memcpy(result, &frame.plain, 8);
	}
}

// Converts an argument as Godot's own methods would: an int to a float, a String to a StringName, and so on.
static bool convert(const void *arg, uint32_t type, gd_variant *converted, gd_value *value) {
	gd_call_error error = {0};
	if (type == GD_OBJECT || !gd.variant_can_convert_strict(value->type, type)) return false;
	gd.variant_construct(type, converted, &arg, 1, &error);
	if (error.error != GD_CALL_OK) return false;
	gd_read(converted, value);
	return true;
}

void gd_varcall(void *data, void *instance, gd_args args, int64_t count, void *result, gd_call_error *error) {
	gd_method *method = data;
	if (count < method->required) {
		*error = (gd_call_error){GD_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, method->required};
		return;
	}
	if (count > method->count) {
		*error = (gd_call_error){GD_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, method->count};
		return;
	}
	gd_frame frame;
	gd_variant converted[GD_MAX_ARGS];
	int conversions = 0;
	frame.mistyped = -1;
	for (int32_t i = 0; i < count; i++) {
		uint32_t type = method->types[i];
		gd_value *value = &frame.args[i];
		if (read_plain(args[i], type, value)) continue;
		gd_read(args[i], value);
		if (value->type == type || type == GD_NIL || (type == GD_OBJECT && value->type == GD_NIL)) continue;
		if (convert(args[i], type, &converted[conversions], value)) conversions++;
		else if (frame.mistyped < 0) frame.mistyped = i;
	}
	for (uint32_t i = count; i < method->count; i++) frame.args[i] = method->default_values[i];
	call_go(&frame, method, instance);
	while (conversions) gd.variant_destroy(&converted[--conversions]);
	if (frame.boxed) *(gd_variant *)result = frame.box;
	else if (gd.in_place >> method->result & 1) *(gd_variant *)result = (gd_variant){{method->result, frame.plain}};
	else if (method->result == GD_BOOL) gd.types[GD_BOOL].box(result, &(uint8_t){frame.plain});
	else if (method->returns) gd.types[method->result].box(result, &frame.plain);
}
