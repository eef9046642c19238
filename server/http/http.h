// The web port: the page, its WebSocket, and the probes for a monitor.
// A build without it links http_absent.c instead of http.c and the files that it uses.
#pragma once

#include <event2/buffer.h>

#include "server/net/tls.h"

typedef struct Http Http;

// What /healthz and /metrics report.
typedef struct {
    const void *context;
    bool (*is_healthy)(const void *context);
    void (*write_metrics)(const void *context, struct evbuffer *out);
} Monitor;

typedef struct {
    Binding binding;
    int port;
    const char *public_url; // NULL if there is none; must outlive the Http
    Monitor monitor;
    Networks proxies; // whose forwarding headers are believed
    Networks exempt;  // from the limits on one address
    Tls *tls;         // the operator's certificate; NULL for the port that also takes plain HTTP
} HttpConfig;

// Opens the listener, which the caller must close.
Http *http_open(Listener *listener, Net *net, HttpConfig config, Problem *problem);

// Call this after the listener and all connections are closed.
void http_free(Http *http);
