// Prints a tournament's table as CSV. With --with-ids, it adds the roster's ids.

#include "tools/admin/roster.h"
#include "tools/admin/verbs.h"

static const char *const keys[] = {"rank",  "name",   "player",   "points", "wins",
                                   "draws", "losses", "tiebreak", "id"};
enum { NAME = 1, PLAYER = 2, ID = COUNT_OF(keys) - 1 };

typedef struct {
    Member member;
    char player[24];
    bool has_entered;
} Listed;

typedef struct {
    Buffer text;
    Buffer members; // of Listed, after one that holds the listing's header
    size_t column_count;
} Table;

static void add_member(void *table, const char *const fields[], int count UNUSED) {
    Listed listed = {0};
    text_copy(listed.member.name, sizeof listed.member.name, fields[0]);
    text_copy(listed.player, sizeof listed.player, fields[1]);
    text_copy(listed.member.id, sizeof listed.member.id, fields[2]);
    buffer_add(&((Table *)table)->members, &listed, sizeof listed);
}

static void add_standing(void *context, const Message *row) {
    Table *table = context;
    Listed *members = (void *)table->members.data;
    const char *fields[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        fields[i] = message_text(row, keys[i]);
    for (size_t i = 1; i < table->members.length / sizeof *members; i++) {
        if (strcmp(members[i].player, fields[PLAYER]) != 0) continue;
        members[i].has_entered = true;
        fields[ID] = members[i].member.id;
    }
    if (message_field_is(row, "state", "withdrawn"))
        fprintf(stderr, "ttt-admin: %s withdrew or was removed, and forfeited the rest.\n",
                fields[NAME]);
    csv_add_row(&table->text, fields, table->column_count);
}

static void add_absentees(Table *table) {
    const Listed *members = (void *)table->members.data;
    for (size_t i = 1; i < table->members.length / sizeof *members; i++) {
        const char *fields[COUNT_OF(keys)];
        for (size_t column = 0; column < COUNT_OF(keys); column++)
            fields[column] = "";
        fields[NAME] = members[i].member.name;
        fields[PLAYER] = members[i].player;
        fields[ID] = members[i].member.id;
        if (!members[i].has_entered) csv_add_row(&table->text, fields, table->column_count);
    }
}

bool admin_standings(const Request *request, Problem *problem) {
    static Table table;
    Message reply;
    char text[MAX_COMMAND_BYTES];
    LOCAL Buffer command = {0};
    text_copy(text, sizeof text, request->words[0]);
    buffer_printf(&command, "STANDINGS %s", scan_pasted_code(text));
    table.column_count = request->shows_ids ? ID + 1 : ID;
    csv_add_row(&table.text, keys, table.column_count);
    if (!console_open(request->db, OFFLINE_READ, problem) ||
        (request->shows_ids &&
         !offline_list(request->db, LISTING_MEMBERS, add_member, &table, problem)) ||
        !console_queue(buffer_text(&command), problem) ||
        !console_await(add_standing, &table, &reply, problem))
        return false;
    add_absentees(&table);
    fputs(buffer_text(&table.text), stdout);
    if (!message_field_is(&reply, "phase", "done"))
        fputs("ttt-admin: That tournament is not over yet.\n", stderr);
    return true;
}
