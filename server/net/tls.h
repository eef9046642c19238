// The protocol over TLS. A build without it links tls_absent.c instead of tls.c.
#pragma once

#include "server/net/listener.h"

typedef struct Tls Tls;

// This service's context is a Tls.
extern const Service tls_service;

// The paths must outlive the Tls.
Tls *tls_new(Net *net, const char *certificate_path, const char *key_path, Problem *problem);

// Reads both files again, for new connections. On failure the old certificate stays.
bool tls_reload(Tls *tls, Problem *problem);
void tls_free(Tls *tls);
