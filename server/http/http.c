// Serves HTTP with libevent's evhttp, and makes its connections behave like all others: each is
// counted against its address, has a deadline, and takes turns for the processor.
//
// evhttp 2.1 was not made for that. It accepts connections itself, parses whatever arrives at once,
// reports a connection only when a whole request has come, and cannot hand a socket over to a
// WebSocket. The alternative is an HTTP parser of our own, which is the greater risk. So this file
// relies on four undocumented behaviours of evhttp. tests/e2e/web.c exercises the first three.
//
// 1. evhttp asks us to make each new connection's bufferevent (on_arrival), and then makes the
//    connection the argument of that bufferevent's callbacks. Later in the same pass of the loop,
//    `admit` reads that argument back, and so has the connection before its first byte.
// 2. evhttp parses only when the bufferevent's read callback runs. We set a low watermark that is
//    never reached, and trigger the callback ourselves when it is this address's turn.
// 3. Freeing evhttp's connection shuts its socket down. So after an upgrade to a WebSocket we keep
//    the connection, with reading and writing turned off, until the WebSocket closes.
// 4. evhttp replaces the argument of a listener's callbacks with itself. So our handler for accept
//    errors finds its state through `only_http`. A process has only one web port.
#include "server/http/http.h"

#include <event2/bufferevent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/os/log.h"
#include "common/os/system.h"
#include "server/http/routes.h"
#include "server/http/websocket.h"

enum {
    MAX_HEADER_BYTES = 16 * 1024,
    MAX_HEADER_LINES = 200, // each costs evhttp three allocations
    MAX_UNREAD_BYTES = 2 * MAX_HEADER_BYTES,
};

typedef struct Visitor {
    WebSocket socket;
    Http *http;
    Ip ip;
    struct bufferevent *bytes;
    struct evhttp_connection *http_connection; // NULL once evhttp has closed it
    Task *parse_task;
    HashNode by_http_connection;
    STAILQ_ENTRY(Visitor) arriving;
} Visitor;

struct Http {
    Listener *listener;
    Net *net;
    HttpConfig config;
    Site site;
    char pass[sizeof(uint64_t) * 2 + 1];
    struct evhttp *server;
    HashTable visitors;
    STAILQ_HEAD(, Visitor) arrivals;
    struct event *admission;
    int64_t quiet_until_ms;
};

static Http *only_http; // see point 4 above

static Connection *connection_of(Visitor *visitor) {
    return &visitor->socket.stream.connection;
}

static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    (void)input;
    if (change->n_added > 0) task_schedule(((const Visitor *)context)->parse_task);
}

static void stop_parsing(Visitor *visitor) {
    evbuffer_remove_cb(bufferevent_get_input(visitor->bytes), on_input, visitor);
    task_free(visitor->parse_task);
    visitor->parse_task = NULL;
}

static void destroy(Connection *connection) {
    Visitor *visitor = CONTAINER_OF(connection, Visitor, socket.stream.connection);
    stop_parsing(visitor);
    websocket_release(&visitor->socket);
    if (visitor->http_connection) {
        evhttp_connection_set_closecb(visitor->http_connection, NULL, NULL);
        evhttp_connection_free(visitor->http_connection);
    }
    bufferevent_decref(visitor->bytes);
    hash_table_set(&visitor->http->visitors, &visitor->by_http_connection, NO_KEY);
    free(visitor);
}

static void on_close(struct evhttp_connection *http_connection, void *context) {
    (void)http_connection;
    Visitor *visitor = context;
    visitor->http_connection = NULL;
    connection_close(connection_of(visitor));
}

