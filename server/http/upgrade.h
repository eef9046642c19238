// Decides whether a request may become a WebSocket, and which address it really comes from.
#pragma once

#include <event2/http.h>

#include "common/util/ip.h"

typedef struct {
    const char *public_url; // NULL if there is none
    const Networks *proxies;
    const char *pass; // a random token from /pass, which only a page of this site can read
} Site;

typedef struct {
    int status; // 0 if the upgrade may go ahead
    const char *cause;
} UpgradeRefusal;

enum { HTTP_FORBIDDEN = 403, HTTP_UPGRADE_REQUIRED = 426 };

// `ip` is the socket's peer.
UpgradeRefusal upgrade_check(struct evhttp_request *request, const Site *site, Ip ip);

// The visitor's own address: the socket's peer, unless that is a trusted proxy.
Ip upgrade_visitor_ip(struct evhttp_request *request, const Site *site, Ip ip);

// Returns an empty string if the header is absent.
const char *request_header(struct evhttp_request *request, const char *name);
