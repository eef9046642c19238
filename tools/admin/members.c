// The verbs that print CSV for an organiser: members with their keys, and a tournament's table.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "common/files/csv_row.h"
#include "common/os/system.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/wire/names.h"
#include "tools/admin/console.h"
#include "tools/admin/roster.h"
#include "tools/admin/verbs.h"

static bool ask(Console *console, const char *verb, const char *word, RowHandler *on_row,
                Message *reply, Problem *problem) {
    Buffer command = {0};
    buffer_printf(&command, "%s %s", verb, word);
    return console_ask(console, &command, on_row, NULL, reply, problem);
}

// Finds the web page's URL. Leaves `page` empty if the server has none.
static bool find_page(Console *console, Buffer *page, Problem *problem) {
    Message hello;
    char host[256];
    if (!ask(console, "HELLO", "1", NULL, &hello, problem)) return false;
    if (message_has(&hello, "web_url"))
        buffer_add_text(page, message_text(&hello, "web_url"));
    else if (message_has(&hello, "web_port"))
        buffer_printf(page, "http://%s:%s/",
                      message_has(&hello, "web_host") ? message_text(&hello, "web_host")
                                                      : outward_address(host, sizeof host),
                      message_text(&hello, "web_port"));
    return true;
}

// Flushes each row at once, so that a later failure cannot lose a key that the server has made.
static void print_member(const Message *reply, Buffer *page, bool is_first) {
    const char *key = message_text(reply, "key");
    Buffer row = {0};
    if (is_first) puts(page->length ? "name,player,key,link" : "name,player,key");
    csv_add_text(&row, message_text(reply, "name"));
    buffer_printf(&row, ",%s,%s%s", message_text(reply, "player"), key, page->length ? "," : "");
    if (page->length && *key) buffer_printf(&row, "%s#key=%s", buffer_text(page), key);
    puts(buffer_text(&row));
    fflush(stdout);
    buffer_free(&row);
}

static bool list_members(const Request *request, Buffer *members, Problem *problem) {
    Problem cause;
    for (size_t i = 0; i < request->word_count; i++) {
        char text[MAX_COMMAND_BYTES];
        Member member = {0};
        text_copy(text, sizeof text, request->words[i]);
        if (!name_is_valid(text_trim(text), &cause))
            return FAIL(problem, "nobody was added. Name %zu: %s", i + 1, cause.text);
        text_copy(member.name, sizeof member.name, text_trim(text));
        buffer_add(members, &member, sizeof member);
    }
    if (!request->roster) return true;
    const int fd = strcmp(request->roster, "-") == 0 ? dup(STDIN_FILENO)
                                                     : open(request->roster, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return FAIL(problem, "%s: %s", request->roster, strerror(errno));
    Problem note = {""};
    const bool is_read = roster_read(fd, members, &note, &cause);
    if (is_read && note.text[0]) fprintf(stderr, "ttt-admin: %s\n", note.text);
    close(fd);
    return is_read || FAIL(problem, "nobody was added. %s: %s", request->roster, cause.text);
}

static void warn_of_other_name(const Member *listed, const Message *reply) {
    Problem warning;
    problem_describe(&warning,
                     "The id %s belongs to %s, %s, so %s was not added. If they are one person, "
                     "rename changes the name. If not, give another id.",
                     listed->id, message_text(reply, "player"), message_text(reply, "name"),
                     listed->name);
    fprintf(stderr, "ttt-admin: %s\n", warning.text);
}

static bool add_members(Console *console, const Buffer *members, Buffer *page, Problem *problem) {
    const Member *all = (const void *)members->data;
    size_t known_count = 0;
    for (size_t i = 0; i < members->length / sizeof *all; i++) {
        Buffer command = {0};
        Message reply;
        buffer_add_text(&command, "ADD");
        field_text(&command, "name", all[i].name);
        if (all[i].id[0]) field_text(&command, "id", all[i].id);
        if (!console_ask(console, &command, NULL, NULL, &reply, problem)) return false;
        print_member(&reply, page, i == 0);
        if (ferror(stdout))
            return FAIL(problem, "cannot write the keys, so the rest were not added");
        if (!message_has(&reply, "key")) known_count++;
        if (all[i].id[0] && strcmp(message_text(&reply, "name"), all[i].name) != 0)
            warn_of_other_name(&all[i], &reply);
    }
    if (known_count > 0)
        fprintf(
            stderr,
            "ttt-admin: Rows with no key (%zu) were members already, and their keys still work. "
            "For a lost key, use rekey. For two people of one name, add an id column.\n",
            known_count);
    return true;
}

bool admin_add(const Request *request, Problem *problem) {
    Buffer members = {0};
    Buffer page = {0};
    Console *console = list_members(request, &members, problem)
                           ? console_open(request->db, OFFLINE_WRITE, problem)
                           : NULL;
    const bool is_done = console && find_page(console, &page, problem) &&
                         add_members(console, &members, &page, problem);
    console_close(console);
    buffer_free(&members);
    buffer_free(&page);
    return is_done;
}

bool admin_rekey(const Request *request, Problem *problem) {
    Buffer page = {0};
    Message reply;
    Console *console = console_open(request->db, OFFLINE_WRITE, problem);
    const bool is_done = console && find_page(console, &page, problem) &&
                         ask(console, "REKEY", request->words[0], NULL, &reply, problem);
    if (is_done) print_member(&reply, &page, true);
    console_close(console);
    buffer_free(&page);
    return is_done;
}

static const char *const standing_keys[] = {"rank", "name",  "player", "points",
                                            "wins", "draws", "losses", "tiebreak"};

static void add_standing(void *table, const Message *row) {
    for (size_t i = 0; i < COUNT_OF(standing_keys); i++) {
        csv_add_text(table, row ? message_text(row, standing_keys[i]) : standing_keys[i]);
        buffer_add_char(table, i + 1 < COUNT_OF(standing_keys) ? ',' : '\n');
    }
}

bool admin_standings(const Request *request, Problem *problem) {
    Buffer table = {0};
    Buffer command = {0};
    Message reply;
    Console *console = console_open(request->db, OFFLINE_READ, problem);
    if (!console) return false;
    char text[MAX_COMMAND_BYTES];
    text_copy(text, sizeof text, request->words[0]);
    add_standing(&table, NULL);
    buffer_printf(&command, "STANDINGS %s", scan_pasted_code(text));
    const bool is_done = console_ask(console, &command, add_standing, &table, &reply, problem);
    if (is_done) fputs(buffer_text(&table), stdout);
    if (is_done && strcmp(message_text(&reply, "phase"), "done") != 0)
        fputs("ttt-admin: That tournament is not over yet.\n", stderr);
    console_close(console);
    buffer_free(&table);
    return is_done;
}
