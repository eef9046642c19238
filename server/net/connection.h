// A client's connection, over any transport. It ties a socket to a session of the core.
#pragma once

#include <event2/event.h>
#include <sys/types.h>

#include "server/core/core.h"
#include "server/net/tasks.h"

enum {
    HANDSHAKE_MS = 10000, // from connecting to the end of a TLS handshake or an HTTP request
    LINGER_MS = 5000,     // for a finished connection's last bytes to be read
    READ_BYTES = 16 * 1024,
};

typedef struct Connection Connection;

// What every connection shares.
typedef struct Net {
    struct event_base *base;
    Core *core;
    struct Tls *own_tls; // with the server's own certificate; NULL in a build without TLS
    ConnectionLimits limits;
    Tasks tasks;
    LIST_HEAD(, Connection) connections;
    bool is_stopping;
    // Called after each read from a plain socket. It may run a tick, and so close any connection.
    void (*after_read)(struct Net *net);
} Net;

typedef struct {
    // Returns how many bytes it took without blocking, or -1 if the socket is broken. The transport
    // calls connection_flush when it can take more.
    ssize_t (*write)(Connection *connection, const char *bytes, size_t size);
    void (*set_reading)(Connection *connection, bool is_reading);

    // Sends any output that the transport still holds, then calls connection_close.
    void (*finish)(Connection *connection);

    // Closes the socket and frees the transport's struct, which holds the Connection.
    void (*destroy)(Connection *connection);
} Transport;

struct Connection {
    const Transport *transport;
    Session *session; // NULL during a handshake, and while finishing
    NetPeer *peer;
    struct event *deadline;
    LIST_ENTRY(Connection) in_net;
};

static inline Net *connection_net(const Connection *connection) {
    return CONTAINER_OF(connection->peer->limits, Net, limits);
}

static inline bool errno_is_transient(void) {
    return errno == EAGAIN || errno == EINTR;
}

// Fails if the peer is over a limit.
bool connection_admit(Connection *connection, const Transport *transport, Net *net,
                      const PeerAddress *address);

// Moves a connection that has no session yet to another address. Fails, changing nothing, if that
// address is over its limit.
bool connection_readmit(Connection *connection, const PeerAddress *address);

// Closes the connection when the time is up. On failure it is closed at once.
bool connection_set_deadline(Connection *connection, int delay_ms);

// Starts its session and cancels any deadline. On failure the connection is closed.
bool connection_begin(Connection *connection);

// Writes the session's output, then closes, finishes or goes on reading, as the session requires.
void connection_flush(Connection *connection);

// Both end the session. connection_finish first sends the output that the transport still holds.
void connection_finish(Connection *connection);
void connection_close(Connection *connection);

// Reads and drops what has arrived on a socket, so that closing it sends no reset. Returns false if
// the peer has closed.
bool discard_input(int fd);
