#include "client/link/secure.h"

const bool link_has_tls = false;

Secure *secure_new(const Address *address UNUSED, Problem *problem) {
    secure_explain(NULL, NULL, problem);
    return NULL;
}

void secure_free(Secure *secure UNUSED) {
}

struct bufferevent *secure_wrap(Secure *secure UNUSED, struct event_base *base UNUSED,
                                int fd UNUSED) {
    return NULL;
}

Fingerprint secure_fingerprint(struct bufferevent *stream UNUSED) {
    return (Fingerprint){{0}};
}

HandshakeFailure secure_explain(const Secure *secure UNUSED, struct bufferevent *stream UNUSED,
                                Problem *problem) {
    problem_describe(problem, "--tls: this build has no TLS. Build it with -DTTT_TLS=ON.");
    return HANDSHAKE_FAILED;
}
