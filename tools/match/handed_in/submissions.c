#include "tools/match/handed_in/submissions.h"

#include "common/os/files.h"
#include "common/rules/words.h"
#include "common/util/text.h"

static bool is_folder(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static bool leave_out(const char *name, const char *why) {
    Path shown = path_join("", name);
    text_make_safe(shown.text);
    fprintf(stderr, "ttt-match: Left out %s: %s.\n", shown.text, why);
    return true;
}

static bool make_private_folder(const Intake *self, Path *path) {
    *path = path_join(self->work, "XXXXXX");
    return mkdtemp(path->text) ||
           FAIL(self->problem, "cannot write in %s: %s", self->work, strerror(errno));
}

// Returns the student's submission, which is new unless a platform has given them an id already.
static Submission *submission_for(Intake *self, const Label *label) {
    for (Submission *known = self->found; known < self->found + self->count; known++)
        if (label->id[0] && strcmp(known->label.id, label->id) == 0 &&
            strcmp(known->label.student, label->student) == 0)
            return known;
    if (self->count == self->most) {
        problem_describe(self->problem, "a match has at most %zu players.", self->most);
        return NULL;
    }
    Submission *submission = &self->found[self->count++];
    submission->label = *label;
    return make_private_folder(self, &submission->copy) ? submission : NULL;
}

// A file that the teacher cannot read, or a full disk, must not cost the student their grade.
static bool copy_in(Intake *self, Submission *submission, const char *from, const char *name) {
    if (tree_copy(from,
                  *name ? path_join(submission->copy.text, name).text : submission->copy.text))
        return true;
    if (errno == EEXIST || errno == EISDIR || errno == ENOTDIR)
        return !FAIL(&submission->fault, "has both a file and a folder of one name");
    if (errno != EFBIG) return FAIL(self->problem, "cannot copy %s: %s", from, strerror(errno));
    problem_describe(&submission->fault, "has %s", tree_limits().text);
    return true;
}

static bool is_same_file(const char *path, const char *other) {
    return other && file_is_same(file_stamp(path), file_stamp(other));
}

static bool is_the_teachers(const Intake *intake, const char *path) {
    for (size_t i = 0; i < intake->course.count; i++)
        if (is_same_file(path, intake->course.paths[i])) return true;
    return is_same_file(path, intake->out) || is_same_file(path, intake->db);
}

static TreeStep stop_at_other_file(void *unused UNUSED, const TreeEntry *entry) {
    const char *const results[] = {".csv", ".log", NULL};
    return word_find(results, path_extension(entry->name)) == NO_WORD ? TREE_STOP : TREE_GO_ON;
}

static bool take_entry(Intake *self, const char *folder, const char *name) {
    const Path path = path_join(folder, name);
    struct stat status;
    Label label;
    if (is_the_teachers(self, path.text)) return true;
    if (stat(path.text, &status) != 0 || (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)))
        return leave_out(name, "it is neither a file nor a folder");
    if (file_stamp(path_join(path.text, "standings.csv").text).exists &&
        tree_walk(path.text, stop_at_other_file, NULL))
        return leave_out(name, "it holds the results of an earlier match");
    const bool is_file = S_ISREG(status.st_mode);
    const bool is_labelled =
        platform_read_label(name + (strstr(name, "_attempt_") ? self->title_length : 0), &label) &&
        (is_file || !label.file[0] || label.attempt[0]);
    if (!is_labelled) {
        if (is_file && !path_is_zip(name) && !file_may_be_program(path.text))
            return leave_out(name, "it is no program, and belongs to no submission");
        label = (Label){0};
        snprintf(label.student, sizeof label.student, "%.*s",
                 (int)(is_file ? (size_t)(path_extension(name) - name) : strlen(name)), name);
        snprintf(label.file, sizeof label.file, "%s", name);
    }
    Submission *submission = submission_for(self, &label);
    if (!submission) return false;
    if (strcmp(label.attempt, submission->label.attempt) > 0) { // the entries come in order of time
        leave_out(label.student, "an attempt before their latest");
        submission->label = label;
        submission->fault.text[0] = '\0';
        tree_empty(submission->copy.text);
    }
    const Path taken = path_join(submission->copy.text, label.file);
    if (is_file && label.file[0] && unlink(taken.text) == 0)
        leave_out(path_join(label.student, label.file).text, "it was handed in again");
    return copy_in(self, submission, path.text, !is_file ? "" : label.file[0] ? label.file : name);
}

static TreeStep note_zip(void *paths, const TreeEntry *entry) {
    if (S_ISREG(entry->status.st_mode) && path_is_zip(entry->name))
        buffer_add(paths, entry->path, strlen(entry->path) + 1);
    return TREE_GO_ON;
}

