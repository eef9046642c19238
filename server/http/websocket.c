// A message's bytes go to the session as they arrive. If wslay buffered whole messages, it would
// spend 90 bytes on each fragment, however small.
#include "server/http/websocket.h"
#include "common/os/alarm.h"
#include "common/web/accept_key.h"

enum {
    // Far above a command's limit, so that an overlong one gets the same reply as over TCP.
    MAX_MESSAGE_BYTES = 64 * 1024,
    // Output beyond this waits in the core, where the limits on output apply.
    MAX_HELD_BYTES = 32 * 1024,
    BYTES_PER_TASK = 4096,
    // Proxies and tunnels close a connection that is silent, nginx after a minute.
    PING_EVERY_MS = 20000,
    KEY_DIGITS = 22,
};

static WebSocket *socket_of(Connection *connection) {
    return CONTAINER_OF(connection, WebSocket, stream.connection);
}

static ssize_t recv_for_wslay(wslay_event_context_ptr frames, uint8_t *bytes, size_t size,
                              int flags UNUSED, void *context) {
    WebSocket *socket = context;
    const size_t left =
        (size_t)smaller((int64_t)socket->input.length, BYTES_PER_TASK) - socket->input_used;
    if (left == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    if (size > left) size = left;
    memcpy(bytes, socket->input.data + socket->input_used, size);
    socket->input_used += size;
    return (ssize_t)size;
}

static ssize_t send_for_wslay(wslay_event_context_ptr frames UNUSED, const uint8_t *bytes,
                              size_t size, int flags UNUSED, void *context) {
    buffer_add(&((WebSocket *)context)->output, bytes, size);
    return (ssize_t)size;
}

static void on_frame(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context) {
    WebSocket *socket = context;
    socket->is_in_data_frame = !wslay_is_ctrl_frame(frame->opcode);
    if (socket->is_in_data_frame) socket->message_size += frame->payload_length;
    if (socket->message_size <= MAX_MESSAGE_BYTES) return;
    socket->is_in_data_frame = false;
    wslay_event_queue_close(frames, WSLAY_CODE_MESSAGE_TOO_BIG, NULL, 0);
    wslay_event_shutdown_read(frames);
}

static void on_chunk(wslay_event_context_ptr frames UNUSED,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *context) {
    const WebSocket *socket = context;
    if (socket->is_in_data_frame)
        session_receive(socket->stream.connection.session, (const char *)chunk->data,
                        chunk->data_length);
}

// wslay answers pings and closes by itself.
static void on_message(wslay_event_context_ptr frames UNUSED,
                       const struct wslay_event_on_msg_recv_arg *message UNUSED, void *context) {
    WebSocket *socket = context;
    if (!socket->is_in_data_frame) return;
    socket->message_size = 0;
    session_receive(socket->stream.connection.session, "\n", 1);
}

StreamResult websocket_send_output(WebSocket *socket) {
    Buffer *output = &socket->output;
    if ((socket->frames && wslay_event_send(socket->frames) != 0) || output->failed)
        return STREAM_BROKEN;
    const ssize_t sent = stream_send(&socket->stream, output->data, output->length);
    if (sent < 0) return STREAM_BROKEN;
    if (sent > 0) buffer_consume(output, (size_t)sent);
    socket->stream.is_blocked = output->length > 0;
    return socket->stream.is_blocked ? STREAM_BLOCKED : STREAM_DONE;
}

// Reading stops while much output is unsent, or pongs would pile up for a peer that never reads.
static bool may_read(const WebSocket *socket) {
    return socket->output.length < MAX_HELD_BYTES &&
           session_wants_input(socket->stream.connection.session);
}

// Returns false if the connection has ended.
static bool decode_input(WebSocket *socket) {
    if (socket->input.length == 0) {
        char bytes[READ_BYTES];
        const ssize_t size = stream_recv(&socket->stream, bytes);
        if (size <= 0) return size < 0 && errno_is_transient();
        buffer_add(&socket->input, bytes, (size_t)size);
    }
    const bool is_decoded = !socket->input.failed && wslay_event_recv(socket->frames) == 0;
    buffer_consume(&socket->input, socket->input_used);
    socket->input_used = 0;
    return is_decoded;
}

static void work(Stream *stream) {
    Connection *connection = &stream->connection;
    WebSocket *socket = socket_of(connection);
    if (!connection->session && !connection_begin(connection)) return;
    if ((may_read(socket) && !decode_input(socket)) ||
        websocket_send_output(socket) == STREAM_BROKEN)
        connection_close(connection);
    else if (!wslay_event_want_read(socket->frames))
        connection_finish(connection);
    else
        connection_flush(connection);
}

static StreamResult send_rest(Stream *stream) {
    WebSocket *socket = socket_of(&stream->connection);
    // This does nothing if a close is already on its way.
    wslay_event_queue_close(socket->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    return websocket_send_output(socket);
}

bool websocket_key_is_valid(const char *key) {
    return strspn(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") ==
               KEY_DIGITS &&
           strcmp(key + KEY_DIGITS, "==") == 0;
}

static void on_ping_due(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    WebSocket *socket = context;
    if (socket->output.length > 0 || socket->stream.is_finishing) return;
    wslay_event_queue_msg(socket->frames, &(struct wslay_event_msg){.opcode = WSLAY_PING});
    task_schedule(socket->stream.task);
}

bool websocket_accept(WebSocket *socket, const char *key) {
    static const StreamCodec codec = {work, send_rest};
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = recv_for_wslay,
        .send_callback = send_for_wslay,
        .on_frame_recv_start_callback = on_frame,
        .on_frame_recv_chunk_callback = on_chunk,
        .on_msg_recv_callback = on_message,
    };
    if (wslay_event_context_server_init(&socket->frames, &callbacks, socket) != 0)
        socket->frames = NULL;
    if (!socket->frames) return false;
    wslay_event_config_set_no_buffering(socket->frames, 1);
    wslay_event_config_set_max_recv_msg_length(socket->frames, MAX_MESSAGE_BYTES);
    AcceptKey accept;
    socket->pinger = event_new(connection_net(&socket->stream.connection)->base, -1, EV_PERSIST,
                               on_ping_due, socket);
    if (!socket->pinger || !alarm_set(socket->pinger, PING_EVERY_MS) ||
        !accept_key_for(key, &accept) || !stream_start(&socket->stream, &codec))
        return false;
    buffer_printf(&socket->output,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  accept.text);
    return true;
}

void websocket_release(WebSocket *socket) {
    stream_release(&socket->stream);
    if (socket->pinger) event_free(socket->pinger);
    if (socket->frames) wslay_event_context_free(socket->frames);
    buffer_free(&socket->input);
    buffer_free(&socket->output);
}

ssize_t websocket_write(Connection *connection, const char *bytes, size_t size) {
    WebSocket *socket = socket_of(connection);
    const char *line = bytes;
    for (const char *end = NULL; socket->output.length < MAX_HELD_BYTES &&
                                 (end = memchr(line, '\n', size - (size_t)(line - bytes)));
         line = end + 1) {
        size_t length = (size_t)(end - line);
        if (length > 0 && end[-1] == '\r') length--;
        const struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)line, length};
        if (wslay_event_queue_msg(socket->frames, &message) != 0 ||
            wslay_event_send(socket->frames) != 0 || socket->output.failed)
            return -1;
    }
    const bool was_full = socket->output.length >= MAX_HELD_BYTES;
    const StreamResult result = websocket_send_output(socket);
    if (was_full && result == STREAM_DONE) task_schedule(socket->stream.task); // to write the rest
    return result == STREAM_BROKEN ? -1 : line - bytes;
}

void websocket_set_reading(Connection *connection, bool is_reading) {
    WebSocket *socket = socket_of(connection);
    // A read takes more than one task may decode, and the socket will not report the rest.
    if (is_reading && may_read(socket) && socket->input.length > 0)
        task_schedule(socket->stream.task);
    stream_watch(&socket->stream, is_reading && may_read(socket));
}
