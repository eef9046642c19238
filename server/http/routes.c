#include "server/http/routes.h"

#include <qrencode.h>

#include "server/http/page.h"

enum { MAX_QR_BYTES = 500, QR_MARGIN = 4 }; // scanners need a margin of blank modules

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

void routes_refuse(struct evhttp_request *request, UpgradeRefusal refusal) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    if (refusal.status == HTTP_UPGRADE_REQUIRED) {
        evhttp_add_header(headers, "Upgrade", "websocket");
        evhttp_add_header(headers, "Sec-WebSocket-Version", "13");
    }
    respond_with_text(request, refusal.status, refusal.cause);
}

// Compares the raw path, as a proxy's rules see it. evhttp's parser takes the start of //x/metrics
// for a host and drops a fragment, so either form could get past a rule that guards /metrics.
static bool has_path(struct evhttp_request *request, const char *name) {
    const char *path = evhttp_request_get_uri(request);
    const char *scheme_end = path[0] == '/' ? NULL : strstr(path, "://");
    if (scheme_end) path = scheme_end + 3 + strcspn(scheme_end + 3, "/?");
    if (path[0] != '/') return scheme_end && !*name;
    const size_t length = strcspn(++path, "?");
    return length == strlen(name) && strncmp(path, name, length) == 0;
}

bool routes_is_websocket(struct evhttp_request *request) {
    return has_path(request, "ws");
}

static void respond_with_file(struct evhttp_request *request) {
    for (const PageFile *file = page_files; file < page_files + page_file_count; file++) {
        const bool is_index = strcmp(file->name, "index.html") == 0;
        if (!has_path(request, file->name) && !(is_index && has_path(request, ""))) continue;
        const bool is_cached = strstr(request_header(request, "If-None-Match"), file->etag) != NULL;
        const bool is_packed = strstr(request_header(request, "Accept-Encoding"), "gzip") != NULL;
        struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
        evhttp_add_header(headers, "ETag", file->etag);
        evhttp_add_header(headers, "Vary", "Accept-Encoding");
        if (is_packed) evhttp_add_header(headers, "Content-Encoding", "gzip");
        if (!is_cached)
            evbuffer_add_reference(evhttp_request_get_output_buffer(request),
                                   file->bytes[is_packed], file->size[is_packed], NULL, NULL);
        respond(request, is_cached ? HTTP_NOTMODIFIED : HTTP_OK, file->type);
        return;
    }
    respond_with_text(request, HTTP_NOTFOUND, "There is no such page.");
}

// Draws a QR code as SVG. Returns false if the text is empty or too long, or memory runs out.
static bool write_qr_svg(struct evbuffer *out, const char *text) {
    QRcode *code =
        strlen(text) <= MAX_QR_BYTES ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;
    if (!code) return false;
    const int side = code->width + 2 * QR_MARGIN;
    evbuffer_add_printf(out,
                        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
                        "shape-rendering='crispEdges'><rect width='%d' height='%d' fill='#fff'/>"
                        "<path d='",
                        side, side, side, side);
    for (int at = 0; at < code->width * code->width; at++)
        if (code->data[at] & 1)
            evbuffer_add_printf(out, "M%d %dh1v1h-1z", QR_MARGIN + at % code->width,
                                QR_MARGIN + at / code->width);
    evbuffer_add_printf(out, "'/></svg>");
    QRcode_free(code);
    return true;
}

static void respond_with_qr(struct evhttp_request *request) {
    const char *query = strchr(evhttp_request_get_uri(request), '?');
    char *text = query ? evhttp_uridecode(query + 1, 0, NULL) : NULL;
    if (text && write_qr_svg(evhttp_request_get_output_buffer(request), text))
        respond(request, HTTP_OK, "image/svg+xml");
    else
        respond_with_text(request, HTTP_BADREQUEST, "Give 1 to 500 bytes of text after a ?.");
    free(text);
}

void routes_answer(struct evhttp_request *request, const Site *site, const Monitor *monitor) {
    if (has_path(request, "pass")) {
        respond_with_text(request, HTTP_OK, site->pass);
    } else if (has_path(request, "qr.svg")) {
        respond_with_qr(request);
    } else if (has_path(request, "healthz")) {
        const bool is_healthy = monitor->is_healthy(monitor->context);
        respond_with_text(request, is_healthy ? HTTP_OK : HTTP_SERVUNAVAIL,
                          is_healthy ? "ok" : "storage is failing");
    } else if (has_path(request, "metrics")) {
        monitor->write_metrics(monitor->context, evhttp_request_get_output_buffer(request));
        respond(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8");
    } else {
        respond_with_file(request);
    }
}
