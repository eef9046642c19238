#include "server/store/store.h"
#include "server/store/tables/schema.h"

enum { PLAYERS_PER_STEP = 200, ROUNDS_PER_STEP = 500 };

static void is_in_use(sqlite3_context *call, int count UNUSED, sqlite3_value **values) {
    sqlite3_result_int(
        call, core_uses_player(sqlite3_user_data(call), (PlayerId)sqlite3_value_int64(values[0])));
}

void pruning_prepare(Sql *sql, Core *core) {
    if (!sql->has_failed)
        sql_check(sql, sqlite3_create_function(sql->db, "is_in_use", 1, SQLITE_UTF8, core,
                                               is_in_use, NULL, NULL));
}

// A player is unused if they never finished a round, and neither a tournament nor the operator
// knows them.
bool pruning_delete_unused_players(Sql *sql, int64_t before_s) {
    sql_run(sql,
            "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE rounds = 0 "
            "AND seen_at < ? AND roster_id IS NULL AND sanction = 0 AND NOT is_in_use(id) "
            "AND id NOT IN (SELECT player FROM entrants) LIMIT ?)",
            VALUES(INTEGER(before_s), INTEGER(PLAYERS_PER_STEP)));
    return !sql->has_failed && sqlite3_changes(sql->db) > 0;
}

// Does nothing and returns false if the id is 0.
static bool delete_tournament(Sql *sql, int64_t id) {
    if (!id) return false;
    const Code code = code_of_key((uint64_t)id);
    const SqlValue *range =
        VALUES(INTEGER(id_in_tournament(code, 0)), INTEGER(id_in_tournament(code, LAST_NUMBER)));
    sql_run(sql, "DELETE FROM entrants WHERE id BETWEEN ? AND ?", range);
    sql_run(sql, "DELETE FROM pairings WHERE id BETWEEN ? AND ?", range);
    sql_run(sql, "DELETE FROM tournaments WHERE id = ?", VALUES(INTEGER(id)));
    return true;
}

bool pruning_delete_tournament(Sql *sql, int64_t before_s) {
    return delete_tournament(
        sql,
        sql_number(sql, "SELECT id FROM tournaments WHERE phase = 'done' AND since < ? LIMIT 1",
                   VALUES(INTEGER(before_s))));
}

// Every round is looked at, since a clock that was once wrong leaves dates out of order.
void pruning_delete_rounds(Sql *sql, uint64_t *cursor, int64_t before_s) {
    const int64_t next =
        sql_number(sql, "SELECT id FROM rounds WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                   VALUES(INTEGER(*cursor), INTEGER(ROUNDS_PER_STEP)));
    const int64_t last = next ? next : INT64_MAX;
    sql_run(sql, "DELETE FROM rounds WHERE id > ? AND id <= ? AND ended_at < ?",
            VALUES(INTEGER(*cursor), INTEGER(last), INTEGER(before_s)));
    sql_run(sql, "UPDATE meta SET has_all_rounds = 0 WHERE has_all_rounds AND changes() > 0", NULL);
    sql_run(sql,
            "DELETE FROM closed_games WHERE last_round_id > ? AND last_round_id <= ? "
            "AND last_round_id NOT IN (SELECT id FROM rounds)",
            VALUES(INTEGER(*cursor), INTEGER(last)));
    *cursor = (uint64_t)next;
}

// Deletes an extra tenth of the limit each time, because finding the oldest rows takes a sort.
static void keep_latest_players(Sql *sql) {
    const int64_t excess_players =
        sql_number(sql, "SELECT count(*) FROM players", NULL) - MEMORY_STORE_PLAYERS;
    if (excess_players > 0) {
        sql_run(sql,
                "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE NOT is_in_use(id) "
                "ORDER BY rounds > 0, seen_at, id LIMIT ?)",
                VALUES(INTEGER(excess_players + MEMORY_STORE_PLAYERS / 10)));
        sql_run(sql, "DELETE FROM ratings WHERE player NOT IN (SELECT id FROM players)", NULL);
    }
    const int64_t excess_rivals =
        sql_number(sql, "SELECT count(*) FROM rivals", NULL) - MEMORY_STORE_RIVALS;
    if (excess_rivals > 0)
        sql_run(sql, "DELETE FROM rivals WHERE id IN (SELECT id FROM rivals ORDER BY id LIMIT ?)",
                VALUES(INTEGER(excess_rivals + MEMORY_STORE_RIVALS / 10)));
}

void pruning_keep_latest(Sql *sql) {
    static const char excess_tournament[] =
        "SELECT id FROM tournaments WHERE phase = 'done' ORDER BY since DESC LIMIT 1 OFFSET ?";
    while (delete_tournament(
        sql, sql_number(sql, excess_tournament, VALUES(INTEGER(MEMORY_STORE_TOURNAMENTS))))) {
    }
    const int64_t last = sql_number(sql, "SELECT max(id) FROM rounds", NULL) - MEMORY_STORE_ROUNDS;
    sql_run(sql, "DELETE FROM rounds WHERE id <= ?", VALUES(INTEGER(last)));
    sql_run(sql, "DELETE FROM closed_games WHERE last_round_id <= ?", VALUES(INTEGER(last)));
    keep_latest_players(sql);
}
