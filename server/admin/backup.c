// Backing up and restoring are one operation in two directions: copy a database to a draft, check
// the draft, and only then rename it into place. So a failure leaves the target as it was.
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "server/admin/inspect.h"
#include "server/admin/verbs.h"

// VACUUM INTO reads one snapshot, so commits made meanwhile neither wait nor tear the copy.
static bool copy_to_draft(const char *source, const Path *draft, Contents *contents,
                          Problem *problem) {
    Sql sql;
    Problem cause;
    bool is_copied = inspect_open(&sql, source, &cause);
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

bool admin_backup(const Request *request, Problem *problem) {
    const char *db = request->db;
    const char *file = request->words[0];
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

// So that a service still starts after root has restored its file. With no file to replace, the
// owner is the folder's, unless it is a shared one such as /tmp.
static bool keep_owner(const Database *target, const char *path, Problem *problem) {
    struct stat old;
    Path folder = database_sibling(target, "");
    if (stat(target->path, &old) != 0 && (stat(dirname(folder.text), &old) != 0 || geteuid() != 0))
        return true;
    return old.st_uid == geteuid() || lchown(path, old.st_uid, old.st_gid) == 0 ||
           FAIL(problem, "cannot give %s to its owner: %s", target->path, strerror(errno));
}

static bool lock_for_restore(Database *target, Problem *problem) {
    Problem cause;
    if (database_lock(target, &cause))
        return keep_owner(target, database_sibling(target, ".lock").text, problem);
    if (errno == EWOULDBLOCK)
        return FAIL(problem, "a ttt-server is using %s. Stop it first", target->path);
    return FAIL(problem, "%s", cause.text);
}

bool admin_restore(const Request *request, Problem *problem) {
    const char *db = request->db;
    const char *file = request->words[0];
    Database target;
    Path draft = {""};
    Path aside = {""};
    Contents contents;
    const bool is_done =
        locate_target(&target, db, file, problem) && lock_for_restore(&target, problem) &&
        inspect_make_draft(target.path, &draft, problem) &&
        copy_to_draft(file, &draft, &contents, problem) &&
        keep_owner(&target, draft.text, problem) &&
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