// evhttp gets a request's head only when it is complete, so it never holds unfinished headers.
static void parse_if_complete(void *context) {
    static const char too_many[] = "HTTP/1.1 431 Request Header Fields Too Large\r\n"
                                   "Connection: close\r\nContent-Length: 0\r\n\r\n";
    Visitor *visitor = context;
    struct evbuffer *input = bufferevent_get_input(visitor->bytes);
    const size_t size = evbuffer_get_length(input);
    const unsigned char *bytes = evbuffer_pullup(input, -1);
    size_t lines = 0;
    bool is_complete = false;
    for (size_t at = 0, line_start = 0; bytes && at < size && !is_complete; at++) {
        if (bytes[at] != '\n') continue;
        is_complete = at == line_start || (at == line_start + 1 && bytes[line_start] == '\r');
        line_start = at + 1;
        lines++;
    }
    if (lines > MAX_HEADER_LINES) {
        const int fd = bufferevent_getfd(visitor->bytes);
        send(fd, too_many, strlen(too_many), MSG_DONTWAIT);
        discard_input(fd);
        connection_close(connection_of(visitor));
    } else if (is_complete || size > MAX_HEADER_BYTES) {
        bufferevent_trigger(visitor->bytes, EV_READ, BEV_TRIG_IGNORE_WATERMARKS);
    }
}

static bool find_ip(Visitor *visitor) {
    struct sockaddr_storage peer;
    if (getpeername(bufferevent_getfd(visitor->bytes), (struct sockaddr *)&peer,
                    &(socklen_t){sizeof peer}) != 0)
        return false;
    visitor->ip = ip_of_socket((struct sockaddr *)&peer);
    return true;
}

// A trusted proxy carries many people's connections, so it is exempt from the limit per address. On
// an upgrade, the connection is counted under the forwarded address instead.
static PeerAddress initial_address(const Visitor *visitor) {
    const Http *http = visitor->http;
    return networks_contain(http->site.proxies, visitor->ip)
               ? peer_address_of(visitor->ip, true)
               : connection_limits_address(&http->net->limits, visitor->ip);
}

static void admit(Http *http, Visitor *visitor) {
    static const Transport transport = {websocket_write, websocket_set_reading, stream_finish,
                                        destroy};
    Connection *connection = connection_of(visitor);
    void *http_connection = NULL;
    bufferevent_getcb(visitor->bytes, NULL, NULL, NULL, &http_connection);
    visitor->http_connection = http_connection;
    const bool is_connected = http_connection && find_ip(visitor);
    const PeerAddress address = initial_address(visitor);
    if (!is_connected || !connection_admit(connection, &transport, http->net, &address)) {
        destroy(connection);
        return;
    }
    evhttp_connection_set_closecb(http_connection, on_close, visitor);
    hash_table_set(&http->visitors, &visitor->by_http_connection, (uintptr_t)http_connection);
    visitor->parse_task = task_new(&http->net->tasks, connection->peer, parse_if_complete, visitor);
    if (visitor->parse_task &&
        evbuffer_add_cb(bufferevent_get_input(visitor->bytes), on_input, visitor))
        connection_set_deadline(connection, HANDSHAKE_MS);
    else
        connection_close(connection);
}

static void admit_arrivals(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Http *http = context;
    for (Visitor *visitor = NULL; (visitor = STAILQ_FIRST(&http->arrivals));) {
        STAILQ_REMOVE_HEAD(&http->arrivals, arriving);
        admit(http, visitor);
    }
}

static struct bufferevent *on_arrival(struct event_base *base, void *context) {
    Http *http = context;
    listener_count_accept(http->listener);
    Visitor *visitor = calloc(1, sizeof *visitor);
    struct bufferevent *bytes =
        visitor ? bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE) : NULL;
    if (!bytes) {
        free(visitor);
        return NULL; // evhttp makes its own, and on_request refuses it
    }
    bufferevent_setwatermark(bytes, EV_READ, SIZE_MAX, MAX_UNREAD_BYTES);
    bufferevent_incref(bytes); // evhttp may free it at any time, even before the admission
    *visitor = (Visitor){.bytes = bytes, .http = http};
    STAILQ_INSERT_TAIL(&http->arrivals, visitor, arriving);
    event_active(http->admission, 0, 0);
    return bytes;
}

