#include "server/store/history_reader.h"

#include "server/store/tables/queries.h"

static bool read_history(History *history, Query *query) {
    HistoryReader *reader = CONTAINER_OF(history, HistoryReader, history);
    turnstile_enter(&reader->turnstile);
    sql_run(reader->sql, "BEGIN", NULL);
    query_run(reader->sql, query);
    const bool is_read = sql_finish(reader->sql, NULL);
    turnstile_leave(&reader->turnstile);
    return is_read;
}

void history_reader_init(HistoryReader *reader, Sql *sql) {
    *reader = (HistoryReader){
        .history = {read_history},
        .sql = sql,
        .turnstile = TURNSTILE_INITIALIZER,
    };
}
