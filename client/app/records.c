#include "client/app/records.h"

#include <sys/file.h>
#include <time.h>

#include "common/os/files.h"
#include "common/os/system.h"

enum { SECOND_NS = 1000000000 };

static const struct {
    const char *folder;
    const char *pattern; // for mkstemp
} kinds[] = {[RECORD_KEY] = {"players/", "players/player-XXXXXX"},
             [RECORD_SEAT] = {"seats/", "seats/seat-XXXXXX"},
             [RECORD_ADDRESS] = {"addresses/", "addresses/address-XXXXXX"}};

#define TEXT_FIELD(key, member) \
    { key, offsetof(Record, member), sizeof((Record *)0)->member }
static const struct {
    const char *key;
    size_t offset;
    size_t size;
} fields[] = {TEXT_FIELD("game", code), TEXT_FIELD("name", name), TEXT_FIELD("token", token),
              TEXT_FIELD("key", key), TEXT_FIELD("new_key", new_key)};

static bool has_fingerprint(const Record *record, const Fingerprint *fingerprint) {
    return strcmp(record->server.fingerprint.text, fingerprint->text) == 0;
}

Fit record_fit(const Record *record, const Server *server) {
    if (record->server.fingerprint.text[0])
        return has_fingerprint(record, &server->fingerprint) ? FITS_CERTIFICATE : FITS_NOT;
    return !server->has_changed && address_equals(&record->server.address, &server->address)
               ? FITS_ADDRESS
               : FITS_NOT;
}

void read_first_line(const char *path, char *text, size_t size) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    if (fd >= 0) close(fd);
    text[length > 0 ? length : 0] = '\0';
    text[strcspn(text, "\r\n")] = '\0';
    text_make_safe(text);
}

static bool read_record(Record *record) {
    char text[2 * PATH_MAX];
    char *cursor = text;
    Server *server = &record->server;
    read_first_line(record->path, text, sizeof text);
    for (Field field; field_next(&cursor, &field) && field.value;) {
        address_read_field(&server->address, field.key, field.value);
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            if (strcmp(field.key, fields[i].key) == 0)
                text_copy((char *)record + fields[i].offset, fields[i].size, field.value);
        if (strcmp(field.key, "certificate") != 0) continue;
        text_copy(server->fingerprint.text, sizeof server->fingerprint, field.value);
        record->is_unfiled = false;
    }
    record->used_ns = file_stamp(record->path).modified_ns;
    return server->address.host[0] && (server->address.port || address_is_link(&server->address));
}

RecordScan records_scan(RecordKind kind) {
    RecordScan scan = {0};
    Problem unused;
    if (state_path(kinds[kind].folder, scan.folder, &unused)) scan.listing = opendir(scan.folder);
    return scan;
}

bool records_next(RecordScan *scan, Record *record) {
    for (const struct dirent *entry = NULL; scan->listing && (entry = readdir(scan->listing));) {
        *record = (Record){.is_unfiled = true};
        if (snprintf(record->path, PATH_MAX, "%s%s", scan->folder, entry->d_name) < PATH_MAX &&
            read_record(record))
            return true;
    }
    if (scan->listing) closedir(scan->listing);
    scan->listing = NULL;
    return false;
}

static int64_t time_of_day_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
}

// The kernel's own stamps come from a coarser clock, so they could not be compared with ours.
static void stamp(const char *path, int64_t used_ns) {
    const struct timespec used = {(time_t)(used_ns / SECOND_NS), (long)(used_ns % SECOND_NS)};
    utimensat(AT_FDCWD, path, (const struct timespec[]){used, used}, 0);
}

void record_note_use(const Record *record) {
    stamp(record->path, time_of_day_ns());
}

