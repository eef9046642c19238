#include "server/store/tournament_tables.h"

#include "common/rules/words.h"
#include "common/util/text.h"

// An entrant's or a pairing's id is its tournament's id and then its own number, so one
// tournament's rows lie together and need no index.
enum { NUMBER_BITS = 15, LAST_NUMBER = (1 << NUMBER_BITS) - 1 };
static_assert((int)MAX_PAIRINGS <= (int)LAST_NUMBER, "a pairing's number fits its id");

static int64_t id_in(Code tournament, uint64_t number) {
    return (int64_t)(code_key(tournament) << NUMBER_BITS | number);
}

void tournament_tables_put(Sql *sql, const TournamentRow *row) {
    const TournamentTerms *terms = &row->terms;
    const Settings *settings = &terms->settings;
    sql_run(
        sql,
        "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?)",
        VALUES(INTEGER(code_key(row->code)), TEXT(row->code.text),
               TEXT(tournament_phase_words[row->phase]), INTEGER(row->since),
               INTEGER(row->organiser), TEXT(terms->title), INTEGER(terms->is_listed),
               TEXT(tournament_format_words[terms->format]), INTEGER(settings->n),
               INTEGER(settings->k), INTEGER(settings->clock.base_s),
               INTEGER(settings->clock.increment_s), INTEGER(settings->is_rated),
               INTEGER(terms->minutes), INTEGER(terms->rounds), INTEGER(terms->pause_s),
               INTEGER(terms->opening_moves)));
}

void tournament_tables_put_entrant(Sql *sql, const EntrantRow *row) {
    const int64_t id = id_in(row->tournament, (uint64_t)row->slot);
    if (row->player)
        sql_run(sql, "INSERT OR REPLACE INTO entrants VALUES (?, ?, ?)",
                VALUES(INTEGER(id), INTEGER(row->player), INTEGER(row->has_withdrawn)));
    else
        sql_run(sql, "DELETE FROM entrants WHERE id = ?", VALUES(INTEGER(id)));
}

void tournament_tables_put_pairing(Sql *sql, const PairingRow *row) {
    sql_run(sql, "INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            VALUES(INTEGER(id_in(row->tournament, row->number)), TEXT(row->game.text),
                   INTEGER(row->slots[0]), INTEGER(row->slots[1]), INTEGER(row->score.wins),
                   INTEGER(row->score.losses), INTEGER(row->score.draws), INTEGER(row->unplayed),
                   INTEGER(row->is_closed)));
}

// False if the id is 0.
static bool delete_tournament(Sql *sql, int64_t id) {
    if (!id) return false;
    const Code code = code_of_key((uint64_t)id);
    const SqlValue *range = VALUES(INTEGER(id_in(code, 0)), INTEGER(id_in(code, LAST_NUMBER)));
    sql_run(sql, "DELETE FROM entrants WHERE id BETWEEN ? AND ?", range);
    sql_run(sql, "DELETE FROM pairings WHERE id BETWEEN ? AND ?", range);
    sql_run(sql, "DELETE FROM tournaments WHERE id = ?", VALUES(INTEGER(id)));
    return true;
}

bool tournament_tables_prune(Sql *sql, int64_t before_s) {
    return delete_tournament(
        sql,
        sql_number(sql, "SELECT id FROM tournaments WHERE phase = 'done' AND since < ? LIMIT 1",
                   VALUES(INTEGER(before_s))));
}

void tournament_tables_keep_latest(Sql *sql, int count) {
    while (delete_tournament(sql, sql_number(sql,
                                             "SELECT id FROM tournaments WHERE phase = 'done' "
                                             "ORDER BY since DESC LIMIT 1 OFFSET ?",
                                             VALUES(INTEGER(count))))) {
    }
}

