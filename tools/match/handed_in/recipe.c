// The program is as near the top as possible. At that level a file called `run` goes first, then a
// Makefile, and then a source called player or main. Failing those it is any source, and then any
// executable. Where that leaves a choice, nothing is guessed.
#include "tools/match/handed_in/recipe.h"

#include <fcntl.h>
#include <regex.h>
#include <unistd.h>

#include "common/rules/words.h"
#include "common/util/text.h"

enum { MOST_TEXT_BYTES = 1 << 20, LISTED_BYTES = 200 };

typedef enum {
    ROLE_RUN,
    ROLE_MAKEFILE,
    ROLE_MAIN,
    ROLE_EXECUTABLE,
    ROLE_SOURCE,
    ROLE_NONE
} Role; // best first

typedef struct {
    char *path;
    const Language *language;
    char *text; // of a source or a header; otherwise its first bytes
    int depth;
    Role role;
    bool is_other_encoding; // it is a source, and is not UTF-8
    bool is_built;          // it is newer than the copy of the submission
} File;

typedef struct {
    const char *top;
    CourseFiles course;
    Buffer list; // of File, sorted by path
    File *all;
    size_t count;
    bool declares_c_linkage; // C++ then needs the C sources compiled as C, and otherwise as C++
} Files;

#define FOR_EACH(file, files) \
    for (size_t i_ = 0; i_ < (files)->count && ((file) = &(files)->all[i_]); i_++)

// Returns NULL only when out of memory.
static char *read_start(int folder, const char *name, size_t most) {
    char *text = calloc(most + 1, 1);
    const int fd = most > 0 ? openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    const ssize_t size = text && fd >= 0 ? read(fd, text, most) : 0;
    if (fd >= 0) close(fd);
    if (text) text[size > 0 ? size : 0] = '\0';
    return text;
}

// The starts of a script, and of an executable for Linux or for macOS.
static bool starts_as_program(const char *text) {
    return strncmp(text, "#!", 2) == 0 || strncmp(text, "\177ELF", 4) == 0 ||
           strncmp(text, "\xcf\xfa\xed\xfe", 4) == 0;
}

bool file_may_be_program(const char *path) {
    char *text = read_start(AT_FDCWD, path, 4);
    const bool is_program = language_of(path) || (text && starts_as_program(text)) ||
                            (!*path_extension(path) && access(path, X_OK) == 0);
    free(text);
    return is_program;
}

// Returns the group's text, which the caller frees, or NULL if there is no match.
static char *find(const char *text, const char *pattern, int group) {
    regex_t compiled;
    regmatch_t groups[4];
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0) return NULL;
    const bool is_found = regexec(&compiled, text, COUNT_OF(groups), groups, 0) == 0;
    regfree(&compiled);
    return is_found ? strndup(text + groups[group].rm_so,
                              (size_t)(groups[group].rm_eo - groups[group].rm_so))
                    : NULL;
}

static bool holds(const char *text, const char *pattern) {
    char *found = find(text, pattern, 0);
    free(found);
    return found != NULL;
}

static size_t stem_length(const char *path) {
    return (size_t)(path_extension(path) - path_name(path));
}

static bool has_stem(const File *file, const char *stem) {
    return stem_length(file->path) == strlen(stem) &&
           strncasecmp(path_name(file->path), stem, strlen(stem)) == 0;
}

// So that what a comment says is not taken for code.
static void blank_comments(char *text) {
    for (char *at = text; *at; at++) {
        const bool is_comment = at[0] == '/' && (at[1] == '/' || at[1] == '*');
        const char *end = *at == '"'   ? strpbrk(at + 1, "\"\n")
                          : is_comment ? strstr(at + 2, at[1] == '/' ? "\n" : "*/")
                                       : at;
        if (!end) end = at + strlen(at) - 1;
        for (; at < end; at++)
            if (is_comment && *at != '\n') *at = ' ';
    }
}

static bool is_test(const File *file) {
    return holds(file->path, "(^|/)[Tt]ests?([/_.]|$)|[_.]tests?(\\.[a-z]+)?$") ||
           strstr(file->text, "org.junit");
}

