// A link to a server inside this process.
#include <stdlib.h>

#include "client/link/link.h"
#include "server/embedded.h"

typedef struct {
    Link link;
    Embedded *server;
    LinkEvents events;
} Local;

static void local_send(Link *link, const char *bytes, size_t size) {
    embedded_send(CONTAINER_OF(link, Local, link)->server, bytes, size);
}

static void local_close(Link *link) {
    Local *local = CONTAINER_OF(link, Local, link);
    embedded_close(local->server);
    free(local);
}

static void on_open(void *local) {
    const LinkEvents *events = &((const Local *)local)->events;
    events->on_up(events->context, &(Fingerprint){{0}});
}

static void on_line(void *local, char *line) {
    const LinkEvents *events = &((const Local *)local)->events;
    events->on_line(events->context, line);
}

static void on_failure(void *local, const char *cause) {
    const LinkEvents *events = &((const Local *)local)->events;
    events->on_down(events->context, cause);
}

Link *link_local(struct event_base *base, LinkEvents events, Problem *problem) {
    problem_describe(problem, "out of memory");
    Local *local = malloc(sizeof *local);
    if (!local) return NULL;
    const EmbeddedConfig config = {EMBEDDED_PLAYER, NULL, local, on_open, on_line, on_failure};
    *local = (Local){{local_send, local_close}, embedded_open(base, &config, problem), events};
    if (local->server) return &local->link;
    free(local);
    return NULL;
}
