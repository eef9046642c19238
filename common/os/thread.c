#include "common/os/thread.h"

#include <signal.h>

enum { STACK_BYTES = 8 << 20 }; // the engine recurses, and some systems' default is 128 KiB

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context) {
    sigset_t all;
    sigset_t before;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

typedef struct {
    pthread_t thread;
    void (*work)(void *context, int index);
    void *context;
    int index;
} Helper;

static void *run_helper(void *context) {
    const Helper *helper = context;
    helper->work(helper->context, helper->index);
    return NULL;
}

void threads_run_together(int count, void (*work)(void *context, int index), void *context) {
    Helper *helpers = calloc((size_t)count, sizeof *helpers);
    int started = 0;
    for (; helpers && started + 1 < count; started++) {
        helpers[started] = (Helper){.work = work, .context = context, .index = started + 1};
        if (!thread_start(&helpers[started].thread, run_helper, &helpers[started])) break;
    }
    work(context, 0);
    while (started > 0)
        pthread_join(helpers[--started].thread, NULL);
    free(helpers);
}

// A thread holds `door` while it waits for `room`, so the one that leaves cannot re-enter first.
void turnstile_enter(Turnstile *turnstile) {
    pthread_mutex_lock(&turnstile->door);
    pthread_mutex_lock(&turnstile->room);
    pthread_mutex_unlock(&turnstile->door);
}

void turnstile_leave(Turnstile *turnstile) {
    pthread_mutex_unlock(&turnstile->room);
}
