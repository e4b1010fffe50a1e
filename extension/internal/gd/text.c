// Strings and StringNames.
#include "bridge.h"

gd_text gd_string_new(const char *text, int64_t length) {
	gd_text made = 0;
	if (length) gd.string_new_with_utf8_chars_and_len2(&made, text, length);
	return made;
}

gd_text gd_name_new(const char *text, int64_t length) {
	gd_text made = 0;
	if (length) gd.string_name_new_with_utf8_chars_and_len(&made, text, length);
	return made;
}

gd_text gd_name_of(const char *text) { return gd_name_new(text, strlen(text)); }

// Returns the same pointer, with one more reference to it.
gd_text gd_name_retain(gd_text name) {
	gd_variant boxed;
	gd.types[GD_STRING_NAME].box(&boxed, &name);
	gd.types[GD_STRING_NAME].unbox(&name, &boxed);
	gd.variant_destroy(&boxed);
	return name;
}

gd_text gd_type_name(uint32_t type) {
	gd_text name = 0;
	gd.variant_get_type_name(type, &name);
	return name;
}

void gd_text_free(uint32_t type, gd_text text) { gd.types[type].destroy(&text); }

// Writes as much of a String, StringName or NodePath as there is room for, and returns its whole length in UTF-8.
int64_t gd_text_read(uint32_t type, gd_text text, char *into, int64_t room) {
	if (type == GD_STRING) return gd.string_to_utf8_chars(&text, into, room);
	gd_variant boxed;
	gd_text string = 0;
	gd.types[type].box(&boxed, &text);
	gd.variant_stringify(&boxed, &string);
	int64_t length = gd.string_to_utf8_chars(&string, into, room);
	gd_text_free(GD_STRING, string);
	gd.variant_destroy(&boxed);
	return length;
}
