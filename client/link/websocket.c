#include "client/link/websocket.h"

#include <openssl/evp.h>
#include <wslay/wslay.h>

#include "common/os/system.h"
#include "common/rules/limits.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/web/accept_key.h"

enum { MAX_HEAD_BYTES = 32 * 1024, SWITCHING_PROTOCOLS = 101 };

struct WebSocket {
    wslay_event_context_ptr frames;
    AcceptKey expected;
    bool is_open;
    struct evbuffer *output;
    // During websocket_receive:
    struct evbuffer *input;
    struct evbuffer *lines;
};

static ssize_t recv_for_wslay(wslay_event_context_ptr frames, uint8_t *bytes, size_t size,
                              int flags UNUSED, void *socket) {
    const int count = evbuffer_remove(((WebSocket *)socket)->input, bytes, size);
    if (count <= 0) wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return count > 0 ? count : -1;
}

static ssize_t send_for_wslay(wslay_event_context_ptr frames UNUSED, const uint8_t *bytes,
                              size_t size, int flags UNUSED, void *socket) {
    return evbuffer_add(((WebSocket *)socket)->output, bytes, size) == 0 ? (ssize_t)size : -1;
}

static int make_mask(wslay_event_context_ptr frames UNUSED, uint8_t *bytes, size_t size,
                     void *socket UNUSED) {
    random_bytes(bytes, size);
    return 0;
}

// wslay answers pings and closes by itself.
static void on_message(wslay_event_context_ptr frames UNUSED,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    const WebSocket *socket = context;
    if (wslay_is_ctrl_frame(message->opcode) || message->msg_length == 0) return;
    evbuffer_add(socket->lines, message->msg, message->msg_length);
    evbuffer_add(socket->lines, "\n", 1);
}

WebSocket *websocket_new(const Address *address, struct evbuffer *output, Problem *problem) {
    static const struct wslay_event_callbacks callbacks = {.recv_callback = recv_for_wslay,
                                                           .send_callback = send_for_wslay,
                                                           .genmask_callback = make_mask,
                                                           .on_msg_recv_callback = on_message};
    unsigned char nonce[16];
    char key[32];
    random_bytes(nonce, sizeof nonce);
    EVP_EncodeBlock((unsigned char *)key, nonce, sizeof nonce);
    WebSocket *socket = calloc(1, sizeof *socket);
    if (!socket || !accept_key_for(key, &socket->expected) ||
        wslay_event_context_client_init(&socket->frames, &callbacks, socket) != 0) {
        free(socket);
        problem_describe(problem, "out of memory");
        return NULL;
    }
    socket->output = output;
    wslay_event_config_set_max_recv_msg_length(socket->frames, MAX_SERVER_LINE_BYTES);
    LOCAL Buffer host = {0};
    address_write_authority(&host, address);
    evbuffer_add_printf(output,
                        "GET %sws HTTP/1.1\r\nHost: %s\r\nUser-Agent: ttt-client/" TTT_VERSION
                        "\r\n"
                        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                        address->web_path, buffer_text(&host), key);
    return socket;
}

void websocket_free(WebSocket *socket) {
    if (socket) wslay_event_context_free(socket->frames);
    free(socket);
}

static bool explain_refusal(int status, char *location, Problem *problem) {
    // A redirect keeps the path that was asked for. The page's link is that path without its "ws".
    char *name = strrchr(location, '/');
    if (name && strcmp(name, "/ws") == 0) name[1] = '\0';
    if (*location) return FAIL(problem, "it redirects to %s instead; give that link", location);
    return FAIL(problem, "it answers with HTTP status %d; %s", status,
                status == 426   ? "a proxy is not passing the WebSocket on"
                : status == 400 ? "is that the page's port, and should the link start with https?"
                : status >= 500 ? "the server behind it may be down or full"
                                : "is that the whole address of the game's page?");
}

// The whole head of the response is in `input`.
static bool read_response(WebSocket *socket, struct evbuffer *input, Problem *problem) {
    int status = 0;
    char location[200] = "";
    bool is_accepted = false;
    char *line = NULL;
    for (; (line = evbuffer_readln(input, NULL, EVBUFFER_EOL_CRLF)) && *line; free(line)) {
        text_make_safe(line);
        const char *rest = line;
        if (scan_literal(&rest, "HTTP/1.1 ") || scan_literal(&rest, "HTTP/1.0 "))
            scan_integer(&rest, &status);
        else if (scan_literal(&rest, "Location:"))
            text_copy(location, sizeof location, rest + scan_blanks(rest));
        else if (scan_literal(&rest, "Sec-WebSocket-Accept:"))
            is_accepted = strstr(rest, socket->expected.text) != NULL;
    }
    free(line);
    socket->is_open = status == SWITCHING_PROTOCOLS && is_accepted;
    return socket->is_open || explain_refusal(status, location, problem);
}

bool websocket_receive(WebSocket *socket, struct evbuffer *input, struct evbuffer *lines,
                       Problem *problem) {
    if (!socket->is_open) {
        const unsigned char *start = evbuffer_pullup(input, (ev_ssize_t)strlen("HTTP"));
        if (start && memcmp(start, "HTTP", strlen("HTTP")) != 0)
            return FAIL(problem, "that is no web port; give a game port as HOST:PORT");
        if (evbuffer_search(input, "\r\n\r\n", 4, NULL).pos < 0)
            return evbuffer_get_length(input) <= MAX_HEAD_BYTES ||
                   FAIL(problem, "its response is too long");
        if (!read_response(socket, input, problem)) return false;
    }
    socket->input = input;
    socket->lines = lines;
    return (wslay_event_recv(socket->frames) == 0 && wslay_event_send(socket->frames) == 0 &&
            wslay_event_want_read(socket->frames)) ||
           FAIL(problem, "the other end hung up");
}

bool websocket_is_open(const WebSocket *socket) {
    return socket->is_open;
}

void websocket_send(WebSocket *socket, const char *lines, size_t size) {
    const char *line = lines;
    for (const char *end = NULL; (end = memchr(line, '\n', size - (size_t)(line - lines)));
         line = end + 1)
        wslay_event_queue_msg(socket->frames,
                              &(struct wslay_event_msg){WSLAY_TEXT_FRAME, (const uint8_t *)line,
                                                        (size_t)(end - line)});
    wslay_event_send(socket->frames);
}
