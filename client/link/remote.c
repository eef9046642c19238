// A link over TCP, TLS or a WebSocket that reconnects by itself.
//
// The problem. A connection can fail to open, close at any moment, or, worst, go quiet without
// closing, as when a laptop changes networks.
//
// The guarantee. The owner hears on_down within seconds of any of these, and on_up when a new
// connection is open. Lines are never kept from one connection for the next: what to send again is
// for the model to decide (see client/model/model.c).
//
// The way. One timer drives six states. RESTING waits, longer after each failure. The host is then
// looked up afresh, and CONNECTING tries each of its addresses in turn. SHAKING_HANDS is for TLS,
// and UPGRADING for a WebSocket. OPEN sends PING after a silence, and PINGED gives up if no line
// follows.
//
// An http link may fall back to plain text, but only when something other than a ttt-server has
// answered the handshake, and only for that one connection. Silence is never a reason.
#include <netinet/in.h>
#include <netinet/tcp.h>

#include "client/link/lookup.h"
#include "client/link/secure.h"
#include "client/link/websocket.h"
#include "common/os/alarm.h"
#include "common/rules/limits.h"

enum {
    CONNECT_WITHIN_MS = 5000, // for each address, and again for each handshake
    PING_AFTER_MS = 5000,
    PONG_WITHIN_MS = 8000,
    QUIET_RETRIES = 2, // how many passing failures are retried without telling the user
};

typedef enum { RESTING, CONNECTING, SHAKING_HANDS, UPGRADING, OPEN, PINGED } State;

typedef struct {
    Link link;
    LinkEvents events;
    struct event_base *base;
    Address address;
    Secure *secure; // NULL with --no-tls
    bool may_fall_back;
    bool has_fallen_back;        // for this connection
    struct addrinfo *candidates; // the latest found, which serve while the resolver is down
    Lookup *lookup;
    const struct addrinfo *candidate;
    int quiet_retries;
    State state;
    struct event *timer; // the state's timeout; while CONNECTING, it also watches the socket
    int fd;              // until the stream takes it over
    int rest_ms;
    struct bufferevent *stream;
    WebSocket *websocket;
    struct evbuffer *messages; // those of the WebSocket, as lines
    int64_t up_ms;
    bool was_answered;
} Remote;

static void on_timer(evutil_socket_t fd, short what, void *context);

static void enter_state(Remote *remote, State state, int delay_ms) {
    remote->state = state;
    event_del(remote->timer);
    event_assign(remote->timer, remote->base, remote->fd, state == CONNECTING ? EV_WRITE : 0,
                 on_timer, remote);
    alarm_set(remote->timer, delay_ms);
}

static void hang_up(Remote *remote) {
    event_del(remote->timer);
    if (remote->stream) bufferevent_free(remote->stream);
    if (remote->fd >= 0) close(remote->fd);
    websocket_free(remote->websocket);
    remote->websocket = NULL;
    remote->stream = NULL;
    remote->fd = -1;
}

// The delay has random jitter, so that a restarted server is not hit by all of its players at once.
static void back_off(Remote *remote) {
    const bool was_up = remote->state == OPEN || remote->state == PINGED;
    hang_up(remote);
    remote->rest_ms = next_backoff_ms(remote->rest_ms, was_up ? monotonic_ms() - remote->up_ms : 0);
    enter_state(remote, RESTING,
                remote->rest_ms / 2 + (uint16_t)random_number() % (remote->rest_ms / 2));
}

static void go_down(Remote *remote, const char *cause) {
    back_off(remote);
    remote->events.on_down(remote->events.context, cause);
}

static void retry_quietly(Remote *remote, const char *cause) {
    if (remote->quiet_retries++ < QUIET_RETRIES)
        back_off(remote);
    else
        go_down(remote, cause);
}

static void go_up(Remote *remote) {
    enter_state(remote, OPEN, PING_AFTER_MS);
    remote->was_answered = false;
    remote->up_ms = monotonic_ms();
    remote->events.on_up(remote->events.context);
}

