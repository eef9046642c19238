#include "server/store/database.h"

#include <libgen.h>
#include <sys/file.h>

#include "common/os/files.h"
#include "common/util/text.h"
#include "server/store/migrations.h"

Path database_sibling(const Database *database, const char *suffix) {
    Path path;
    text_copy(stpcpy(path.text, database->path), MAX_SUFFIX_BYTES, suffix);
    return path;
}

enum { HEADER_BYTES = 100, JOURNAL_MODE_OFFSET = 18, ID_OFFSET = 68, ROLLBACK_JOURNAL = 1 };

// Reads the header directly: merely opening someone else's database can make SQLite write to it.
// Closing any descriptor of a file drops all of the process's POSIX locks on it, SQLite's too.
static bool read_header(const char *path, uint8_t header[HEADER_BYTES], Problem *problem) {
    static const char magic[] = "SQLite format 3";
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return FAIL(problem, "%s", strerror(errno));
    const ssize_t size = pread(fd, header, HEADER_BYTES, 0);
    const int cause = errno;
    close(fd);
    if (size < 0) return FAIL(problem, "%s", strerror(cause));
    if (size > 0 && memcmp(header, magic, sizeof magic) != 0)
        return FAIL(problem, "it is not a ttt database, nor any SQLite file");
    if (size < HEADER_BYTES)
        return FAIL(problem,
                    "it is damaged (cut to %d bytes). Restore a backup with ttt-admin restore. To "
                    "start afresh, move it away, and any -wal file beside it",
                    (int)size);
    uint32_t id = 0;
    for (size_t i = 0; i < sizeof id; i++)
        id = id << 8 | header[ID_OFFSET + i];
    return id == APPLICATION_ID || FAIL(problem, "it is not a ttt database, but another program's");
}

bool database_check_header(const char *path, Problem *problem) {
    return read_header(path, (uint8_t[HEADER_BYTES]){0}, problem);
}

// A copy is written with a rollback journal. Whatever stores anything in a file, or restores it,
// switches it to WAL mode, which the header records.
bool database_is_copy(const Database *database) {
    uint8_t header[HEADER_BYTES] = {0};
    Problem unused;
    return read_header(database->path, header, &unused) &&
           header[JOURNAL_MODE_OFFSET] == ROLLBACK_JOURNAL;
}

bool database_locate(Database *database, const char *path, Problem *problem) {
    *database = (Database){.lock_fd = -1};
    if (realpath(path, database->path)) return true;
    if (errno != ENOENT) return FAIL(problem, "%s", strerror(errno));
    Path for_folder;
    Path for_name;
    char folder[PATH_MAX];
    snprintf(for_folder.text, sizeof for_folder.text, "%s", path);
    for_name = for_folder;
    if (!realpath(dirname(for_folder.text), folder)) return FAIL(problem, "%s", strerror(errno));
    return snprintf(database->path, PATH_MAX, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder,
                    basename(for_name.text)) < PATH_MAX ||
           FAIL(problem, "%s", strerror(ENAMETOOLONG));
}

bool database_keep_owner(const Database *database, const char *path, Problem *problem) {
    struct stat model;
    Path folder = database_sibling(database, "");
    const bool has_database =
        strcmp(path, database->path) != 0 && stat(database->path, &model) == 0;
    if (geteuid() != 0 || (!has_database && stat(dirname(folder.text), &model) != 0)) return true;
    return model.st_uid == 0 || lchown(path, model.st_uid, model.st_gid) == 0 ||
           FAIL(problem, "cannot give %s to its owner: %s", path, strerror(errno));
}

// We need our own lock file: WAL mode would let a second server in, and SQLite's exclusive mode
// would shut backups out.
bool database_lock(Database *database, Problem *problem) {
    const Path path = database_sibling(database, ".lock");
    const int fd = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0) {
        database_release(database);
        database->lock_fd = fd;
        return database_keep_owner(database, path.text, problem);
    }
    const int cause = errno;
    if (fd >= 0) close(fd);
    if (cause == EWOULDBLOCK)
        problem_describe(problem,
                         "another ttt-server is using it. Stop that one, or give another --db");
    else
        problem_describe(problem, "cannot lock %s: %s", path.text, strerror(cause));
    errno = cause;
    return false;
}

