#include "server/http/websocket.h"

#include <event2/buffer.h>
#include <openssl/evp.h>
#include <stdio.h>

#include "server/net/stream.h"

// Far above a command's limit, so that an overlong one gets the same reply as over TCP.
enum { MAX_MESSAGE_BYTES = 64 * 1024 };

static WebSocket *socket_of(Connection *connection) {
    return CONTAINER_OF(connection, WebSocket, connection);
}

static ssize_t read_stream(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags,
                           void *context) {
    (void)flags;
    const WebSocket *socket = context;
    const size_t taken = bufferevent_read(socket->stream, bytes, size);
    if (taken == 0) wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return taken == 0 ? -1 : (ssize_t)taken;
}

static ssize_t write_stream(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                            int flags, void *context) {
    (void)flags;
    const WebSocket *socket = context;
    if (bufferevent_write(socket->stream, bytes, size) == 0) return (ssize_t)size;
    wslay_event_set_error(frames, WSLAY_ERR_CALLBACK_FAILURE);
    return -1;
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)frames;
    const Connection *connection = &((const WebSocket *)context)->connection;
    if (wslay_is_ctrl_frame(message->opcode)) return; // wslay answers pings and closes by itself
    session_receive(connection->session, (const char *)message->msg, message->msg_length);
    session_receive(connection->session, "\n", 1);
}

static void on_read(struct bufferevent *stream, void *context) {
    WebSocket *socket = context;
    Connection *connection = &socket->connection;
    if (!connection->session && !connection_begin(connection)) return;
    if (wslay_event_recv(socket->frames) != 0 || wslay_event_send(socket->frames) != 0)
        connection_close(connection);
    else if (!wslay_event_want_read(socket->frames))
        connection_finish(connection);
    else if (stream_room(stream) == 0)
        stream_set_reading(stream, false); // or pongs would pile up for a peer that never reads
}

static void on_drained(struct bufferevent *stream, void *context) {
    (void)stream;
    WebSocket *socket = context;
    if (socket->connection.session) connection_flush(&socket->connection);
}

static void on_event(struct bufferevent *stream, short what, void *context) {
    (void)stream, (void)what;
    connection_close(&((WebSocket *)context)->connection);
}

// RFC 6455, section 4.2.2.
static bool write_response(struct bufferevent *stream, const char *key) {
    char salted[128];
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned char accept[2 * EVP_MAX_MD_SIZE];
    unsigned digest_size = 0;
    snprintf(salted, sizeof salted, "%.64s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    if (!EVP_Digest(salted, strlen(salted), digest, &digest_size, EVP_sha1(), NULL)) return false;
    EVP_EncodeBlock(accept, digest, (int)digest_size);
    return evbuffer_add_printf(bufferevent_get_output(stream),
                               "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                               "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                               accept) > 0;
}

bool websocket_accept(WebSocket *socket, const char *key) {
    static const struct wslay_event_callbacks callbacks = {.recv_callback = read_stream,
                                                           .send_callback = write_stream,
                                                           .on_msg_recv_callback = on_message};
    if (wslay_event_context_server_init(&socket->frames, &callbacks, socket) != 0)
        socket->frames = NULL;
    if (!socket->frames || !write_response(socket->stream, key)) return false;
    wslay_event_config_set_max_recv_msg_length(socket->frames, MAX_MESSAGE_BYTES);
    bufferevent_setcb(socket->stream, on_read, on_drained, on_event, socket);
    bufferevent_set_timeouts(socket->stream, NULL, NULL);
    bufferevent_enable(socket->stream, EV_READ | EV_WRITE);
    bufferevent_trigger(socket->stream, EV_READ,
                        BEV_TRIG_IGNORE_WATERMARKS | BEV_TRIG_DEFER_CALLBACKS);
    return true;
}

void websocket_release(WebSocket *socket) {
    if (socket->frames) wslay_event_context_free(socket->frames);
}

ssize_t websocket_write(Connection *connection, const char *bytes, size_t size) {
    const WebSocket *socket = socket_of(connection);
    const char *line = bytes;
    for (const char *end = NULL; stream_room(socket->stream) > 0 &&
                                 (end = memchr(line, '\n', size - (size_t)(line - bytes)));
         line = end + 1) {
        const size_t length = (size_t)(end - line) - (end > line && end[-1] == '\r');
        const struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)line, length};
        if (wslay_event_queue_msg(socket->frames, &message) != 0 ||
            wslay_event_send(socket->frames) != 0)
            return -1;
    }
    return line - bytes;
}

void websocket_set_reading(Connection *connection, bool is_reading) {
    struct bufferevent *stream = socket_of(connection)->stream;
    stream_set_reading(stream, is_reading && stream_room(stream) > 0);
}

void websocket_finish(Connection *connection) {
    const WebSocket *socket = socket_of(connection);
    // This does nothing if a close is already on its way.
    wslay_event_queue_close(socket->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    wslay_event_send(socket->frames);
    stream_finish(connection, socket->stream);
}
