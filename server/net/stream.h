// What TLS and WebSocket connections have in common: a socket whose bytes must be decoded by a
// task, and which may hold output of its own when the session is over.
#pragma once

#include <event2/event_struct.h>

#include "server/net/connection.h"

typedef struct Stream Stream;

typedef enum { STREAM_DONE, STREAM_BLOCKED, STREAM_BROKEN } StreamResult;

typedef struct {
    // Reads a bounded amount, and ends in connection_flush, stream_watch, or closing.
    void (*work)(Stream *stream);

    // Called after the session ends. Sends any output that is left, and the closing message.
    StreamResult (*send_rest)(Stream *stream);
} StreamCodec;

struct Stream {
    Connection connection;
    const StreamCodec *codec;
    int fd;
    short watched;
    bool is_blocked; // the socket takes no more for now
    bool is_finishing;
    bool has_shut_down;
    Task *task;
    struct event event;
};

// Starts an admitted connection, and schedules its task once. Returns false when out of memory.
bool stream_start(Stream *stream, int fd, const StreamCodec *codec);

// Leaves the socket open. Accepts a stream that was never started.
void stream_release(Stream *stream);

// Schedules the task when input arrives, if `is_reading`, or when a blocked socket has room again.
// On failure the connection is closed.
void stream_watch(Stream *stream, bool is_reading);

// The Transport's `finish` callback.
void stream_finish(Connection *connection);
