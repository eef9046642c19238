#include "server/http/http.h"

Http *http_open(Listener *listener UNUSED, Net *net UNUSED, HttpConfig config, Problem *problem) {
    problem_describe(problem, "%s: this build has no web page. Build it with -DTTT_WEB=ON.",
                     config.tls ? "--https-port" : "--web-port");
    return NULL;
}

void http_free(Http *http UNUSED) {
}