// Such as old/player.py, player_backup.c or "player - Copy.py".
static bool is_backup(const File *file) {
    return holds(file->path,
                 "(^|[-/_. ])([Oo]ld|OLD|[Bb]ackups?|bak|[Cc]opy|orig)[-_ (0-9)]*([/.]|$)");
}

static bool is_from_course(const Files *files, const File *file) {
    for (size_t i = 0; i < files->course.count; i++)
        if (strcmp(path_name(file->path), path_name(files->course.paths[i])) == 0) return true;
    return false;
}

static Role role_of(const Files *files, const File *file) {
    static const char *const makefiles[] = {"Makefile", "GNUmakefile", NULL};
    const char *name = path_name(file->path);
    if (is_from_course(files, file)) return ROLE_NONE;
    if (strcmp(name, "run") == 0) return ROLE_RUN;
    if (word_find(makefiles, name) != NO_WORD) return ROLE_MAKEFILE;
    if (!file->language)
        return starts_as_program(file->text) && !is_test(file) && !holds(name, "\\.(o|so|dylib)$")
                   ? ROLE_EXECUTABLE
                   : ROLE_NONE;
    const char *pattern = file->language->main_pattern;
    return !is_test(file) && (!pattern || holds(file->text, pattern)) ? ROLE_MAIN : ROLE_SOURCE;
}

static TreeStep add_file(void *context, const TreeEntry *entry) {
    Files *files = context;
    if (entry->name[0] == '.' || strcmp(entry->name, "node_modules") == 0) return TREE_SKIP_FOLDER;
    const bool is_plain = S_ISREG(entry->status.st_mode);
    if (!is_plain && !(S_ISLNK(entry->status.st_mode) && strcmp(entry->name, "run") == 0))
        return TREE_GO_ON;
    File file = {.path = strdup(entry->path),
                 .language = language_of(entry->name),
                 .depth = entry->depth,
                 .is_built = is_plain && entry->status.st_mtime != COPY_TIME_S};
    const bool is_code = file.language || holds(entry->name, "\\.h(pp)?$");
    const int64_t most = !is_plain ? 0
                         : is_code ? smaller(entry->status.st_size, MOST_TEXT_BYTES)
                                   : 4;
    file.text = read_start(entry->folder, entry->name, (size_t)most);
    File *room = file.path && file.text ? buffer_extend(&files->list, sizeof file) : NULL;
    if (!room) abort(); // carrying on without a file could give a student the wrong program
    file.is_other_encoding =
        file.language && text_check(file.text, strlen(file.text)) == TEXT_NOT_UTF8;
    if (file.language && file.language->build) blank_comments(file.text);
    files->declares_c_linkage |= strstr(file.text, "extern \"C\"") != NULL;
    file.role = role_of(files, &file);
    *room = file;
    return TREE_GO_ON;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const File *)a)->path, ((const File *)b)->path);
}

static Files list_files(const char *top, CourseFiles course) {
    Files files = {.top = top, .course = course};
    tree_walk(top, add_file, &files);
    files.all = (void *)files.list.data;
    files.count = files.list.length / sizeof(File);
    if (files.count > 0) qsort(files.all, files.count, sizeof(File), by_path);
    return files;
}

static void free_files(Files *files) {
    File *file = NULL;
    FOR_EACH(file, files) {
        free(file->path);
        free(file->text);
    }
    buffer_free(&files->list);
}

// Whether another source imports or includes it.
static bool is_used_by_another(const Files *files, const File *file) {
    const char *name = path_name(file->path);
    const int length = (int)stem_length(name);
    char pattern[3 * NAME_MAX];
    if (!file->language ||
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") <
            (size_t)length)
        return false;
    if (file->language->build)
        snprintf(pattern, sizeof pattern, "#include *\"(.*/)?%s\"", name);
    else
        snprintf(
            pattern, sizeof pattern,
            "^[ \t]*(from +|import +([[:alnum:]_. ]+, *)*)%.*s([^[:alnum:]_]|$)|\\./%.*s[.'\"]",
            length, name, length, name);
    const File *other = NULL;
    FOR_EACH(other, files) {
        if (other != file && other->language == file->language && !is_test(other) &&
            holds(other->text, pattern))
            return true;
    }
    return false;
}

