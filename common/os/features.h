// This is included before every source file. Strict C11 hides the system's interfaces, and we need
// POSIX.1-2008 and a few common additions: flock, getentropy, getifaddrs and MSG_DONTWAIT.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#if defined(__linux__)
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE 1
#elif defined(__APPLE__)
#define _DARWIN_C_SOURCE 1
#endif
// The BSDs show everything, unless they are asked for a standard.
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
