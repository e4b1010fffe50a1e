// An extension that crashes in the first frame, three calls deep, in the way that $CRASH names.
#include <stdlib.h>
#include <string.h>

#include "../interface.h"

void crash_inner(void) {
	if (!strcmp(getenv("CRASH"), "trap")) __builtin_trap();
	*(volatile int *)8 = 1;
}

void crash_middle(void) { crash_inner(); }

void crash_outer(void) { crash_middle(); }

static void nothing(void *unused, uint32_t level) {}

uint8_t start(gd_lookup lookup, void *library, gd_initialization *into) {
	void (*register_callbacks)(void *, const gd_main_loop_callbacks *) = (void *)lookup("register_main_loop_callbacks");
	register_callbacks(library, &(gd_main_loop_callbacks){.frame_func = crash_outer});
	*into = (gd_initialization){GD_INITIALIZATION_SCENE, NULL, nothing, nothing};
	return 1;
}
