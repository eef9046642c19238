// TLS for a stream, and the protocol over it. A build without it links tls_absent.c instead.
#pragma once

#include "common/web/certificate.h"
#include "server/net/listener.h"
#include "server/net/stream.h"

typedef struct Tls Tls;

// This service's context is a Tls.
extern const Service tls_service;

// With the operator's certificate. The paths must outlive the Tls.
Tls *tls_new(Net *net, const char *certificate_path, const char *key_path, Problem *problem);

// Sets `net->own_tls`, with a certificate for that key. A build without TLS leaves it NULL. Returns
// false when out of memory.
bool tls_make_own(Net *net, const CertificateKey *key);
Fingerprint tls_fingerprint(const Tls *tls);

// Copies the first name that the certificate is for, if it has one that is no wildcard.
void tls_copy_host_name(const Tls *tls, char *name, size_t size);

// Reads both files again, for new connections. On failure the old certificate stays.
bool tls_reload(Tls *tls, Problem *problem);
void tls_free(Tls *tls);

// Makes the stream expect a handshake on its `fd`. Returns false when out of memory.
bool tls_start(Tls *tls, Stream *stream);

// A port that takes both TLS and plain text tells them apart by the first byte, which for TLS is a
// control character. This looks at that byte, and leaves it to be read.
typedef enum { FIRST_BYTE_TLS, FIRST_BYTE_OTHER, FIRST_BYTE_AWAITED } FirstByte;

static inline FirstByte peek_first_byte(int fd) {
    enum { HANDSHAKE_RECORD = 22 };
    char byte = 0;
    if (recv(fd, &byte, 1, MSG_PEEK) < 0 && errno_is_transient()) return FIRST_BYTE_AWAITED;
    return byte == HANDSHAKE_RECORD ? FIRST_BYTE_TLS : FIRST_BYTE_OTHER;
}

// The rest is for stream.c.

// Returns true once the handshake is complete. If it fails, the connection is closed.
bool tls_continue_handshake(Stream *stream);
ssize_t tls_recv(Stream *stream, char bytes[READ_BYTES]);
ssize_t tls_send(Stream *stream, const char *bytes, size_t size);
StreamResult tls_send_close(Stream *stream);
void tls_release(Stream *stream);
