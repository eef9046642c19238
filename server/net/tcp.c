// The protocol over TCP. It uses plain events and direct writes, not bufferevents, so that a move
// costs one read and two writes, with no epoll_ctl, and an idle connection holds no buffers.
//
// A socket is normally watched by its level, so it is reported for as long as it has anything to
// say. That makes the kernel poll each ready socket a second time, for a tenth of a move's cost. So
// a socket that is known to have nothing left is watched by its edges, which report only what is
// new. Changing between the two registers the socket afresh, so nothing is missed in between.
#include <unistd.h>

#include "server/net/tls.h"

typedef struct {
    Connection connection;
    int fd;
    short watched; // the event's flags
    bool is_blocked : 1;
    bool may_be_tls : 1; // its first byte has not come yet
    bool has_edges : 1;  // the system can watch it by its edges
    bool has_seen_end : 1;
    bool is_drained : 1;  // the latest read took all the input, and no end of input came with it
    bool has_replied : 1; // a write has worked since that read, so no reset came with it either
    struct event event;   // embedded, which saves an allocation and a cache miss
} Tcp;

static Tcp *tcp_of(Connection *connection) {
    return CONTAINER_OF(connection, Tcp, connection);
}

static void on_ready(evutil_socket_t fd, short what, void *context);

// On failure the connection is closed.
static void watch(Tcp *tcp, short wanted) {
    if (wanted == tcp->watched) return;
    tcp->watched = wanted;
    event_del(&tcp->event);
    event_assign(&tcp->event, connection_net(&tcp->connection)->base, tcp->fd,
                 (short)(wanted | EV_PERSIST), on_ready, tcp);
    if (wanted && event_add(&tcp->event, NULL) != 0) connection_close(&tcp->connection);
}

static void watch_input(Tcp *tcp, bool is_reading) {
    if (is_reading && !tcp->is_blocked && tcp->is_drained && tcp->has_replied && tcp->has_edges)
        watch(tcp, EV_READ | EV_CLOSED | EV_ET);
    else
        watch(tcp, (short)((is_reading ? EV_READ : 0) | (tcp->is_blocked ? EV_WRITE : 0)));
}

static void receive(Tcp *tcp, bool has_peer_closed) {
    Connection *connection = &tcp->connection;
    char bytes[READ_BYTES];
    const ssize_t size = recv(tcp->fd, bytes, sizeof bytes, 0);
    // A read also stops short at telnet's urgent byte, but that does not follow a line's end.
    tcp->is_drained = size > 0 && size < READ_BYTES && bytes[size - 1] == '\n' && !has_peer_closed;
    tcp->has_replied = false;
    if (size > 0) {
        if (!connection->session) return; // it is finishing, so input is discarded
        session_receive(connection->session, bytes, (size_t)size);
    } else if (size == 0 && connection->session) {
        tcp->has_seen_end = true;
        session_end_input(connection->session);
    } else {
        if (size == 0 || !errno_is_transient()) connection_close(connection);
        return;
    }
    Net *net = connection_net(connection);
    // Stop reading now, not at the next flush, because a flooding session may wait long for that.
    const bool wants_input = session_wants_input(connection->session);
    if (!wants_input || !tcp->is_drained) watch_input(tcp, wants_input);
    net->after_read(net);
}

// A session has already begun, because netcat says nothing until it is welcomed. That one is
// dropped, and the socket starts again as a new connection.
static void hand_over_to_tls(Tcp *tcp) {
    Tls *tls = connection_net(&tcp->connection)->own_tls;
    const PeerAddress peer = tcp->connection.peer->address;
    const int fd = tcp->fd;
    tcp->fd = -1;
    connection_close(&tcp->connection);
    if (!tls_service.accept(tls, fd, &peer)) close(fd);
}

static void receive_first(Tcp *tcp, bool has_peer_closed) {
    const FirstByte first = peek_first_byte(tcp->fd);
    tcp->may_be_tls = first == FIRST_BYTE_AWAITED;
    if (first == FIRST_BYTE_TLS)
        hand_over_to_tls(tcp);
    else if (first == FIRST_BYTE_OTHER)
        receive(tcp, has_peer_closed);
}

static void on_ready(evutil_socket_t fd UNUSED, short what, void *context) {
    Tcp *tcp = context;
    // Handle only one event, as either may close the connection. The other is reported again.
    if (what & EV_WRITE) {
        tcp->is_blocked = false;
        connection_flush(&tcp->connection);
    } else if (tcp->may_be_tls && tcp->connection.session) {
        receive_first(tcp, what & EV_CLOSED);
    } else {
        receive(tcp, what & EV_CLOSED);
    }
}

static ssize_t tcp_write(Connection *connection, const char *bytes, size_t size) {
    Tcp *tcp = tcp_of(connection);
    if (tcp->is_blocked) return 0;
    const ssize_t sent = send(tcp->fd, bytes, size, 0);
    tcp->is_blocked = sent != (ssize_t)size;
    tcp->has_replied = sent > 0;
    return sent < 0 && errno_is_transient() ? 0 : sent;
}

static void tcp_set_reading(Connection *connection, bool is_reading) {
    watch_input(tcp_of(connection), is_reading);
}

// Closing with input unread sends a reset, which can destroy the last replies on their way. So we
// shut down only our side, and discard input until the peer closes.
static void tcp_finish(Connection *connection) {
    Tcp *tcp = tcp_of(connection);
    if (connection_net(connection)->is_stopping) discard_input(tcp->fd);
    if (tcp->has_seen_end || connection_net(connection)->is_stopping ||
        shutdown(tcp->fd, SHUT_WR) != 0)
        connection_close(connection);
    else
        watch(tcp, EV_READ);
}

static void tcp_destroy(Connection *connection) {
    Tcp *tcp = tcp_of(connection);
    event_del(&tcp->event);
    if (tcp->fd >= 0) close(tcp->fd);
    free(tcp);
}

static const Transport transport = {.write = tcp_write,
                                    .set_reading = tcp_set_reading,
                                    .finish = tcp_finish,
                                    .destroy = tcp_destroy};

static bool tcp_accept(void *context, int fd, const PeerAddress *peer) {
    Net *net = context;
    Tcp *tcp = calloc(1, sizeof *tcp);
    if (!tcp || !connection_admit(&tcp->connection, &transport, net, peer)) {
        free(tcp);
        return false;
    }
    const int needed = EV_FEATURE_ET | EV_FEATURE_EARLY_CLOSE;
    tcp->has_edges = (event_base_get_features(net->base) & needed) == needed;
    tcp->fd = fd;
    tcp->may_be_tls = net->own_tls != NULL;
    event_assign(&tcp->event, net->base, fd, 0, on_ready, tcp);
    if (connection_begin(&tcp->connection)) watch(tcp, EV_READ);
    return true;
}

const Service tcp_service = {
    .flag = "--port", .accept = tcp_accept, .refusal = "* BYE reason=full\r\n"};
