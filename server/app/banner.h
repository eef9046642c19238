// What the server prints once it is ready: where it listens, and how people get in.
#pragma once

#include "server/net/listener.h"

typedef struct {
    Reach reach;
    const Listener *tcp;
    const Listener *tls;
    const Listener *web;
    const char *web_url; // NULL if there is none
    const char *db_path; // empty if there is none
} Banner;

void banner_print(const Banner *banner);
