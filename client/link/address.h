// Where a server is, and how people write that.
#pragma once

#include <limits.h>

#include "common/util/buffer.h"
#include "common/util/problem.h"

enum { MAX_HOST_BYTES = 255 };

typedef struct {
    char host[MAX_HOST_BYTES + 1];
    int port;
    bool uses_tls;
    char tls_ca[PATH_MAX]; // empty for the system's certificates
} Address;

// Reads HOST, HOST:PORT, :PORT, ::1 or [::1]:PORT. A part that is left out stays as it was.
bool address_read(Address *address, const char *text, Problem *problem);

// Writes the address in the form that address_read accepts.
void address_write(Buffer *out, const char *host, int port);

bool address_is_loopback(const Address *address);

// Decides where a saved key or token may be sent: only to the server that issued it, and only over
// TLS if it came over TLS.
bool address_is_same_server(const Address *a, const Address *b);

// These store an address as key=value fields of a file. Reading ignores any other field.
void address_write_fields(Buffer *out, const Address *address);
void address_read_field(Address *address, const char *key, const char *value);

// Takes the host from an invitation link, such as http://example.org:8080/#K7QM3X. A link names the
// web port, so with `asks_for_port` the game port is fetched from there over HTTP. If that fails,
// as it does with an older server or an https link, the port stays as it was.
bool web_link_read(Address *address, const char *link, bool asks_for_port, Problem *problem);
