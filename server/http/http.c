// Serves HTTP with libevent's evhttp, and makes its connections behave like all others: each is
// counted against its address, has a deadline, and takes turns for the processor.
//
// evhttp 2.1 was not made for that. It accepts connections itself, parses whatever arrives at once,
// reports a connection only when a whole request has come, and cannot hand a socket over to a
// WebSocket. The alternative is an HTTP parser of our own, which is the greater risk. So we take
// the socket away from it, and use it only to parse a request and to format the response. All
// reading and writing goes through a Stream, with or without TLS. That relies on four undocumented
// behaviours of evhttp. tests/e2e/web.c exercises the first three.
//
// 1. evhttp asks us to make each new connection's bufferevent (on_arrival), and then makes the
//    connection the argument of that bufferevent's callbacks. Later in the same pass of the loop,
//    `admit` reads that argument back, and so has the connection before its first byte.
// 2. When we trigger that bufferevent's read callback, evhttp parses its input buffer, calls
//    on_request, and has the response in the output buffer by the time that it returns.
// 3. Freeing evhttp's connection shuts the socket down, so we keep it until we close the socket.
// 4. evhttp replaces the argument of a listener's callbacks with itself. So our handler for accept
//    errors finds its state in `all_ports`.
#include "server/http/http.h"

#include <event2/bufferevent.h>
#include <inttypes.h>

#include "common/os/log.h"
#include "common/os/system.h"
#include "server/http/routes.h"
#include "server/http/websocket.h"

enum {
    MAX_HEADER_BYTES = 16 * 1024,
    MAX_HEADER_LINES = 200, // each costs evhttp three allocations
};

typedef struct Visitor {
    WebSocket socket;
    Http *http;
    Ip ip;
    struct bufferevent *bytes;
    struct evhttp_connection *http_connection; // NULL once evhttp has closed it
    STAILQ_ENTRY(Visitor) arriving;
} Visitor;

struct Http {
    Listener *listener;
    Net *net;
    HttpConfig config;
    Site site;
    char pass[sizeof(uint64_t) * 2 + 1];
    struct evhttp *server;
    Visitor *asking; // whose request evhttp is parsing
    STAILQ_HEAD(, Visitor) arrivals;
    struct event *admission;
    int64_t quiet_until_ms;
    bool has_named_proxy;
    LIST_ENTRY(Http) among_all;
};

static LIST_HEAD(, Http) all_ports; // see point 4 above

static Connection *connection_of(Visitor *visitor) {
    return &visitor->socket.stream.connection;
}

static void destroy(Connection *connection) {
    Visitor *visitor = CONTAINER_OF(connection, Visitor, socket.stream.connection);
    websocket_release(&visitor->socket);
    if (visitor->http_connection) {
        evhttp_connection_set_closecb(visitor->http_connection, NULL, NULL);
        evhttp_connection_free(visitor->http_connection);
    }
    bufferevent_decref(visitor->bytes);
    if (visitor->socket.stream.fd >= 0) close(visitor->socket.stream.fd);
    free(visitor);
}

static void on_close(struct evhttp_connection *http_connection UNUSED, void *visitor) {
    ((Visitor *)visitor)->http_connection = NULL;
}

// Returns the size of the request's head, or 0 if it is not complete yet.
static size_t measure_head(const Buffer *input, size_t *lines) {
    for (size_t at = 0, line_start = 0; at < input->length; at++) {
        if (input->data[at] != '\n') continue;
        ++*lines;
        if (at == line_start || (at == line_start + 1 && input->data[line_start] == '\r'))
            return at + 1;
        line_start = at + 1;
    }
    return 0;
}

static void refuse_without_evhttp(WebSocket *socket, const char *status) {
    buffer_printf(&socket->output, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
                  status);
}

