// A way to a server's core: over the network, or inside this process.
#pragma once

#include <event2/event.h>

#include "client/link/address.h"
#include "common/web/certificate.h"

// These callbacks run only from the event loop, never from inside a call to the link.
typedef struct {
    void *context;
    void (*on_up)(void *context);
    void (*on_line)(void *context, char *line);
    void (*on_down)(void *context, const char *cause);
} LinkEvents;

typedef struct Link Link;

struct Link {
    void (*send)(Link *link, const char *bytes, size_t size);
    void (*close)(Link *link);
    Fingerprint proved; // empty unless the server has proved a certificate of its own
};

// Connects, and reconnects whenever it goes down, until it is closed. With `may_fall_back`, an http
// link goes on in the clear if a plain HTTP proxy is in the way.
Link *link_remote(struct event_base *base, const Address *address, bool may_fall_back,
                  LinkEvents events, Problem *problem);

// False in a build without TLS.
extern const bool link_has_tls;

// Runs ttt-server's own core in this process, so a game with no server has the same rules. Here
// `on_up` may be NULL.
Link *link_local(struct event_base *base, LinkEvents events, Problem *problem);

// Exponential backoff: how long to wait before connecting again.
enum { FIRST_BACKOFF_MS = 100, LONGEST_BACKOFF_MS = 3000 };

// Each failure doubles the wait. A server that accepts and then hangs up has failed too, so only a
// connection that lasted resets the wait.
static inline int next_backoff_ms(int rest_ms, int64_t lasted_ms) {
    if (rest_ms == 0 || lasted_ms >= LONGEST_BACKOFF_MS) return FIRST_BACKOFF_MS;
    return (int)smaller(2 * (int64_t)rest_ms, LONGEST_BACKOFF_MS);
}
