#include "server/store/history_reader.h"

#include "common/rules/words.h"
#include "common/util/text.h"
#include "common/wire/fields.h"

static Sql *begin(History *history) {
    HistoryReader *reader = CONTAINER_OF(history, HistoryReader, history);
    turnstile_enter(&reader->turnstile);
    sql_run(reader->sql, "BEGIN", NULL);
    return reader->sql;
}

static bool end(History *history, const Buffer *result) {
    HistoryReader *reader = CONTAINER_OF(history, HistoryReader, history);
    const bool is_read = sql_finish(reader->sql, NULL) && !result->failed;
    turnstile_leave(&reader->turnstile);
    return is_read;
}

// The file may have been edited by hand, so nothing in it is trusted.
static Name read_name(sqlite3_stmt *row, int column) {
    Name name = {{0}};
    text_copy(name.text, sizeof name.text, sql_text(row, column));
    text_make_safe(name.text);
    return name;
}

static int read_word(Sql *sql, sqlite3_stmt *row, int column, const char *const words[]) {
    const int index = word_find(words, sql_text(row, column));
    if (index == NO_WORD) sql_fail_as_damaged(sql, "an unknown word");
    return index == NO_WORD ? 0 : index;
}

static RoundRow read_round(Sql *sql, sqlite3_stmt *row, Code code) {
    RoundRow round = {
        .code = code,
        .id = sql_id(row, 0),
        .previous_id = sql_id(row, 1),
        .n = sqlite3_column_int(row, 3),
        .k = sqlite3_column_int(row, 4),
        .round = (uint32_t)sql_id(row, 5),
        .result = (Status)read_word(sql, row, 7, status_words),
        .reason = (Reason)read_word(sql, row, 8, reason_words),
        .x_name = read_name(row, 9),
        .o_name = read_name(row, 10),
        .ended_at = sqlite3_column_int64(row, 11),
    };
    if (!settings_are_valid(&(Settings){.n = round.n, .k = round.k}) ||
        !field_read_cells(sql_text(row, 6), round.n, &round.moves))
        sql_fail_as_damaged(sql, "a round");
    return round;
}

// Pruning may have cut the chain short.
static bool read_rounds(History *history, RoundsQuery *query) {
    Sql *sql = begin(history);
    uint64_t id = query->last_round_id;
    if (!id)
        id = (uint64_t)sql_number(sql, "SELECT last_round_id FROM closed_games WHERE code = ?",
                                  VALUES(TEXT(query->code.text)));
    for (size_t count = 0; id && count < query->most; count++) {
        sqlite3_stmt *row = sql_query(sql, "SELECT * FROM rounds WHERE id = ? AND code = ?",
                                      VALUES(INTEGER(id), TEXT(query->code.text)));
        if (!sql_next(sql, row)) break;
        const RoundRow round = read_round(sql, row, query->code);
        sqlite3_reset(row);
        buffer_add(&query->rounds, &round, sizeof round);
        id = round.previous_id;
    }
    return end(history, &query->rounds);
}

void history_reader_init(HistoryReader *reader, Sql *sql) {
    *reader = (HistoryReader){
        .history = {.read_rounds = read_rounds},
        .sql = sql,
        .turnstile = TURNSTILE_INITIALIZER,
    };
}
