// Backing up and restoring are one operation in two directions: copy a database to a draft, check
// the draft, and only then rename it into place. So a failure leaves the target as it was.
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/os/files.h"
#include "server/embedded.h"
#include "server/offline/inspect.h"
#include "server/store/migrations.h"
#include "server/store/tables/last_ids.h"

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

static bool may_overwrite(Database *target, Problem *problem) {
    Problem cause;
    if (file_stamp(target->path).size > 0 && !database_check_header(target->path, &cause))
        return FAIL(problem, "%s exists, and is no earlier backup. Name another file",
                    target->path);
    return !file_stamp(database_sibling(target, ".lock").text).exists ||
           database_lock(target, &cause) ||
           FAIL(problem, "a ttt-server is using %s. Name another file", target->path);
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

// The file that is being replaced may have given out ids since the backup was made. They stay used.
// If that file cannot be read, the backup's own last ids are all that is known.
static bool keep_last_ids(const Database *target, const Path *draft, Problem *problem) {
    Sql sql;
    Problem unused;
    LastIds ids = {0};
    if (database_open_read_only(&sql, target->path, &unused)) ids = last_ids_read(&sql);
    sql_close(&sql);
    sql_open(&sql, draft->text, SQLITE_OPEN_READWRITE);
    // An older format has nowhere to keep them, and is left as it is for an older server.
    if (migrations_read_version(&sql) == FORMAT_VERSION) last_ids_raise(&sql, ids);
    const bool is_done = sql_finish(&sql, problem);
    sql_close(&sql);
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
    Contents contents;
    const bool is_done =
        locate_target(&target, db, file, problem) && lock_for_restore(&target, problem) &&
        inspect_make_draft(target.path, &draft, problem) &&
        copy_to_draft(file, &draft, &contents, problem) &&
        keep_last_ids(&target, &draft, problem) &&
        database_keep_owner(&target, draft.text, problem) &&
        database_move_aside(&target, file_stamp(target.path).exists,
                            file_stamp(database_sibling(&target, "-wal").text).size > 0, &aside,
                            problem) &&
        put_in_place(&draft, &target, problem);
    database_release(&target);
    if (aside.text[0]) printf("What was there before is now %s.\n", aside.text);
    if (!is_done) {
        unlink(draft.text);
        return false;
    }
    printf("Restored %s from %s.\n", db, file);
    inspect_print(&contents);
    return true;
}
