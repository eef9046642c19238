// A way to a server's core: over the network, or inside this process.
#pragma once

#include <event2/event.h>

#include "client/link/address.h"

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
};

// Connects, and reconnects whenever it goes down, until it is closed.
Link *link_remote(struct event_base *base, const Address *address, LinkEvents events,
                  Problem *problem);

// Blocks until the server behind that link has named its game port. Returns 0 if it is unreachable.
int link_ask_game_port(const Address *address);

// Runs ttt-server's own core in this process, so a game with no server has the same rules.
Link *link_local(struct event_base *base, LinkEvents events, Problem *problem);
