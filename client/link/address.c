#include "client/link/address.h"

#include <event2/http.h>

#include "common/util/ip.h"
#include "common/wire/fields.h"

static bool read_host(Address *address, const char *host, size_t length, Problem *problem) {
    if (length > MAX_HOST_BYTES || text_check(host, length) != TEXT_OK ||
        strcspn(host, " \t") < length)
        return FAIL(problem, "'%.60s' is not a host name or address.", host);
    if (length > 0) {
        memcpy(address->host, host, length);
        address->host[length] = '\0';
    }
    return true;
}

bool address_read(Address *address, const char *text, Problem *problem) {
    text += scan_blanks(text);
    if (strstr(text, "://"))
        return FAIL(problem, "That is a link. Give it by itself, with no flag before it.");
    if (strchr(text, '/'))
        return FAIL(problem,
                    "'%.60s' is not a host name or address. If it is a link, put http:// or "
                    "https:// in front.",
                    text);
    const char *colon = strchr(text, ':');
    const char *bracket = text[0] == '[' ? strchr(text, ']') : NULL;
    const char *end = bracket                            ? bracket
                      : colon && !strchr(colon + 1, ':') ? colon
                                                         : text + strlen(text);
    const char *host = bracket ? text + 1 : text;
    const char *rest = bracket ? end + 1 : end;
    while (end > host && scan_is_blank(end[-1]))
        end--;
    if (!read_host(address, host, (size_t)(end - host), problem)) return false;
    if (scan_is_at_end(rest)) return true;
    return (*rest == ':' && scan_whole_integer(rest + 1, 1, MAX_PORT, &address->port)) ||
           FAIL(problem, "In '%.60s', the port must be a number from 1 to %d.", text, MAX_PORT);
}

void address_write(Buffer *out, const char *host, int port) {
    buffer_printf(out, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
}

static int usual_web_port(const Address *address) {
    return address->uses_tls ? 443 : 80;
}

static bool read_uri(Address *address, const struct evhttp_uri *uri, Problem *problem) {
    const char *scheme = uri ? evhttp_uri_get_scheme(uri) : NULL;
    const char *host = uri ? evhttp_uri_get_host(uri) : NULL;
    if (!scheme || !host || !*host || evhttp_uri_get_port(uri) == 0 ||
        (strcasecmp(scheme, "http") != 0 && strcasecmp(scheme, "https") != 0))
        return FAIL(problem, "That link is not like https://example.org/#K7QM3X.");
    if (evhttp_uri_get_userinfo(uri))
        return FAIL(problem, "A link with user:password@ is not supported. Use a browser, or an "
                             "address of the server that needs no password.");
    address->uses_tls = strcasecmp(scheme, "https") == 0;
    address->web_port =
        evhttp_uri_get_port(uri) > 0 ? evhttp_uri_get_port(uri) : usual_web_port(address);
    const char *path = evhttp_uri_get_path(uri);
    const char *last_slash = strrchr(path, '/');
    const bool names_file =
        last_slash && (!last_slash[1] || strcmp(last_slash, "/index.html") == 0);
    const int length = (int)(names_file ? (size_t)(last_slash - path) : strlen(path));
    if (snprintf(address->web_path, sizeof address->web_path, "%.*s/", length, path) >
        MAX_PATH_BYTES)
        return FAIL(problem, "A link's path has at most %d bytes.", MAX_PATH_BYTES);
    return address_read(address, host, problem);
}

bool address_read_link(Address *address, const char *link, Problem *problem) {
    // A link that was copied from a message may have words or brackets around it.
    const char *start = strstr(link, "://");
    while (start && start > link && strchr("hHtTpPsS", start[-1]))
        start--;
    LOCAL Buffer text = {0};
    if (start) buffer_add(&text, start, strcspn(start, "?#>)\"' \t\r\n"));
    struct evhttp_uri *uri = evhttp_uri_parse(buffer_text(&text));
    const bool is_read = read_uri(address, uri, problem);
    if (uri) evhttp_uri_free(uri);
    return is_read;
}

void address_write_authority(Buffer *out, const Address *address) {
    buffer_printf(out, strchr(address->host, ':') ? "[%s]" : "%s", address->host);
    if (address->web_port != usual_web_port(address)) buffer_printf(out, ":%d", address->web_port);
}

void address_describe(Buffer *out, const Address *address) {
    if (!address_is_link(address)) {
        address_write(out, address->host, address->port);
        return;
    }
    buffer_add_text(out, address->uses_tls ? "https://" : "http://");
    address_write_authority(out, address);
    buffer_add_text(out, address->web_path);
}

bool address_is_loopback(const Address *address) {
    Networks loopback = {0};
    Problem unused;
    Ip ip;
    return strcasecmp(address->host, "localhost") == 0 ||
           (ip_read(address->host, strlen(address->host), &ip) &&
            networks_read(&loopback, LOOPBACK_NETWORKS, &unused) &&
            networks_contain(&loopback, ip));
}

bool address_equals(const Address *a, const Address *b) {
    return a->uses_tls == b->uses_tls && strcasecmp(a->host, b->host) == 0 &&
           a->web_port == b->web_port &&
           (address_is_link(a) ? strcmp(a->web_path, b->web_path) == 0 : a->port == b->port);
}

void address_write_fields(Buffer *out, const Address *address) {
    field_text(out, "host", address->host);
    field_number(out, "port", (uint64_t)address->port);
    field_word(out, "tls", address->uses_tls ? "yes" : "no");
    field_text(out, "tls_ca", address->tls_ca);
    if (address->is_clear) field_word(out, "no_tls", "yes");
    if (!address_is_link(address)) return;
    field_number(out, "web_port", (uint64_t)address->web_port);
    field_text(out, "web_path", address->web_path);
}

void address_read_field(Address *address, const char *key, const char *value) {
    if (strcmp(key, "host") == 0) text_copy(address->host, sizeof address->host, value);
    if (strcmp(key, "port") == 0) scan_whole_integer(value, 1, MAX_PORT, &address->port);
    if (strcmp(key, "web_port") == 0) scan_whole_integer(value, 1, MAX_PORT, &address->web_port);
    if (strcmp(key, "web_path") == 0) text_copy(address->web_path, sizeof address->web_path, value);
    if (strcmp(key, "tls") == 0) address->uses_tls = strcmp(value, "yes") == 0;
    if (strcmp(key, "no_tls") == 0) address->is_clear = true;
    if (strcmp(key, "tls_ca") == 0) text_copy(address->tls_ca, sizeof address->tls_ca, value);
}
