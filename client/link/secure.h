// The client's side of TLS. A build without it links secure_absent.c instead of secure.c.
#pragma once

#include <event2/bufferevent.h>

#include "client/link/address.h"

typedef struct Secure Secure;

// The address must outlive it.
Secure *secure_new(const Address *address, Problem *problem);
void secure_free(Secure *secure);

// Starts a handshake that verifies the chain and the host name. Takes the socket unless it fails.
struct bufferevent *secure_wrap(const Secure *secure, struct event_base *base, int fd);

// Says why the handshake failed.
void secure_explain(const Secure *secure, struct bufferevent *stream, Problem *problem);