static void begin_protocol(Remote *remote) {
    Problem cause;
    if (!address_is_link(&remote->address)) {
        go_up(remote);
        return;
    }
    remote->websocket =
        websocket_new(&remote->address, bufferevent_get_output(remote->stream), &cause);
    if (remote->websocket)
        enter_state(remote, UPGRADING, CONNECT_WITHIN_MS);
    else
        go_down(remote, cause.text);
}

static void on_read(struct bufferevent *stream, void *context) {
    Remote *remote = context;
    struct evbuffer *input = bufferevent_get_input(stream);
    struct evbuffer *lines = remote->websocket ? remote->messages : input;
    Problem cause;
    const bool is_alive =
        !remote->websocket || websocket_receive(remote->websocket, input, lines, &cause);
    if (remote->state == UPGRADING && websocket_is_open(remote->websocket)) go_up(remote);
    remote->was_answered = true;
    for (char *line = NULL; (line = evbuffer_readln(lines, NULL, EVBUFFER_EOL_CRLF)); free(line)) {
        enter_state(remote, OPEN, PING_AFTER_MS);
        remote->events.on_line(remote->events.context, line);
    }
    if (!is_alive)
        go_down(remote, cause.text);
    else if (evbuffer_get_length(lines) > MAX_SERVER_LINE_BYTES)
        go_down(remote, "the server sent a line that is too long");
}

static void remote_send(Link *link, const char *bytes, size_t size) {
    const Remote *remote = CONTAINER_OF(link, Remote, link);
    if (remote->state != OPEN && remote->state != PINGED) return;
    if (remote->websocket)
        websocket_send(remote->websocket, bytes, size);
    else
        bufferevent_write(remote->stream, bytes, size);
}

static void connect_to_next(Remote *remote, const struct addrinfo *candidate, int cause);

static void fail_handshake(Remote *remote) {
    Problem cause;
    const HandshakeFailure failure = secure_explain(remote->secure, remote->stream, &cause);
    if (failure == HANDSHAKE_CROSSED) {
        retry_quietly(remote, cause.text);
    } else if (failure == HANDSHAKE_NOT_TTT && remote->may_fall_back) {
        remote->has_fallen_back = true;
        connect_to_next(remote, remote->candidate, 0);
    } else {
        go_down(remote, cause.text);
    }
}

static void finish_handshake(Remote *remote) {
    if (!remote->address.uses_tls) {
        remote->link.proved = secure_fingerprint(remote->stream);
        if (!remote->link.proved.text[0]) {
            fail_handshake(remote);
            return;
        }
        remote->may_fall_back = false;
    }
    begin_protocol(remote);
}

static bool is_encrypted(const Remote *remote) {
    return remote->secure && !remote->has_fallen_back;
}

static void on_event(struct bufferevent *stream UNUSED, short what, void *context) {
    Remote *remote = context;
    if (what & BEV_EVENT_CONNECTED) {
        finish_handshake(remote);
    } else if (remote->state == SHAKING_HANDS) {
        fail_handshake(remote);
    } else if (!remote->was_answered && !is_encrypted(remote)) {
        go_down(remote, remote->websocket
                            ? "it hung up without a word; a TLS port needs an https link"
                            : "it hung up without a word; a TLS port needs --tls, and the web "
                              "page's port needs http:// in front");
    } else {
        go_down(remote, "the other end hung up");
    }
}

