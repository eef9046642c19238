// Copies the write-ahead log into the database without making the event loop wait for the disk.
//
// The danger. SQLite up to 3.51.2 has the "WAL-reset bug": if a checkpoint starts on a log that is
// already wholly copied, a commit on another connection may restart the log under it. The
// checkpoint then records the old log's progress against the new one, and committed pages are
// never copied.
//
// The guarantee. A commit restarts the log only when it is wholly copied. So the thread makes one
// pass for each request, a request is made only just after a commit has added pages, and the
// writer never checkpoints while a pass is out. Every pass therefore starts on a log with uncopied
// pages, and no commit can restart that log until the pass itself has recorded them as copied,
// which is the last thing it does.
//
// Under constant commits a pass never catches up, and the log would never restart. Each pass has
// less to do than the one before, so after a few the writer copies the remainder itself.
#include "server/store/checkpointer.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

enum { START_AT_PAGES = 4096, BACKGROUND_PASSES = 3 };

struct Checkpointer {
    sqlite3 *writer;
    sqlite3 *db; // the thread's own connection
    Turnstile *readers;
    pthread_t thread;

    // Only the writer's thread uses these.
    int start_at_pages;
    int passes; // since the log reached that length

    // The thread uses this while it is copying, and the writer otherwise.
    FileStamp file;

    pthread_mutex_t mutex; // guards what follows
    pthread_cond_t changed;
    bool is_copying;
    bool is_stopping;
};

static FileStamp stamp_of(sqlite3 *db) {
    return file_stamp(sqlite3_db_filename(db, "main"));
}

static void checkpoint(Checkpointer *self, sqlite3 *db) {
    if (!file_is_unchanged(stamp_of(db), self->file)) return;
    // A failure loses nothing: the log just grows, and a later attempt covers it.
    sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    self->file = stamp_of(db);
}

static void make_pass(Checkpointer *self) {
    sqlite3 *db = self->db;
    sqlite3_file *file = NULL;
    checkpoint(self, db);
    // SQLite syncs the database only in the pass that completes, which may be the writer's.
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
}

static void *run(void *context) {
    Checkpointer *self = context;
    pthread_mutex_lock(&self->mutex);
    while (!self->is_stopping) {
        if (!self->is_copying) {
            pthread_cond_wait(&self->changed, &self->mutex);
            continue;
        }
        pthread_mutex_unlock(&self->mutex);
        make_pass(self);
        pthread_mutex_lock(&self->mutex);
        self->is_copying = false;
    }
    pthread_mutex_unlock(&self->mutex);
    return NULL;
}

static bool is_copying(Checkpointer *self) {
    pthread_mutex_lock(&self->mutex);
    const bool answer = self->is_copying;
    pthread_mutex_unlock(&self->mutex);
    return answer;
}

static void request_pass(Checkpointer *self) {
    pthread_mutex_lock(&self->mutex);
    self->is_copying = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->mutex);
}

// A reader keeps the log from being wholly copied, and there may always be one unless they wait.
void checkpointer_copy_now(Checkpointer *self) {
    if (is_copying(self)) return;
    turnstile_enter(self->readers);
    checkpoint(self, self->writer);
    turnstile_leave(self->readers);
}

void checkpointer_try_again_soon(Checkpointer *self) {
    self->start_at_pages = START_AT_PAGES;
}

// `found` may be from before the end of a pass, so a difference is looked at again.
bool checkpointer_suspects_other_writer(Checkpointer *self, FileStamp found) {
    return !is_copying(self) && !file_is_unchanged(found, self->file) &&
           !file_is_unchanged(stamp_of(self->writer), self->file);
}

void checkpointer_trust_file(Checkpointer *self) {
    if (!is_copying(self)) self->file = stamp_of(self->writer);
}

// SQLite calls this only after a commit that added pages to the log.
static int after_commit(void *context, sqlite3 *writer, const char *name, int pages) {
    (void)writer, (void)name;
    Checkpointer *self = context;
    if (pages < START_AT_PAGES) {
        self->start_at_pages = START_AT_PAGES;
        self->passes = 0;
    }
    if (pages < self->start_at_pages || is_copying(self)) return SQLITE_OK;
    if (self->passes++ < BACKGROUND_PASSES) {
        request_pass(self);
    } else {
        checkpointer_copy_now(self);
        // A long read, such as a backup, can keep the log from restarting. Then try again later.
        self->start_at_pages = pages + START_AT_PAGES;
        self->passes = 0;
    }
    return SQLITE_OK;
}

Checkpointer *checkpointer_start(sqlite3 *writer, Turnstile *readers) {
    Checkpointer *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (Checkpointer){
        .writer = writer,
        .readers = readers,
        .file = stamp_of(writer),
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .start_at_pages = START_AT_PAGES,
    };
    // The query opens the log now, while there are descriptors to be had.
    if (sqlite3_open_v2(sqlite3_db_filename(writer, "main"), &self->db, SQLITE_OPEN_READWRITE,
                        NULL) != SQLITE_OK ||
        sqlite3_exec(self->db, "PRAGMA user_version", NULL, NULL, NULL) != SQLITE_OK ||
        !thread_start(&self->thread, run, self)) {
        sqlite3_close(self->db);
        free(self);
        return NULL;
    }
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_wal_hook(writer, after_commit, self);
    return self;
}

void checkpointer_stop(Checkpointer *self) {
    if (!self) return;
    sqlite3_wal_hook(self->writer, NULL, NULL);
    pthread_mutex_lock(&self->mutex);
    self->is_stopping = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->mutex);
    pthread_join(self->thread, NULL);
    sqlite3_close(self->db);
    free(self);
}
