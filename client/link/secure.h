// The client's side of TLS. A build without it links secure_absent.c instead of secure.c.
#pragma once

#include <event2/bufferevent.h>

#include "client/link/link.h"

typedef struct Secure Secure;

// The address must outlive it.
Secure *secure_new(const Address *address, Problem *problem);
void secure_free(Secure *secure);

// Starts a handshake. It verifies the chain and the host name if the address asks for that. Takes
// the socket unless it fails.
struct bufferevent *secure_wrap(Secure *secure, struct event_base *base, int fd);

// After a handshake that worked: empty unless the certificate is a ttt-server's own.
Fingerprint secure_fingerprint(struct bufferevent *stream);

typedef enum {
    HANDSHAKE_FAILED,
    HANDSHAKE_CROSSED, // the server's welcome for netcat came first, so the next try should work
    HANDSHAKE_NOT_TTT, // what answered is no ttt-server that speaks TLS, and may be a proxy
} HandshakeFailure;

// Says why the handshake failed, or did not end in the server's own certificate.
HandshakeFailure secure_explain(const Secure *secure, struct bufferevent *stream, Problem *problem);