static bool is_named(const File *file) {
    return file->role <= ROLE_MAKEFILE || has_stem(file, "player") || has_stem(file, "main") ||
           has_stem(file, "__main__");
}

// Lower is better. A source with no main function is the last resort, so that its compiler says
// why. The course's starter code gives way to the student's own program, however deep that lies.
static int rank_of(const Files *files, const File *file) {
    const int naming = has_stem(file, "player") ? 0 : is_named(file) ? 1 : 4;
    const int kind = file->role >= ROLE_EXECUTABLE ? 4 : 2 * is_backup(file) + !is_named(file);
    const bool is_sample = holds(file->path, "(^|/)([Ss]tarter|[Ee]xample|[Tt]emplate)s?/");
    const int level = (2 * kind + is_sample) * (MAX_TREE_DEPTH + 1) + file->depth;
    return (level * ROLE_NONE + (int)file->role) * 8 + naming +
           (is_used_by_another(files, file) ? 2 : 0);
}

// `is_wanted` may be NULL. Returns NULL if there is no program, or no single best one.
static const File *choose(const Files *files, bool (*is_wanted)(const File *file),
                          Problem *problem) {
    const File *best = NULL;
    const File *file = NULL;
    int best_rank = INT_MAX;
    problem->text[0] = '\0';
    FOR_EACH(file, files) {
        const int rank = file->role == ROLE_NONE || (is_wanted && !is_wanted(file))
                             ? INT_MAX
                             : rank_of(files, file);
        if (best && rank == best_rank)
            problem_describe(problem,
                             "has more than one program, such as %.100s and %.100s, so none was "
                             "run. Exactly one must be called player or main",
                             best->path, file->path);
        if (rank >= best_rank) continue;
        best = file;
        best_rank = rank;
        problem->text[0] = '\0';
    }
    return problem->text[0] ? NULL : best;
}

// A name that the shell or a compiler could misread is quoted, or starts with "./".
static void add_word(Buffer *command, const char *word) {
    const bool is_plain = !holds(word, "[^[:alnum:]_./+-]") && !strchr(word, '\n');
    buffer_printf(command, "%s%s%s", command->length ? " " : "", is_plain ? "" : "'",
                  *word == '-' || *word == '@' ? "./" : "");
    for (; *word; word++)
        buffer_printf(command, *word == '\'' ? "'\\''" : "%c", *word);
    if (!is_plain) buffer_add_char(command, '\'');
}

// Returns the path as seen from the recipe's folder, or NULL if it lies outside that.
static const char *within(const Recipe *recipe, const char *path) {
    assert(path);
    const size_t length = strlen(recipe->folder.text);
    if (length == 0) return path;
    return strncmp(path, recipe->folder.text, length) == 0 && path[length] == '/'
               ? path + length + 1
               : NULL;
}

static void go_up(Path *path) {
    char *slash = strrchr(path->text, '/');
    *(slash ? slash : path->text) = '\0';
}

// With a byte-order mark or Windows line ends, a script, a Makefile or a Java source fails.
static void make_plain(const char *path) {
    struct stat status;
    char *text =
        lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size < MOST_TEXT_BYTES
            ? read_start(AT_FDCWD, path, MOST_TEXT_BYTES)
            : NULL;
    const size_t length = text ? strlen(text) : 0;
    const size_t start = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    FILE *file = text && length == (size_t)status.st_size && (start > 0 || strstr(text, "\r\n"))
                     ? fopen(path, "we")
                     : NULL;
    for (size_t at = start; file && at < length; at++)
        if (strncmp(text + at, "\r\n", 2) != 0) putc(text[at], file);
    if (file) fclose(file);
    free(text);
}

