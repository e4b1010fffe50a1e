// Keeps the library in memory until the process ends. Godot unloads every extension as it exits, while Go's threads are
// still running this library's code, and Go has no way to stop them.
#include "bridge.h"

#if defined(_WIN32)
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define SUFFIX_ROOM 32

// The editor loads a copy of the library, named with a leading "~". A pinned copy cannot be deleted, so an editor that
// restarts itself would fail to make its own (godotengine/godot-proposals#8772). It can be renamed, which frees the name.
static void move_editors_copy_aside(HMODULE library) {
	static wchar_t path[LONGEST_PATH], other[LONGEST_PATH + MAX_PATH];
	DWORD length = GetModuleFileNameW(library, path, LONGEST_PATH - SUFFIX_ROOM);
	const wchar_t *slash = wcsrchr(path, L'\\');
	if (!length || !slash || slash[1] != L'~') return;

	// Earlier editors left theirs. One that is still running keeps its copy from being deleted.
	WIN32_FIND_DATAW found;
	HANDLE search = FindFirstFileW(wcscat(wcscpy(other, path), L".*.old"), &found);
	if (search != INVALID_HANDLE_VALUE) {
		do {
			wcscpy(other + (slash + 1 - path), found.cFileName);
			DeleteFileW(other);
		} while (FindNextFileW(search, &found));
		FindClose(search);
	}
	swprintf(wcscpy(other, path) + length, SUFFIX_ROOM, L".%lu.old", GetCurrentProcessId());
	MoveFileW(path, other);
}

void gd_pin_library(void) {
	HMODULE library;
	DWORD flags = GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS;
	if (GetModuleHandleExW(flags, (LPCWSTR)&gd, &library)) move_editors_copy_aside(library);
}
#elif defined(__APPLE__)
#include <dlfcn.h>

void gd_pin_library(void) {
	Dl_info library;
	if (dladdr(&gd, &library)) dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
#else
// Go links an ELF library with the flag NODELETE.
void gd_pin_library(void) {}
#endif