static void pass_to_evhttp(Visitor *visitor, size_t size) {
    WebSocket *socket = &visitor->socket;
    struct evbuffer *response = bufferevent_get_output(visitor->bytes);
    evbuffer_add(bufferevent_get_input(visitor->bytes), socket->input.data, size);
    buffer_consume(&socket->input, size);
    visitor->http->asking = visitor;
    bufferevent_trigger(visitor->bytes, EV_READ, 0);
    visitor->http->asking = NULL;
    const size_t response_size = evbuffer_get_length(response);
    char *room = buffer_extend(&socket->output, response_size);
    if (room) evbuffer_remove(response, room, response_size);
    // With no response and no upgrade, evhttp is waiting for a body, which no route takes.
    if (socket->output.length == 0 && !socket->pinger)
        refuse_without_evhttp(socket, "400 Bad Request");
}

// A terminal that follows an http link tries TLS first. Returns whether to read the request now.
static bool choose_encryption(Visitor *visitor) {
    Stream *stream = &visitor->socket.stream;
    Tls *own = visitor->http->net->own_tls;
    const FirstByte first = peek_first_byte(stream->fd);
    if (first == FIRST_BYTE_OTHER) return true;
    if (first == FIRST_BYTE_AWAITED) {
        stream_watch(stream, true);
    } else if (!own) {
        refuse_without_evhttp(&visitor->socket, "400 Bad Request");
        connection_finish(&stream->connection);
    } else if (tls_start(own, stream)) {
        task_schedule(stream->task);
    } else {
        connection_close(&stream->connection);
    }
    return false;
}

// evhttp gets a request's head only when it is complete, so it never holds unfinished headers.
static void read_request(Stream *stream) {
    Visitor *visitor = CONTAINER_OF(stream, Visitor, socket.stream);
    WebSocket *socket = &visitor->socket;
    if (!stream->ssl && socket->input.length == 0 && !choose_encryption(visitor)) return;
    char bytes[READ_BYTES];
    const ssize_t size = stream_recv(stream, bytes);
    if (size == 0 || (size < 0 && !errno_is_transient()) || socket->input.failed) {
        connection_close(&stream->connection);
        return;
    }
    if (size > 0) buffer_add(&socket->input, bytes, (size_t)size);
    size_t lines = 0;
    const size_t head_size = measure_head(&socket->input, &lines);
    if (lines > MAX_HEADER_LINES) {
        refuse_without_evhttp(socket, "431 Request Header Fields Too Large");
    } else if (head_size > 0 || socket->input.length > MAX_HEADER_BYTES) {
        pass_to_evhttp(visitor, head_size > 0 ? head_size : socket->input.length);
    } else {
        stream_watch(stream, true);
        return;
    }
    if (!socket->pinger) connection_finish(&stream->connection); // it has not become a WebSocket
}

static StreamResult send_response(Stream *stream) {
    return websocket_send_output(CONTAINER_OF(stream, WebSocket, stream));
}

static bool find_ip(Visitor *visitor) {
    struct sockaddr_storage peer;
    if (getpeername(visitor->socket.stream.fd, (struct sockaddr *)&peer,
                    &(socklen_t){sizeof peer}) != 0)
        return false;
    visitor->ip = ip_of_socket((struct sockaddr *)&peer);
    return true;
}

static PeerAddress address_of(const Http *http, Ip ip) {
    return peer_address_of(ip, networks_contain(&http->config.exempt, ip));
}

// A trusted proxy carries many people's connections, so it is exempt from the limit per address. On
// an upgrade, the connection is counted under the forwarded address instead.
static PeerAddress initial_address(const Visitor *visitor) {
    const Http *http = visitor->http;
    return networks_contain(http->site.proxies, visitor->ip) ? peer_address_of(visitor->ip, true)
                                                             : address_of(http, visitor->ip);
}

