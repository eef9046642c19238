// The web port: the page, its WebSocket, and the probes for a monitor.
// A build without it links http_absent.c instead of http.c and the files that it uses.
#pragma once

#include "server/app/group_commit.h"
#include "server/net/listener.h"

typedef struct Http Http;

typedef struct {
    Binding binding;
    int port;
    const char *public_url; // NULL if there is none; must outlive the Http
} HttpConfig;

// Opens the listener, which stays the caller's to close. A process has at most one.
Http *http_open(Listener *listener, Net *net, const GroupCommit *keeper, HttpConfig config,
                Problem *problem);

// After the listener and all connections are closed.
void http_free(Http *http);
