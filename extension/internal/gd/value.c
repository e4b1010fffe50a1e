// Reading Godot's values, and building them.
#include "bridge.h"

static const void *first_element(uint32_t type, const void *array) {
	switch (type) {
	case GD_PACKED_BYTE_ARRAY: return gd.packed_byte_array_operator_index_const(array, 0);
	case GD_PACKED_INT32_ARRAY: return gd.packed_int32_array_operator_index_const(array, 0);
	case GD_PACKED_INT64_ARRAY: return gd.packed_int64_array_operator_index_const(array, 0);
	case GD_PACKED_FLOAT64_ARRAY: return gd.packed_float64_array_operator_index_const(array, 0);
	case GD_PACKED_STRING_ARRAY: return gd.packed_string_array_operator_index_const(array, 0);
	case GD_PACKED_VECTOR3_ARRAY: return gd.packed_vector3_array_operator_index_const(array, 0);
	default: return array;
	}
}

void gd_read_typed(uint32_t type, const void *at, gd_value *into) {
	*into = (gd_value){.type = type};
	switch (type) {
	case GD_BOOL: into->bits = *(const uint8_t *)at; break;
	case GD_INT:
	case GD_FLOAT: memcpy(&into->bits, at, 8); break;
	case GD_VECTOR2: memcpy(into->vector, at, 8); break;
	case GD_VECTOR3: memcpy(into->vector, at, 12); break;
	case GD_STRING:
	case GD_STRING_NAME:
	case GD_NODE_PATH: into->bits = *(const gd_text *)at; break;
	case GD_CALLABLE: into->at = at; break;
	case GD_OBJECT:
		if (at && *(void *const *)at) into->bits = gd.object_get_instance_id(*(void *const *)at);
		break;
	default:
		if (type < GD_DICTIONARY) break;
		gd.types[type].size((void *)at, NULL, &into->bits, 0);
		into->at = into->bits ? first_element(type, at) : at;
	}
}

void gd_read(const gd_variant *variant, gd_value *into) {
	uint32_t type = gd.variant_get_type(variant);
	if (type == GD_NIL || type >= GD_VARIANT_MAX) {
		*into = (gd_value){.type = type};
	} else if (type == GD_OBJECT) { // Its pointer may be that of a freed object.
		*into = (gd_value){.type = type, .bits = gd.variant_get_object_instance_id(variant)};
	} else {
		gd_read_typed(type, gd.types[type].inside((void *)variant), into);
	}
}

void gd_read_element(gd_value array, int64_t index, gd_value *into) { gd_read(gd.array_operator_index_const(array.at, index), into); }

// Reads every entry. Each key is read from a copy, so one that is itself a container reads as null.
void gd_read_pairs(gd_value dictionary, gd_pair *into) {
	gd_variant boxed = gd_box(dictionary), key = {0};
	uint8_t valid;
	for (bool more = gd.variant_iter_init(&boxed, &key, &valid); more; more = gd.variant_iter_next(&boxed, &key, &valid), into++) {
		gd_read(&key, &into->key);
		if (into->key.at) into->key = (gd_value){0};
		gd_read(gd.dictionary_operator_index_const(dictionary.at, &key), &into->value);
		if (--dictionary.bits == 0) break;
	}
	gd.variant_destroy(&key);
	gd.variant_destroy(&boxed);
}

static size_t element_size(uint32_t type) {
	switch (type) {
	case GD_PACKED_BYTE_ARRAY: return 1;
	case GD_PACKED_INT32_ARRAY: return 4;
	case GD_PACKED_VECTOR3_ARRAY: return 12;
	default: return 8;
	}
}

