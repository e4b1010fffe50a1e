// Keeps Go out of a crash in other code.
//
// Go takes over the signals of a crash as the library loads. It passes on those that are not its own, but from a frame
// that no backtrace can get past, and on a small stack. So a handler in front of Go's sorts them by where they happened.
#define _GNU_SOURCE
#include "bridge.h"

#if defined(__linux__) && !defined(__ANDROID__) && (defined(__x86_64__) || defined(__aarch64__))
#include <signal.h>
#include <ucontext.h>

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
#define COUNT (sizeof crash_signals / sizeof *crash_signals)

static struct sigaction before_go[NSIG], with_go[NSIG];

// The linker puts these at the start of the library and at the end of its code.
extern const char __ehdr_start[] __attribute__((visibility("hidden"))), _etext[] __attribute__((visibility("hidden")));

// The priority makes this run before Go's own constructor.
__attribute__((constructor(101))) static void remember_handlers(void) {
	for (size_t i = 0; i < COUNT; i++) sigaction(crash_signals[i], NULL, &before_go[crash_signals[i]]);
}

static bool in_this_library(const ucontext_t *context) {
#ifdef __x86_64__
	uintptr_t at = context->uc_mcontext.gregs[REG_RIP];
#else
	uintptr_t at = context->uc_mcontext.pc;
#endif
	return at >= (uintptr_t)__ehdr_start && at < (uintptr_t)_etext;
}

static void route(int signal, siginfo_t *info, void *context) {
	const struct sigaction *owner = in_this_library(context) ? &with_go[signal] : &before_go[signal];
	// Go, and other runtimes that recover from a fault, have handlers of this kind.
	if ((owner->sa_flags & SA_SIGINFO) && (owner->sa_flags & SA_ONSTACK)) {
		owner->sa_sigaction(signal, info, context);
		return;
	}
	// The instruction runs again on return, and its fault then goes where it would without this library.
	sigaction(signal, owner, NULL);
	if (info->si_code <= 0) raise(signal); // It was sent, and would not come again.
}

void gd_route_crashes(void) {
	static bool routed;
	if (routed) return;
	routed = true;
	struct sigaction ours = {.sa_sigaction = route, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
	sigfillset(&ours.sa_mask); // as Go's handler expects
	for (size_t i = 0; i < COUNT; i++) {
		sigaction(crash_signals[i], NULL, &with_go[crash_signals[i]]);
		sigaction(crash_signals[i], &ours, NULL);
	}
}
#else
void gd_route_crashes(void) {}
#endif
