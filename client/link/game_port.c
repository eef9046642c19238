// Asks the server behind a link for its game port, under which keys and seats are saved.
#include <event2/event.h>
#include <string.h>

#include "client/link/link.h"
#include "common/rules/limits.h"
#include "common/util/util.h"
#include "common/wire/message.h"

typedef struct {
    Link *link;
    bool is_done;
    int port;
} Inquiry;

static void on_up(void *context) {
    Link *link = ((Inquiry *)context)->link;
    link->send(link, "HELLO 1\n", strlen("HELLO 1\n"));
}

static void on_line(void *context, char *line) {
    Inquiry *inquiry = context;
    Message reply;
    if (inquiry->is_done || !message_read(line, &reply) || reply.kind == MESSAGE_COMMENT) return;
    inquiry->is_done = true;
    // Servers before 1.1 do not say.
    if (reply.kind == MESSAGE_OK)
        inquiry->port = message_has(&reply, "port")
                            ? (int)smaller(message_number(&reply, "port"), MAX_PORT)
                            : DEFAULT_PORT;
}

static void on_down(void *inquiry, const char *cause) {
    (void)cause; // the session will meet it too, and say so
    ((Inquiry *)inquiry)->is_done = true;
}

int link_ask_game_port(const Address *address) {
    Inquiry inquiry = {0};
    Problem unused;
    struct event_base *base = event_base_new();
    if (!base) return 0;
    inquiry.link =
        link_remote(base, address, (LinkEvents){&inquiry, on_up, on_line, on_down}, &unused);
    while (inquiry.link && !inquiry.is_done && event_base_loop(base, EVLOOP_ONCE) == 0) {
    }
    if (inquiry.link) inquiry.link->close(inquiry.link);
    event_base_free(base);
    return inquiry.port;
}
