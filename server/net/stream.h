// What TLS, HTTP and WebSocket connections have in common: a socket whose bytes must be decoded by
// a task, and which may hold output of its own when the session is over.
#pragma once

#include <event2/event_struct.h>

#include "server/net/connection.h"

typedef struct Stream Stream;

typedef enum { STREAM_DONE, STREAM_BLOCKED, STREAM_BROKEN } StreamResult;

typedef struct {
    // Reads a bounded amount, and ends in connection_flush, stream_watch, or closing.
    void (*work)(Stream *stream);

    // Called after the session ends, to send any output that is left. May be NULL.
    StreamResult (*send_rest)(Stream *stream);
} StreamCodec;

struct Stream {
    Connection connection;
    const StreamCodec *codec;
    int fd;
    struct ssl_st *ssl; // NULL unless tls_start was called
    short watched;
    bool is_blocked; // the socket takes no more for now
    bool has_shaken_hands;
    bool is_finishing;
    bool has_shut_down;
    Task *task;
    struct event event;
};

// Starts an admitted connection on its `fd`, and schedules its task once. Call it again once the
// connection has moved to another address, which then pays. Returns false when out of memory.
bool stream_start(Stream *stream, const StreamCodec *codec);

// Leaves the socket open. Accepts a stream that was never started.
void stream_release(Stream *stream);

// Schedules the task when input arrives, if `is_reading`, or when a blocked socket has room again.
// On failure the connection is closed.
void stream_watch(Stream *stream, bool is_reading);

// These work like recv and send, and go through TLS if the stream has it. A recv must have room for
// READ_BYTES, or input could be left inside OpenSSL, where the loop cannot see it. A send that
// would block returns how much it took, sets `is_blocked`, and must be repeated with the rest.
ssize_t stream_recv(Stream *stream, char bytes[READ_BYTES]);
ssize_t stream_send(Stream *stream, const char *bytes, size_t size);

// The Transport's `finish` callback.
void stream_finish(Connection *connection);
