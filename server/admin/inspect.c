#include "server/admin/inspect.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/util/text.h"
#include "os/system.h"
#include "server/admin/verbs.h"
#include "server/store/load.h"
#include "server/store/migrations.h"

// Read-only, so it never checkpoints: see server/store/connections.h for why that matters.
bool inspect_open(Sql *sql, const char *path, Problem *problem) {
    Database database;
    *sql = (Sql){0};
    if (!database_locate(&database, path, problem) ||
        !database_check_header(database.path, problem))
        return false;
    sql_open(sql, database.path, SQLITE_OPEN_READONLY);
    return sql_finish(sql, problem);
}

Core *inspect_new_core(void) {
    const CoreConfig config = core_default_config();
    return core_new(&config, (RandomSource){.fill = random_bytes_for});
}

static void check_pages(Sql *sql) {
    sqlite3_stmt *rows = sql_query(sql, "PRAGMA integrity_check(1)", NULL);
    while (sql_next(sql, rows)) {
        char finding[200];
        text_copy(finding, sizeof finding, sql_text(rows, 0));
        text_make_safe(finding);
        if (strcmp(finding, "ok") != 0) sql_fail_as_damaged(sql, finding);
    }
}

bool inspect_check(const char *path, Contents *contents, Problem *problem) {
    Sql sql = {0};
    Core *core = inspect_new_core();
    bool is_sound = core ? inspect_open(&sql, path, problem) : FAIL(problem, "out of memory");
    if (is_sound) {
        sql_run(&sql, "BEGIN", NULL);
        contents->version = migrations_read_version(&sql);
        check_pages(&sql);
        load_core(&sql, contents->version, core);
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

bool admin_check(const Request *request, Problem *problem) {
    const char *db = request->db;
    Contents contents;
    Problem cause;
    if (!inspect_check(db, &contents, &cause)) return FAIL(problem, "%s: %s", db, cause.text);
    printf("%s is sound.\n", db);
    inspect_print(&contents);
    return true;
}
