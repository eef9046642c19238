// The verbs that are sent to the server as operator's commands, with little or no change.

#include "common/os/files.h"
#include "tools/admin/verbs.h"

#define WHO_COLUMNS "%-10s  %-15s  %-8s  %-15s  %s%s\n"

static void print_connection(void *context UNUSED, const Message *row) {
    char game[32] = "-";
    if (message_has(row, "game")) snprintf(game, sizeof game, "%s", message_text(row, "game"));
    if (message_has(row, "watching"))
        snprintf(game, sizeof game, "%s, watching", message_text(row, "watching"));
    printf(WHO_COLUMNS, message_text(row, "connection"), message_text(row, "address"),
           message_has(row, "player") ? message_text(row, "player") : "-", game,
           message_has(row, "muted") ? "(muted) " : "", message_text(row, "name"));
}

bool admin_who(const Request *request, Problem *problem) {
    if (!console_open(request->db, OFFLINE_FAIL, problem)) return false;
    printf(WHO_COLUMNS, "connection", "address", "player", "game", "", "name");
    return console_ask_pages("WHO", print_connection, problem);
}

static const char *const game_keys[] = {"game",     "phase",  "round",    "n",
                                        "k",        "rules",  "vs",       "x_name",
                                        "x_player", "o_name", "o_player", "tournament"};

static void print_game(void *context, const Message *row) {
    const char *fields[COUNT_OF(game_keys)];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = message_text(row, game_keys[i]);
    print_csv_row(context, fields, COUNT_OF(fields));
}

bool admin_games(const Request *request, Problem *problem) {
    // Live games are loaded only when the file is opened for writing, which would upgrade an older
    // one. A missing file is opened for reading, so that it is not created.
    if (offline_has_older_format(request->db))
        return FAIL(problem,
                    "%s is from an older version, and listing its games would upgrade it. Start "
                    "the new server on it first",
                    request->db);
    if (!console_open(request->db, file_stamp(request->db).exists ? OFFLINE_WRITE : OFFLINE_READ,
                      problem))
        return false;
    print_csv_row(NULL, game_keys, COUNT_OF(game_keys));
    return console_ask_pages("LIVE", print_game, problem);
}

static bool print_fields(const char *command, Problem *problem) {
    Message reply;
    if (!console_ask(command, "", &reply, problem)) return false;
    for (size_t i = 0; i < reply.field_count; i++)
        printf("%s: %s\n", reply.fields[i].key, reply.fields[i].value);
    return true;
}

bool admin_status(const Request *request, Problem *problem) {
    if (!console_open(request->db, OFFLINE_FAIL, problem)) return false;
    printf("database: %s\n", request->db);
    return print_fields("HELLO 1", problem) && print_fields("STATS", problem);
}

// The shell has taken the quotes off a value with spaces, so they are put back.
bool admin_tournament(const Request *request, Problem *problem) {
    LOCAL Buffer options = {0};
    Message reply;
    for (size_t i = 0; i < request->word_count; i++) {
        const char *word = request->words[i];
        const char *equals = strchr(word, '=');
        char key[32];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
        if (equals)
            field_text(&options, key, equals + 1);
        else
            buffer_printf(&options, " %s", word);
    }
    return console_open(request->db, OFFLINE_WRITE, problem) &&
           console_ask("TOURNAMENT", buffer_text(&options), &reply, problem) &&
           puts(message_text(&reply, "tournament")) >= 0;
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
    static const char *const needs_server[] = {"kick", "announce", "set", "begin", NULL};
    const bool is_live = word_find(needs_server, request->verb) != NO_WORD;
    LOCAL Buffer words = {0};
    Message reply;
    for (size_t i = 0; i < request->word_count; i++)
        buffer_printf(&words, " %s", request->words[i]);
    if (!console_open(request->db, is_live ? OFFLINE_FAIL : OFFLINE_WRITE, problem) ||
        !console_ask(request->verb, buffer_text(&words), &reply, problem))
        return false;
    print_reply(request->verb, &reply);
    if (strcmp(request->verb, "ban") == 0 && message_has(&reply, "address"))
        fprintf(stderr,
                "ttt-admin: That keeps out everyone who shares the address, members too. To undo "
                "it: ttt-admin unban %s\n",
                message_text(&reply, "address"));
    return true;
}