// Java runs from above its package's folders, and wants a public class in a file of that name.
static void plan_java(const Files *files, const File *entry, Recipe *recipe) {
    char *package = find(entry->text, "^[ \t]*package[ \t]+([[:alnum:]_.]+)", 1);
    char *public = find(entry->text, "^public +(final +)?class +([[:alnum:]_]+)", 2);
    char *name = NULL;
    for (const char *at = entry->text, *end = strstr(at, "void main"); at && end && at < end;
         at = strchr(at + 1, '\n')) {
        char line[200];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(at + (*at == '\n'), "\n"),
                 at + (*at == '\n'));
        char *found = find(line, "^(public +)?(final +)?class +([[:alnum:]_]+)", 3);
        if (found) free(name);
        if (found) name = found;
    }
    char text[2 * NAME_MAX];
    snprintf(text, sizeof text, "%s.java", public ? public : "");
    if (public)
        rename(path_join(files->top, entry->path).text,
               path_join(path_join(files->top, recipe->folder.text).text, text).text);
    snprintf(text, sizeof text, "%s%s%.*s", package ? package : "", package ? "." : "",
             (int)(name ? strlen(name) : stem_length(entry->path)),
             name ? name : path_name(entry->path));
    add_word(&recipe->run, text);
    for (char *dot = NULL; package && *package; *(dot ? dot : package) = '\0') {
        dot = strrchr(package, '.');
        if (strcmp(path_name(recipe->folder.text), dot ? dot + 1 : package) == 0)
            go_up(&recipe->folder);
    }
    free(package);
    free(public);
    free(name);
}

static void plan_run(const Files *files, const File *entry, Recipe *recipe) {
    const Language *language =
        entry->role == ROLE_MAIN || entry->role == ROLE_SOURCE ? entry->language : NULL;
    problem_describe(&recipe->what, "%s%s%s", entry->path, language ? ", in " : "",
                     language ? language->name : "");
    recipe->may_need_any |= !language;
    if (!language) {
        make_plain(path_join(files->top, entry->path).text);
        if (entry->role != ROLE_MAKEFILE)
            add_word(&recipe->run, path_join(".", within(recipe, entry->path)).text);
        return;
    }
    recipe->needs[language - languages] = true;
    buffer_add_text(&recipe->run, language->run);
    if (language == &languages[LANGUAGE_JAVA]) plan_java(files, entry, recipe);
    if (!language->build) add_word(&recipe->run, within(recipe, entry->path));
}

// This lists the files again, since those of the course have been added to them.
static void plan_build(const char *top, CourseFiles course, const File *entry, Recipe *recipe) {
    Files files = list_files(top, course);
    const Language *language = entry->language;
    const bool is_compiled = language && language->build;
    const bool is_java = language == &languages[LANGUAGE_JAVA];
    const File *file = NULL;
    const bool keeps_c_apart = language == &languages[LANGUAGE_CPP] && files.declares_c_linkage;
    LOCAL Buffer c_sources = {0};
    bool is_utf8 = true;
    if (is_compiled) buffer_add_text(&recipe->build, language->build);
    FOR_EACH(file, &files) {
        const char *path = within(recipe, file->path);
        if (!path) continue;
        is_utf8 &= !file->is_other_encoding;
        if (file->language == &languages[LANGUAGE_JAVA])
            make_plain(path_join(top, file->path).text);
        if (entry->role <= ROLE_MAKEFILE && file->role == ROLE_MAKEFILE && !strchr(path, '/') &&
            !recipe->build.length) {
            buffer_add_text(&recipe->build, languages[LANGUAGE_MAKE].build);
            recipe->needs[LANGUAGE_MAKE] = true;
        }
        if (entry->role == ROLE_MAKEFILE && file->language && file->language->build)
            recipe->needs[file->language - languages] = true;
        // In C, a second main function or a source that is included would be defined twice.
        const bool is_linked =
            file->language == language ||
            (file->language == &languages[LANGUAGE_C] && language == &languages[LANGUAGE_CPP]);
        if (is_compiled && is_linked &&
            (strcmp(file->path, entry->path) == 0 ||
             (!is_test(file) && is_backup(file) == is_backup(entry) &&
              (is_java ||
               (!holds(file->text, language->main_pattern) && !is_used_by_another(&files, file))))))
            add_word(keeps_c_apart && file->language != language ? &c_sources : &recipe->build,
                     path);
    }
    if (c_sources.length) buffer_printf(&recipe->build, " -x c %s", buffer_text(&c_sources));
    if (is_compiled && !is_java) buffer_add_text(&recipe->build, " -lm");
    if (is_java)
        buffer_add_text(&recipe->build, is_utf8 ? " -encoding UTF-8" : " -encoding windows-1252");
    free_files(&files);
}

