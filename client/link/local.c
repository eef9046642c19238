// A link to a server inside this process.
#include <stdlib.h>

#include "client/link/link.h"
#include "server/embedded.h"

typedef struct {
    Link link;
    Embedded *server;
} Local;

static void local_send(Link *link, const char *bytes, size_t size) {
    embedded_send(CONTAINER_OF(link, Local, link)->server, bytes, size);
}

static void local_close(Link *link) {
    Local *local = CONTAINER_OF(link, Local, link);
    embedded_close(local->server);
    free(local);
}

Link *link_local(struct event_base *base, LinkEvents events, Problem *problem) {
    const EmbeddedConfig config = {.role = EMBEDDED_PLAYER,
                                   .context = events.context,
                                   .on_open = events.on_up,
                                   .on_line = events.on_line,
                                   .on_failure = events.on_down};
    problem_describe(problem, "out of memory");
    Local *local = malloc(sizeof *local);
    if (!local) return NULL;
    *local = (Local){{local_send, local_close}, embedded_open(base, &config, problem)};
    if (local->server) return &local->link;
    free(local);
    return NULL;
}
