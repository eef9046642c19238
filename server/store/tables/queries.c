#include "common/util/random.h"
#include "server/core/rows/standings.h"
#include "server/store/tables/schema.h"

static bool player_exists(Sql *sql, PlayerId id) {
    return sql_number(sql, "SELECT key_hash IS NOT NULL FROM players WHERE id = ?",
                      VALUES(INTEGER(id)));
}

// Returns whether it hid the player.
static bool hide_player(Sql *sql, PlayerId *id, Name *name, KnownPlayers *known) {
    if (!*id || *id == known->ids[0] || *id == known->ids[1]) return false;
    if (player_exists(sql, *id)) {
        *known = (KnownPlayers){{*id, known->ids[0]}};
        return false;
    }
    *id = NO_PLAYER;
    *name = (Name){STAND_IN_NAME};
    return true;
}

void query_hide_forgotten(Sql *sql, RoundRow *round, KnownPlayers *known) {
    const bool hid_x = hide_player(sql, &round->x_player, &round->x_name, known);
    const bool hid_o = hide_player(sql, &round->o_player, &round->o_name, known);
    // In a game at one keyboard, the player typed both names, and either may be their own.
    if ((hid_x || hid_o) && round->opponent == VS_SELF)
        round->x_name = round->o_name = (Name){STAND_IN_NAME};
}

static bool find_round(Sql *sql, uint64_t id, Code code, RoundRow *round, KnownPlayers *known) {
    if (!table_find(sql, &rounds_table, (int64_t)id, round) ||
        code_key(round->code) != code_key(code))
        return false;
    query_hide_forgotten(sql, round, known);
    return true;
}

// Follows previous_id back from the latest round. Pruning may have cut that chain short.
static void query_rounds(Sql *sql, RoundsQuery *query) {
    KnownPlayers known = {{0}};
    RoundRow round;
    uint64_t id = query->last_round_id;
    if (!id)
        id = (uint64_t)sql_number(sql, "SELECT last_round_id FROM closed_games WHERE code = ?",
                                  VALUES(TEXT(query->code.text)));
    for (size_t count = 0;
         id && count < query->head.most && find_round(sql, id, query->code, &round, &known);
         count++) {
        buffer_add(&query->head.rows, &round, sizeof round);
        id = round.previous_id;
    }
}

// Each half of the UNION comes from an index, already in order, so SQLite only merges them.
static void query_series(Sql *sql, SeriesQuery *query) {
    KnownPlayers known = {{0}};
    sqlite3_stmt *ids = sql_query(
        sql,
        "SELECT last_round_id AS id FROM closed_games WHERE x_player = ?1 AND id < ?2 UNION "
        "SELECT last_round_id AS id FROM closed_games WHERE o_player = ?1 AND id < ?2 "
        "ORDER BY id DESC",
        VALUES(INTEGER(query->player), INTEGER(query->before_id ? query->before_id : INT64_MAX)));
    for (size_t count = 0; count < query->head.most && sql_next(sql, ids);) {
        ClosedGameRow game;
        SeriesRow series;
        if (!table_find(sql, &closed_games_table, sqlite3_column_int64(ids, 0), &game) ||
            !find_round(sql, game.last_round_id, game.code, &series.last_round, &known))
            continue;
        series.score = game.score;
        buffer_add(&query->head.rows, &series, sizeof series);
        count++;
    }
    sqlite3_reset(ids);
}

static int64_t holder_of_key(Sql *sql, const TokenHash *key) {
    return sql_number(sql, "SELECT id FROM players WHERE key_hash = ?",
                      VALUES(BLOB(key->bytes, sizeof *key)));
}

static int64_t id_asked_for(Sql *sql, const PlayerQuery *query) {
    if (query->id) return (int64_t)query->id;
    if (query->roster_id.text[0])
        return sql_number(sql, "SELECT id FROM players WHERE roster_id = ?",
                          VALUES(TEXT(query->roster_id.text)));
    return holder_of_key(sql, &query->key);
}

static void query_player(Sql *sql, PlayerQuery *query) {
    query->is_found = table_find(sql, &players_table, id_asked_for(sql, query), &query->row) &&
                      !query->row.account.is_forgotten;
    if (!query->is_found) return;
    if (query->finds_key_holder) query->key_holder = (PlayerId)holder_of_key(sql, &query->key);
    const PlayerId id = query->row.id;
    query->rating_count = 0;
    sqlite3_stmt *rows = table_select(
        sql, &ratings_table, "WHERE id >= ? AND id < ? ORDER BY id LIMIT ?",
        VALUES(INTEGER(first_rating_id(id)), INTEGER(first_rating_id(id + 1)), INTEGER(MAX_RULES)));
    for (RatingRow rating; table_next(sql, &ratings_table, rows, &rating);)
        query->ratings[query->rating_count++] = rating;
    RivalsRow rivals;
    if (query->asker && table_find(sql, &rivals_table, rivals_id(query->asker, id), &rivals))
        query->askers_totals = query->asker < id ? rivals.totals : totals_reversed(rivals.totals);
}

