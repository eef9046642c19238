#include "tools/match/sandbox/confinement.h"

const Confinement *confinement_new(const char *executables, const char *private_paths,
                                   Problem *problem) {
    (void)executables, (void)private_paths;
    problem_describe(problem, "that needs Linux");
    return NULL;
}

// There is never a Confinement here, so the next three are not called.

int confinement_make_rules(const Confinement *confinement, const char *folder) {
    (void)confinement, (void)folder;
    return -1;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the other implementation sets it
bool confinement_enter(const Confinement *confinement, int rules, Share share, int *listener) {
    (void)confinement, (void)rules, (void)share, (void)listener;
    return false;
}

bool confinement_answer(int listener, void (*on_chmod)(void *context), void *context) {
    (void)listener, (void)on_chmod, (void)context;
    return false;
}

Usage usage_below(pid_t ancestor) {
    (void)ancestor;
    return (Usage){0};
}
