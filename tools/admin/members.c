// The verbs that make keys, and print them as CSV.
#include <libgen.h>
#include <signal.h>
#include <sys/file.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "common/wire/keys.h"
#include "common/wire/names.h"
#include "tools/admin/roster.h"
#include "tools/admin/verbs.h"

// Finds where members log in. Leaves `link` empty if the server has no page.
static bool find_login_link(Buffer *link, Problem *problem) {
    Message hello;
    if (!console_ask("HELLO", "1", &hello, problem) || !hello_is_current(&hello, problem))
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
        for (size_t at = 0; at < members->length; at += sizeof member)
            is_repeat |= strcmp(members->data + at, member.name) == 0;
        if (!is_repeat) buffer_add(members, &member, sizeof member);
    }
    if (!request->roster) return true;
    const int fd = strcmp(request->roster, "-") == 0 ? dup(STDIN_FILENO)
                                                     : open(request->roster, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return FAIL(problem, "%s: %s", request->roster, strerror(errno));
    LOCAL Buffer notes = {0};
    const bool is_read = roster_read(fd, request->columns, members, &notes, &cause);
    for (const char *line = buffer_text(&notes); is_read && *line; line = strchr(line, '\n') + 1)
        fprintf(stderr, "ttt-admin: %.*s\n", (int)strcspn(line, "\n"), line);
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
    Buffer link;
    Buffer rows;
    Buffer new_players; // their ids, each with its terminator
    size_t known_count;
    bool is_in_doubt; // a command got no answer
} Import;

enum { SENT_TOGETHER = 100 }; // and so stored by one commit

static const char *id_of(const Arrival *arrival) {
    return arrival->known_as.id[0] ? arrival->known_as.id : arrival->listed.id;
}

static bool queue_member(const Arrival *arrival, Problem *problem) {
    LOCAL Buffer command = {0};
    buffer_add_text(&command, arrival->is_member ? "ADD" : "ADD new=yes");
    field_text(&command, "name", arrival->known_as.name);
    if (*id_of(arrival))
        field_text(&command, arrival->known_as.id[0] ? "id" : "new_id", id_of(arrival));
    return console_queue(buffer_text(&command), problem);
}

static bool await_member(Import *import, const Arrival *arrival, bool shows_ids, Problem *problem) {
    const Member *listed = &arrival->listed;
    Message reply;
    if (!console_await(NULL, NULL, &reply, problem)) {
        import->is_in_doubt = reply.kind != MESSAGE_ERR;
        return false;
    }
    add_member_row(&import->rows, &reply, message_text(&reply, "key"), &import->link,
                   shows_ids ? id_of(arrival) : NULL);
    const char *player = message_text(&reply, "player");
    if (message_has(&reply, "key"))
        buffer_add(&import->new_players, player, strlen(player) + 1);
    else
        import->known_count++;
    if (listed->id[0] && arrival->known_as.id[0] && !message_field_is(&reply, "name", listed->name))
        warn_of_other_name(listed, &reply);
    return true;
}

// After a refusal, the replies that are under way are still read, to learn who was added.
static bool add_members(Import *import, const Buffer *arrivals, bool shows_ids, Problem *problem) {
    const Arrival *all = (const void *)arrivals->data;
    const size_t count = arrivals->length / sizeof *all;
    bool is_done = true;
    for (size_t sent = 0, read = 0; is_done && sent < count;) {
        for (; sent < count && sent < read + SENT_TOGETHER; sent++)
            if (!queue_member(&all[sent], problem)) return false;
        for (; read < sent && !import->is_in_doubt; read++)
            is_done &= await_member(import, &all[read], shows_ids, problem);
    }
    return is_done && print_keys(&import->rows, problem);
}

static bool take_back(Import *import, Problem *problem) {
    const Problem cause = *problem;
    const Buffer *players = &import->new_players;
    Message reply;
    size_t at = 0;
    while (!import->is_in_doubt && at < players->length &&
           console_ask("FORGET", players->data + at, &reply, problem))
        at += strlen(players->data + at) + 1;
    if (at == players->length && !import->is_in_doubt)
        return FAIL(problem, "nobody was added: %s", cause.text);
    fputs(buffer_text(&import->rows), stdout);
    if (import->is_in_doubt)
        return FAIL(problem,
                    "%s. Any who are printed were added. Add the list again, and use rekey for "
                    "whoever gets a key neither time",
                    cause.text);
    return FAIL(problem,
                "those printed from %s on were added, and could not be taken back. Add the "
                "list again for the rest. The cause: %s",
                players->data + at, cause.text);
}

static bool import_members(const Request *request, const Buffer *arrivals, Problem *problem) {
    static Import import;
    sigset_t interruptions;
    sigemptyset(&interruptions);
    sigaddset(&interruptions, SIGINT);
    sigaddset(&interruptions, SIGHUP);
    sigaddset(&interruptions, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interruptions, NULL);
    if (!make_output_private(problem) || !console_open(request->db, OFFLINE_WRITE, problem))
        return false;
    if (!find_login_link(&import.link, problem) ||
        !add_members(&import, arrivals, request->shows_ids, problem))
        return take_back(&import, problem);
    if (import.known_count > 0)
        fprintf(
            stderr,
            "ttt-admin: Rows with no key (%zu) were members already, and their keys still work. "
            "For a lost key, use rekey. For two people of one name, add an id column.\n",
            import.known_count);
    return true;
}

// Two imports at once could both take a person for new. The lock lasts until this process ends.
static void await_other_imports(const char *db) {
    char path[PATH_MAX];
    if (!realpath(db, path)) text_copy(path, sizeof path, db);
    flock(open(dirname(path), O_RDONLY | O_CLOEXEC), LOCK_EX);
}

static void print_newcomers(const Buffer *arrivals) {
    const Arrival *all = (const void *)arrivals->data;
    puts("name,id");
    for (size_t i = 0; i < arrivals->length / sizeof *all; i++)
        if (!all[i].is_member)
            print_csv_row(NULL, (const char *const[]){all[i].listed.name, all[i].listed.id}, 2);
}

bool admin_add(const Request *request, Problem *problem) {
    LOCAL Buffer members = {0};
    LOCAL Buffer arrivals = {0};
    Problem cause;
    if (!list_members(request, &members, problem)) return false;
    await_other_imports(request->db);
    if (!newcomers_find(request->db, &members, &arrivals, &cause))
        return FAIL(problem, "nobody was added: %s", cause.text);
    if (request->is_dry_run) print_newcomers(&arrivals);
    return request->is_dry_run || import_members(request, &arrivals, problem);
}

// The key is printed before it is set. So if it cannot be printed, the old one still works.
bool admin_rekey(const Request *request, Problem *problem) {
    const Key key = key_new(SYSTEM_RANDOM);
    LOCAL Buffer link = {0};
    LOCAL Buffer text = {0};
    Message reply;
    Problem cause;
    if (!make_output_private(problem) || !console_open(request->db, OFFLINE_WRITE, problem) ||
        !find_login_link(&link, problem) ||
        !console_ask("PLAYER", request->words[0], &reply, problem))
        return false;
    add_member_row(&text, &reply, key.text, &link, NULL);
    if (!print_keys(&text, &cause)) return FAIL(problem, "%s. The old key still works", cause.text);
    buffer_clear(&text);
    buffer_printf(&text, "%s key=%s", message_text(&reply, "player"), key.text);
    return console_ask("REKEY", buffer_text(&text), &reply, &cause) ||
           FAIL(problem, "the printed key is not confirmed, so run this again. The cause: %s",
                cause.text);
}
