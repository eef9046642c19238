// The protocol over a WebSocket. Each message holds one line.
#pragma once

#include <wslay/wslay.h>

#include "server/net/stream.h"

// A connection to the web port. It is plain HTTP until `frames` is set.
typedef struct {
    Stream stream;
    wslay_event_context_ptr frames;
    Buffer input;  // read from the socket, and not yet decoded
    Buffer output; // encoded, and not yet sent
    size_t input_used;
    struct event *pinger;
    uint64_t message_size; // the bytes of the current message so far
    bool is_in_data_frame;
} WebSocket;

// Whether that is a Sec-WebSocket-Key: 16 bytes, in base 64.
bool websocket_key_is_valid(const char *key);

// Answers the upgrade, and takes over the started stream from the next pass of the loop. `input`
// holds any bytes that followed the request. Returns false when out of memory.
bool websocket_accept(WebSocket *socket, const char *key);
// Sends as much of `output` as the socket takes.
StreamResult websocket_send_output(WebSocket *socket);
void websocket_release(WebSocket *socket);

// These two are callbacks of the Transport.
ssize_t websocket_write(Connection *connection, const char *bytes, size_t size);
void websocket_set_reading(Connection *connection, bool is_reading);
