// Fits evhttp's connections into the net, so that they are counted and have a deadline like others.
//
// evhttp accepts for itself, and shows a connection only once a whole request has come. But it asks
// for each one's bufferevent, and by the end of that pass of the loop has made the connection the
// argument of that bufferevent's callbacks.
#include "server/http/http.h"

#include <stdlib.h>

#include "server/http/routes.h"

enum { MAX_HEADER_BYTES = 16 * 1024, MAX_UNREAD_BYTES = 4 * MAX_HEADER_BYTES };

typedef struct Visitor {
    WebSocket socket;
    Http *http;
    struct evhttp_connection *exchange; // NULL once evhttp has let go of it
    HashNode by_exchange;
    STAILQ_ENTRY(Visitor) arriving;
} Visitor;

struct Http {
    Listener *listener;
    Net *net;
    HttpConfig config;
    struct evhttp *server;
    HashTable visitors;
    STAILQ_HEAD(, Visitor) arrivals;
    struct event *admission;
};

// evhttp makes itself the argument of its listeners' callbacks, so ours must find its way back.
static Http *only_http;

static void destroy(Connection *connection) {
    Visitor *visitor = CONTAINER_OF(connection, Visitor, socket.connection);
    if (visitor->exchange) {
        evhttp_connection_set_closecb(visitor->exchange, NULL, NULL);
        evhttp_connection_free(visitor->exchange);
    }
    hash_table_set(&visitor->http->visitors, &visitor->by_exchange, NO_KEY);
    websocket_release(&visitor->socket);
    free(visitor);
}

static const Transport transport = {.write = websocket_write,
                                    .set_reading = websocket_set_reading,
                                    .finish = websocket_finish,
                                    .destroy = destroy};

static void on_close(struct evhttp_connection *exchange, void *context) {
    (void)exchange;
    Visitor *visitor = context;
    visitor->exchange = NULL;
    connection_close(&visitor->socket.connection);
}

static void admit(Http *http, Visitor *visitor) {
    Connection *connection = &visitor->socket.connection;
    struct sockaddr_storage peer;
    void *exchange = NULL;
    bufferevent_getcb(visitor->socket.stream, NULL, NULL, NULL, &exchange);
    visitor->exchange = exchange;
    const bool is_admitted =
        exchange &&
        getpeername(bufferevent_getfd(visitor->socket.stream), (struct sockaddr *)&peer,
                    &(socklen_t){sizeof peer}) == 0 &&
        connection_admit(connection, &transport, http->net, (struct sockaddr *)&peer);
    bufferevent_decref(visitor->socket.stream);
    if (!is_admitted) {
        destroy(connection);
        return;
    }
    evhttp_connection_set_closecb(exchange, on_close, visitor);
    hash_table_set(&http->visitors, &visitor->by_exchange, (uintptr_t)exchange);
    connection_set_deadline(connection, HANDSHAKE_MS);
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
    Visitor *visitor = calloc(1, sizeof *visitor);
    struct bufferevent *stream =
        visitor ? bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE) : NULL;
    if (!stream) {
        free(visitor);
        return NULL; // evhttp makes its own, and on_request refuses it
    }
    // evhttp reads on while it writes a response.
    bufferevent_setwatermark(stream, EV_READ, 0, MAX_UNREAD_BYTES);
    bufferevent_incref(stream); // evhttp may fail, and free it, before the admission
    *visitor = (Visitor){.socket.stream = stream, .http = http};
    STAILQ_INSERT_TAIL(&http->arrivals, visitor, arriving);
    event_active(http->admission, 0, 0);
    return stream;
}

static void on_request(struct evhttp_request *request, void *context) {
    const Http *http = context;
    HashNode *node =
        hash_table_find(&http->visitors, (uintptr_t)evhttp_request_get_connection(request));
    if (node)
        routes_answer(request, &CONTAINER_OF(node, Visitor, by_exchange)->socket, &http->config);
    else
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
}

static void on_accept_error(struct evconnlistener *socket, void *server) {
    (void)server;
    listener_on_accept_error(socket, only_http->listener);
}

static bool hand_over(Http *http, Listener *listener) {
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
    if (!hash_table_init(&http->visitors, UINT64_C(0x9e3779b97f4a7c15)) || !http->server ||
        !http->admission || !hand_over(http, listener)) {
        listener_close(listener);
        http_free(http);
        return NULL;
    }
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->server, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http->server, 0);
    evhttp_set_timeout(http->server, HANDSHAKE_MS / 1000);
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
