#include "server/store/tables.h"

#include "common/rules/words.h"
#include "common/wire/fields.h"
#include "server/store/player_tables.h"
#include "server/store/tournament_tables.h"

enum { PRUNE_BATCH = 500 };

static void add_round(Sql *sql, const RoundRow *row) {
    Buffer moves = {0};
    field_write_cells(&moves, row->moves.cells, row->moves.count, row->n);
    if (moves.failed) sql_fail(sql, "out of memory");
    sql_run(sql,
            "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
            "nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, nullif(?, 0), nullif(?, ''))",
            VALUES(INTEGER(row->id), INTEGER(row->previous_id), TEXT(row->code.text),
                   INTEGER(row->n), INTEGER(row->k), INTEGER(row->round), TEXT(buffer_text(&moves)),
                   TEXT(status_words[row->result]), TEXT(reason_words[row->reason]),
                   TEXT(row->x_name.text), TEXT(row->o_name.text), INTEGER(row->ended_at),
                   INTEGER(row->x_player), INTEGER(row->o_player),
                   TEXT(opponent_words[row->opponent]), INTEGER(row->clock.base_s),
                   INTEGER(row->clock.increment_s), INTEGER(row->is_rated),
                   INTEGER(row->opening_length), TEXT(row->tournament.text)));
    player_tables_count_round(sql, row);
    buffer_free(&moves);
}

static void add_closed_game(Sql *sql, const ClosedGameRow *row) {
    sql_run(
        sql,
        "INSERT OR REPLACE INTO closed_games VALUES (?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?)",
        VALUES(INTEGER(row->last_round_id), TEXT(row->code.text), INTEGER(row->x_player),
               INTEGER(row->o_player), INTEGER(row->score.wins), INTEGER(row->score.losses),
               INTEGER(row->score.draws)));
}

static void add_row(Sql *sql, RowType type, const void *row) {
    switch (type) {
    case ROW_ROUND:
        add_round(sql, row);
        break;
    case ROW_CLOSED_GAME:
        add_closed_game(sql, row);
        break;
    case ROW_PLAYER:
        if (((const PlayerRow *)row)->is_forgotten)
            player_tables_forget(sql, ((const PlayerRow *)row)->id);
        break;
    case ROW_RATING:
        player_tables_put_rating(sql, row);
        break;
    case ROW_MEMBER:
        player_tables_put_member(sql, row);
        break;
    case ROW_RENAMED:
        player_tables_rewrite_history(sql, *(const PlayerId *)row);
        break;
    case ROW_SANCTION:
        player_tables_put_sanction(sql, row);
        break;
    case ROW_TOURNAMENT:
        tournament_tables_put(sql, row);
        break;
    case ROW_ENTRANT:
        tournament_tables_put_entrant(sql, row);
        break;
    case ROW_PAIRING:
        tournament_tables_put_pairing(sql, row);
        break;
    }
}

// One tick may register a player, finish their round and forget them. So players are written first,
// for the totals to be added to, and forgotten last, which is where their rows are in the batch.
void tables_add_rows(Sql *sql, const Batch *batch) {
    unsigned type = 0;
    for (const void *row = NULL; (row = batch_next_row(batch, row, &type));)
        if (type == ROW_PLAYER) player_tables_put(sql, row);
    for (const void *row = NULL; (row = batch_next_row(batch, row, &type));)
        add_row(sql, (RowType)type, row);
}

// Every round is looked at, since a clock that was once wrong leaves dates out of order.
void tables_prune_rounds(Sql *sql, uint64_t *cursor, int64_t before_s) {
    const int64_t next =
        sql_number(sql, "SELECT id FROM rounds WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                   VALUES(INTEGER(*cursor), INTEGER(PRUNE_BATCH)));
    const int64_t last = next ? next : INT64_MAX;
    sql_run(sql, "DELETE FROM rounds WHERE id > ? AND id <= ? AND ended_at < ?",
            VALUES(INTEGER(*cursor), INTEGER(last), INTEGER(before_s)));
    sql_run(sql,
            "DELETE FROM closed_games WHERE last_round_id > ? AND last_round_id <= ? "
            "AND last_round_id NOT IN (SELECT id FROM rounds)",
            VALUES(INTEGER(*cursor), INTEGER(last)));
    *cursor = (uint64_t)next;
}

void tables_keep_latest_rounds(Sql *sql, int count) {
    const int64_t last = sql_number(sql, "SELECT max(id) FROM rounds", NULL) - count;
    sql_run(sql, "DELETE FROM rounds WHERE id <= ?", VALUES(INTEGER(last)));
    sql_run(sql, "DELETE FROM closed_games WHERE last_round_id <= ?", VALUES(INTEGER(last)));
}
