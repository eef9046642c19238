// TLS for a stream, and the protocol over it. A build without it links tls_absent.c instead of
// tls.c.
#pragma once

#include "server/net/listener.h"
#include "server/net/stream.h"

typedef struct Tls Tls;

// This service's context is a Tls.
extern const Service tls_service;

// The paths must outlive the Tls.
Tls *tls_new(Net *net, const char *certificate_path, const char *key_path, Problem *problem);

// Reads both files again, for new connections. On failure the old certificate stays.
bool tls_reload(Tls *tls, Problem *problem);
void tls_free(Tls *tls);

// Makes the stream expect a handshake on its `fd`. Returns false when out of memory.
bool tls_start(Tls *tls, Stream *stream);

// The rest is for stream.c.

// Returns true once the handshake is complete. If it fails, the connection is closed.
bool tls_continue_handshake(Stream *stream);
ssize_t tls_recv(Stream *stream, char bytes[READ_BYTES]);
ssize_t tls_send(Stream *stream, const char *bytes, size_t size);
StreamResult tls_send_close(Stream *stream);
void tls_release(Stream *stream);
