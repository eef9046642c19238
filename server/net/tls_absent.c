#include "server/net/tls.h"

const Service tls_service = {.flag = "--tls-port"};

Tls *tls_new(Net *net UNUSED, const char *certificate_path UNUSED, const char *key_path UNUSED,
             Problem *problem) {
    tls_reload(NULL, problem);
    return NULL;
}

bool tls_reload(Tls *tls UNUSED, Problem *problem) {
    return FAIL(problem, "--tls-cert: this build has no TLS. Build it with -DTTT_TLS=ON.");
}

void tls_free(Tls *tls UNUSED) {
}

bool tls_make_own(Net *net UNUSED, const CertificateKey *key UNUSED) {
    return true;
}

// There is never a Tls in this build, so of the rest only tls_release is called.

Fingerprint tls_fingerprint(const Tls *tls UNUSED) {
    return (Fingerprint){{0}};
}

void tls_copy_host_name(const Tls *tls UNUSED, char *name UNUSED, size_t size UNUSED) {
}

bool tls_start(Tls *tls UNUSED, Stream *stream UNUSED) {
    return false;
}

bool tls_continue_handshake(Stream *stream UNUSED) {
    return false;
}

ssize_t tls_recv(Stream *stream, char bytes[READ_BYTES]) {
    return tls_send(stream, bytes, 0);
}

ssize_t tls_send(Stream *stream UNUSED, const char *bytes UNUSED, size_t size UNUSED) {
    return -1;
}

StreamResult tls_send_close(Stream *stream UNUSED) {
    return STREAM_BROKEN;
}

void tls_release(Stream *stream UNUSED) {
}
