#include "server/net/connection.h"

#include "common/os/alarm.h"

bool connection_admit(Connection *connection, const Transport *transport, Net *net,
                      const PeerAddress *address) {
    *connection = (Connection){.transport = transport};
    connection->peer = net->is_stopping ? NULL : connection_limits_enter(&net->limits, address);
    if (connection->peer) LIST_INSERT_HEAD(&net->connections, connection, in_net);
    return connection->peer != NULL;
}

bool connection_readmit(Connection *connection, const PeerAddress *address) {
    ConnectionLimits *limits = &connection_net(connection)->limits;
    if (address->key == connection->peer->address.key) return true;
    limits->count--; // so that it does not count twice against the total
    NetPeer *peer = connection_limits_enter(limits, address);
    limits->count++;
    if (!peer) return false;
    connection_limits_leave(limits, connection->peer);
    connection->peer = peer;
    return true;
}

static void on_deadline(evutil_socket_t fd UNUSED, short what UNUSED, void *connection) {
    connection_close(connection);
}

static void cancel_deadline(Connection *connection) {
    if (connection->deadline) event_free(connection->deadline);
    connection->deadline = NULL;
}

bool connection_set_deadline(Connection *connection, int delay_ms) {
    cancel_deadline(connection);
    connection->deadline = evtimer_new(connection_net(connection)->base, on_deadline, connection);
    if (connection->deadline && alarm_set(connection->deadline, delay_ms)) return true;
    connection_close(connection);
    return false;
}

bool connection_begin(Connection *connection) {
    cancel_deadline(connection);
    connection->session =
        core_connect(connection_net(connection)->core, connection, &connection->peer->address);
    if (connection->session) return true;
    connection_close(connection);
    return false;
}

static void end_session(Connection *connection) {
    if (connection->session) session_drop(connection->session);
    connection->session = NULL;
}

static bool write_output(Connection *connection) {
    const Buffer *output = session_output(connection->session);
    if (output->length == 0) return true;
    const ssize_t size = connection->transport->write(connection, output->data, output->length);
    if (size >= 0) session_sent(connection->session, (size_t)size);
    return size >= 0;
}

void connection_finish(Connection *connection) {
    end_session(connection);
    if (connection_set_deadline(connection, LINGER_MS)) connection->transport->finish(connection);
}

void connection_flush(Connection *connection) {
    const Session *session = connection->session;
    if (session_fate(session) == SESSION_BROKEN || !write_output(connection)) {
        connection_close(connection);
    } else if (session_fate(session) == SESSION_FINISHED) {
        connection_finish(connection);
    } else {
        connection->transport->set_reading(connection, session_wants_input(session));
    }
}

void connection_close(Connection *connection) {
    end_session(connection);
    cancel_deadline(connection);
    connection_limits_leave(&connection_net(connection)->limits, connection->peer);
    LIST_REMOVE(connection, in_net);
    connection->transport->destroy(connection);
}

bool discard_input(int fd) {
    char bytes[READ_BYTES];
    ssize_t size = 1;
    for (int reads = 0; reads < 16 && size > 0; reads++)
        size = recv(fd, bytes, sizeof bytes, MSG_DONTWAIT);
    return size > 0 || (size < 0 && errno_is_transient());
}
