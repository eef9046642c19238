#include "server/store/tables/schema.h"

enum { SCRUB_BATCH = 2000 };

// This scans all rounds, because an index by player would slow down the saving of every round. In a
// game at one keyboard the second seat has no player, but its name may be the player's too.
bool saving_scrub_names(Sql *sql) {
    PlayerRow player;
    const int64_t id =
        sql_number(sql, "SELECT id FROM players WHERE scrubbed_to IS NOT NULL LIMIT 1", NULL);
    if (!id || !table_find(sql, &players_table, id, &player)) return false;
    const int64_t to =
        sql_number(sql, "SELECT id FROM rounds WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                   VALUES(INTEGER(player.scrubbed_to), INTEGER(SCRUB_BATCH)));
    sql_run(sql,
            "UPDATE rounds SET "
            "x_name = iif(x_player = ?1 OR vs = 'self' AND (?3 OR x_name = o_name), ?2, x_name), "
            "o_name = iif(o_player = ?1 OR vs = 'self' AND (?3 OR x_name = o_name), ?2, o_name) "
            "WHERE id > ?4 AND id <= ?5 AND ?1 IN (x_player, o_player)",
            VALUES(INTEGER(id), TEXT(player.name.text), INTEGER(player.account.is_forgotten),
                   INTEGER(player.scrubbed_to), INTEGER(to ? to : INT64_MAX)));
    sql_run(sql, "UPDATE players SET scrubbed_to = nullif(?, 0) WHERE id = ?",
            VALUES(INTEGER(to), INTEGER(id)));
    return true;
}

// The first step runs in the current commit. In a small file it is the only step.
static void start_scrubbing(Sql *sql, PlayerId id) {
    sql_run(sql, "UPDATE players SET scrubbed_to = iif(rounds > 0, 0, NULL) WHERE id = ?",
            VALUES(INTEGER(id)));
    saving_scrub_names(sql);
}

// The player's row stays, so that the rounds and the rankings keep a stand-in.
static void forget_player(Sql *sql, PlayerId id) {
    sql_run(sql, "UPDATE players SET roster_id = NULL WHERE id = ?", VALUES(INTEGER(id)));
    sql_run(sql, "UPDATE tournaments SET organiser = 0 WHERE organiser = ?", VALUES(INTEGER(id)));
    start_scrubbing(sql, id);
}

static void add_totals(Sql *sql, PlayerId player, Totals totals) {
    if (!player) return;
    sql_run(sql,
            "UPDATE players SET rounds = rounds + 1, wins = wins + ?, losses = losses + ?, "
            "draws = draws + ? WHERE id = ?",
            VALUES(INTEGER(totals.wins), INTEGER(totals.losses), INTEGER(totals.draws),
                   INTEGER(player)));
}

// Wins, losses and draws count only between two different players.
static void count_round(Sql *sql, const RoundRow *round) {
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
    sql_run(
        sql,
        "INSERT INTO rivals (id, wins, losses, draws) VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT (id) DO UPDATE SET wins = wins + ?2, losses = losses + ?3, draws = draws + ?4",
        VALUES(INTEGER(rivals_id(x, o)), INTEGER(of_first.wins), INTEGER(of_first.losses),
               INTEGER(of_first.draws)));
}

static void put_member(Sql *sql, const MemberRow *row) {
    sql_run(sql, "UPDATE players SET roster_id = ? WHERE id = ?",
            VALUES(TEXT(row->roster_id.text), INTEGER(row->id)));
}

static void put_sanction(Sql *sql, const SanctionRow *row) {
    if (row->sanction == SANCTION_NONE)
        sql_run(sql, "DELETE FROM sanctions WHERE address = ?", VALUES(TEXT(row->group.text)));
    else
        table_put(sql, &sanctions_table, row);
}

static void put_entrant(Sql *sql, const EntrantRow *row) {
    if (row->player)
        table_put(sql, &entrants_table, row);
    else
        sql_run(sql, "DELETE FROM entrants WHERE id = ?",
                VALUES(INTEGER(entrants_table.id_of(row))));
}

// Returns whether it started scrubbing a name.
static bool add_row(Sql *sql, RowType type, const void *row) {
    switch (type) {
    case ROW_ROUND:
        table_put(sql, &rounds_table, row);
        count_round(sql, row);
        break;
    case ROW_CLOSED_GAME:
        table_put(sql, &closed_games_table, row);
        break;
    case ROW_PLAYER:
        if (!((const PlayerRow *)row)->account.is_forgotten) break;
        forget_player(sql, ((const PlayerRow *)row)->id);
        return true;
    case ROW_RATING:
        table_put(sql, &ratings_table, row);
        break;
    case ROW_MEMBER:
        put_member(sql, row);
        break;
    case ROW_RENAMED:
        start_scrubbing(sql, *(const PlayerId *)row);
        return true;
    case ROW_SANCTION:
        put_sanction(sql, row);
        break;
    case ROW_TOURNAMENT:
        table_put(sql, &tournaments_table, row);
        break;
    case ROW_ENTRANT:
        put_entrant(sql, row);
        break;
    case ROW_PAIRING:
        table_put(sql, &pairings_table, row);
        break;
    }
    return false;
}

// One tick may register a player, finish their round and forget them. So players are written first,
// for the totals to be added to, and forgotten last, which is where their rows are in the batch.
bool saving_add_rows(Sql *sql, const Batch *batch) {
    unsigned type = 0;
    bool is_scrubbing = false;
    for (const void *row = NULL; (row = batch_next_row(batch, row, &type));)
        if (type == ROW_PLAYER) table_put(sql, &players_table, row);
    for (const void *row = NULL; (row = batch_next_row(batch, row, &type));)
        is_scrubbing |= add_row(sql, (RowType)type, row);
    return is_scrubbing;
}
