#include "server/offline/inspect.h"

#include "common/os/system.h"
#include "server/store/load.h"

Core *inspect_new_core(void) {
    const CoreConfig config = core_default_config();
    return core_new(&config, SYSTEM_RANDOM);
}

static void check_pages(Sql *sql) {
    sqlite3_stmt *rows = sql_query(sql, "PRAGMA integrity_check(1)", NULL);
    while (sql_next(sql, rows)) {
        char finding[200];
        text_copy(finding, sizeof finding, sql_text(rows, 0));
        text_make_safe(finding);
        if (strcmp(finding, "ok") != 0) sql_fail_as_damaged(sql, "%s", finding);
    }
}

static void check_rows(Sql *sql) {
    for (const Table *const *table = all_tables; *table; table++) {
        sqlite3_stmt *rows = table_select(sql, *table, "", NULL);
        for (AnyRow row; table_next(sql, *table, rows, &row);) {
        }
    }
    const LastIds stored = last_ids_read(sql);
    const LastIds used = last_ids_in_use(sql);
    if (used.round > stored.round || used.player > stored.player)
        sql_fail_as_damaged(sql, "a row refers to an id that was never given out");
}

// A round that is missing, or has the wrong result, shows as a difference here.
static void check_totals(Sql *sql) {
    if (sql->version < 3 || !sql_number(sql, "SELECT has_all_rounds FROM meta", NULL)) return;
    const long long player = sql_number(
        sql,
        "SELECT id FROM (SELECT id, rounds, wins, losses, draws FROM players "
        "  UNION ALL SELECT x_player, -1, -(x_player != o_player AND result = 'X_WIN'), "
        "    -(x_player != o_player AND result = 'O_WIN'), "
        "    -(x_player != o_player AND result = 'DRAW') FROM rounds WHERE x_player NOT NULL "
        "  UNION ALL SELECT o_player, -1, -(x_player != o_player AND result = 'O_WIN'), "
        "    -(x_player != o_player AND result = 'X_WIN'), "
        "    -(x_player != o_player AND result = 'DRAW') FROM rounds "
        "    WHERE o_player NOT NULL AND o_player IS NOT x_player) "
        "GROUP BY id HAVING total(rounds) OR total(wins) OR total(losses) OR total(draws)",
        NULL);
    if (player)
        sql_fail_as_damaged(sql, "the totals of player p%lld differ from their rounds", player);
}

bool inspect_check(const char *path, Contents *contents, Problem *problem) {
    Sql sql = {0};
    Core *core = inspect_new_core();
    bool is_sound =
        core ? database_open_read_only(&sql, path, problem) : FAIL(problem, "out of memory");
    if (is_sound) {
        // database_open_read_only tolerates a damaged schema. The server does not, so undo that.
        sql_script(&sql, "PRAGMA writable_schema = RESET; BEGIN");
        contents->version = sql.version;
        check_pages(&sql);
        check_rows(&sql);
        check_totals(&sql);
        load_core(&sql, core);
        load_certificate_key(&sql);
        contents->games = core_stats(core).games;
        contents->rounds = sql_number(&sql, "SELECT count(*) FROM rounds", NULL);
        is_sound = sql_finish(&sql, problem);
    }
    sql_close(&sql);
    core_free(core);
    return is_sound;
}

void inspect_print(const Contents *contents) {
    printf("Live games: %zu. Finished rounds: %lld. Format version: %d.\n", contents->games,
           (long long)contents->rounds, contents->version);
}

bool inspect_make_draft(const char *path, Path *draft, Problem *problem) {
    snprintf(draft->text, sizeof draft->text, "%s.draft-XXXXXX", path);
    const int fd = mkstemp(draft->text);
    if (fd < 0) return FAIL(problem, "cannot write %s: %s", path, strerror(errno));
    close(fd);
    return true;
}

bool offline_socket_path(const char *db, char *path, size_t size, Problem *problem) {
    Database database;
    if (!database_locate(&database, db, problem)) return false;
    text_copy(path, size, database_sibling(&database, OPERATOR_SOCKET_SUFFIX).text);
    return true;
}

bool offline_check(const char *db, const char *no_file UNUSED, Problem *problem) {
    Contents contents;
    Problem cause;
    if (!inspect_check(db, &contents, &cause)) return FAIL(problem, "%s: %s", db, cause.text);
    printf("%s is sound.\n", db);
    inspect_print(&contents);
    return true;
}

bool offline_has_older_format(const char *db) {
    Sql sql = {0};
    Problem unused;
    const bool is_older =
        database_open_read_only(&sql, db, &unused) && sql.version < FORMAT_VERSION;
    sql_close(&sql);
    return is_older;
}
