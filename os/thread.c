#include "os/thread.h"

#include <signal.h>

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool has_started = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

// Whoever waits for the room holds the door, so the one who leaves cannot get straight back in.
void turnstile_enter(Turnstile *turnstile) {
    pthread_mutex_lock(&turnstile->door);
    pthread_mutex_lock(&turnstile->room);
    pthread_mutex_unlock(&turnstile->door);
}

void turnstile_leave(Turnstile *turnstile) {
    pthread_mutex_unlock(&turnstile->room);
}
