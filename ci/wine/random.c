// Go's runtime takes its random bytes from bcryptprimitives.dll, which Windows 10 has and Debian 12's wine lacks.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