static int64_t build_container(const gd_item *item, const char *blob, gd_variant *into) {
	const gd_item *next = item + 1;
	uint32_t type = item->type;
	int64_t count = item->bits, failed;
	uint64_t made[2];
	gd.types[type].empty(made, NULL);
	if (item->element) gd.array_set_typed(made, item->element, &(gd_text){0}, &(gd_variant){0});
	if (count && type != GD_DICTIONARY) gd.types[type].resize(made, (const void *[]){&count}, &failed, 1);

	if (type == GD_DICTIONARY) {
		for (int64_t i = 0; i < count; i++) {
			gd_variant key;
			next += gd_build(next, blob, &key);
			gd_variant *slot = gd.dictionary_operator_index(made, &key);
			gd.variant_destroy(slot);
			next += gd_build(next, blob, slot);
			gd.variant_destroy(&key);
		}
	} else if (type == GD_ARRAY) {
		for (int64_t i = 0; i < count; i++) {
			gd_variant *slot = gd.array_operator_index(made, i);
			gd.variant_destroy(slot);
			next += gd_build(next, blob, slot);
		}
	} else if (count) {
		// Nothing shares the new array yet, so writing through its read-only pointer is safe.
		void *first = (void *)first_element(type, made);
		if (type == GD_PACKED_STRING_ARRAY) {
			for (int64_t i = 0; i < count; i++, next++) ((gd_text *)first)[i] = gd_string_new(blob + next->offset, next->bits);
		} else {
			memcpy(first, blob + item->offset, count * element_size(type));
		}
	}
	gd.types[type].box(into, made);
	gd.types[type].destroy(made);
	return next - item;
}

static void build_text(uint32_t type, const char *bytes, int64_t length, gd_variant *into) {
	if (type == GD_NODE_PATH) {
		gd_variant string;
		gd_call_error error;
		build_text(GD_STRING, bytes, length, &string);
		gd.variant_construct(type, into, (const void *[]){&string}, 1, &error);
		gd.variant_destroy(&string);
		return;
	}
	gd_text text = (type == GD_STRING ? gd_string_new : gd_name_new)(bytes, length);
	gd.types[type].box(into, &text);
	gd_text_free(type, text);
}

// Builds the value that starts at `item`, and returns how many items that took.
int64_t gd_build(const gd_item *item, const char *blob, gd_variant *into) {
	uint32_t type = item->type;
	if ((type == GD_INT || type == GD_FLOAT) && gd.in_place >> type & 1) {
		*into = (gd_variant){{type, item->bits}};
		return 1;
	}
	switch (type) {
	case GD_NIL: *into = (gd_variant){0}; break;
	case GD_BOOL: gd.types[type].box(into, &(uint8_t){item->bits}); break;
	case GD_INT:
	case GD_FLOAT: gd.types[type].box(into, (void *)&item->bits); break;
	case GD_VECTOR2:
	case GD_VECTOR3: gd.types[type].box(into, (void *)(blob + item->offset)); break;
	case GD_STRING:
	case GD_STRING_NAME:
	case GD_NODE_PATH: build_text(type, blob + item->offset, item->bits, into); break;
	case GD_OBJECT: gd.types[type].box(into, &(void *){item->bits ? gd.object_get_instance_from_id(item->bits) : NULL}); break;
	case GD_ITEM_INTERNED: gd.types[GD_STRING_NAME].box(into, &(gd_text){item->bits}); break;
	case GD_ITEM_VARIANT: gd.variant_new_copy(into, blob + item->offset); break;
	default: return build_container(item, blob, into);
	}
	return 1;
}

// Takes a reference to an Object, Callable, Dictionary or Array.
gd_variant gd_box(gd_value value) {
	gd_variant boxed = {0};
	if (value.type == GD_OBJECT) gd_build(&(gd_item){.type = GD_OBJECT, .bits = value.bits}, NULL, &boxed);
	if (value.type == GD_CALLABLE || value.type == GD_DICTIONARY || value.type == GD_ARRAY) gd.types[value.type].box(&boxed, (void *)value.at);
	return boxed;
}

void gd_variant_free(gd_variant variant) { gd.variant_destroy(&variant); }
