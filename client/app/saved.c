#include "client/app/saved.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/wire/names.h"

enum {
    RECENT_S = 86400,
    EXPIRED_S = 8 * 86400, // longer than the longest --grace of a server
};

static void read_line(int fd, char *text, size_t size) {
    const ssize_t length = read(fd, text, size - 1);
    text[length > 0 ? length : 0] = '\0';
    text[strcspn(text, "\r\n")] = '\0';
    text_make_safe(text);
}

static bool read_seat(SavedSeat *seat) {
    char text[2 * PATH_MAX];
    char *cursor = text;
    Address *address = &seat->address;
    read_line(seat->fd, text, sizeof text);
    for (Field field; field_next(&cursor, &field) && field.value;) {
        address_read_field(address, field.key, field.value);
        if (strcmp(field.key, "game") == 0) text_copy(seat->code, sizeof seat->code, field.value);
        if (strcmp(field.key, "name") == 0) text_copy(seat->name, sizeof seat->name, field.value);
        if (strcmp(field.key, "token") == 0)
            text_copy(seat->token, sizeof seat->token, field.value);
    }
    return address->host[0] && (address->port || address_is_link(address)) && seat->token[0];
}

// Opens and locks the seat's file, if it is free and matches the query. Deletes it if expired.
static bool lock_if_wanted(SavedSeat *seat, SeatQuery query, int64_t *used_ns) {
    struct stat file;
    seat->fd = open(seat->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (seat->fd < 0) return false;
    if (fstat(seat->fd, &file) == 0 && S_ISREG(file.st_mode) && read_seat(seat)) {
        const time_t age_s = time(NULL) - file.st_mtime;
        const bool is_wanted =
            (!query.address || address_is_same_server(&seat->address, query.address)) &&
            (!query.code || strcasecmp(query.code, seat->code) == 0) &&
            (!query.name[0] || !seat->name[0] || strcmp(query.name, seat->name) == 0) &&
            (!query.is_unasked ||
             (age_s < RECENT_S && seat->code[0] &&
              !(query.address && address_is_another_link(&seat->address, query.address))));
        *used_ns = file_stamp(seat->path).modified_ns;
        if ((is_wanted || age_s > EXPIRED_S) && flock(seat->fd, LOCK_EX | LOCK_NB) == 0) {
            if (age_s <= EXPIRED_S) return true;
            unlink(seat->path);
        }
    }
    close(seat->fd);
    return false;
}

bool saved_seat_find(SavedSeat *seat, SeatQuery query) {
    char folder[PATH_MAX];
    Problem unused;
    DIR *listing = state_path("seats/", folder, &unused) ? opendir(folder) : NULL;
    if (!listing) return false;
    int64_t latest_ns = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        SavedSeat found = {0};
        int64_t used_ns = 0;
        if (snprintf(found.path, PATH_MAX, "%s%s", folder, entry->d_name) >= PATH_MAX ||
            !lock_if_wanted(&found, query, &used_ns))
            continue;
        if (used_ns > latest_ns) {
            saved_seat_release(seat);
            *seat = found;
            latest_ns = used_ns;
        } else {
            saved_seat_release(&found);
        }
    }
    closedir(listing);
    return seat->path[0] != '\0';
}

// Writes the one line of a seat's file or, if `code` is NULL, of a key's file.
static bool write_record(int fd, const Address *address, const char *code, const char *name,
                         const char *secret) {
    Buffer line = {0};
    address_write_fields(&line, address);
    if (code) field_text(&line, "game", code);
    field_text(&line, "name", name);
    field_text(&line, code ? "token" : "key", secret);
    buffer_add_char(&line, '\n');
    const bool is_written =
        !line.failed && write(fd, line.data, line.length) == (ssize_t)line.length;
    buffer_free(&line);
    return is_written;
}

