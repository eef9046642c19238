#include "client/app/app.h"

bool screen_is_possible(void) {
    return false;
}

View *screen_open(App *app UNUSED, Problem *problem) {
    problem_describe(problem, "This build has no full-screen view. Build it with -DTTT_SCREEN=ON.");
    return NULL;
}
