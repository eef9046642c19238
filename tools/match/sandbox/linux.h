// What the files that confine a program on Linux share.
#pragma once

#include "tools/match/sandbox/confinement.h"
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

struct Confinement {
    long landlock_version;
    Buffer readable; // paths, each with its terminator
    Buffer filter;   // of struct sock_filter
};

enum { LANDLOCK_WITH_SIGNALS = 6 }; // the version in Linux 6.12

// files.c
void files_list_readable(Buffer *readable, const char *executables, const char *private_paths);

// calls.c. Sets errno if it fails.
bool calls_make_filter(Buffer *out, long landlock_version);
