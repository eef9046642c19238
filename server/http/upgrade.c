#include "server/http/upgrade.h"

#include <event2/keyvalq_struct.h>

#include "server/http/websocket.h"

const char *request_header(struct evhttp_request *request, const char *name) {
    const char *value = evhttp_find_header(evhttp_request_get_input_headers(request), name);
    return value ? value : "";
}

// Whether a header, which may be a list and may be repeated, has that word.
static bool header_has_token(struct evhttp_request *request, const char *name, const char *word) {
    const struct evkeyval *header = NULL;
    TAILQ_FOREACH (header, evhttp_request_get_input_headers(request), next) {
        if (strcasecmp(header->key, name) != 0) continue;
        for (const char *at = header->value; *(at += strspn(at, ", \t"));) {
            const size_t length = strcspn(at, ", \t");
            if (length == strlen(word) && strncasecmp(at, word, length) == 0) return true;
            at += length;
        }
    }
    return false;
}

// A URL's authority is its host and port.
static bool url_has_authority(const char *url, const char *authority) {
    const char *scheme_end = strstr(url, "://");
    const size_t length = strcspn(authority, "/, ");
    return scheme_end && length > 0 && strcspn(scheme_end + 3, "/") == length &&
           strncasecmp(scheme_end + 3, authority, length) == 0;
}

static bool has_pass(struct evhttp_request *request, const Site *site) {
    const char *query = strstr(evhttp_request_get_uri(request), "?pass=");
    return query && strcmp(query + strlen("?pass="), site->pass) == 0;
}

// A browser lets any site open a WebSocket to this server, and names that site in Origin. Other
// clients send no Origin. Many proxies hide the host that the browser asked for, so our own page
// also sends the token from /pass, which the browser lets no other site read.
static bool is_from_this_site(struct evhttp_request *request, const Site *site, Ip ip) {
    const char *origin = request_header(request, "Origin");
    return !*origin || url_has_authority(origin, request_header(request, "Host")) ||
           has_pass(request, site) ||
           (site->public_url && url_has_authority(origin, strstr(site->public_url, "://") + 3)) ||
           (networks_contain(site->proxies, ip) &&
            url_has_authority(origin, request_header(request, "X-Forwarded-Host")));
}

UpgradeRefusal upgrade_check(struct evhttp_request *request, const Site *site, Ip ip) {
    if (evhttp_request_get_command(request) != EVHTTP_REQ_GET ||
        !header_has_token(request, "Upgrade", "websocket") ||
        strcmp(request_header(request, "Sec-WebSocket-Version"), "13") != 0)
        return (UpgradeRefusal){HTTP_UPGRADE_REQUIRED,
                                "This is a WebSocket, of version 13. A proxy must pass on the "
                                "Upgrade and Connection headers."};
    if (!*request_header(request, "Host") || !header_has_token(request, "Connection", "upgrade") ||
        !websocket_key_is_valid(request_header(request, "Sec-WebSocket-Key")))
        return (UpgradeRefusal){HTTP_BADREQUEST, "An upgrade needs Host, Connection: Upgrade, and "
                                                 "a Sec-WebSocket-Key of 16 bytes in base 64."};
    if (!is_from_this_site(request, site, ip))
        return (UpgradeRefusal){
            HTTP_FORBIDDEN,
            "The page is from another site. Behind a proxy, pass on Host, or set --web-url."};
    return (UpgradeRefusal){0};
}

// Each proxy adds its own client's address, and anyone can forge what comes before that. So
// the visitor is the last address in the list that is not itself a trusted proxy.
Ip upgrade_visitor_ip(struct evhttp_request *request, const Site *site, Ip ip) {
    if (!networks_contain(site->proxies, ip)) return ip;
    Ip visitor = ip;
    const struct evkeyval *header = NULL;
    TAILQ_FOREACH (header, evhttp_request_get_input_headers(request), next) {
        if (strcasecmp(header->key, "X-Forwarded-For") != 0) continue;
        for (const char *at = header->value; *(at += strspn(at, ", \t")); at += strcspn(at, ",")) {
            Ip hop;
            if (!ip_read(at, strcspn(at, ","), &hop))
                visitor = ip;
            else if (!networks_contain(site->proxies, hop))
                visitor = hop;
        }
    }
    return visitor;
}
