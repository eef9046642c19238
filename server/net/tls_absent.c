#include "server/net/tls.h"

const Service tls_service = {.flag = "--tls-port"};

Tls *tls_new(Net *net, const char *certificate_path, const char *key_path, Problem *problem) {
    (void)net, (void)certificate_path, (void)key_path;
    tls_reload(NULL, problem);
    return NULL;
}

bool tls_reload(Tls *tls, Problem *problem) {
    (void)tls;
    return FAIL(problem, "--tls-cert: this build has no TLS. Build it with -DTTT_TLS=ON.");
}

void tls_free(Tls *tls) {
    (void)tls;
}

bool tls_make_own(Net *net, const CertificateKey *key) {
    (void)net, (void)key;
    return true;
}

// There is never a Tls in this build, so of the rest only tls_release is called.

Fingerprint tls_fingerprint(const Tls *tls) {
    (void)tls;
    return (Fingerprint){{0}};
}

void tls_copy_host_name(const Tls *tls, char *name, size_t size) {
    (void)tls, (void)name, (void)size;
}

bool tls_start(Tls *tls, Stream *stream) {
    (void)tls, (void)stream;
    return false;
}

bool tls_continue_handshake(Stream *stream) {
    (void)stream;
    return false;
}

ssize_t tls_recv(Stream *stream, char bytes[READ_BYTES]) {
    return tls_send(stream, bytes, 0);
}

ssize_t tls_send(Stream *stream, const char *bytes, size_t size) {
    (void)stream, (void)bytes, (void)size;
    return -1;
}

StreamResult tls_send_close(Stream *stream) {
    (void)stream;
    return STREAM_BROKEN;
}

void tls_release(Stream *stream) {
    (void)stream;
}