// A row of `rivals` is about two players. Its id has the smaller player id in its upper 32 bits and
// the larger in its lower 32, so the asker is looked for in both.
static void query_people(Sql *sql, PeopleQuery *query) {
    sqlite3_stmt *rows = sql_query(
        sql,
        "SELECT id, name, max(won), max(lost), max(drawn) FROM (SELECT id, name, key_hash, "
        "sanction FROM players) JOIN ("
        "SELECT id & 0xffffffff AS id, wins AS won, losses AS lost, draws AS drawn FROM rivals "
        "WHERE rivals.id BETWEEN ?1 << 32 AND ?1 << 32 | 0xffffffff "
        "UNION ALL SELECT id >> 32, losses, wins, draws FROM rivals WHERE id & 0xffffffff = ?1 "
        "UNION ALL SELECT id, 0, 0, 0 FROM players WHERE ?2 AND roster_id > '' AND id != ?1) USING "
        "(id) "
        "WHERE key_hash NOT NULL AND sanction < ?3 GROUP BY id ORDER BY max(won + lost + drawn) "
        "DESC, name, id LIMIT ?4",
        VALUES(INTEGER(query->asker), INTEGER(query->is_member), INTEGER(SANCTION_BANNED),
               INTEGER(query->head.most)));
    while (sql_next(sql, rows)) {
        PersonRow person = {.id = sql_id(rows, 0),
                            .askers_totals = {(uint32_t)sql_id(rows, 2), (uint32_t)sql_id(rows, 3),
                                              (uint32_t)sql_id(rows, 4)}};
        text_copy(person.name.text, sizeof person.name, sql_text(rows, 1));
        text_make_safe(person.name.text);
        buffer_add(&query->head.rows, &person, sizeof person);
    }
}

static void query_ranking(Sql *sql, RankingQuery *query) {
    sqlite3_stmt *rows =
        table_select(sql, &ratings_table,
                     "WHERE n = ? AND k = ? AND ifnull(rules, 'standard') = ? ORDER BY rating DESC",
                     VALUES(INTEGER(query->rules.n), INTEGER(query->rules.k),
                            TEXT(variant_words[query->rules.variant])));
    RatingRow rating;
    for (size_t count = 0;
         count < query->head.most && table_next(sql, &ratings_table, rows, &rating);) {
        PlayerRow player;
        if (!table_find(sql, &players_table, (int64_t)rating.player, &player)) continue;
        const RankRow rank = {player.account.is_forgotten ? NO_PLAYER : player.id, player.name,
                              rating.rating};
        buffer_add(&query->head.rows, &rank, sizeof rank);
        count++;
    }
    sqlite3_reset(rows);
}

// Fills in what the table of tournaments does not hold itself.
static void complete_tournament(Sql *sql, TournamentRow *row) {
    if (!player_exists(sql, row->organiser)) row->organiser = NO_PLAYER;
    row->entrant_count =
        (size_t)sql_number(sql, "SELECT count(*) FROM entrants WHERE id BETWEEN ? AND ?",
                           VALUES(INTEGER(id_in_tournament(row->code, 0)),
                                  INTEGER(id_in_tournament(row->code, LAST_NUMBER))));
}

static void read_entrants(Sql *sql, TournamentQuery *query) {
    sqlite3_stmt *rows = table_select(sql, &entrants_table, "WHERE id BETWEEN ? AND ?",
                                      VALUES(INTEGER(id_in_tournament(query->code, 0)),
                                             INTEGER(id_in_tournament(query->code, LAST_NUMBER))));
    for (EntrantRow entrant; table_next(sql, &entrants_table, rows, &entrant);) {
        PlayerRow player;
        entrant.is_forgotten = !table_find(sql, &players_table, (int64_t)entrant.player, &player) ||
                               player.account.is_forgotten;
        entrant.name = entrant.is_forgotten ? (Name){STAND_IN_NAME} : player.name;
        query->entrants[entrant.slot] = entrant;
    }
}

