#include "client/link/websocket.h"

WebSocket *websocket_new(const Address *address, struct evbuffer *output, Problem *problem) {
    (void)address, (void)output;
    websocket_receive(NULL, NULL, NULL, problem);
    return NULL;
}

void websocket_free(WebSocket *socket) {
    (void)socket;
}

bool websocket_receive(WebSocket *socket, struct evbuffer *input, struct evbuffer *lines,
                       Problem *problem) {
    (void)socket, (void)input, (void)lines;
    return FAIL(problem, "this build has no WebSocket; add --port, or build it with -DTTT_WEB=ON");
}

bool websocket_is_open(const WebSocket *socket) {
    (void)socket;
    return false;
}

void websocket_send(WebSocket *socket, const char *lines, size_t size) {
    (void)socket, (void)lines, (void)size;
}
