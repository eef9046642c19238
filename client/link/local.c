// A link to a server inside this process.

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
    problem_describe(problem, "out of memory");
    Local *local = malloc(sizeof *local);
    if (!local) return NULL;
    const EmbeddedConfig config = {EMBEDDED_PLAYER, NULL,           events.context,
                                   events.on_up,    events.on_line, events.on_down};
    *local =
        (Local){{.send = local_send, .close = local_close}, embedded_open(base, &config, problem)};
    if (local->server) return &local->link;
    free(local);
    return NULL;
}
