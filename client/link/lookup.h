// Looking up a host's addresses without holding up the loop. getaddrinfo can block for many
// seconds when the network is down, so it runs on a thread of its own.
#pragma once

#include <event2/event.h>
#include <netdb.h>

#include "client/link/address.h"

typedef struct Lookup Lookup;

// Gets getaddrinfo's results, and owns the addresses. The lookup is then over, and freed.
typedef void LookupDone(void *context, int error, struct addrinfo *addresses);

// NULL if it cannot start.
Lookup *lookup_start(struct event_base *base, const Address *address, LookupDone *on_done,
                     void *context);

// Accepts NULL.
void lookup_cancel(Lookup *lookup);