// From the columns of `tournaments`, in their order.
static TournamentRow read_tournament(Sql *sql, sqlite3_stmt *row) {
    const int phase = word_find(tournament_phase_words, sql_text(row, 2));
    const int format = word_find(tournament_format_words, sql_text(row, 7));
    TournamentRow read = {
        .code = code_of_key(sql_id(row, 0)),
        .phase = (TournamentPhase)larger(phase, 0),
        .since = larger(smaller(sqlite3_column_int64(row, 3), UINT32_MAX), 0),
        .organiser = sql_id(row, 4),
        .terms = {.is_listed = sqlite3_column_int(row, 6),
                  .format = (TournamentFormat)larger(format, 0),
                  .settings = {.opponent = VS_FRIEND,
                               .first = FIRST_ME,
                               .n = sqlite3_column_int(row, 8),
                               .k = sqlite3_column_int(row, 9),
                               .clock = {sqlite3_column_int(row, 10), sqlite3_column_int(row, 11)},
                               .is_rated = sqlite3_column_int(row, 12)},
                  .minutes = sqlite3_column_int(row, 13),
                  .rounds = sqlite3_column_int(row, 14),
                  .pause_s = sqlite3_column_int(row, 15),
                  .opening_moves = sqlite3_column_int(row, 16)},
    };
    text_copy(read.terms.title, sizeof read.terms.title, sql_text(row, 5));
    text_make_safe(read.terms.title);
    if (phase == NO_WORD || format == NO_WORD || !tournament_terms_are_valid(&read.terms) ||
        strcmp(read.code.text, sql_text(row, 1)) != 0)
        sql_fail_as_damaged(sql, "a tournament");
    if (!sql_number(sql, "SELECT key_hash IS NOT NULL FROM players WHERE id = ?",
                    VALUES(INTEGER(read.organiser))))
        read.organiser = NO_PLAYER;
    read.entrant_count = (size_t)sql_number(
        sql, "SELECT count(*) FROM entrants WHERE id BETWEEN ? AND ?",
        VALUES(INTEGER(id_in(read.code, 0)), INTEGER(id_in(read.code, LAST_NUMBER))));
    return read;
}

static void read_entrants(Sql *sql, TournamentQuery *query) {
    sqlite3_stmt *rows = sql_query(
        sql,
        "SELECT entrants.id, player, withdrawn, key_hash IS NULL, coalesce(name, '" STAND_IN_NAME
        "') FROM entrants LEFT JOIN players ON players.id = player WHERE entrants.id BETWEEN ? AND "
        "?",
        VALUES(INTEGER(id_in(query->code, 0)), INTEGER(id_in(query->code, MAX_ENTRANTS - 1))));
    while (sql_next(sql, rows)) {
        const int slot = (int)(sql_id(rows, 0) % MAX_ENTRANTS);
        EntrantRow *entrant = &query->entrants[slot];
        *entrant = (EntrantRow){.slot = slot,
                                .player = sql_id(rows, 1),
                                .has_withdrawn = sqlite3_column_int(rows, 2),
                                .is_forgotten = sqlite3_column_int(rows, 3)};
        text_copy(entrant->name.text, sizeof(Name), sql_text(rows, 4));
        text_make_safe(entrant->name.text);
    }
}

static void read_pairings(Sql *sql, TournamentQuery *query) {
    const uint64_t last =
        query->before ? (uint64_t)smaller((int64_t)query->before - 1, LAST_NUMBER) : LAST_NUMBER;
    sqlite3_stmt *rows =
        sql_query(sql, "SELECT * FROM pairings WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?",
                  VALUES(INTEGER(id_in(query->code, 1)), INTEGER(id_in(query->code, last)),
                         INTEGER(query->most)));
    while (sql_next(sql, rows)) {
        PairingRow pairing = {
            .number = sql_id(rows, 0) & LAST_NUMBER,
            .slots = {sql_id(rows, 2) % MAX_ENTRANTS, sql_id(rows, 3) % MAX_ENTRANTS},
            .score = {(uint8_t)sql_id(rows, 4), (uint8_t)sql_id(rows, 5), (uint8_t)sql_id(rows, 6)},
            .unplayed = (uint8_t)sql_id(rows, 7),
            .is_closed = sqlite3_column_int(rows, 8)};
        text_copy(pairing.game.text, sizeof(Code), sql_text(rows, 1));
        text_make_safe(pairing.game.text);
        buffer_add(&query->pairings, &pairing, sizeof pairing);
    }
    if (query->pairings.failed) sql_fail(sql, "out of memory");
}

void query_tournament(Sql *sql, TournamentQuery *query) {
    sqlite3_stmt *row = sql_query(sql, "SELECT * FROM tournaments WHERE id = ?",
                                  VALUES(INTEGER(code_key(query->code))));
    if (!sql_next(sql, row)) return;
    query->is_found = true;
    query->row = read_tournament(sql, row);
    sqlite3_reset(row);
    read_entrants(sql, query);
    read_pairings(sql, query);
}

// The phases' words sort as running, open, done.
void query_tournaments(Sql *sql, TournamentsQuery *query) {
    static_assert(NUMBER_BITS == 15, "the query names it");
    sqlite3_stmt *rows = sql_query(sql,
                                   "SELECT * FROM tournaments WHERE listed OR organiser = ?1 "
                                   "OR id IN (SELECT id >> 15 FROM entrants WHERE player = ?1) "
                                   "ORDER BY phase DESC, since DESC LIMIT ?2",
                                   VALUES(INTEGER(query->asker), INTEGER(query->most)));
    while (sql_next(sql, rows)) {
        const TournamentRow row = read_tournament(sql, rows);
        buffer_add(&query->rows, &row, sizeof row);
    }
    if (query->rows.failed) sql_fail(sql, "out of memory");
}