bool saved_seat_keep(SavedSeat *seat, const Address *address, const char *code, const char *token,
                     const char *name, Problem *problem) {
    if (strcmp(seat->token, token) == 0) {
        if (seat->path[0]) futimens(seat->fd, NULL);
        return true;
    }
    saved_seat_forget(seat);
    seat->address = *address;
    text_copy(seat->code, sizeof seat->code, code);
    text_copy(seat->token, sizeof seat->token, token);
    text_copy(seat->name, sizeof seat->name, name);
    char path[PATH_MAX];
    if (!state_path("seats/seat-XXXXXX", path, problem)) return false;
    seat->fd = mkstemp(path); // with mode 0600
    if (seat->fd >= 0) memcpy(seat->path, path, sizeof path);
    return (seat->fd >= 0 && flock(seat->fd, LOCK_EX) == 0 &&
            write_record(seat->fd, address, seat->code, seat->name, seat->token)) ||
           FAIL(problem, "cannot write %s: %s", path, strerror(errno));
}

void saved_seat_forget(SavedSeat *seat) {
    if (seat->path[0]) unlink(seat->path);
    saved_seat_release(seat);
}

void saved_seat_release(SavedSeat *seat) {
    if (seat->path[0]) close(seat->fd);
    *seat = (SavedSeat){0};
}

// Reads a file's first line, made safe to show. The text is empty if the file cannot be read.
static void read_first_line(const char *path, char *text, size_t size) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    text[0] = '\0';
    if (fd < 0) return;
    read_line(fd, text, size);
    close(fd);
}

static void read_preference(const char *file, char *text, size_t size) {
    char path[PATH_MAX];
    Problem unused;
    text[0] = '\0';
    if (state_path(file, path, &unused)) read_first_line(path, text, size);
}

static void write_preference(const char *file, const char *text) {
    char path[PATH_MAX];
    Problem unused;
    const int fd = state_path(file, path, &unused)
                       ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                       : -1;
    if (fd < 0) return;
    dprintf(fd, "%s\n", text);
    close(fd);
}

void saved_name_read(char name[MAX_NAME_BYTES + 1]) {
    Problem unused;
    read_preference("name", name, MAX_NAME_BYTES + 1);
    if (!name_is_valid(name, &unused)) name[0] = '\0';
}

void saved_name_write(const char *name) {
    write_preference("name", name);
}

// A client locks one byte of a shared file, at an offset made from its name. The system lifts the
// lock however the process ends. If two names share an offset, someone is merely asked their name.
static struct flock lock_names_file(int command, short type, const char *name) {
    static int fd = -1; // never closed, since that would lift this process's lock
    char path[PATH_MAX];
    Problem unused;
    if (fd < 0 && state_path("names.lock", path, &unused))
        fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_len = *name ? 1 : 0};
    for (; *name; name++)
        lock.l_start = (off_t)(((int64_t)lock.l_start * 257 + (unsigned char)*name) % INT32_MAX);
    if (fcntl(fd, command, &lock) != 0) lock.l_type = F_UNLCK;
    return lock;
}

void saved_name_claim(const char *name) {
    lock_names_file(F_SETLK, F_UNLCK, "");
    if (*name) lock_names_file(F_SETLK, F_RDLCK, name);
}

bool saved_name_is_in_use(const char *name) {
    return *name && lock_names_file(F_GETLK, F_WRLCK, name).l_type != F_UNLCK;
}

void saved_terms_read(Settings *settings) {
    char text[256];
    char *cursor = text;
    Problem unused;
    read_preference("terms", text, sizeof text);
    for (Field field; field_next(&cursor, &field) && field.value;) {
        if (strcmp(field.key, "n") == 0)
            scan_whole_integer(field.value, MIN_SIZE, MAX_SIZE, &settings->rules.n);
        if (strcmp(field.key, "k") == 0)
            scan_whole_integer(field.value, MIN_K, settings->rules.n, &settings->rules.k);
        if (strcmp(field.key, "rules") == 0)
            rules_read_variant(field.value, &settings->rules.variant, &unused);
        if (strcmp(field.key, "clock") == 0)
            settings_read_clock(field.value, &settings->clock, &unused);
        if (strcmp(field.key, "level") == 0)
            settings_read_level(field.value, &settings->level, &unused);
        if (strcmp(field.key, "rated") == 0) settings->is_rated = true;
    }
    if (!rules_are_standard(settings->rules))
        settings->rules = rules_for_variant(settings->rules.variant);
}

