#include "server/net/stream.h"

#include <event2/buffer.h>

enum { MAX_HELD_BYTES = 32 * 1024 };

static size_t held_bytes(struct bufferevent *stream) {
    return evbuffer_get_length(bufferevent_get_output(stream));
}

size_t stream_room(struct bufferevent *stream) {
    return held_bytes(stream) < MAX_HELD_BYTES ? MAX_HELD_BYTES - held_bytes(stream) : 0;
}

void stream_set_reading(struct bufferevent *stream, bool is_reading) {
    if (is_reading == ((bufferevent_get_enabled(stream) & EV_READ) != 0)) return;
    if (is_reading)
        bufferevent_enable(stream, EV_READ);
    else
        bufferevent_disable(stream, EV_READ);
}

static void drop_input(struct bufferevent *stream, void *connection) {
    (void)connection;
    struct evbuffer *input = bufferevent_get_input(stream);
    evbuffer_drain(input, evbuffer_get_length(input));
}

static void on_last_event(struct bufferevent *stream, short what, void *connection) {
    if ((what & BEV_EVENT_EOF) && held_bytes(stream) > 0)
        bufferevent_enable(stream, EV_WRITE); // it has only stopped sending
    else
        connection_close(connection);
}

static void on_all_sent(struct bufferevent *stream, void *context) {
    Connection *connection = context;
    if (connection->transport->say_goodbye) connection->transport->say_goodbye(connection);
    if (connection->net->is_stopping) discard_input(bufferevent_getfd(stream));
    if (connection->net->is_stopping || shutdown(bufferevent_getfd(stream), SHUT_WR) != 0)
        connection_close(connection);
    else
        bufferevent_enable(stream, EV_READ);
}

void stream_finish(Connection *connection, struct bufferevent *stream) {
    bufferevent_setcb(stream, drop_input, on_all_sent, on_last_event, connection);
    if (held_bytes(stream) == 0) on_all_sent(stream, connection);
}