static bool become_websocket(Visitor *visitor, const char *key) {
    struct evbuffer *input = bufferevent_get_input(visitor->bytes);
    const size_t size = evbuffer_get_length(input);
    char *early = buffer_extend(&visitor->socket.input, size);
    bufferevent_disable(visitor->bytes, EV_READ | EV_WRITE);
    return early && evbuffer_remove(input, early, size) == (int)size &&
           websocket_accept(&visitor->socket, bufferevent_getfd(visitor->bytes), key);
}

static void upgrade(Http *http, Visitor *visitor, struct evhttp_request *request) {
    const PeerAddress address = connection_limits_address(
        &http->net->limits, upgrade_visitor_ip(request, &http->site, visitor->ip));
    UpgradeRefusal refusal = upgrade_check(request, &http->site, visitor->ip);
    if (!refusal.status && !connection_readmit(connection_of(visitor), &address))
        refusal = (UpgradeRefusal){HTTP_SERVUNAVAIL, "Your address has too many connections."};
    if (!refusal.status && !become_websocket(visitor, request_header(request, "Sec-WebSocket-Key")))
        refusal = (UpgradeRefusal){HTTP_SERVUNAVAIL, "Out of memory."};
    if (!refusal.status) {
        evhttp_clear_headers(evhttp_request_get_input_headers(request));
        return;
    }
    if (log_may_repeat(&http->quiet_until_ms))
        log_event(LOG_WARN, "websocket_refused", "address", address.text, "cause", refusal.cause,
                  NULL);
    routes_refuse(request, refusal);
}

static void on_request(struct evhttp_request *request, void *context) {
    Http *http = context;
    HashNode *node =
        hash_table_find(&http->visitors, (uintptr_t)evhttp_request_get_connection(request));
    if (!node) {
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    Visitor *visitor = CONTAINER_OF(node, Visitor, by_http_connection);
    stop_parsing(visitor);
    if (routes_is_websocket(request))
        upgrade(http, visitor, request);
    else
        routes_answer(request, &http->site, &http->config.monitor);
}

static void on_accept_error(struct evconnlistener *socket, void *server) {
    (void)server;
    listener_on_accept_error(socket, only_http->listener);
}

static bool lend_sockets(Http *http, Listener *listener) {
    for (size_t i = 0; i < listener->count; i++) {
        if (!evhttp_bind_listener(http->server, listener->sockets[i])) return false;
        evconnlistener_set_error_cb(listener->sockets[i], on_accept_error);
        listener->lent_count++;
    }
    return true;
}

Http *http_open(Listener *listener, Net *net, HttpConfig config, Problem *problem) {
    static const Service service = {.flag = "--web-port", .refusal = ""};
    if (!listener_open(listener, net, config.binding, config.port, &service, NULL, problem))
        return NULL;
    problem_describe(problem, "out of memory");
    Http *http = only_http = malloc(sizeof *http);
    if (!http) return NULL;
    *http = (Http){.listener = listener,
                   .net = net,
                   .config = config,
                   .server = evhttp_new(net->base),
                   .admission = event_new(net->base, -1, 0, admit_arrivals, http)};
    STAILQ_INIT(&http->arrivals);
    uint64_t pass = 0;
    random_bytes(&pass, sizeof pass);
    snprintf(http->pass, sizeof http->pass, "%016" PRIx64, pass);
    http->site = (Site){config.public_url, &http->config.proxies, http->pass, config.game_port};
    if (!hash_table_init(&http->visitors, UINT64_C(0x9e3779b97f4a7c15)) || !http->server ||
        !http->admission || !lend_sockets(http, listener)) {
        listener_close(listener);
        http_free(http);
        return NULL;
    }
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->server, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http->server, 0);
    evhttp_set_bevcb(http->server, on_arrival, http);
    evhttp_set_gencb(http->server, on_request, http);
    return http;
}

void http_free(Http *http) {
    if (!http) return;
    if (http->admission) event_free(http->admission);
    if (http->server) evhttp_free(http->server);
    hash_table_free(&http->visitors);
    free(http);
}