static void start_stream(Remote *remote) {
    setsockopt(remote->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    remote->stream = is_encrypted(remote)
                         ? secure_wrap(remote->secure, remote->base, remote->fd)
                         : bufferevent_socket_new(remote->base, remote->fd, BEV_OPT_CLOSE_ON_FREE);
    if (!remote->stream) {
        go_down(remote, "out of memory");
        return;
    }
    remote->fd = -1;
    bufferevent_setcb(remote->stream, on_read, NULL, on_event, remote);
    bufferevent_enable(remote->stream, EV_READ);
    if (is_encrypted(remote))
        enter_state(remote, SHAKING_HANDS, CONNECT_WITHIN_MS);
    else
        begin_protocol(remote);
}

// `cause` is why the previous candidate failed.
static void connect_to_next(Remote *remote, const struct addrinfo *candidate, int cause) {
    for (; candidate; candidate = candidate->ai_next) {
        hang_up(remote);
        remote->candidate = candidate;
        remote->fd = socket(candidate->ai_family, SOCK_STREAM, 0);
        if (remote->fd >= 0 && evutil_make_socket_nonblocking(remote->fd) == 0 &&
            (connect(remote->fd, candidate->ai_addr, candidate->ai_addrlen) == 0 ||
             errno == EINPROGRESS)) {
            enter_state(remote, CONNECTING, CONNECT_WITHIN_MS);
            return;
        }
        // Keep the earlier cause: a host's refusal says more than a local error, such as no IPv6.
        if (cause == 0) cause = errno;
    }
    go_down(remote, strerror(cause));
}

static void on_looked_up(void *context, int error, struct addrinfo *addresses) {
    Remote *remote = context;
    remote->lookup = NULL;
    if (error == 0) {
        if (remote->candidates) freeaddrinfo(remote->candidates);
        remote->candidates = addresses;
    }
    if (remote->candidates)
        connect_to_next(remote, remote->candidates, 0);
    else if (error == EAI_AGAIN)
        retry_quietly(remote, gai_strerror(error));
    else
        go_down(remote, gai_strerror(error));
}

static void start_over(Remote *remote) {
    remote->has_fallen_back = false;
    remote->lookup = lookup_start(remote->base, &remote->address, on_looked_up, remote);
    if (!remote->lookup) go_down(remote, "out of memory");
}

static void on_timer(evutil_socket_t fd, short what, void *context) {
    Remote *remote = context;
    int cause = ETIMEDOUT;
    switch (remote->state) {
    case RESTING:
        start_over(remote);
        break;
    case CONNECTING:
        if (what & EV_WRITE)
            getsockopt(fd, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
        if (cause == 0)
            start_stream(remote);
        else
            connect_to_next(remote, remote->candidate->ai_next, cause);
        break;
    case SHAKING_HANDS:
        fail_handshake(remote);
        break;
    case UPGRADING:
        go_down(remote, "no answer to the request for a WebSocket");
        break;
    case OPEN:
        remote_send(&remote->link, "PING\n", strlen("PING\n"));
        enter_state(remote, PINGED, PONG_WITHIN_MS);
        break;
    case PINGED:
        go_down(remote, "the server is silent");
        break;
    }
}

static void remote_close(Link *link) {
    Remote *remote = CONTAINER_OF(link, Remote, link);
    if (remote->timer) {
        hang_up(remote);
        event_free(remote->timer);
    }
    if (remote->messages) evbuffer_free(remote->messages);
    lookup_cancel(remote->lookup);
    if (remote->candidates) freeaddrinfo(remote->candidates);
    secure_free(remote->secure);
    free(remote);
}

Link *link_remote(struct event_base *base, const Address *address, bool may_fall_back,
                  LinkEvents events, Problem *problem) {
    problem_describe(problem, "out of memory");
    Remote *remote = malloc(sizeof *remote);
    if (!remote) return NULL;
    *remote = (Remote){.link = {.send = remote_send, .close = remote_close},
                       .events = events,
                       .base = base,
                       .address = *address,
                       .may_fall_back = may_fall_back && address_is_link(address),
                       .timer = evtimer_new(base, on_timer, remote),
                       .messages = evbuffer_new(),
                       .fd = -1};
    if (!address->is_clear) remote->secure = secure_new(&remote->address, problem);
    if (!remote->timer || !remote->messages || (!address->is_clear && !remote->secure)) {
        remote_close(&remote->link);
        return NULL;
    }
    enter_state(remote, RESTING, 0);
    return &remote->link;
}
