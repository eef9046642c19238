#include "client/model/tables.h"

#include <time.h>

#include "client/model/narration.h"

static long long number(const Message *message, const char *key) {
    return (long long)message_number(message, key);
}

static void add_rating(Buffer *out, const Message *message) {
    buffer_printf(out, "%4lld%c", number(message, "rating"),
                  message_has(message, "uncertain") ? '?' : ' ');
}

static const char *state_of_series(const Message *message) {
    const char *phase = message_text(message, "phase");
    const char *you = message_text(message, "you");
    if (strcmp(phase, "closed") == 0) return "ended";
    if (message_has(message, "invited")) return "a challenge";
    if (strcmp(phase, "waiting") == 0) return "waiting";
    if (strcmp(phase, "over") == 0) return "between rounds";
    return strcmp(you, "both") == 0 || strcmp(you, message_text(message, "turn")) == 0
               ? "your turn"
               : "their turn";
}

static void read_series(Row *row, Buffer *text, const Message *message) {
    row->is_challenge = message_has(message, "invited");
    const bool is_o = row->is_challenge || message_field_is(message, "you", "O");
    if (message_settings(message, &row->again) && (is_o || message_field_is(message, "you", "X")))
        settings_read_player(message_text(message, is_o ? "x_player" : "o_player"),
                             &row->again.invitee);
    else
        row->again.invitee = 0;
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
    narrate_terms_in(text, message);
    text_copy(row->detail, sizeof row->detail, buffer_text(text));
    buffer_clear(text);
    buffer_printf(text, "%s  %s", row->code, state_of_series(message));
    if (*opponent) buffer_printf(text, "  %lld-%lld against %s", won, lost, opponent);
    if (drawn > 0) buffer_printf(text, ", %lld drawn", drawn);
}

static void read_standing(Buffer *text, const Message *message, const char *own_id) {
    const char *id = message_text(message, "player");
    const char *state = message_text(message, "state");
    buffer_printf(text, "%4lld  %6.8s %4lld %5lld %4lld  %8.12s  %s (%s)", number(message, "rank"),
                  message_text(message, "points"), number(message, "wins"),
                  number(message, "draws"), number(message, "losses"),
                  message_text(message, "tiebreak"), message_text(message, "name"),
                  strcmp(id, own_id) == 0 ? "you" : id);
    if (message_has(message, "game") && !message_has(message, "grace")) {
        buffer_printf(text, ", in game %s", message_text(message, "game"));
    } else if (*state && strcmp(state, "waiting") != 0) {
        buffer_printf(text, ", %s", state);
    }
}

void table_start(TextTable *table, TableKind kind) {
    table->arriving = 0;
    if (table->kind == kind) return;
    buffer_clear(&table->rows);
    *table = (TextTable){.kind = kind, .rows = table->rows};
}

void table_complete(TextTable *table) {
    table->rows.length = table->arriving * sizeof(Row);
    table->is_complete = true;
}

void table_read_heading(TextTable *table, const Message *reply, int64_t now_ms) {
    LOCAL Buffer text = {0};
    if (reply->kind == MESSAGE_OK) narrate_tournament(&text, reply);
    text_copy(table->heading, sizeof table->heading, buffer_text(&text));
    table->is_final = strcmp(message_text(reply, "phase"), "done") == 0;
    table->ends_ms =
        message_has(reply, "seconds_left") ? now_ms + number(reply, "seconds_left") * 1000 : 0;
}

void table_write_heading(const TextTable *table, int64_t now_ms, Buffer *out) {
    buffer_printf(out, "%s%s", table->heading, table->ends_ms ? " for another " : "");
    if (table->ends_ms) narrate_clock(out, larger(table->ends_ms - now_ms, 0));
}

void table_write(const TextTable *table, int64_t now_ms, Buffer *out) {
    table_write_heading(table, now_ms, out);
    buffer_add_text(out, "\n" STANDINGS_COLUMNS);
    for (size_t i = 0; i < table_count(table); i++)
        buffer_printf(out, "\n%s", table_row(table, i)->text);
}

// NULL if there is no room.
static Row *next_row(TextTable *table) {
    if (table->arriving == MAX_TABLE_ROWS ||
        (table->arriving == table_count(table) && !buffer_extend(&table->rows, sizeof(Row))))
        return NULL;
    return (Row *)(void *)table->rows.data + table->arriving++;
}

void table_read_row(TextTable *table, const Message *message, const char *own_id, int64_t now_ms) {
    Row *row = next_row(table);
    if (!row) return;
    *row = (Row){0};
    LOCAL Buffer text = {0};
    if (table->kind == TABLE_SERIES) {
        read_series(row, &text, message);
    } else if (table->kind == TABLE_STANDINGS) {
        read_standing(&text, message, own_id);
        if (message_has(message, "grace"))
            row->away_until_ms = now_ms + number(message, "grace") * 1000;
    } else if (table->kind == TABLE_RANKING) {
        const char *id = message_text(message, "player");
        buffer_printf(&text, "%3lld  ", number(message, "rank"));
        add_rating(&text, message);
        buffer_printf(&text, "  %s (%s)", message_text(message, "name"),
                      strcmp(id, own_id) == 0 ? "you" : id);
    } else if (message->kind == MESSAGE_EVENT) {
        add_rating(&text, message);
        buffer_add_text(&text, " on ");
        narrate_terms_in(&text, message);
        buffer_printf(&text, "; rounds: %lld", number(message, "rounds"));
    } else {
        buffer_printf(&text, "In all: %lld won, %lld lost, %lld drawn", number(message, "wins"),
                      number(message, "losses"), number(message, "draws"));
    }
    text_copy(row->text, sizeof row->text, buffer_text(&text));
}

const Row *table_latest_series(const TextTable *table) {
    const Row *latest = NULL;
    for (size_t i = 0; i < table_count(table); i++) {
        const Row *row = table_row(table, i);
        if (row->has_rounds && (!latest || row->updated > latest->updated)) latest = row;
    }
    return latest;
}
