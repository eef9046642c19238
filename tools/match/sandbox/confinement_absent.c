#include "tools/match/sandbox/confinement.h"

const Confinement *confinement_new(const char *executables UNUSED, const char *private_paths UNUSED,
                                   Problem *problem) {
    problem_describe(problem, "that needs Linux");
    return NULL;
}

// There is never a Confinement here, so the next three are not called.

int confinement_make_rules(const Confinement *confinement UNUSED, const char *folder UNUSED) {
    return -1;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the other implementation sets it
bool confinement_enter(const Confinement *confinement UNUSED, int rules UNUSED, Share share UNUSED,
                       int *listener UNUSED) {
    return false;
}

bool confinement_answer(int listener UNUSED, void (*on_chmod)(void *context) UNUSED,
                        void *context UNUSED) {
    return false;
}

Usage usage_below(pid_t ancestor UNUSED) {
    return (Usage){0};
}
