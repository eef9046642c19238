// What the kernel lets a submission do. Other systems link confinement_absent.c instead.
//
// The problem. A teacher runs other people's code as themselves, often as root in a container,
// where no namespace can be made.
//
// The guarantee. A confined program reads only the system, its interpreter and its own folder, and
// changes only that folder. It reaches no network and no other program.
//
// The way. Landlock limits which files it can open (files.c). seccomp refuses the system calls that
// Landlock does not cover (calls.c). Neither needs any privilege, and all capabilities are dropped.
#pragma once

#include <sys/types.h>

#include "common/util/buffer.h"
#include "common/util/problem.h"

enum { MAX_MEMORY_MIB = 1024, MAX_PROCESSES = 64, MAX_THREADS = 1000, MAX_FILE_MIB = 64 };

typedef struct Confinement Confinement;

// Both texts have a path on each line: the tools whose installations may be read, and the real
// paths that may not, wherever they lie. Fails if this system cannot confine a program.
const Confinement *confinement_new(const char *executables, const char *private_paths,
                                   Problem *problem);

// Returns a descriptor of the rules for a program in that folder. Sets errno if it fails.
int confinement_make_rules(const Confinement *confinement, const char *folder);

// One of several equal parts of the processors, so that no round can slow down another.
typedef struct {
    int index;
    int count;
} Share;

// Confines this process for good, and is safe after a fork. `listener` becomes readable whenever
// the program calls chmod or, on an older kernel, sends a signal. That call then waits for
// confinement_answer. Sets errno if it fails.
bool confinement_enter(const Confinement *confinement, int rules, Share share, int *listener);

// For a chmod, calls `on_chmod` and lets the call seem to succeed. Returns false once the program
// has ended.
bool confinement_answer(int listener, void (*on_chmod)(void *context), void *context);

typedef struct {
    int64_t memory_bytes;
    int64_t unnamed_file_bytes; // in open files that no folder lists
    int processes;
    int threads;
} Usage;

// Adds up all that descend from that process. It stops counting once they are past MAX_PROCESSES.
Usage usage_below(pid_t ancestor);