void saved_terms_write(const Settings *settings) {
    Buffer line = {0};
    field_rules(&line, settings->rules);
    field_clock(&line, settings->clock);
    field_word(&line, "level", level_words[settings->level]);
    if (settings->is_rated) field_word(&line, "rated", "yes");
    write_preference("terms", buffer_text(&line));
    buffer_free(&line);
}

typedef struct {
    const Address *address;
    DIR *listing;
    char folder[PATH_MAX];
    // The current file:
    char path[PATH_MAX];
    SavedKey saved;
    bool is_of_another_link;
} Scan;

static void scan_begin(Scan *scan, const Address *address) {
    Problem unused;
    scan->address = address;
    scan->listing = state_path("players/", scan->folder, &unused) ? opendir(scan->folder) : NULL;
}

// Moves to the next key of that server. False at the end, which also ends the scan.
static bool scan_next(Scan *scan) {
    for (const struct dirent *entry = NULL; scan->listing && (entry = readdir(scan->listing));) {
        char text[2 * PATH_MAX];
        char *cursor = text;
        Address address = {0};
        SavedKey *saved = &scan->saved;
        *saved = (SavedKey){0};
        if (snprintf(scan->path, PATH_MAX, "%s%s", scan->folder, entry->d_name) >= PATH_MAX)
            continue;
        read_first_line(scan->path, text, sizeof text);
        for (Field field; field_next(&cursor, &field) && field.value;) {
            address_read_field(&address, field.key, field.value);
            if (strcmp(field.key, "name") == 0)
                text_copy(saved->name, sizeof saved->name, field.value);
            if (strcmp(field.key, "key") == 0)
                text_copy(saved->key, sizeof saved->key, field.value);
        }
        scan->is_of_another_link = address_is_another_link(&address, scan->address);
        if (saved->key[0] && address_is_same_server(&address, scan->address)) return true;
    }
    if (scan->listing) closedir(scan->listing);
    return false;
}

bool saved_key_find(const Address *address, const char *name, SavedKey *found) {
    int64_t latest_ns = INT64_MIN;
    bool has_own = false; // a key of this very address, which goes before any of another link
    Scan scan;
    *found = (SavedKey){0};
    for (scan_begin(&scan, address); scan_next(&scan);) {
        if (*name && strcmp(name, scan.saved.name) != 0) continue;
        const int64_t used_ns = file_stamp(scan.path).modified_ns;
        const bool is_own = !scan.is_of_another_link;
        if (is_own == has_own ? used_ns <= latest_ns : has_own) continue;
        *found = scan.saved;
        latest_ns = used_ns;
        has_own = is_own;
    }
    return found->key[0] != '\0';
}

void saved_keys_not_in_use(const Address *address, Buffer *keys) {
    Scan scan;
    for (scan_begin(&scan, address); scan_next(&scan);)
        if (!saved_name_is_in_use(scan.saved.name))
            buffer_add(keys, &scan.saved, sizeof scan.saved);
}

// The new file is written and synced before the old one is deleted, so a crash cannot lose the key.
bool saved_key_keep(const Address *address, const SavedKey *saved, Problem *problem) {
    char old_path[PATH_MAX] = "";
    bool is_kept = false;
    Scan scan;
    for (scan_begin(&scan, address); scan_next(&scan);) {
        if (strcmp(scan.saved.key, saved->key) != 0) continue;
        memcpy(old_path, scan.path, sizeof old_path);
        is_kept = strcmp(scan.saved.name, saved->name) == 0;
    }
    if (is_kept) {
        utimensat(AT_FDCWD, old_path, NULL, 0);
        return true;
    }
    char path[PATH_MAX];
    if (!state_path("players/player-XXXXXX", path, problem)) return false;
    const int fd = mkstemp(path); // with mode 0600
    is_kept =
        (fd >= 0 && write_record(fd, address, NULL, saved->name, saved->key) && fsync(fd) == 0) ||
        FAIL(problem, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0) close(fd);
    if (fd >= 0 && !is_kept) unlink(path); // half a key must not pass for the newest one
    if (is_kept && old_path[0]) unlink(old_path);
    return is_kept;
}
