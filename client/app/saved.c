#include "client/app/saved.h"

#include <sys/file.h>
#include <time.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "common/wire/names.h"

enum {
    RECENT_S = 86400,
    EXPIRED_S = 8 * 86400, // longer than the longest --grace of a server
};

static bool is_wanted(const Record *seat, SeatQuery query, int64_t age_s) {
    return seat->token[0] && (!query.server || record_fit(seat, query.server) != FITS_NOT) &&
           (!query.code || strcasecmp(query.code, seat->code) == 0) &&
           (!query.name[0] || !seat->name[0] || strcmp(query.name, seat->name) == 0) &&
           (!query.is_unasked || (age_s < RECENT_S && seat->code[0]));
}

// Returns false if a running client sits in the seat.
static bool lock_seat(SavedSeat *seat) {
    seat->fd = open(seat->record.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (seat->fd >= 0 && flock(seat->fd, LOCK_EX | LOCK_NB) == 0) return true;
    if (seat->fd >= 0) close(seat->fd);
    return false;
}

bool saved_seat_find(SavedSeat *seat, SeatQuery query) {
    SavedSeat found;
    saved_seat_release(seat);
    for (RecordScan scan = records_scan(RECORD_SEAT); records_next(&scan, &found.record);) {
        const int64_t age_s = time(NULL) - found.record.used_ns / 1000000000;
        if (age_s > EXPIRED_S) {
            if (lock_seat(&found)) saved_seat_forget(&found);
        } else if (found.record.used_ns > seat->record.used_ns &&
                   is_wanted(&found.record, query, age_s) && lock_seat(&found)) {
            saved_seat_release(seat);
            *seat = found;
        }
    }
    return saved_seat_exists(seat);
}

// Whether the record stands where a new one for that server would be filed.
static bool is_filed_for(const Record *record, const Server *server) {
    return record_fit(record, server) ==
           (server->fingerprint.text[0] ? FITS_CERTIFICATE : FITS_ADDRESS);
}

bool saved_seat_keep(SavedSeat *seat, const Server *server, const char *code, const char *token,
                     const char *name, Problem *problem) {
    if (strcmp(seat->record.token, token) == 0 && is_filed_for(&seat->record, server)) {
        if (saved_seat_exists(seat)) record_note_use(&seat->record);
        return true;
    }
    SavedSeat fresh = {.record.server = *server};
    text_copy(fresh.record.code, sizeof fresh.record.code, code);
    text_copy(fresh.record.token, sizeof fresh.record.token, token);
    text_copy(fresh.record.name, sizeof fresh.record.name, name);
    fresh.fd = record_create(RECORD_SEAT, &fresh.record, problem);
    if (fresh.fd < 0) {
        fresh.record.path[0] = '\0'; // the token is still noted, so that this fails only once
        saved_seat_release(seat);
    }
    saved_seat_forget(seat);
    *seat = fresh;
    return saved_seat_exists(seat);
}

void saved_seat_forget(SavedSeat *seat) {
    if (saved_seat_exists(seat)) unlink(seat->record.path);
    saved_seat_release(seat);
}

void saved_seat_release(SavedSeat *seat) {
    if (saved_seat_exists(seat)) close(seat->fd);
    *seat = (SavedSeat){0};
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
        if (strcmp(field.key, "n") == 0) rules_read_size(field.value, &settings->rules.n, &unused);
        if (strcmp(field.key, "k") == 0)
            rules_read_k(field.value, settings->rules.n, &settings->rules.k, &unused);
        if (strcmp(field.key, "rules") == 0)
            rules_read_variant(field.value, &settings->rules.variant, &unused);
        if (strcmp(field.key, "clock") == 0)
            settings_read_clock(field.value, &settings->clock, &unused);
        if (strcmp(field.key, "level") == 0)
            settings_read_level(field.value, &settings->level, &unused);
        if (strcmp(field.key, "rated") == 0) settings->is_rated = true;
    }
    if (!rules_have_chosen_size(settings->rules))
        settings->rules = variant_of(settings->rules)->board;
}

void saved_terms_write(const Settings *settings) {
    LOCAL Buffer line = {0};
    field_rules(&line, settings->rules);
    field_clock(&line, settings->clock);
    field_word(&line, "level", level_words[settings->level]);
    if (settings->is_rated) field_word(&line, "rated", "yes");
    write_preference("terms", buffer_text(&line));
}

bool saved_key_find(const Server *server, const char *name, Record *found) {
    return saved_key_find_untried(server, name, "", found);
}

bool saved_key_find_untried(const Server *server, const char *name, const char *tried,
                            Record *found) {
    Fit best = FITS_NOT;
    Record record;
    *found = (Record){0};
    for (RecordScan scan = records_scan(RECORD_KEY); records_next(&scan, &record);) {
        const Fit fit = record_fit(&record, server);
        if (fit == FITS_NOT || (strstr(tried, record.key) && strstr(tried, record.new_key)) ||
            (*name && strcmp(name, record.name) != 0) ||
            (fit == best ? record.used_ns <= found->used_ns : fit < best))
            continue;
        *found = record;
        best = fit;
    }
    return best != FITS_NOT;
}

static bool has_name(const Buffer *names, const char *name) {
    for (size_t at = 0; at < names->length; at += MAX_NAME_BYTES + 1)
        if (strcmp(names->data + at, name) == 0) return true;
    return false;
}

void saved_names_not_in_use(const Server *server, Buffer *names) {
    Record record;
    for (RecordScan scan = records_scan(RECORD_KEY); records_next(&scan, &record);)
        if (record.key[0] && record_fit(&record, server) != FITS_NOT &&
            !has_name(names, record.name) && !saved_name_is_in_use(record.name))
            buffer_add(names, record.name, sizeof record.name);
}

// A key that was saved for a connection in the clear stays there too, or that player would be lost
// to --no-tls after one encrypted visit.
static bool is_superseded(const Record *old, const Record *fresh) {
    return strcmp(old->path, fresh->path) != 0 &&
           (strcmp(old->key, fresh->key) == 0 || strcmp(old->new_key, fresh->key) == 0) &&
           is_filed_for(old, &fresh->server);
}

// The new file is on the disk before an old one is deleted, so a crash cannot lose the key.
bool saved_key_keep(const Server *server, const char *name, const char *key, const char *new_key,
                    Problem *problem) {
    Record fresh = {.server = *server};
    Record old;
    if (saved_key_find(server, name, &old) && is_filed_for(&old, server) &&
        strcmp(old.key, key) == 0 && strcmp(old.new_key, new_key) == 0) {
        record_note_use(&old);
        return true;
    }
    text_copy(fresh.name, sizeof fresh.name, name);
    text_copy(fresh.key, sizeof fresh.key, key);
    text_copy(fresh.new_key, sizeof fresh.new_key, new_key);
    if (!record_save(RECORD_KEY, &fresh, problem)) return false;
    // Of two clients that save one key at once, only the later deletes the other's file.
    fresh.used_ns = file_stamp(fresh.path).modified_ns;
    for (RecordScan scan = records_scan(RECORD_KEY); records_next(&scan, &old);)
        if (is_superseded(&old, &fresh) && old.used_ns < fresh.used_ns) unlink(old.path);
    return true;
}
