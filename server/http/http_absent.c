#include "server/http/http.h"

Http *http_open(Listener *listener, Net *net, HttpConfig config, Problem *problem) {
    (void)listener, (void)net, (void)config;
    problem_describe(problem,
                     "--web-port: this build has no web page. Build it with -DTTT_WEB=ON.");
    return NULL;
}

void http_free(Http *http) {
    (void)http;
}
