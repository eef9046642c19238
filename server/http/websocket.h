// The protocol over a WebSocket, a line a message.
#pragma once

#include <event2/bufferevent.h>
#include <wslay/wslay.h>

#include "server/net/connection.h"

// A connection to the web port. It is plain HTTP until it has frames.
typedef struct {
    Connection connection;
    struct bufferevent *stream;
    wslay_event_context_ptr frames;
} WebSocket;

// Answers the upgrade whose Sec-WebSocket-Key that is, and takes over the stream's callbacks.
// Nothing else happens before the next pass of the loop.
bool websocket_accept(WebSocket *socket, const char *key);
void websocket_release(WebSocket *socket);

// For the Transport.
ssize_t websocket_write(Connection *connection, const char *bytes, size_t size);
void websocket_set_reading(Connection *connection, bool is_reading);
void websocket_finish(Connection *connection);
