// Where Godot keeps the values that calls pass most often.
//
// The interface promises no layout, and reading a one-entry Dictionary through it costs more than the rest of a call. So
// each layout is checked by experiment as the library starts. A value whose experiment fails is read through the interface.
#include "bridge.h"

// Finds the types whose Variant is just the type and then the value.
static void find_variants(void) {
	static const uint32_t types[] = {GD_INT, GD_FLOAT, GD_STRING, GD_STRING_NAME};
	gd_text name = gd_name_of("Object"), string = gd_string_new("Object", 6);
	for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
		uint64_t sample = types[i] == GD_STRING ? string : name;
		gd_variant boxed = {0};
		gd.types[types[i]].box(&boxed, &sample);
		if (boxed.words[0] == types[i] && boxed.words[1] == sample && sizeof name == sizeof sample) gd.in_place |= 1ull << types[i];
		gd.variant_destroy(&boxed);
	}
	gd.strings_in_place = (gd_text)gd.string_operator_index_const(&string, 0) == string;
	gd_text_free(GD_STRING_NAME, name);
	gd_text_free(GD_STRING, string);
}

// A Dictionary points to a block that is longer than this, and that holds the first of a list of entries.
#define DICTIONARY_WORDS 8
#define SAMPLES 3

static void find_dictionaries(void) {
	gd_item items[1 + 2 * SAMPLES] = {{.type = GD_DICTIONARY, .bits = SAMPLES}};
	for (int i = 1; i <= 2 * SAMPLES; i++) items[i] = (gd_item){.type = GD_INT, .bits = 1000 - i};
	gd_variant boxed;
	gd_build(items, NULL, &boxed);
	void *dictionary = gd.types[GD_DICTIONARY].inside(&boxed);

	const gd_entry *next = NULL;
	bool linked = true;
	for (int i = SAMPLES - 1; i >= 0 && linked; i--) {
		gd_variant key;
		gd_build(&items[1 + 2 * i], NULL, &key);
		const gd_entry *entry = (const void *)((const char *)gd.dictionary_operator_index_const(dictionary, &key) - offsetof(gd_entry, value));
		linked = entry->next == next && (uint32_t)entry->key.words[0] == GD_INT && entry->key.words[1] == key.words[1];
		next = entry;
	}
	const gd_entry *const *words = *(const gd_entry *const **)dictionary;
	for (int word = 1; linked && word < DICTIONARY_WORDS && !gd.first_entry_word; word++) {
		if (words[word] == next) gd.first_entry_word = word;
	}
	gd.variant_destroy(&boxed);
}

void gd_find_layouts(void) {
	find_variants();
	if (gd.in_place >> GD_INT & 1) find_dictionaries();
}
