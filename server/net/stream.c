#include "server/net/stream.h"
#include "server/net/tls.h"

static void on_ready(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Stream *stream = context;
    // The task is still queued. Stop watching, or the socket would be reported in every pass.
    if (task_is_scheduled(stream->task)) {
        event_del(&stream->event);
        stream->watched = 0;
    }
    task_schedule(stream->task);
}

void stream_watch(Stream *stream, bool is_reading) {
    const short wanted = (short)((is_reading ? EV_READ : 0) | (stream->is_blocked ? EV_WRITE : 0));
    if (wanted == stream->watched) return;
    stream->watched = wanted;
    event_del(&stream->event);
    event_assign(&stream->event, connection_net(&stream->connection)->base, stream->fd,
                 (short)(wanted | EV_PERSIST), on_ready, stream);
    if (wanted && event_add(&stream->event, NULL) != 0) connection_close(&stream->connection);
}

ssize_t stream_recv(Stream *stream, char bytes[READ_BYTES]) {
    return stream->ssl ? tls_recv(stream, bytes) : recv(stream->fd, bytes, READ_BYTES, 0);
}

ssize_t stream_send(Stream *stream, const char *bytes, size_t size) {
    if (stream->is_blocked || size == 0) return 0;
    if (stream->ssl) return tls_send(stream, bytes, size);
    const ssize_t sent = send(stream->fd, bytes, size, 0);
    if (sent < 0 && !errno_is_transient()) return -1;
    stream->is_blocked = sent < (ssize_t)size;
    return sent < 0 ? 0 : sent;
}

static StreamResult send_rest(Stream *stream) {
    if (stream->has_shut_down) return STREAM_DONE;
    const StreamResult result =
        stream->codec->send_rest ? stream->codec->send_rest(stream) : STREAM_DONE;
    return result == STREAM_DONE && stream->ssl ? tls_send_close(stream) : result;
}

// Closing with input unread sends a reset, which can destroy the last replies on their way. So we
// shut down only our side, and discard input until the peer closes.
static void continue_finishing(Stream *stream) {
    const StreamResult result = send_rest(stream);
    stream->is_blocked = result == STREAM_BLOCKED;
    if (stream->is_blocked) {
        stream_watch(stream, false);
    } else if (result == STREAM_BROKEN || !discard_input(stream->fd) ||
               connection_net(&stream->connection)->is_stopping ||
               (!stream->has_shut_down && shutdown(stream->fd, SHUT_WR) != 0)) {
        connection_close(&stream->connection);
    } else {
        stream->has_shut_down = true;
        stream_watch(stream, true);
    }
}

static void run(void *context) {
    Stream *stream = context;
    stream->is_blocked = false;
    if (stream->is_finishing)
        continue_finishing(stream);
    else if (!stream->ssl || tls_continue_handshake(stream))
        stream->codec->work(stream);
}

bool stream_start(Stream *stream, const StreamCodec *codec) {
    Net *net = connection_net(&stream->connection);
    Task *task = task_new(&net->tasks, stream->connection.peer, run, stream);
    if (!task) return false;
    if (stream->task) stream_watch(stream, false);
    task_free(stream->task);
    stream->task = task;
    stream->codec = codec;
    if (!stream->watched) event_assign(&stream->event, net->base, stream->fd, 0, on_ready, stream);
    task_schedule(stream->task);
    return true;
}

void stream_release(Stream *stream) {
    if (stream->task) event_del(&stream->event);
    task_free(stream->task);
    tls_release(stream);
}

void stream_finish(Connection *connection) {
    Stream *stream = CONTAINER_OF(connection, Stream, connection);
    stream->is_finishing = true;
    continue_finishing(stream);
}
