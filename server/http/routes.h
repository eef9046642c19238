// What the web port answers to each request.
#pragma once

#include <event2/http.h>

#include "server/http/http.h"
#include "server/http/websocket.h"

// Sends a response that closes the connection, or turns the connection into a WebSocket.
void routes_answer(struct evhttp_request *request, WebSocket *socket, const HttpConfig *config);
