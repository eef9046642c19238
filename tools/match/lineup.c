#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/files.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "tools/match/match.h"

// Without case, since the logs of two names must not be one file on any system.
static bool is_name_taken(const Match *match, const char *name) {
    for (size_t i = 0; i < match->count; i++)
        if (strcasecmp(match->players[i].name, name) == 0) return true;
    return false;
}

static Player *add_player(Match *match, const char *name, Problem *problem) {
    if (match->count == MAX_PLAYERS) {
        problem_describe(problem, "a match has at most %d players.", MAX_PLAYERS);
        return NULL;
    }
    const Options *options = &match->options;
    Player *player = &match->players[match->count];
    char plain[MAX_PLAYER_NAME_BYTES - 24]; // with room for a number, and for ".log"
    text_copy(plain, sizeof plain, name);
    text_make_safe(plain);
    text_copy(player->name, sizeof player->name, text_is_visible(plain) ? text_trim(plain) : "?");
    const size_t length = strlen(player->name);
    for (int number = 2; is_name_taken(match, player->name); number++)
        snprintf(player->name + length, sizeof player->name - length, " (%d)", number);
    player->match = match;
    player->board = board_new(options->settings.rules);
    player->program.config = (ProgramConfig){.base = match->base,
                                             .answer_ms = options->move_ms,
                                             .start_ms = options->start_ms,
                                             .most_file_bytes = MAX_FILE_BYTES,
                                             .log = log_errors,
                                             .context = player};
    match->count++;
    problem_describe(problem, "out of memory");
    return player->board ? player : NULL;
}

static Player *add_named_after_file(Match *match, const char *path, Problem *problem) {
    char name[MAX_PLAYER_NAME_BYTES + 1];
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    text_copy(name, sizeof name, file);
    char *dot = strrchr(name, '.');
    if (dot && dot > name) *dot = '\0';
    return add_player(match, is_name_taken(match, name) ? path : name, problem);
}

static bool is_folder(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static bool is_same_file(const char *path, const char *other) {
    return path && file_is_same(file_stamp(path), file_stamp(other));
}

// What an earlier run has written into the players' folder is no player.
static bool is_own_output(const Options *options, const char *folder, const char *entry,
                          const char *path) {
    const char *extension = strrchr(entry, '.');
    if (is_same_file(options->out, folder) &&
        (strcmp(entry, "rounds.csv") == 0 || (extension && strcmp(extension, ".log") == 0)))
        return true;
    static const char *const db_suffixes[] = {"", "-wal", "-shm", ".lock"};
    for (size_t i = 0; options->db && i < COUNT_OF(db_suffixes); i++) {
        char db_file[PATH_MAX];
        snprintf(db_file, sizeof db_file, "%s%s", options->db, db_suffixes[i]);
        if (is_same_file(db_file, path)) return true;
    }
    return is_same_file(options->out, path);
}

// Adds the entry only if whether it can be run is `wants_runnable`.
static bool add_entry(Match *match, const char *folder, const char *entry, bool wants_runnable,
                      Problem *problem) {
    Buffer path = {0};
    Buffer program = {0};
    buffer_printf(&path, "%s/%s", folder, entry);
    const bool has_own_folder = is_folder(buffer_text(&path));
    buffer_printf(&program, has_own_folder ? "%s/run" : "%s", buffer_text(&path));
    const bool can_run =
        path_is_python(buffer_text(&program)) || access(buffer_text(&program), X_OK) == 0;
    buffer_free(&program);
    if (can_run != wants_runnable ||
        is_own_output(&match->options, folder, entry, buffer_text(&path))) {
        buffer_free(&path);
        return true;
    }
    Player *player = has_own_folder ? add_player(match, entry, problem)
                                    : add_named_after_file(match, entry, problem);
    if (player) {
        player->folder = strdup(has_own_folder ? buffer_text(&path) : folder);
        player->file = strdup(has_own_folder ? "run" : entry);
    }
    buffer_free(&path);
    if (!player || !player->folder || !player->file) return false;
    ProgramSpec *spec = &player->program.config.spec;
    *spec = (ProgramSpec){.folder = player->folder};
    program_spec_set_kind(spec, match->options.kind);
    program_spec_use_file(spec, player->file);
    // Python looks for modules beside its script, where a classmate may have a random.py.
    if (path_is_python(player->file)) spec->command = "PYTHONSAFEPATH=1 " RUN_PYTHON;
    if (can_run) return true;
    player->lasting_fault = FAULT_NO_START;
    problem_describe(&player->program.why, "%s",
                     has_own_folder ? "has no executable file called run"
                                    : "is neither executable nor a .py file");
    return true;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0 &&
           strcmp(entry->d_name, "__pycache__") != 0;
}

static bool add_folder(Match *match, const char *folder, Problem *problem) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_shown, alphasort);
    bool is_good = count >= 0 || FAIL(problem, "%s: %s", folder, strerror(errno));
    // Programs are named first, so that ann.py is "ann" even beside an ann.c or an ann.pdf.
    for (int i = 0; is_good && i < count; i++)
        is_good = add_entry(match, folder, entries[i]->d_name, true, problem);
    for (int i = 0; is_good && i < count; i++)
        is_good = add_entry(match, folder, entries[i]->d_name, false, problem);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return is_good;
}

static bool add_operand(Match *match, char *text, Problem *problem) {
    ProgramSpec spec;
    if (is_folder(text)) return add_folder(match, text, problem);
    if (!program_spec_read(text, &spec, problem)) return false;
    const char *level_text = spec.command;
    const bool is_computer = scan_literal(&level_text, "computer:");
    Level level = LEVEL_BEST;
    if (is_computer && !settings_read_level(level_text, &level, problem)) return false;
    Player *player = !spec.name && spec.argument
                         ? add_named_after_file(match, spec.argument, problem)
                         : add_player(match, spec.name ? spec.name : spec.command, problem);
    if (!player) return false;
    player->program.config.spec = spec;
    if (is_computer) player->computer = computer_new(match->base, level, match->options.think_ms);
    return !is_computer || player->computer;
}

static bool check_kinds(const Match *match, Problem *problem) {
    const Options *options = &match->options;
    Problem warning = {""};
    for (const Player *player = match->players; player < match->players + match->count; player++) {
        if (!program_kind_suits(player->program.config.spec.kind, options->settings.rules,
                                options->opening_moves > 0, problem))
            return false;
        if (problem->text[0]) warning = *problem;
    }
    if (warning.text[0]) fprintf(stderr, "ttt-match: %s\n", warning.text);
    return true;
}

bool lineup_read(Match *match, Problem *problem) {
    for (size_t i = 0; i < match->options.operand_count; i++)
        if (!add_operand(match, match->options.operands[i], problem)) return false;
    if (match->count < 2)
        return FAIL(
            problem,
            "a match needs two players, and '%.60s' gives %zu. Add another, such as computer:3.",
            match->options.operands[0], match->count);
    return check_kinds(match, problem);
}

void lineup_free(Match *match) {
    for (Player *player = match->players; player < match->players + match->count; player++) {
        program_close(&player->program);
        computer_free(player->computer);
        if (player->log) fclose(player->log);
        free(player->board);
        free(player->folder);
        free(player->file);
    }
}
