#include "server/net/stream.h"

static void on_ready(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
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

// Closing with input unread sends a reset, which can destroy the last replies on their way. So we
// shut down only our side, and discard input until the peer closes.
static void continue_finishing(Stream *stream) {
    const StreamResult result =
        stream->has_shut_down ? STREAM_DONE : stream->codec->send_rest(stream);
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
    else
        stream->codec->work(stream);
}

bool stream_start(Stream *stream, int fd, const StreamCodec *codec) {
    Net *net = connection_net(&stream->connection);
    stream->task = task_new(&net->tasks, stream->connection.peer, run, stream);
    if (!stream->task) return false;
    stream->fd = fd;
    stream->codec = codec;
    event_assign(&stream->event, net->base, fd, 0, on_ready, stream);
    task_schedule(stream->task);
    return true;
}

void stream_release(Stream *stream) {
    if (stream->task) event_del(&stream->event);
    task_free(stream->task);
}

void stream_finish(Connection *connection) {
    Stream *stream = CONTAINER_OF(connection, Stream, connection);
    stream->is_finishing = true;
    continue_finishing(stream);
}
