#include "client/model/tables.h"

#include <stdio.h>
#include <time.h>

#include "client/model/narration.h"
#include "common/util/text.h"

static long long number(const Message *message, const char *key) {
    return (long long)message_number(message, key);
}

static void add_board(Buffer *out, const Message *message) {
    narrate_terms(out, (int)smaller(number(message, "n"), MAX_SIZE),
                  (int)smaller(number(message, "k"), MAX_SIZE), message_clock(message));
}

static void add_rating(Buffer *out, const Message *message) {
    buffer_printf(out, "%4lld%c", number(message, "rating"),
                  message_has(message, "uncertain") ? '?' : ' ');
}

static const char *state_of_series(const Message *message) {
    const char *phase = message_text(message, "phase");
    const char *you = message_text(message, "you");
    if (strcmp(phase, "closed") == 0) return "ended";
    if (strcmp(phase, "waiting") == 0) return "waiting";
    if (strcmp(phase, "over") == 0) return "between rounds";
    return strcmp(you, "both") == 0 || strcmp(you, message_text(message, "turn")) == 0
               ? "your turn"
               : "their turn";
}

static void read_series(Row *row, Buffer *text, const Message *message) {
    const bool is_o = strcmp(message_text(message, "you"), "O") == 0;
    const char *opponent = message_text(message, is_o ? "x_name" : "o_name");
    const long long won = number(message, is_o ? "o_wins" : "x_wins");
    const long long lost = number(message, is_o ? "x_wins" : "o_wins");
    const long long drawn = number(message, "draws");
    text_copy(row->code, sizeof row->code, message_text(message, "game"));
    row->is_live = strcmp(message_text(message, "phase"), "closed") != 0;
    row->has_rounds = won > 0 || lost > 0 || drawn > 0;
    row->updated = number(message, "updated");

    char day[16] = "";
    struct tm parts;
    if (localtime_r(&(time_t){(time_t)row->updated}, &parts))
        strftime(day, sizeof day, "%F", &parts);
    buffer_printf(text, "%s  ", day);
    add_board(text, message);
    if (strcmp(message_text(message, "rated"), "yes") == 0) buffer_add_text(text, ", rated");
    text_copy(row->detail, sizeof row->detail, buffer_text(text));
    buffer_clear(text);
    buffer_printf(text, "%s  %s", row->code, state_of_series(message));
    if (*opponent) buffer_printf(text, "  %lld-%lld against %s", won, lost, opponent);
    if (drawn > 0) buffer_printf(text, ", %lld drawn", drawn);
}

void table_read_row(Table *table, const Message *message, const char *own_id) {
    Row *row =
        table_count(table) < MAX_TABLE_ROWS ? buffer_extend(&table->rows, sizeof *row) : NULL;
    if (!row) return;
    *row = (Row){0};
    Buffer text = {0};
    if (table->kind == TABLE_SERIES) {
        read_series(row, &text, message);
    } else if (table->kind == TABLE_RANKING) {
        const char *id = message_text(message, "player");
        buffer_printf(&text, "%3lld  ", number(message, "rank"));
        add_rating(&text, message);
        buffer_printf(&text, "  %s (%s)", message_text(message, "name"),
                      strcmp(id, own_id) == 0 ? "you" : id);
    } else if (message->kind == MESSAGE_EVENT) {
        add_rating(&text, message);
        buffer_add_text(&text, " on ");
        add_board(&text, message);
        buffer_printf(&text, "; rounds: %lld", number(message, "rounds"));
    } else {
        buffer_printf(&text, "In all: %lld won, %lld lost, %lld drawn", number(message, "wins"),
                      number(message, "losses"), number(message, "draws"));
    }
    text_copy(row->text, sizeof row->text, buffer_text(&text));
    buffer_free(&text);
}

const Row *table_latest_series(const Table *table) {
    const Row *latest = NULL;
    for (size_t i = 0; i < table_count(table); i++) {
        const Row *row = table_row(table, i);
        if (row->has_rounds && (!latest || row->updated > latest->updated)) latest = row;
    }
    return latest;
}
