#include "server/http/routes.h"

#include <strings.h>

#include "server/http/page.h"

enum { HTTP_FORBIDDEN = 403, HTTP_UPGRADE_REQUIRED = 426, KEY_CHARS = 24 };

static const char *header(struct evhttp_request *request, const char *name) {
    const char *value = evhttp_find_header(evhttp_request_get_input_headers(request), name);
    return value ? value : "";
}

// The body is what has been added to the request's output buffer.
static void respond(struct evhttp_request *request, int status, const char *type) {
    static const char *const always[][2] = {
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
         "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Cache-Control", "no-cache"},
        {"Connection", "close"}, // so one deadline bounds a connection's whole life
    };
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    struct evbuffer *body = evhttp_request_get_output_buffer(request);
    for (size_t i = 0; i < COUNT_OF(always); i++)
        evhttp_add_header(headers, always[i][0], always[i][1]);
    evhttp_add_header(headers, "Content-Type", type);
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        evbuffer_drain(body, evbuffer_get_length(body));
    evhttp_send_reply(request, status, NULL, NULL);
}

static void respond_with_text(struct evhttp_request *request, int status, const char *text) {
    evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s\n", text);
    respond(request, status, "text/plain; charset=utf-8");
}

// Whether a URL's host and port are the ones given.
static bool is_at(const char *url, const char *authority) {
    const char *scheme_end = url ? strstr(url, "://") : NULL;
    const size_t length = strcspn(authority, "/");
    return scheme_end && length > 0 && strcspn(scheme_end + 3, "/") == length &&
           strncasecmp(scheme_end + 3, authority, length) == 0;
}

// A browser lets any site open a WebSocket to here, and says which site did. Other clients say
// nothing.
static bool is_from_this_site(struct evhttp_request *request, const char *public_url) {
    const char *origin = header(request, "Origin");
    return !*origin || is_at(origin, header(request, "Host")) ||
           (public_url && is_at(origin, strstr(public_url, "://") + 3));
}

static void upgrade(struct evhttp_request *request, WebSocket *socket, const char *public_url) {
    const char *key = header(request, "Sec-WebSocket-Key");
    if (evhttp_request_get_command(request) != EVHTTP_REQ_GET ||
        strcasecmp(header(request, "Upgrade"), "websocket") != 0 ||
        strcmp(header(request, "Sec-WebSocket-Version"), "13") != 0 || strlen(key) != KEY_CHARS) {
        evhttp_add_header(evhttp_request_get_output_headers(request), "Sec-WebSocket-Version",
                          "13");
        respond_with_text(request, HTTP_UPGRADE_REQUIRED, "This is a WebSocket, of version 13.");
    } else if (!is_from_this_site(request, public_url)) {
        respond_with_text(
            request, HTTP_FORBIDDEN,
            "The page is from another site. Behind a proxy, pass on Host, or set --web-url.");
    } else if (!websocket_accept(socket, key)) {
        respond_with_text(request, HTTP_SERVUNAVAIL, "Out of memory.");
    }
}

static void respond_with_file(struct evhttp_request *request, const char *name) {
    for (const PageFile *file = page_files; file < page_files + page_file_count; file++) {
        if (strcmp(file->name, name) != 0) continue;
        evbuffer_add_reference(evhttp_request_get_output_buffer(request), file->bytes, file->size,
                               NULL, NULL);
        respond(request, HTTP_OK, file->type);
        return;
    }
    respond_with_text(request, HTTP_NOTFOUND, "There is no such page.");
}

void routes_answer(struct evhttp_request *request, WebSocket *socket, const HttpConfig *config) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    const char *name = path && path[0] == '/' && path[1] ? path + 1 : "index.html";
    if (strcmp(name, "ws") == 0) {
        upgrade(request, socket, config->public_url);
    } else if (strcmp(name, "healthz") == 0) {
        const bool is_healthy = config->monitor.is_healthy(config->monitor.context);
        respond_with_text(request, is_healthy ? HTTP_OK : HTTP_SERVUNAVAIL,
                          is_healthy ? "ok" : "storage is failing");
    } else if (strcmp(name, "metrics") == 0) {
        config->monitor.write_metrics(config->monitor.context,
                                      evhttp_request_get_output_buffer(request));
        respond(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8");
    } else {
        respond_with_file(request, name);
    }
}