static void query_tournament(Sql *sql, TournamentQuery *query) {
    query->is_found =
        table_find(sql, &tournaments_table, (int64_t)code_key(query->code), &query->row);
    if (!query->is_found) return;
    complete_tournament(sql, &query->row);
    read_entrants(sql, query);
    const uint64_t last =
        query->before && query->before <= LAST_NUMBER ? query->before - 1 : LAST_NUMBER;
    sqlite3_stmt *rows = table_select(
        sql, &pairings_table, "WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?",
        VALUES(INTEGER(id_in_tournament(query->code, 1)),
               INTEGER(id_in_tournament(query->code, last)), INTEGER(query->head.most)));
    for (PairingRow row; table_next(sql, &pairings_table, rows, &row);)
        buffer_add(&query->head.rows, &row, sizeof row);
}

// A closed pairing never changes. So for a few tournaments the connection keeps the sum of the
// first pairings, as far as all are closed, and reads only those that follow.
typedef struct KeptCrosstable {
    Code code;
    int64_t since; // tells it from a deleted tournament that had the same code
    uint64_t pairing_count;
    Crosstable sum;
} KeptCrosstable;

enum { KEPT_CROSSTABLES = 8 };

static void query_standings(Sql *sql, StandingsQuery *query) {
    TournamentQuery *tournament = &query->tournament;
    const Code code = tournament->code;
    query_tournament(sql, tournament);
    if (!tournament->is_found) return;
    if (!sql->crosstables &&
        !(sql->crosstables = calloc(KEPT_CROSSTABLES, sizeof(KeptCrosstable)))) {
        sql_fail(sql, "out of memory");
        return;
    }
    KeptCrosstable *kept = &sql->crosstables[random_mix(code_key(code)) % KEPT_CROSSTABLES];
    if (code_key(kept->code) != code_key(code) || kept->since != tournament->row.since)
        *kept = (KeptCrosstable){.code = code, .since = tournament->row.since};
    sqlite3_stmt *rows = table_select(sql, &pairings_table, "WHERE id > ? AND id <= ? ORDER BY id",
                                      VALUES(INTEGER(id_in_tournament(code, kept->pairing_count)),
                                             INTEGER(id_in_tournament(code, LAST_NUMBER))));
    for (PairingRow row; table_next(sql, &pairings_table, rows, &row);) {
        if (row.is_closed && row.number == kept->pairing_count + 1) {
            crosstable_add(&kept->sum, &row);
            kept->pairing_count++;
        } else {
            buffer_add(&tournament->head.rows, &row, sizeof row);
        }
    }
    query->pairing_count = kept->pairing_count + query_pairing_count(tournament);
    query->count = standings_of(tournament, &kept->sum, query->places);
}

// Sorting the phases as text, descending, happens to give the order wanted: running, open, done.
static void query_tournaments(Sql *sql, TournamentsQuery *query) {
    sqlite3_stmt *rows = table_select(
        sql, &tournaments_table,
        "WHERE id IN (SELECT * FROM (SELECT id FROM tournaments WHERE listed ORDER BY phase DESC, "
        "since DESC LIMIT ?3) "
        "UNION SELECT id FROM tournaments WHERE organiser = nullif(?1, 0) "
        "UNION SELECT id >> ?2 FROM entrants WHERE player = ?1) "
        "ORDER BY +phase DESC, since DESC LIMIT ?3",
        VALUES(INTEGER(query->asker), INTEGER(NUMBER_BITS), INTEGER(query->head.most)));
    for (TournamentRow row; table_next(sql, &tournaments_table, rows, &row);) {
        complete_tournament(sql, &row);
        buffer_add(&query->head.rows, &row, sizeof row);
    }
}

void query_run(Sql *sql, Query *query) {
    switch (query->kind) {
    case QUERY_ROUNDS:
        query_rounds(sql, CONTAINER_OF(query, RoundsQuery, head));
        break;
    case QUERY_SERIES:
        query_series(sql, CONTAINER_OF(query, SeriesQuery, head));
        break;
    case QUERY_PLAYER:
        query_player(sql, CONTAINER_OF(query, PlayerQuery, head));
        break;
    case QUERY_PEOPLE:
        query_people(sql, CONTAINER_OF(query, PeopleQuery, head));
        break;
    case QUERY_STANDINGS:
        query_standings(sql, CONTAINER_OF(query, StandingsQuery, tournament.head));
        break;
    case QUERY_RANKING:
        query_ranking(sql, CONTAINER_OF(query, RankingQuery, head));
        break;
    case QUERY_TOURNAMENT:
        query_tournament(sql, CONTAINER_OF(query, TournamentQuery, head));
        break;
    case QUERY_TOURNAMENTS:
        query_tournaments(sql, CONTAINER_OF(query, TournamentsQuery, head));
        break;
    }
    if (query->rows.failed) sql_fail(sql, "out of memory");
}
