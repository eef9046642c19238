#include "server/store/history_reader.h"

#include "server/store/tables/queries.h"

static Sql *begin(History *history) {
    HistoryReader *reader = CONTAINER_OF(history, HistoryReader, history);
    turnstile_enter(&reader->turnstile);
    sql_run(reader->sql, "BEGIN", NULL);
    return reader->sql;
}

static bool end(History *history) {
    HistoryReader *reader = CONTAINER_OF(history, HistoryReader, history);
    const bool is_read = sql_finish(reader->sql, NULL);
    turnstile_leave(&reader->turnstile);
    return is_read;
}

static bool read_rounds(History *history, RoundsQuery *query) {
    query_rounds(begin(history), query);
    return end(history);
}

static bool read_series(History *history, SeriesQuery *query) {
    query_series(begin(history), query);
    return end(history);
}

static bool read_player(History *history, PlayerQuery *query) {
    query_player(begin(history), query);
    return end(history);
}

static bool read_ranking(History *history, RankingQuery *query) {
    query_ranking(begin(history), query);
    return end(history);
}

static bool read_tournament(History *history, TournamentQuery *query) {
    query_tournament(begin(history), query);
    return end(history);
}

static bool read_tournaments(History *history, TournamentsQuery *query) {
    query_tournaments(begin(history), query);
    return end(history);
}

void history_reader_init(HistoryReader *reader, Sql *sql) {
    *reader = (HistoryReader){
        .history = {read_rounds, read_series, read_player, read_ranking, read_tournament,
                    read_tournaments},
        .sql = sql,
        .turnstile = TURNSTILE_INITIALIZER,
    };
}
