// ttt-server's command line.
#pragma once

#include "server/net/listener.h"
#include "server/store/store.h"

enum { NO_PORT = -1, MAX_URL_BYTES = 400 };

typedef struct {
    CoreConfig core;
    Binding binding;
    int port;
    int tls_port;
    int web_port;
    int https_port;
    char web_url[MAX_URL_BYTES + 2];
    const char *tls_certificate;
    const char *tls_key;
    const char *db; // NULL for the default
    Sync sync;
    int keep_days;
    int max_connections; // 0 for as many as there are descriptors
    int max_per_address;
    Networks exempt;
    Networks proxies;
    int threads;
} Options;

// Exits after --help, --version or wrong usage.
const Options *options_parse(int argc, char **argv);
