#include "client/link/address.h"

#include <strings.h>

#include "common/rules/limits.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/wire/fields.h"

static bool read_host(Address *address, const char *host, size_t length, Problem *problem) {
    if (length > MAX_HOST_BYTES || text_check(host, length) != TEXT_OK ||
        strcspn(host, " \t/") < length)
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
        return FAIL(problem, "That is a link for a browser. Give the server as HOST or HOST:PORT.");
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

bool address_is_loopback(const Address *address) {
    return strcasecmp(address->host, "localhost") == 0 || strcmp(address->host, "::1") == 0 ||
           strncmp(address->host, "127.", 4) == 0;
}

bool address_is_same_server(const Address *a, const Address *b) {
    return a->port == b->port && a->uses_tls == b->uses_tls &&
           (strcasecmp(a->host, b->host) == 0 ||
            (address_is_loopback(a) && address_is_loopback(b)));
}

void address_write_fields(Buffer *out, const Address *address) {
    field_text(out, "host", address->host);
    field_number(out, "port", (uint64_t)address->port);
    field_word(out, "tls", address->uses_tls ? "yes" : "no");
    field_text(out, "tls_ca", address->tls_ca);
}

void address_read_field(Address *address, const char *key, const char *value) {
    if (strcmp(key, "host") == 0) text_copy(address->host, sizeof address->host, value);
    if (strcmp(key, "port") == 0) scan_whole_integer(value, 1, MAX_PORT, &address->port);
    if (strcmp(key, "tls") == 0) address->uses_tls = strcmp(value, "yes") == 0;
    if (strcmp(key, "tls_ca") == 0) text_copy(address->tls_ca, sizeof address->tls_ca, value);
}
