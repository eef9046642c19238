// A client's connection, over any transport. It ties a socket to a session of the core.
#pragma once

#include <event2/event.h>
#include <sys/queue.h>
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
    ConnectionLimits limits;
    Tasks tasks;
    LIST_HEAD(, Connection) connections;
    bool is_stopping;
    // Called after each read from a plain socket. It may run a tick, and so close any connection.
    void (*after_read)(struct Net *net);
} Net;

typedef struct {
    // Takes what it can at once, and calls connection_flush when it can take more. -1 if broken.
    ssize_t (*write)(Connection *connection, const char *bytes, size_t size);
    void (*set_reading)(Connection *connection, bool is_reading);

    // Delivers what it has taken, then calls connection_close.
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

// Fails if the peer is over a limit.
bool connection_admit(Connection *connection, const Transport *transport, Net *net,
                      const PeerAddress *address);

// Counts it under another address, before its session begins. Fails, changing nothing, likewise.
bool connection_readmit(Connection *connection, const PeerAddress *address);

// Closes the connection when the time is up. On failure it is closed at once.
bool connection_set_deadline(Connection *connection, int delay_ms);

// Starts its session, and lifts any deadline. On failure it is closed.
bool connection_begin(Connection *connection);

// Writes the session's output, and does whatever else its state calls for. May close the
// connection.
void connection_flush(Connection *connection);

// Both end its session. The first lets the transport deliver what it has taken.
void connection_finish(Connection *connection);
void connection_close(Connection *connection);

// Reads and drops what has arrived on a socket, so that closing it sends no reset. False
// if the peer has closed.
bool discard_input(int fd);
