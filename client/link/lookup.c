#include "client/link/lookup.h"

#include <stdatomic.h>
#include <unistd.h>

#include "common/os/thread.h"

// The thread cannot be cancelled, so it and the loop each hold a reference. The last one frees it.
struct Lookup {
    atomic_int holders;
    atomic_int error;
    Address address;
    struct addrinfo *found;
    int pipe[2]; // the thread closes its end when it is done
    struct event *done;
    LookupDone *on_done;
    void *context;
};

static void drop_reference(Lookup *lookup) {
    if (atomic_fetch_sub(&lookup->holders, 1) > 1) return;
    if (lookup->found) freeaddrinfo(lookup->found);
    free(lookup);
}

static void *look_up(void *context) {
    Lookup *lookup = context;
    char port[8];
    snprintf(port, sizeof port, "%d",
             address_is_link(&lookup->address) ? lookup->address.web_port : lookup->address.port);
    lookup->error = getaddrinfo(lookup->address.host, port,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &lookup->found);
    close(lookup->pipe[1]);
    drop_reference(lookup);
    return NULL;
}

void lookup_cancel(Lookup *lookup) {
    if (!lookup) return;
    if (lookup->done) event_free(lookup->done);
    close(lookup->pipe[0]);
    drop_reference(lookup);
}

static void on_closed(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Lookup *lookup = context;
    const int error = lookup->error;
    struct addrinfo *found = lookup->found;
    lookup->found = NULL;
    lookup->on_done(lookup->context, error, found);
    lookup_cancel(lookup);
}

Lookup *lookup_start(struct event_base *base, const Address *address, LookupDone *on_done,
                     void *context) {
    Lookup *lookup = malloc(sizeof *lookup);
    if (!lookup) return NULL;
    *lookup = (Lookup){.holders = 2, .address = *address, .on_done = on_done, .context = context};
    if (pipe(lookup->pipe) != 0) {
        free(lookup);
        return NULL;
    }
    pthread_t thread;
    lookup->done = event_new(base, lookup->pipe[0], EV_READ, on_closed, lookup);
    if (lookup->done && event_add(lookup->done, NULL) == 0 &&
        thread_start(&thread, look_up, lookup)) {
        pthread_detach(thread);
        return lookup;
    }
    close(lookup->pipe[1]);
    lookup->holders = 1;
    lookup_cancel(lookup);
    return NULL;
}
