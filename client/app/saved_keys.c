#include "client/app/saved_keys.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/app/saved.h"
#include "common/os/files.h"
#include "common/os/system.h"
#include "common/util/text.h"
#include "common/wire/fields.h"

typedef struct {
    const Address *address;
    DIR *listing;
    char folder[PATH_MAX];
    // The current file:
    char path[PATH_MAX];
    SavedKey saved;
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
        saved_line_read(scan->path, text, sizeof text);
        for (Field field; field_next(&cursor, &field) && field.value;) {
            address_read_field(&address, field.key, field.value);
            if (strcmp(field.key, "name") == 0)
                text_copy(saved->name, sizeof saved->name, field.value);
            if (strcmp(field.key, "key") == 0)
                text_copy(saved->key, sizeof saved->key, field.value);
        }
        if (saved->key[0] && address_is_same_server(&address, scan->address)) return true;
    }
    if (scan->listing) closedir(scan->listing);
    return false;
}

bool saved_key_find(const Address *address, const char *name, SavedKey *found) {
    int64_t latest_ns = INT64_MIN;
    Scan scan;
    *found = (SavedKey){0};
    for (scan_begin(&scan, address); scan_next(&scan);) {
        if (*name && strcmp(name, scan.saved.name) != 0) continue;
        const int64_t used_ns = file_stamp(scan.path).modified_ns;
        if (used_ns > latest_ns) *found = scan.saved;
        latest_ns = larger(latest_ns, used_ns);
    }
    return found->key[0] != '\0';
}

// The new file is whole, and on the disk, before the old one goes.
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
    Buffer line = {0};
    address_write_fields(&line, address);
    field_text(&line, "name", saved->name);
    field_text(&line, "key", saved->key);
    buffer_add_char(&line, '\n');
    const int fd = mkstemp(path); // with mode 0600
    is_kept = (fd >= 0 && !line.failed &&
               write(fd, line.data, line.length) == (ssize_t)line.length && fsync(fd) == 0) ||
              FAIL(problem, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&line);
    if (fd >= 0) close(fd);
    if (is_kept && old_path[0]) unlink(old_path);
    return is_kept;
}
