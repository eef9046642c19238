// Backing up and restoring are one operation in two directions: copy a database to a draft, check
// the draft, and only then rename it into place. So a failure leaves the target as it was.

#include "common/os/files.h"
#include "server/offline/inspect.h"

// VACUUM INTO reads one snapshot, so commits made meanwhile neither wait nor tear the copy.
static bool copy_to_draft(const char *source, const Path *draft, Contents *contents,
                          Problem *problem) {
    Sql sql;
    Problem cause;
    bool is_copied = database_open_read_only(&sql, source, &cause);
    if (is_copied) {
        sql_run(&sql, "VACUUM INTO ?", VALUES(TEXT(draft->text)));
        is_copied = sql_finish(&sql, &cause) && inspect_check(draft->text, contents, &cause);
    }
    sql_close(&sql);
    return is_copied || FAIL(problem, "cannot copy %s: %s", source, cause.text);
}

static bool locate_target(Database *target, const char *path, const char *source,
                          Problem *problem) {
    Problem cause;
    if (!database_locate(target, path, &cause))
        return FAIL(problem, "cannot write %s: %s", path, cause.text);
    return !file_is_same(file_stamp(path), file_stamp(source)) ||
           FAIL(problem, "%s is the database itself. Name another file", path);
}

static bool put_in_place(const Path *draft, const Database *target, Problem *problem) {
    database_remove_log(target);
    return file_replace(draft->text, target->path) ||
           FAIL(problem, "cannot write %s: %s", target->path, strerror(errno));
}

// A log may be all that is left of a database. A server that just started is known by its lock.
static bool may_overwrite(Database *target, Problem *problem) {
    const bool is_empty = file_stamp(target->path).size == 0;
    Problem cause;
    if (!is_empty && !database_check_header(target->path, &cause))
        return FAIL(problem, "%s exists, and is no earlier backup. Name another file",
                    target->path);
    if ((is_empty || database_is_copy(target)) &&
        file_stamp(database_sibling(target, "-wal").text).size == 0 &&
        (!file_stamp(database_sibling(target, ".lock").text).exists ||
         database_lock(target, &cause)))
        return true;
    return FAIL(problem,
                "%s is a server's database, and a backup replaces only an earlier backup. Name "
                "another file. The database to copy goes after --db, and the copy after backup",
                target->path);
}

bool offline_backup(const char *db, const char *file, Problem *problem) {
    Database target;
    Path draft = {""};
    Contents contents;
    const bool is_done =
        locate_target(&target, file, db, problem) && may_overwrite(&target, problem) &&
        inspect_make_draft(target.path, &draft, problem) &&
        copy_to_draft(db, &draft, &contents, problem) && put_in_place(&draft, &target, problem);
    database_release(&target);
    if (!is_done) {
        unlink(draft.text);
        return false;
    }
    printf("Backed up %s to %s.\n", db, file);
    inspect_print(&contents);
    return true;
}

// Two things carry over from the file that is being replaced, if that can be read. The ids that it
// has given out since the backup stay used. And a backup that is older than the server's
// certificate gets that certificate, or every client would take the server for another.
static void carry_over(Sql *replaced, Sql *draft) {
    const LastIds ids = last_ids_read(replaced);
    CertificateRow certificate;
    const bool has_certificate =
        table_find(replaced, &certificate_table, CERTIFICATE_ID, &certificate);
    if (has_certificate && draft->version < certificate_table.since) {
        migrations_run(draft, draft->version);
        table_put(draft, &certificate_table, &certificate);
    }
    if (draft->version >= 3) last_ids_raise(draft, ids);
}

static bool prepare_draft(const Database *target, const Path *path, Buffer *changes,
                          Problem *problem) {
    Sql replaced;
    Sql draft;
    Problem unused;
    sql_open(&draft, path->text, SQLITE_OPEN_READWRITE);
    migrations_read_version(&draft);
    if (database_open_read_only(&replaced, target->path, &unused))
        carry_over(&replaced, &draft);
    else
        sql_fail(&replaced, "unreadable");
    changes_describe(&replaced, &draft, changes);
    bool is_done = sql_finish(&draft, problem);
    sql_script(&draft, "PRAGMA journal_mode = WAL"); // so that it no longer counts as a backup
    is_done = is_done && sql_finish(&draft, problem);
    sqlite3_db_config(draft.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    sql_close(&replaced);
    sql_close(&draft);
    return is_done;
}

static bool lock_for_restore(Database *target, Problem *problem) {
    Problem cause;
    if (database_lock(target, &cause)) return true;
    if (errno == EWOULDBLOCK)
        return FAIL(problem, "a ttt-server is using %s. Stop it first", target->path);
    return FAIL(problem, "%s", cause.text);
}

bool offline_restore(const char *db, const char *file, Problem *problem) {
    Database target;
    Path draft = {""};
    Path aside = {""};
    LOCAL Buffer changes = {0};
    Contents contents;
    const bool is_done =
        locate_target(&target, db, file, problem) && lock_for_restore(&target, problem) &&
        inspect_make_draft(target.path, &draft, problem) &&
        copy_to_draft(file, &draft, &contents, problem) &&
        prepare_draft(&target, &draft, &changes, problem) &&
        database_keep_owner(&target, draft.text, problem) &&
        database_move_aside(&target, file_stamp(target.path).exists,
                            file_stamp(database_sibling(&target, "-wal").text).size > 0, &aside,
                            problem) &&
        put_in_place(&draft, &target, problem);
    database_release(&target);
    if (aside.text[0]) printf("What was there before is now %s.\n", aside.text);
    if (is_done) {
        printf("Restored %s from %s.\n", db, file);
        inspect_print(&contents);
        fputs(buffer_text(&changes), stdout);
    } else {
        unlink(draft.text);
    }
    return is_done;
}
