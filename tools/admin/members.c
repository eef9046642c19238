// The verbs that make keys, and print them as CSV.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "common/files/csv_row.h"
#include "common/os/files.h"
#include "common/os/system.h"
#include "common/util/text.h"
#include "common/wire/keys.h"
#include "common/wire/names.h"
#include "tools/admin/console.h"
#include "tools/admin/newcomers.h"
#include "tools/admin/verbs.h"

// Finds where members log in. Leaves `link` empty if the server has no page.
static bool find_login_link(Console *console, Buffer *link, Problem *problem) {
    Message hello;
    if (!console_ask_words(console, "HELLO", "1", &hello, problem) ||
        !hello_is_current(&hello, problem))
        return false;
    if (message_has(&hello, "page")) buffer_printf(link, "%s#/login", message_text(&hello, "page"));
    return true;
}

// `id` is NULL if there is no such column.
static void add_member_row(Buffer *out, const Message *reply, const char *key, Buffer *link,
                           const char *id) {
    if (out->length == 0)
        buffer_printf(out, "name,player,key%s%s\n", link->length ? ",link" : "", id ? ",id" : "");
    csv_add_text(out, message_text(reply, "name"));
    buffer_printf(out, ",%s,%s", message_text(reply, "player"), key);
    if (link->length) {
        buffer_add_char(out, ',');
        csv_add_text(out, buffer_text(link));
    }
    if (id) {
        buffer_add_char(out, ',');
        csv_add_text(out, id);
    }
    buffer_add_char(out, '\n');
}

static bool make_output_private(Problem *problem) {
    return file_make_private(STDOUT_FILENO) ||
           FAIL(problem,
                "other users could read the keys in that file, and it cannot be made private: %s",
                strerror(errno));
}

