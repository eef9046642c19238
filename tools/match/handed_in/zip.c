#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <locale.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "tools/match/handed_in/tree.h"

enum { BLOCK_BYTES = 64 * 1024 };

typedef struct {
    struct archive *reader;
    ZipLimits limits;
    int64_t bytes;
    Problem *problem;
} Unpacking;

bool path_is_zip(const char *path) {
    return strcasecmp(path_extension(path), ".zip") == 0;
}

static ZipResult refuse_as_unreadable(const Unpacking *self) {
    const char *cause = archive_error_string(self->reader);
    problem_describe(self->problem, "cannot be read: %s", cause ? cause : "it is damaged");
    return ZIP_REFUSED;
}

static ZipResult refuse_as_large(const Unpacking *self) {
    problem_describe(self->problem, "holds more than %d MiB, %d entries or %d levels of folders",
                     self->limits.mib, self->limits.entries, MAX_TREE_DEPTH);
    return ZIP_REFUSED;
}

// A name may be too long, or be used for both a file and a folder. That is the zip file's fault.
static ZipResult fail_to_write(const Unpacking *self) {
    problem_describe(self->problem, "cannot be unpacked: %s", strerror(errno));
    return errno == ENAMETOOLONG || errno == EISDIR || errno == ENOTDIR || errno == EILSEQ
               ? ZIP_REFUSED
               : ZIP_NOT_WRITTEN;
}

// The size that an entry claims is checked first, to be quick, but is not believed.
static ZipResult write_file(Unpacking *self, struct archive_entry *entry, const char *path) {
    char bytes[BLOCK_BYTES];
    const int64_t most = (int64_t)self->limits.mib << 20;
    if (archive_entry_size(entry) > most - self->bytes) return refuse_as_large(self);
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                        S_IRUSR | S_IWUSR | (archive_entry_perm(entry) & S_IXUSR));
    ZipResult result = fd < 0 ? fail_to_write(self) : ZIP_UNPACKED;
    for (ssize_t size = 0;
         result == ZIP_UNPACKED && (size = archive_read_data(self->reader, bytes, sizeof bytes));) {
        errno = ENOSPC; // a short write sets none
        if (size < 0)
            result = refuse_as_unreadable(self);
        else if ((self->bytes += size) > most)
            result = refuse_as_large(self);
        else if (write(fd, bytes, (size_t)size) != size)
            result = fail_to_write(self);
    }
    if (fd >= 0) close(fd);
    return result;
}

// Windows programs sometimes write a backslash between the parts of a name.
static ZipResult unpack_entry(Unpacking *self, struct archive_entry *entry, const char *folder) {
    const char *listed = archive_entry_pathname(entry);
    if (!listed) return refuse_as_unreadable(self);
    if (archive_entry_filetype(entry) != AE_IFREG && archive_entry_filetype(entry) != AE_IFDIR)
        return ZIP_UNPACKED;
    Path name = path_join("", listed);
    Path path = path_join("", folder);
    char *rest = NULL;
    int depth = 0;
    for (const char *part = strtok_r(name.text, "/\\", &rest); part;
         part = strtok_r(NULL, "/\\", &rest)) {
        if (name_is_clutter(part)) return ZIP_UNPACKED;
        if (strcmp(part, ".") == 0 || strcmp(part, "..") == 0) continue;
        if (++depth > MAX_TREE_DEPTH + 2) return refuse_as_large(self); // a class adds two levels
        if (mkdir(path.text, S_IRWXU) != 0 && errno != EEXIST) return fail_to_write(self);
        path = path_join(path.text, part);
        if (!path.text[0]) return refuse_as_large(self);
    }
    if (archive_entry_filetype(entry) == AE_IFREG)
        return depth > 0 ? write_file(self, entry, path.text) : ZIP_UNPACKED;
    return mkdir(path.text, S_IRWXU) == 0 || errno == EEXIST ? ZIP_UNPACKED : fail_to_write(self);
}

static ZipResult unpack_entries(Unpacking *self, const char *file, const char *folder) {
    if (mkdir(folder, S_IRWXU) != 0) return fail_to_write(self);
    archive_read_support_format_zip_seekable(self->reader);
    if (archive_read_open_filename(self->reader, file, BLOCK_BYTES) != ARCHIVE_OK)
        return refuse_as_unreadable(self);
    ZipResult result = ZIP_UNPACKED;
    for (int count = 1; result == ZIP_UNPACKED; count++) {
        struct archive_entry *entry = NULL;
        const int status = archive_read_next_header(self->reader, &entry);
        if (status == ARCHIVE_EOF) break;
        result = status < ARCHIVE_WARN          ? refuse_as_unreadable(self)
                 : count > self->limits.entries ? refuse_as_large(self)
                                                : unpack_entry(self, entry, folder);
    }
    return result;
}

ZipResult zip_unpack(const char *file, const char *folder, ZipLimits limits, Problem *problem) {
    // libarchive converts a name marked as UTF-8 to the locale's encoding, and leaves others.
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(utf8);
    Unpacking self = {.reader = archive_read_new(), .limits = limits, .problem = problem};
    const ZipResult result =
        self.reader ? unpack_entries(&self, file, folder) : fail_to_write(&self);
    archive_read_free(self.reader);
    uselocale(before);
    if (utf8) freelocale(utf8);
    return result;
}
