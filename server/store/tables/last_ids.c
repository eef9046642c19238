#include "server/store/tables/schema.h"

LastIds last_ids_read(Sql *sql) {
    if (sql->version < 3) return last_ids_in_use(sql);
    const int64_t round = sql_number(sql, "SELECT last_round_id FROM meta", NULL);
    const int64_t player = sql_number(sql, "SELECT last_player_id FROM meta", NULL);
    if (round >= 0 && round < MAX_ROUND_ID && player >= 0 && player <= MAX_PLAYER_ID)
        return (LastIds){(uint64_t)round, (uint64_t)player};
    sql_fail_as_damaged(sql, "the last ids in meta are out of range");
    return (LastIds){0};
}

LastIds last_ids_in_use(Sql *sql) {
    LastIds ids = {0};
    ids.round = (uint64_t)sql_number(sql,
                                     "SELECT max(id) FROM (SELECT max(id) AS id FROM rounds "
                                     "UNION ALL SELECT max(last_round_id) FROM closed_games)",
                                     NULL);
    if (sql->version < 2) return ids;
    ids.player = (uint64_t)sql_number(
        sql,
        "SELECT max(id) FROM (SELECT max(id) AS id FROM players "
        "UNION ALL SELECT max(max(ifnull(x_player, 0), ifnull(o_player, 0))) FROM rounds "
        "UNION ALL SELECT max(x_player) FROM closed_games "
        "UNION ALL SELECT max(o_player) FROM closed_games "
        "UNION ALL SELECT max(id & 0xffffffff) FROM rivals "
        "UNION ALL SELECT max(player) FROM ratings "
        "UNION ALL SELECT max(player) FROM entrants "
        "UNION ALL SELECT max(organiser) FROM tournaments)",
        NULL);
    return ids;
}

void last_ids_raise(Sql *sql, LastIds ids) {
    sql_run(sql,
            "UPDATE meta SET last_round_id = max(last_round_id, ?), "
            "last_player_id = max(last_player_id, ?)",
            VALUES(INTEGER(ids.round), INTEGER(ids.player)));
}