// The output is the only copy of the keys, so a file is synced. A terminal or a pipe cannot be.
static bool print_keys(Buffer *rows, Problem *problem) {
    return (!rows->failed && fputs(buffer_text(rows), stdout) >= 0 && fflush(stdout) == 0 &&
            (fsync(STDOUT_FILENO) == 0 || errno == EINVAL || errno == ENOTSUP)) ||
           FAIL(problem, "cannot write the keys: %s", strerror(errno));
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
        bool is_repeat = false;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_repeat |= strcmp(request->words[earlier], request->words[i]) == 0;
        if (!is_repeat || !request->is_dry_run) buffer_add(members, &member, sizeof member);
    }
    if (!request->roster) return true;
    const int fd = strcmp(request->roster, "-") == 0 ? dup(STDIN_FILENO)
                                                     : open(request->roster, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return FAIL(problem, "%s: %s", request->roster, strerror(errno));
    Buffer notes = {0};
    const bool is_read = roster_read(fd, request->columns, members, &notes, &cause);
    for (const char *line = buffer_text(&notes); is_read && *line; line = strchr(line, '\n') + 1)
        fprintf(stderr, "ttt-admin: %.*s\n", (int)strcspn(line, "\n"), line);
    buffer_free(&notes);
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

// An import is all or nothing, but each member is a command of their own. So the keys are printed
// only at the end, and after a failure those who were added are deleted again.
typedef struct {
    Console *console;
    Buffer link;
    Buffer rows;
    Buffer new_players; // their ids, each with its terminator
    size_t known_count;
} Import;

static bool add_members(Import *import, const Buffer *arrivals, bool shows_ids, Problem *problem) {
    const Arrival *all = (const void *)arrivals->data;
    for (size_t i = 0; i < arrivals->length / sizeof *all; i++) {
        const Member *listed = &all[i].listed;
        const Member *known_as = &all[i].known_as;
        const char *id = known_as->id[0] ? known_as->id : listed->id;
        Buffer command = {0};
        Message reply;
        buffer_add_text(&command, "ADD");
        field_text(&command, "name", known_as->name);
        if (known_as->id[0])
            field_text(&command, "id", id);
        else if (*id)
            field_text(&command, "new_id", id);
        if (!console_ask(import->console, &command, NULL, NULL, &reply, problem)) return false;
        add_member_row(&import->rows, &reply, message_text(&reply, "key"), &import->link,
                       shows_ids ? id : NULL);
        const char *player = message_text(&reply, "player");
        if (message_has(&reply, "key"))
            buffer_add(&import->new_players, player, strlen(player) + 1);
        else
            import->known_count++;
        if (listed->id[0] && known_as->id[0] && !message_field_is(&reply, "name", listed->name))
            warn_of_other_name(listed, &reply);
    }
    return print_keys(&import->rows, problem);
}

static void take_back(Import *import, Problem *problem) {
    const Problem cause = *problem;
    Message reply;
    const Buffer *players = &import->new_players;
    size_t at = 0;
    while (at < players->length &&
           console_ask_words(import->console, "FORGET", players->data + at, &reply, problem))
        at += strlen(players->data + at) + 1;
    if (at == players->length) {
        problem_describe(problem, "nobody was added: %s", cause.text);
        return;
    }
    fputs(buffer_text(&import->rows), stdout);
    problem_describe(problem,
                     "those printed from %s on were added, and could not be taken back. Add the "
                     "list again for the rest. The cause: %s",
                     players->data + at, cause.text);
}

static bool import_members(const Request *request, const Buffer *arrivals, Problem *problem) {
    if (!make_output_private(problem)) return false;
    sigset_t interruptions;
    sigemptyset(&interruptions);
    sigaddset(&interruptions, SIGINT);
    sigaddset(&interruptions, SIGHUP);
    sigaddset(&interruptions, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interruptions, NULL);
    Import import = {.console = console_open(request->db, OFFLINE_WRITE, problem)};
    const bool is_done = import.console && find_login_link(import.console, &import.link, problem) &&
                         add_members(&import, arrivals, request->shows_ids, problem);
    if (!is_done && import.console) take_back(&import, problem);
    if (is_done && import.known_count > 0)
        fprintf(
            stderr,
            "ttt-admin: Rows with no key (%zu) were members already, and their keys still work. "
            "For a lost key, use rekey. For two people of one name, add an id column.\n",
            import.known_count);
    console_close(import.console);
    buffer_free(&import.link);
    buffer_free(&import.rows);
    buffer_free(&import.new_players);
    return is_done;
}

static void print_newcomers(const Buffer *arrivals) {
    const Arrival *all = (const void *)arrivals->data;
    puts("name,id");
    for (size_t i = 0; i < arrivals->length / sizeof *all; i++)
        if (!all[i].is_member)
            print_csv_row(NULL, (const char *const[]){all[i].listed.name, all[i].listed.id}, 2);
}

bool admin_add(const Request *request, Problem *problem) {
    Buffer members = {0};
    Buffer arrivals = {0};
    Problem cause;
    const bool is_done = list_members(request, &members, problem) &&
                         (newcomers_find(request->db, &members, &arrivals, &cause) ||
                          FAIL(problem, "nobody was added: %s", cause.text)) &&
                         (request->is_dry_run || import_members(request, &arrivals, problem));
    if (is_done && request->is_dry_run) print_newcomers(&arrivals);
    buffer_free(&members);
    buffer_free(&arrivals);
    return is_done;
}

// The key is printed before it is set. So if it cannot be printed, the old one still works.
static bool rekey(Console *console, const char *player, Buffer *link, Buffer *rows,
                  Problem *problem) {
    const Key key = key_new(SYSTEM_RANDOM);
    Message reply;
    Problem cause;
    if (!find_login_link(console, link, problem) ||
        !console_ask_words(console, "PLAYER", player, &reply, problem))
        return false;
    add_member_row(rows, &reply, key.text, link, NULL);
    if (!print_keys(rows, &cause)) return FAIL(problem, "%s. The old key still works", cause.text);
    Buffer command = {0};
    buffer_printf(&command, "REKEY %s key=%s", message_text(&reply, "player"), key.text);
    return console_ask(console, &command, NULL, NULL, &reply, &cause) ||
           FAIL(problem, "the printed key is not confirmed, so run this again. The cause: %s",
                cause.text);
}

bool admin_rekey(const Request *request, Problem *problem) {
    Buffer link = {0};
    Buffer rows = {0};
    Console *console =
        make_output_private(problem) ? console_open(request->db, OFFLINE_WRITE, problem) : NULL;
    const bool is_done = console && rekey(console, request->words[0], &link, &rows, problem);
    console_close(console);
    buffer_free(&link);
    buffer_free(&rows);
    return is_done;
}
