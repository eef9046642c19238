// The verbs that are sent to the server unchanged, as operator's commands.
#include <stdio.h>

#include "common/rules/words.h"
#include "tools/admin/console.h"
#include "tools/admin/verbs.h"

#define WHO_COLUMNS "%-10s  %-15s  %-8s  %-15s  %s%s\n"

static void print_connection(void *context, const Message *row) {
    (void)context;
    char game[32] = "-";
    if (message_has(row, "game")) snprintf(game, sizeof game, "%s", message_text(row, "game"));
    if (message_has(row, "watching"))
        snprintf(game, sizeof game, "%s, watching", message_text(row, "watching"));
    printf(WHO_COLUMNS, message_text(row, "connection"), message_text(row, "address"),
           message_has(row, "player") ? message_text(row, "player") : "-", game,
           message_has(row, "muted") ? "(muted) " : "", message_text(row, "name"));
}

bool admin_who(const Request *request, Problem *problem) {
    Console *console = console_open(request->db, OFFLINE_FAIL, problem);
    Message reply = {0};
    bool is_done = console != NULL;
    if (console) printf(WHO_COLUMNS, "connection", "address", "player", "game", "", "name");
    for (bool has_more = true; is_done && has_more; has_more = message_has(&reply, "earlier")) {
        Buffer command = {0};
        buffer_add_text(&command, "WHO");
        if (message_has(&reply, "earlier"))
            field_word(&command, "earlier", message_text(&reply, "earlier"));
        is_done = console_ask(console, &command, print_connection, NULL, &reply, problem);
    }
    console_close(console);
    return is_done;
}

static void print_reply(const char *verb, const Message *reply) {
    printf("Done: %s", verb);
    for (size_t i = 0; i < reply->field_count; i++)
        if (strcmp(reply->fields[i].key, "count") != 0)
            printf(" %s %s", reply->fields[i].key, reply->fields[i].value);
    if (message_has(reply, "count"))
        printf(". Connections reached: %s", message_text(reply, "count"));
    puts(".");
}

bool admin_command(const Request *request, Problem *problem) {
    static const char *const needs_server[] = {"kick", "announce", "set", NULL};
    Console *console = console_open(
        request->db,
        word_find(needs_server, request->verb) != NO_WORD ? OFFLINE_FAIL : OFFLINE_WRITE, problem);
    if (!console) return false;
    Buffer command = {0};
    Message reply;
    buffer_add_text(&command, request->verb);
    for (size_t i = 0; i < request->word_count; i++)
        buffer_printf(&command, " %s", request->words[i]);
    const bool is_done = console_ask(console, &command, NULL, NULL, &reply, problem);
    if (is_done) print_reply(request->verb, &reply);
    console_close(console);
    return is_done;
}