// Each zip file gives way to a folder of its name. Its files are unpacked elsewhere first, so that
// they are copied like any other files, and no link of the student's is in their way.
static bool unpack_inner_zips(Intake *self, Submission *submission, bool *has_unpacked) {
    LOCAL Buffer paths = {0};
    bool is_done = true;
    tree_walk(submission->copy.text, note_zip, &paths);
    *has_unpacked = paths.length > 0;
    for (size_t at = 0; is_done && at < paths.length && !submission->fault.text[0];
         at += strlen(paths.data + at) + 1) {
        const Path file = path_join(submission->copy.text, paths.data + at);
        const Path unpacked = path_join(self->work, "unpacked");
        Problem cause;
        const ZipResult result = zip_unpack(file.text, unpacked.text,
                                            (ZipLimits){MAX_TREE_MIB, MAX_TREE_ENTRIES}, &cause);
        unlink(file.text);
        if (result == ZIP_REFUSED)
            problem_describe(&submission->fault, "has a zip file, %.100s, that %s", paths.data + at,
                             cause.text);
        is_done = result == ZIP_UNPACKED ? copy_in(self, submission, unpacked.text, paths.data + at)
                                         : result == ZIP_REFUSED ||
                                               FAIL(self->problem, "%s %s", file.text, cause.text);
        tree_remove(unpacked.text);
        if (!tree_walk(submission->copy.text, NULL, NULL))
            problem_describe(&submission->fault, "has %s", tree_limits().text);
    }
    return is_done;
}

// A zip file beside what is plainly the program is left alone, since it may be that program's data.
static bool find_program(Intake *self, Submission *submission) {
    Problem cause;
    if (!tree_walk(submission->copy.text, NULL, NULL))
        problem_describe(&submission->fault, "has %s", tree_limits().text);
    for (int nesting = 0; !submission->fault.text[0]; nesting++) {
        bool has_unpacked = false;
        recipe_free(&submission->recipe);
        const bool is_found =
            recipe_find(submission->copy.text, self->course, &submission->recipe, &cause);
        if (is_found && (submission->recipe.is_named || nesting > 0)) break;
        if (nesting < MAX_ZIP_NESTING && !unpack_inner_zips(self, submission, &has_unpacked))
            return false;
        if (!has_unpacked && !is_found) submission->fault = cause;
        if (!has_unpacked) break;
    }
    if (!tree_walk(submission->copy.text, NULL, NULL)) // now with the course's files
        problem_describe(&submission->fault, "has %s", tree_limits().text);
    return true;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !name_is_clutter(entry->d_name);
}

// A zip file that was made of the class's folder has only that folder at its top.
static bool read_folder(Intake *self, const char *folder, bool may_be_wrapped) {
    struct dirent **entries = NULL;
    Label label;
    const int count = scandir(folder, &entries, is_shown, alphasort);
    bool is_done = count >= 0 || FAIL(self->problem, "%s: %s", folder, strerror(errno));
    self->title_length = platform_title_length(entries, count);
    for (int i = 0; i < count; i++) {
        const Path path = path_join(folder, entries[i]->d_name);
        if (may_be_wrapped && count == 1 && is_folder(path.text) &&
            !platform_read_label(entries[i]->d_name, &label))
            is_done = read_folder(self, path.text, false);
        else
            is_done = is_done && take_entry(self, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return is_done;
}

static bool read_zip(Intake *self, const char *file) {
    const Path unpacked = path_join(self->work, "class");
    Problem cause;
    const bool is_done =
        (zip_unpack(file, unpacked.text, (ZipLimits){MAX_CLASS_MIB, MAX_CLASS_ENTRIES}, &cause) ==
             ZIP_UNPACKED ||
         FAIL(self->problem, "%s %s", file, cause.text)) &&
        read_folder(self, unpacked.text, true);
    tree_remove(unpacked.text);
    return is_done;
}

// A copy that fails later could then only be failing because of a student's own files.
static bool can_copy_course(const Intake *self) {
    const Path trial = path_join(self->work, "course");
    for (size_t i = 0; i < self->course.count; i++) {
        const char *path = self->course.paths[i];
        if (!tree_copy(path, trial.text))
            return FAIL(self->problem, "--with %s: %s", path,
                        errno == EFBIG ? tree_limits().text : strerror(errno));
        tree_remove(trial.text);
    }
    return true;
}

bool submissions_read(Intake *self, const char *source) {
    bool is_done = can_copy_course(self) &&
                   (is_folder(source) ? read_folder(self, source, false) : read_zip(self, source));
    for (size_t i = 0; is_done && i < self->count; i++)
        is_done = find_program(self, &self->found[i]);
    return is_done;
}