static bool add_course_files(const char *folder, CourseFiles course, Problem *problem) {
    for (size_t i = 0; i < course.count; i++)
        if (!tree_copy(course.paths[i], path_join(folder, path_name(course.paths[i])).text))
            return FAIL(problem, "cannot take a copy of %s: %s", course.paths[i], strerror(errno));
    return true;
}

static bool fail_without_program(const Files *files, Problem *problem) {
    LOCAL Buffer names = {0};
    const File *file = NULL;
    FOR_EACH(file, files) {
        if (names.length < LISTED_BYTES)
            buffer_printf(&names, "%s%s", names.length ? ", " : "", file->path);
    }
    problem_describe(problem, "has no program%s%s", names.length ? ", only " : "",
                     buffer_text(&names));
    return false;
}

// The teacher should see any choice that may have decided a grade.
static void note_choices(const Files *files, const File *entry, Recipe *recipe) {
    const File *file = NULL;
    FOR_EACH(file, files) {
        const Problem before = recipe->what;
        if (strlen(before.text) > LISTED_BYTES) return;
        if (entry->role == ROLE_MAIN && file->role == ROLE_MAIN && file != entry &&
            !is_used_by_another(files, file))
            problem_describe(&recipe->what, "%s; %s is not run", before.text, file->path);
        if (is_from_course(files, file) && within(recipe, file->path) == path_name(file->path))
            problem_describe(&recipe->what, "%s; the course's %s replaces its own", before.text,
                             path_name(file->path));
    }
}

static bool plan(const Files *files, bool (*is_wanted)(const File *file), Recipe *recipe,
                 Problem *problem) {
    const File *entry = choose(files, is_wanted, problem);
    if (!entry) return !problem->text[0] && fail_without_program(files, problem);
    recipe->is_named = is_named(entry);
    recipe->folder = path_join("", entry->path);
    go_up(&recipe->folder);
    plan_run(files, entry, recipe);
    note_choices(files, entry, recipe);
    if (!add_course_files(path_join(files->top, recipe->folder.text).text, files->course, problem))
        return false;
    plan_build(files->top, files->course, entry, recipe);
    return true;
}

bool recipe_find(const char *top, CourseFiles course, Recipe *recipe, Problem *problem) {
    Files files = list_files(top, course);
    const bool is_found = plan(&files, NULL, recipe, problem);
    free_files(&files);
    return is_found;
}

static bool is_built_program(const File *file) {
    return file->is_built && (file->role == ROLE_RUN || file->role == ROLE_EXECUTABLE);
}

static bool is_source(const File *file) {
    return file->role == ROLE_MAIN || file->role == ROLE_SOURCE;
}

bool recipe_after_make(const char *top, CourseFiles course, Recipe *recipe, Problem *problem) {
    Files files = list_files(top, course);
    const File *built = choose(&files, is_built_program, problem);
    bool is_found = built != NULL;
    buffer_clear(&recipe->build);
    if (built && !within(recipe, built->path)) recipe->folder.text[0] = '\0';
    if (built) add_word(&recipe->run, path_join(".", within(recipe, built->path)).text);
    if (!built && !problem->text[0]) is_found = plan(&files, is_source, recipe, problem);
    free_files(&files);
    return is_found;
}

void recipe_free(Recipe *recipe) {
    buffer_free(&recipe->build);
    buffer_free(&recipe->run);
    *recipe = (Recipe){0};
}