static bool write_record(int fd, const Record *record) {
    LOCAL Buffer line = {0};
    // The fingerprint comes first, so that a line which is cut short never has a secret without it.
    field_text(&line, "certificate", record->server.fingerprint.text);
    address_write_fields(&line, &record->server.address);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *value = (const char *)record + fields[i].offset;
        if (*value) field_text(&line, fields[i].key, value);
    }
    buffer_add_char(&line, '\n');
    const bool is_written =
        !line.failed && write(fd, line.data, line.length) == (ssize_t)line.length;
    stamp(record->path, record->used_ns ? record->used_ns : time_of_day_ns());
    return is_written && fsync(fd) == 0;
}

int record_create(RecordKind kind, Record *record, Problem *problem) {
    if (!state_path(kinds[kind].pattern, record->path, problem)) return -1;
    const int fd = mkstemp(record->path); // with mode 0600
    if (fd >= 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 && flock(fd, LOCK_EX) == 0 &&
        write_record(fd, record)) {
        file_sync_name(record->path);
        return fd;
    }
    problem_describe(problem, "cannot write %s: %s", record->path, strerror(errno));
    if (fd < 0) return -1;
    unlink(record->path); // half a record must not pass for the newest one
    close(fd);
    return -1;
}

bool record_save(RecordKind kind, Record *record, Problem *problem) {
    const int fd = record_create(kind, record, problem);
    if (fd >= 0) close(fd);
    return fd >= 0;
}

// Returns the certificate that the address is known by, which is empty if there is none.
static Fingerprint known_certificate(const Address *address) {
    Fingerprint known = {{0}};
    Record record;
    for (RecordScan scan = records_scan(RECORD_ADDRESS); records_next(&scan, &record);)
        if (address_equals(&record.server.address, address)) known = record.server.fingerprint;
    return known;
}

bool records_know_address(const Address *address) {
    return known_certificate(address).text[0] != '\0';
}

// Files what was saved at this address under its certificate: everything if that has changed, and
// otherwise what a release without certificates saved.
//
// Of two keys with one name, the one used last counts. So the copies are dated as if the latest of
// them had just been used, which puts it before any key that the certificate has given out
// meanwhile.
static bool refile(RecordKind kind, const Server *server, Problem *problem) {
    LOCAL Buffer found = {0};
    Record record;
    int64_t latest_ns = 0;
    for (RecordScan scan = records_scan(kind); records_next(&scan, &record);) {
        if (!address_equals(&record.server.address, &server->address) ||
            (server->has_changed ? has_fingerprint(&record, &server->fingerprint)
                                 : !record.is_unfiled))
            continue;
        buffer_add(&found, &record, sizeof record);
        latest_ns = larger(latest_ns, record.used_ns);
    }
    const int64_t now_ns = time_of_day_ns();
    Record *copies = (void *)found.data;
    bool is_copied = !found.failed || FAIL(problem, "out of memory");
    for (size_t i = 0; is_copied && i < found.length / sizeof *copies; i++) {
        record = copies[i];
        record.server = *server;
        record.used_ns += now_ns - latest_ns;
        is_copied = record_save(kind, &record, problem);
        if (is_copied && !server->has_changed) unlink(copies[i].path);
    }
    return is_copied;
}

// If the certificate cannot be saved, neither can a key, and the player is told of that.
void records_recognise(Server *server) {
    Problem unused;
    server->has_changed = false;
    if (!server->fingerprint.text[0]) return;
    const Fingerprint known = known_certificate(&server->address);
    if (known.text[0])
        server->has_changed = strcmp(known.text, server->fingerprint.text) != 0;
    else
        record_save(RECORD_ADDRESS, &(Record){.server = *server}, &unused);
    if (!server->has_changed) refile(RECORD_KEY, server, &unused);
}

bool records_accept_change(Server *server, Problem *problem) {
    Record record = {.server = *server};
    if (!refile(RECORD_KEY, server, problem) || !refile(RECORD_SEAT, server, problem) ||
        !record_save(RECORD_ADDRESS, &record, problem))
        return false;
    for (RecordScan scan = records_scan(RECORD_ADDRESS); records_next(&scan, &record);)
        if (address_equals(&record.server.address, &server->address) &&
            !has_fingerprint(&record, &server->fingerprint))
            unlink(record.path);
    server->has_changed = false;
    return true;
}
