#include "server/store/queries.h"

#include "common/rules/words.h"
#include "common/util/text.h"
#include "common/wire/fields.h"
#include "server/store/player_tables.h"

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

static Totals read_totals(sqlite3_stmt *row, int column) {
    return (Totals){(uint32_t)sql_id(row, column), (uint32_t)sql_id(row, column + 1),
                    (uint32_t)sql_id(row, column + 2)};
}

static void hide_if_forgotten(Sql *sql, Remembered *remembered, PlayerId *id, Name *name) {
    if (!*id || *id == remembered->known[0] || *id == remembered->known[1]) return;
    if (sql_number(sql, "SELECT key_hash IS NOT NULL FROM players WHERE id = ?",
                   VALUES(INTEGER(*id)))) {
        *remembered = (Remembered){{*id, remembered->known[0]}};
    } else {
        *id = NO_PLAYER;
        *name = (Name){STAND_IN_NAME};
    }
}

RoundRow query_read_round(Sql *sql, sqlite3_stmt *row, Remembered *remembered) {
    RoundRow round = {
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
        .x_player = sql_id(row, 12),
        .o_player = sql_id(row, 13),
        .has_terms = sqlite3_column_type(row, 14) != SQLITE_NULL,
        .clock = {sqlite3_column_int(row, 15), sqlite3_column_int(row, 16)},
        .is_rated = sqlite3_column_int(row, 17),
    };
    if (round.has_terms) round.opponent = (Opponent)read_word(sql, row, 14, opponent_words);
    text_copy(round.tournament.text, sizeof(Code), sql_text(row, 19));
    text_make_safe(round.tournament.text);
    const char *code = sql_text(row, 2);
    text_copy(round.code.text, sizeof round.code, code);
    if (strspn(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != CODE_CHARS ||
        !settings_are_valid(&(Settings){.n = round.n, .k = round.k, .clock = round.clock}) ||
        !field_read_cells(sql_text(row, 6), round.n, &round.moves))
        sql_fail_as_damaged(sql, "a round");
    round.opening_length = (int)larger(smaller(sqlite3_column_int(row, 18), round.moves.count), 0);
    hide_if_forgotten(sql, remembered, &round.x_player, &round.x_name);
    hide_if_forgotten(sql, remembered, &round.o_player, &round.o_name);
    return round;
}

// Pruning may have cut the chain short.
void query_rounds(Sql *sql, RoundsQuery *query) {
    Remembered remembered = {{0}};
    uint64_t id = query->last_round_id;
    if (!id)
        id = (uint64_t)sql_number(sql, "SELECT last_round_id FROM closed_games WHERE code = ?",
                                  VALUES(TEXT(query->code.text)));
    for (size_t count = 0; id && count < query->most; count++) {
        sqlite3_stmt *row = sql_query(sql, "SELECT * FROM rounds WHERE id = ? AND code = ?",
                                      VALUES(INTEGER(id), TEXT(query->code.text)));
        if (!sql_next(sql, row)) break;
        const RoundRow round = query_read_round(sql, row, &remembered);
        sqlite3_reset(row);
        buffer_add(&query->rounds, &round, sizeof round);
        id = round.previous_id;
    }
    if (query->rounds.failed) sql_fail(sql, "out of memory");
}

// The two halves come from an index each, already in order, and are merged.
void query_series(Sql *sql, SeriesQuery *query) {
    Remembered remembered = {{0}};
    sqlite3_stmt *rows = sql_query(
        sql,
        "SELECT rounds.*, x_wins, o_wins, draws FROM ("
        "  SELECT last_round_id AS last FROM closed_games WHERE x_player = ?1 AND last < ?2 UNION"
        "  SELECT last_round_id AS last FROM closed_games WHERE o_player = ?1 AND last < ?2"
        "  ORDER BY last DESC LIMIT ?3) "
        "CROSS JOIN closed_games ON last_round_id = last CROSS JOIN rounds ON id = last "
        "ORDER BY last DESC",
        VALUES(INTEGER(query->player), INTEGER(query->before_id ? query->before_id : INT64_MAX),
               INTEGER(query->most)));
    while (sql_next(sql, rows)) {
        const SeriesRow series = {query_read_round(sql, rows, &remembered),
                                  read_totals(rows, sqlite3_column_count(rows) - 3)};
        buffer_add(&query->series, &series, sizeof series);
    }
    if (query->series.failed) sql_fail(sql, "out of memory");
}

// The comparisons are written so that NaN fails them.
static Rating read_rating(Sql *sql, sqlite3_stmt *row, int column) {
    const Rating rating = {
        sqlite3_column_double(row, column), sqlite3_column_double(row, column + 1),
        sqlite3_column_double(row, column + 2), (uint32_t)sql_id(row, column + 3),
        larger(sqlite3_column_int64(row, column + 4), 0)};
    if (!(rating.rating > -1e9 && rating.rating < 1e9 && rating.deviation > 0 &&
          rating.deviation < 1e9 && rating.volatility > 0 && rating.volatility < 1e9))
        sql_fail_as_damaged(sql, "a rating");
    return rating;
}

static void read_ratings(Sql *sql, PlayerQuery *query) {
    const PlayerId id = query->row.id;
    sqlite3_stmt *rows =
        sql_query(sql,
                  "SELECT n, k, rating, deviation, volatility, rounds, rated_at "
                  "FROM ratings WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?",
                  VALUES(INTEGER(rating_id(id, 0, 0)), INTEGER(rating_id(id, MAX_SIZE, MAX_SIZE)),
                         INTEGER(MAX_BOARDS)));
    while (sql_next(sql, rows))
        query->ratings[query->rating_count++] =
            (RatingRow){id, sqlite3_column_int(rows, 0), sqlite3_column_int(rows, 1),
                        read_rating(sql, rows, 2)};
}

static void read_rivalry(Sql *sql, PlayerQuery *query) {
    sqlite3_stmt *rows = sql_query(sql, "SELECT wins, losses, draws FROM rivals WHERE id = ?",
                                   VALUES(INTEGER(rivals_id(query->asker, query->row.id))));
    while (sql_next(sql, rows))
        query->askers_totals = query->asker < query->row.id ? read_totals(rows, 0)
                                                            : totals_reversed(read_totals(rows, 0));
}

static Sanction read_sanction(sqlite3_stmt *row, int column) {
    return (Sanction)larger(smaller(sqlite3_column_int(row, column), SANCTION_BANNED),
                            SANCTION_NONE);
}

void query_sanctions(Sql *sql, Buffer *sanctions) {
    sqlite3_stmt *rows = sql_query(sql, "SELECT address, sanction FROM sanctions", NULL);
    while (sql_next(sql, rows)) {
        SanctionRow row = {.sanction = read_sanction(rows, 1)};
        text_copy(row.group.text, sizeof row.group, sql_text(rows, 0));
        buffer_add(sanctions, &row, sizeof row);
    }
    if (sanctions->failed) sql_fail(sql, "out of memory");
}

static int64_t id_asked_for(Sql *sql, const PlayerQuery *query) {
    if (query->id) return (int64_t)query->id;
    if (query->roster_id.text[0])
        return sql_number(sql, "SELECT id FROM players WHERE roster_id = ?",
                          VALUES(TEXT(query->roster_id.text)));
    return sql_number(sql, "SELECT id FROM players WHERE key_hash = ?",
                      VALUES(BLOB(query->key.bytes, sizeof query->key)));
}

void query_player(Sql *sql, PlayerQuery *query) {
    const int64_t id = id_asked_for(sql, query);
    sqlite3_stmt *row =
        sql_query(sql,
                  "SELECT key_hash, name, seen_at, wins, losses, draws, sanction, fixed_name, "
                  "roster_id NOT NULL FROM players "
                  "WHERE id = ? AND length(key_hash) = ?",
                  VALUES(INTEGER(id), INTEGER(sizeof query->key)));
    if (id <= 0 || id > INT32_MAX || !sql_next(sql, row)) return;
    const void *key = sqlite3_column_blob(row, 0);
    query->is_found = true;
    query->row = (PlayerRow){.id = (PlayerId)id,
                             .name = read_name(row, 1),
                             .seen_at = larger(sqlite3_column_int64(row, 2), 0),
                             .sanction = read_sanction(row, 6),
                             .has_fixed_name = sqlite3_column_int(row, 7),
                             .is_member = sqlite3_column_int(row, 8)};
    if (key)
        memcpy(&query->row.key, key, sizeof query->row.key);
    else
        sql_fail(sql, "out of memory");
    query->totals = read_totals(row, 3);
    sqlite3_reset(row);
    read_ratings(sql, query);
    if (query->asker) read_rivalry(sql, query);
}

void query_ranking(Sql *sql, RankingQuery *query) {
    sqlite3_stmt *rows =
        sql_query(sql,
                  "SELECT iif(key_hash IS NULL, 0, player), name, rating, deviation, volatility, "
                  "ratings.rounds, rated_at FROM ratings CROSS JOIN players ON players.id = player "
                  "WHERE n = ? AND k = ? ORDER BY rating DESC LIMIT ?",
                  VALUES(INTEGER(query->n), INTEGER(query->k), INTEGER(query->most)));
    while (sql_next(sql, rows)) {
        const RankRow rank = {sql_id(rows, 0), read_name(rows, 1), read_rating(sql, rows, 2)};
        buffer_add(&query->ranks, &rank, sizeof rank);
    }
    if (query->ranks.failed) sql_fail(sql, "out of memory");
}
