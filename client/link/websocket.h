// The client's side of a WebSocket, between buffers. A build without the web page links
// websocket_absent.c instead of websocket.c.
#pragma once

#include <event2/buffer.h>

#include "client/link/address.h"

typedef struct WebSocket WebSocket;

// Writes the request for an upgrade to `output`, where all later frames go too.
WebSocket *websocket_new(const Address *address, struct evbuffer *output, Problem *problem);
void websocket_free(WebSocket *socket); // accepts NULL

// Takes what it can of `input`, and adds each message to `lines`, with a newline. Returns false if
// the upgrade is refused or the connection is over.
bool websocket_receive(WebSocket *socket, struct evbuffer *input, struct evbuffer *lines,
                       Problem *problem);
bool websocket_is_open(const WebSocket *socket);

// `lines` must end with a newline. Each line is sent as one WebSocket message.
void websocket_send(WebSocket *socket, const char *lines, size_t size);
