#include "client/link/websocket.h"

WebSocket *websocket_new(const Address *address UNUSED, struct evbuffer *output UNUSED,
                         Problem *problem) {
    websocket_receive(NULL, NULL, NULL, problem);
    return NULL;
}

void websocket_free(WebSocket *socket UNUSED) {
}

bool websocket_receive(WebSocket *socket UNUSED, struct evbuffer *input UNUSED,
                       struct evbuffer *lines UNUSED, Problem *problem) {
    return FAIL(problem, "this build has no WebSocket; add --port, or build it with -DTTT_WEB=ON");
}

bool websocket_is_open(const WebSocket *socket UNUSED) {
    return false;
}

void websocket_send(WebSocket *socket UNUSED, const char *lines UNUSED, size_t size UNUSED) {
}
