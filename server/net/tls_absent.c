#include "server/net/tls.h"

const Service tls_service = {.flag = "--tls-port"};

Tls *tls_new(Net *net, const char *certificate_path, const char *key_path, Problem *problem) {
    (void)net, (void)certificate_path, (void)key_path;
    tls_reload(NULL, problem);
    return NULL;
}

bool tls_reload(Tls *tls, Problem *problem) {
    (void)tls;
    return FAIL(problem, "--tls-port: this build has no TLS. Build it with -DTTT_TLS=ON.");
}

void tls_free(Tls *tls) {
    (void)tls;
}
