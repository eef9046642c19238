#include "client/link/secure.h"

const bool link_has_tls = false;

Secure *secure_new(const Address *address, Problem *problem) {
    (void)address;
    secure_explain(NULL, NULL, problem);
    return NULL;
}

void secure_free(Secure *secure) {
    (void)secure;
}

struct bufferevent *secure_wrap(Secure *secure, struct event_base *base, int fd) {
    (void)secure, (void)base, (void)fd;
    return NULL;
}

Fingerprint secure_fingerprint(struct bufferevent *stream) {
    (void)stream;
    return (Fingerprint){{0}};
}

HandshakeFailure secure_explain(const Secure *secure, struct bufferevent *stream,
                                Problem *problem) {
    (void)secure, (void)stream;
    problem_describe(problem, "--tls: this build has no TLS. Build it with -DTTT_TLS=ON.");
    return HANDSHAKE_FAILED;
}