// Returns -1 if there is no such file.
static off_t size_of(const Database *database, const char *suffix) {
    struct stat file;
    return stat(database_sibling(database, suffix).text, &file) == 0 ? file.st_size : -1;
}

// The files hold the key of the server's certificate. They may be older than that key, or have been
// copied here. SQLite gives a new log the mode of the main file.
static bool make_private(const Database *database, Problem *problem) {
    static const char *const suffixes[] = {"", "-wal"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        const int fd = open(database_sibling(database, suffixes[i]).text, O_RDONLY | O_CLOEXEC);
        if (fd < 0) continue;
        const bool is_private = file_make_private(fd);
        close(fd);
        if (!is_private)
            return FAIL(problem, "other users can read it, and only its owner can change that. "
                                 "Give it to this user with chown");
    }
    return true;
}

bool database_claim(Database *database, const char *path, Problem *problem) {
    if (!database_locate(database, path, problem)) return false;
    const off_t size = size_of(database, "");
    const bool has_log = size_of(database, "-wal") > 0;
    if (size < 0 && has_log)
        return FAIL(problem, "it is missing, but its -wal file is still there. Put it back, or "
                             "restore a backup with ttt-admin restore. To start afresh, move the "
                             "-wal file away");
    // An empty file is a new one, as from mktemp, unless a server has used it before.
    database->is_new = size < 0 || (size == 0 && !has_log && size_of(database, ".lock") < 0);
    if (!database->is_new && !database_check_header(database->path, problem)) return false;
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) return FAIL(problem, "%s", strerror(errno));
    close(fd);
    // The path may have been a link to a file that did not exist yet.
    if (!realpath(path, database->path)) return FAIL(problem, "%s", strerror(errno));
    return (size >= 0 || database_keep_owner(database, database->path, problem)) &&
           database_lock(database, problem) && make_private(database, problem);
}

// SQLite reads a database in WAL mode through an index, the -shm file, which it cannot make in a
// read-only folder. Where that file is missing no server is running, so no lock is needed either.
// Then a file with no log is opened as immutable, and the index of a log is kept in memory.
bool database_open_read_only(Sql *sql, const char *path, Problem *problem) {
    Database database;
    *sql = (Sql){0};
    if (!database_locate(&database, path, problem) ||
        !database_check_header(database.path, problem))
        return false;
    Path folder = database_sibling(&database, "");
    const bool lacks_index =
        size_of(&database, "-shm") < 0 && access(dirname(folder.text), W_OK) != 0;
    LOCAL Buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (const char *at = database.path; *at; at++)
        buffer_printf(&uri, *at == '/' ? "/" : "%%%02x", (unsigned char)*at);
    if (lacks_index)
        buffer_add_text(&uri, size_of(&database, "-wal") > 0 ? "?vfs=unix-none" : "?immutable=1");
    if (!uri.failed) sql_open(sql, buffer_text(&uri), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    if (lacks_index) sql_script(sql, "PRAGMA locking_mode = EXCLUSIVE");
    // With this, SQLite reads what it can of a file that is cut short or has a damaged schema.
    sql_script(sql, "PRAGMA writable_schema = ON");
    migrations_read_version(sql);
    return sql_finish(sql, problem);
}

void database_release(Database *database) {
    if (database->lock_fd >= 0) close(database->lock_fd);
    database->lock_fd = -1;
}

void database_remove_log(const Database *database) {
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        unlink(database_sibling(database, suffixes[i]).text);
}

bool database_move_aside(const Database *database, bool moves_main, bool moves_log, Path *aside,
                         Problem *problem) {
    char main_suffix[24];
    char log_suffix[32];
    if (!moves_main && !moves_log) return true;
    unsigned number = 0;
    do {
        snprintf(main_suffix, sizeof main_suffix, ".replaced-%u", ++number);
        snprintf(log_suffix, sizeof log_suffix, "%s-wal", main_suffix);
    } while (size_of(database, main_suffix) >= 0 || size_of(database, log_suffix) >= 0);
    const Path log = database_sibling(database, log_suffix);
    const Path main = database_sibling(database, main_suffix);
    if ((moves_main && rename(database->path, main.text) != 0) ||
        (moves_log && rename(database_sibling(database, "-wal").text, log.text) != 0))
        return FAIL(problem, "cannot move %s aside: %s", database->path, strerror(errno));
    *aside = moves_main ? main : log;
    return true;
}
