#include "server/store/player_tables.h"

enum { SCRUB_BATCH = 2000, PRUNE_BATCH = 200 };

// In batches, of which this commit has the first.
void player_tables_rewrite_history(Sql *sql, PlayerId id) {
    sql_run(sql, "UPDATE players SET scrubbed_to = iif(rounds > 0, 0, NULL) WHERE id = ?",
            VALUES(INTEGER(id)));
    player_tables_scrub(sql);
}

// The row stays, so that the rounds and the rankings keep a stand-in. Readers hide the name at
// once.
void player_tables_forget(Sql *sql, PlayerId id) {
    sql_run(sql, "UPDATE players SET key_hash = NULL, roster_id = NULL WHERE id = ?",
            VALUES(INTEGER(id)));
    player_tables_rewrite_history(sql, id);
}

void player_tables_put(Sql *sql, const PlayerRow *row) {
    sql_run(sql,
            "INSERT INTO players (id, key_hash, name, seen_at, sanction, fixed_name) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE "
            "SET key_hash = ?2, name = ?3, seen_at = ?4, sanction = ?5, fixed_name = ?6",
            VALUES(INTEGER(row->id), BLOB(row->key.bytes, sizeof row->key),
                   TEXT(row->is_forgotten ? STAND_IN_NAME : row->name.text), INTEGER(row->seen_at),
                   INTEGER(row->sanction), INTEGER(row->has_fixed_name)));
}

void player_tables_put_member(Sql *sql, const MemberRow *row) {
    sql_run(sql, "UPDATE players SET roster_id = ? WHERE id = ?",
            VALUES(TEXT(row->roster_id.text), INTEGER(row->id)));
}

void player_tables_put_sanction(Sql *sql, const SanctionRow *row) {
    if (row->sanction == SANCTION_NONE)
        sql_run(sql, "DELETE FROM sanctions WHERE address = ?", VALUES(TEXT(row->group.text)));
    else
        sql_run(sql, "INSERT OR REPLACE INTO sanctions VALUES (?, ?)",
                VALUES(TEXT(row->group.text), INTEGER(row->sanction)));
}

void player_tables_put_rating(Sql *sql, const RatingRow *row) {
    const Rating *rating = &row->rating;
    sql_run(sql, "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            VALUES(INTEGER(rating_id(row->player, row->n, row->k)), INTEGER(row->player),
                   INTEGER(row->n), INTEGER(row->k), REAL(rating->rating), REAL(rating->deviation),
                   REAL(rating->volatility), INTEGER(rating->rounds), INTEGER(rating->rated_at)));
}

static void add_totals(Sql *sql, PlayerId player, Totals totals) {
    if (!player) return;
    sql_run(sql,
            "UPDATE players SET rounds = rounds + 1, wins = wins + ?, losses = losses + ?, "
            "draws = draws + ? WHERE id = ?",
            VALUES(INTEGER(totals.wins), INTEGER(totals.losses), INTEGER(totals.draws),
                   INTEGER(player)));
}

void player_tables_count_round(Sql *sql, const RoundRow *round) {
    const PlayerId x = round->x_player;
    const PlayerId o = round->o_player;
    if (!x || !o || x == o) {
        add_totals(sql, x ? x : o, (Totals){0});
        return;
    }
    const Totals of_x = {round->result == STATUS_X_WIN, round->result == STATUS_O_WIN,
                         round->result == STATUS_DRAW};
    const Totals of_first = x < o ? of_x : totals_reversed(of_x);
    add_totals(sql, x, of_x);
    add_totals(sql, o, totals_reversed(of_x));
    sql_run(sql,
            "INSERT INTO rivals VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET "
            "wins = wins + ?2, losses = losses + ?3, draws = draws + ?4",
            VALUES(INTEGER(rivals_id(x, o)), INTEGER(of_first.wins), INTEGER(of_first.losses),
                   INTEGER(of_first.draws)));
}

// Rounds have no index by player, which every round would pay for, so all of them are looked at.
bool player_tables_scrub(Sql *sql) {
    const int64_t id =
        sql_number(sql, "SELECT id FROM players WHERE scrubbed_to IS NOT NULL LIMIT 1", NULL);
    if (!id) return false;
    const int64_t from =
        sql_number(sql, "SELECT scrubbed_to FROM players WHERE id = ?", VALUES(INTEGER(id)));
    const int64_t to =
        sql_number(sql, "SELECT id FROM rounds WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                   VALUES(INTEGER(from), INTEGER(SCRUB_BATCH)));
    sql_run(
        sql,
        "UPDATE rounds SET x_name = iif(x_player = ?1, name, x_name), "
        "o_name = iif(o_player = ?1, name, o_name) FROM (SELECT name FROM players WHERE id = ?1) "
        "WHERE id > ?2 AND id <= ?3 AND ?1 IN (x_player, o_player)",
        VALUES(INTEGER(id), INTEGER(from), INTEGER(to ? to : INT64_MAX)));
    sql_run(sql, "UPDATE players SET scrubbed_to = nullif(?, 0) WHERE id = ?",
            VALUES(INTEGER(to), INTEGER(id)));
    return true;
}

static void is_in_use(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_result_int(
        call, core_uses_player(sqlite3_user_data(call), (PlayerId)sqlite3_value_int64(values[0])));
}

void player_tables_prepare(Sql *sql, Core *core) {
    if (!sql->has_failed && sqlite3_create_function(sql->db, "is_in_use", 1, SQLITE_UTF8, core,
                                                    is_in_use, NULL, NULL) != SQLITE_OK)
        sql_fail(sql, "out of memory");
}

// The highest id stays, so that no id is ever given out twice.
bool player_tables_prune(Sql *sql, int64_t before_s) {
    sql_run(sql,
            "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE rounds = 0 "
            "AND seen_at < ? AND roster_id IS NULL AND sanction = 0 AND NOT is_in_use(id) "
            "AND id NOT IN (SELECT player FROM entrants) AND id < (SELECT max(id) FROM players) "
            "LIMIT ?)",
            VALUES(INTEGER(before_s), INTEGER(PRUNE_BATCH)));
    return !sql->has_failed && sqlite3_changes(sql->db) > 0;
}

// A tenth more than is needed goes at once, since finding them takes a sort.
void player_tables_keep_latest(Sql *sql, int players, int rivals) {
    const int64_t spare_players = sql_number(sql, "SELECT count(*) FROM players", NULL) - players;
    if (spare_players > 0) {
        sql_run(sql,
                "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE NOT is_in_use(id) "
                "ORDER BY rounds > 0, seen_at, id LIMIT ?)",
                VALUES(INTEGER(spare_players + players / 10)));
        sql_run(sql, "DELETE FROM ratings WHERE player NOT IN (SELECT id FROM players)", NULL);
    }
    const int64_t spare_rivals = sql_number(sql, "SELECT count(*) FROM rivals", NULL) - rivals;
    if (spare_rivals > 0)
        sql_run(sql, "DELETE FROM rivals WHERE id IN (SELECT id FROM rivals ORDER BY id LIMIT ?)",
                VALUES(INTEGER(spare_rivals + rivals / 10)));
}
