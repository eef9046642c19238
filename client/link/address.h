// Where a server is, and how people write that.
#pragma once

#include "common/util/buffer.h"
#include "common/util/problem.h"

enum { MAX_HOST_BYTES = 255, MAX_PATH_BYTES = 255 };

typedef struct {
    char host[MAX_HOST_BYTES + 1];
    int port;              // the server's game port; not used with a link
    bool uses_tls;         // with a certificate that an authority has signed: --tls, or https
    char tls_ca[PATH_MAX]; // empty for the system's certificates
    bool is_clear;         // --no-tls. With neither, it is TLS with the server's own certificate
    // For a server that is reached through the WebSocket of its page:
    int web_port;                      // 0 otherwise
    char web_path[MAX_PATH_BYTES + 1]; // with a slash at each end
} Address;

// Reads HOST, HOST:PORT, :PORT, ::1 or [::1]:PORT. A part that is left out stays as it was.
bool address_read(Address *address, const char *text, Problem *problem);

// Writes the address in the form that address_read accepts.
void address_write(Buffer *out, const char *host, int port);

// Reads a link such as https://example.org/ttt/#K7QM3X, and ignores all from a ? or # on.
bool address_read_link(Address *address, const char *link, Problem *problem);
static inline bool address_is_link(const Address *address) {
    return address->web_port != 0;
}
// Writes a link's host, and its port unless that is the usual one.
void address_write_authority(Buffer *out, const Address *address);
// Writes what ttt-client takes to reach the server: a link, or HOST:PORT.
void address_describe(Buffer *out, const Address *address);

bool address_is_loopback(const Address *address);

// Whether both have the same scheme, host, port and path.
bool address_equals(const Address *a, const Address *b);

// These store an address as key=value fields of a file. Reading ignores any other field.
void address_write_fields(Buffer *out, const Address *address);
void address_read_field(Address *address, const char *key, const char *value);