static void admit(Http *http, Visitor *visitor) {
    static const Transport transport = {websocket_write, websocket_set_reading, stream_finish,
                                        destroy};
    static const StreamCodec codec = {read_request, send_response};
    Stream *stream = &visitor->socket.stream;
    Connection *connection = connection_of(visitor);
    void *http_connection = NULL;
    bufferevent_getcb(visitor->bytes, NULL, NULL, NULL, &http_connection);
    visitor->http_connection = http_connection;
    if (http_connection) {
        stream->fd = bufferevent_getfd(visitor->bytes);
        bufferevent_setfd(visitor->bytes, -1);
        evbuffer_unfreeze(bufferevent_get_input(visitor->bytes), 0);
        evbuffer_unfreeze(bufferevent_get_output(visitor->bytes), 1);
    }
    const bool is_connected = http_connection && find_ip(visitor);
    const PeerAddress address = initial_address(visitor);
    if (!is_connected || !connection_admit(connection, &transport, http->net, &address)) {
        destroy(connection);
        return;
    }
    evhttp_connection_set_closecb(http_connection, on_close, visitor);
    if ((!http->config.tls || tls_start(http->config.tls, stream)) && stream_start(stream, &codec))
        connection_set_deadline(connection, HANDSHAKE_MS);
    else
        connection_close(connection);
}

static void admit_arrivals(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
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
    bufferevent_incref(bytes); // evhttp may free it at any time, even before the admission
    *visitor = (Visitor){.bytes = bytes, .http = http, .socket.stream.fd = -1};
    STAILQ_INSERT_TAIL(&http->arrivals, visitor, arriving);
    event_active(http->admission, 0, 0);
    return bytes;
}

// All of an untrusted proxy's visitors share its address, and so share one address's limits.
static void name_untrusted_proxy(Http *http, const Visitor *visitor,
                                 struct evhttp_request *request) {
    if (http->has_named_proxy || networks_contain(http->site.proxies, visitor->ip) ||
        (!*request_header(request, "X-Forwarded-For") && !*request_header(request, "Forwarded")))
        return;
    char advice[160];
    snprintf(
        advice, sizeof advice,
        "if this proxy is yours, add --trust-proxy %s, so that the limits apply to each visitor",
        ip_text(visitor->ip).text);
    http->has_named_proxy = true;
    log_event(LOG_WARN, "untrusted_proxy", "advice", advice, NULL);
}

static void upgrade(Http *http, Visitor *visitor, struct evhttp_request *request) {
    const PeerAddress address =
        address_of(http, upgrade_visitor_ip(request, &http->site, visitor->ip));
    UpgradeRefusal refusal = upgrade_check(request, &http->site, visitor->ip);
    if (!refusal.status && !connection_readmit(connection_of(visitor), &address))
        refusal = (UpgradeRefusal){HTTP_SERVUNAVAIL, "Your address has too many connections."};
    if (!refusal.status &&
        !websocket_accept(&visitor->socket, request_header(request, "Sec-WebSocket-Key")))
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
    Visitor *visitor = http->asking;
    if (!visitor) {
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    name_untrusted_proxy(http, visitor, request);
    if (routes_is_websocket(request))
        upgrade(http, visitor, request);
    else
        routes_answer(request, &http->site, &http->config.monitor);
}

static void on_accept_error(struct evconnlistener *socket, void *server) {
    const Http *http = NULL;
    LIST_FOREACH (http, &all_ports, among_all)
        if (http->server == server) listener_on_accept_error(socket, http->listener);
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
    static const Service plain = {.flag = "--web-port", .refusal = ""};
    static const Service secure = {.flag = "--https-port", .refusal = ""};
    if (!listener_open(listener, net, config.binding, config.port, config.tls ? &secure : &plain,
                       NULL, problem))
        return NULL;
    problem_describe(problem, "out of memory");
    Http *http = malloc(sizeof *http);
    if (!http) return NULL;
    *http = (Http){.listener = listener,
                   .net = net,
                   .config = config,
                   .server = evhttp_new(net->base),
                   .admission = event_new(net->base, -1, 0, admit_arrivals, http)};
    STAILQ_INIT(&http->arrivals);
    LIST_INSERT_HEAD(&all_ports, http, among_all);
    snprintf(http->pass, sizeof http->pass, "%016" PRIx64, random_number());
    http->site = (Site){config.public_url, &http->config.proxies, http->pass};
    if (!http->server || !http->admission || !lend_sockets(http, listener)) {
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
    LIST_REMOVE(http, among_all);
    free(http);
}
