// Turns the command line's words into the match's players.
#include <unistd.h>

#include "common/util/scan.h"
#include "tools/match/match.h"

// Without case, since the logs of two names must not be one file on any system.
static bool is_name_taken(const Match *match, const char *name) {
    for (size_t i = 0; i < match->count; i++)
        if (strcasecmp(log_name(match->players[i].name).text, log_name(name).text) == 0)
            return true;
    return false;
}

// `fuller_name` serves if the name is taken. If it is too, the player gets a number.
static Player *add_player(Match *match, const char *name, const char *fuller_name,
                          Problem *problem) {
    if (match->count == MAX_PLAYERS) {
        problem_describe(problem, "a match has at most %d players.", MAX_PLAYERS);
        return NULL;
    }
    Player *player = &match->players[match->count];
    char plain[MAX_PLAYER_NAME_BYTES - 24]; // with room for a number, and for ".log"
    text_copy(plain, sizeof plain, is_name_taken(match, name) ? fuller_name : name);
    text_make_safe(plain);
    text_copy(player->name, sizeof player->name, text_is_visible(plain) ? text_trim(plain) : "?");
    const size_t length = strlen(player->name);
    for (int number = 2; is_name_taken(match, player->name); number++)
        snprintf(player->name + length, sizeof player->name - length, " (%d)", number);
    match->count++;
    return player;
}

static bool add_submission(Match *match, Submission *submission, Problem *problem) {
    const Label *label = &submission->label;
    char with_id[2 * sizeof label->id + 8];
    snprintf(with_id, sizeof with_id, "%s (%s)", label->student, label->id);
    Player *player =
        add_player(match, label->student, label->id[0] ? with_id : label->file, problem);
    if (!player) return false;
    text_copy(player->id, sizeof player->id, label->id);
    text_make_safe(player->id);
    player->submission = submission;
    player->spec.kind = match->options.kind;
    fprintf(stderr, "ttt-match: Found %s%s %s.\n", player->name,
            submission->fault.text[0] ? ", which" : ":",
            submission->fault.text[0] ? submission->fault.text : submission->recipe.what.text);
    return true;
}

static bool make_work_folder(Match *match) {
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen && *chosen ? chosen : "/tmp";
    Path pattern = path_join(parent, "ttt-match-XXXXXX");
    return match->work.text[0] ||
           (mkdtemp(pattern.text) && realpath(pattern.text, match->work.text)) ||
           FAIL(&match->failure, "cannot write in %s: %s. Set TMPDIR to another folder.", parent,
                strerror(errno));
}

static bool add_class(Match *match, const char *source, Problem *problem) {
    const Options *options = &match->options;
    Intake intake = {.work = match->work.text,
                     .course = {options->course_files, options->course_file_count},
                     .out = options->out,
                     .db = options->db,
                     .found = match->submissions + match->submission_count,
                     .most = MAX_PLAYERS - match->submission_count,
                     .problem = &match->failure};
    if (!make_work_folder(match) || !submissions_read(&intake, source))
        return FAIL(problem, "%s", match->failure.text);
    for (size_t i = 0; i < intake.count; i++)
        if (!add_submission(match, &match->submissions[match->submission_count++], problem))
            return false;
    return intake.count > 0 || FAIL(problem, "%s holds no submission.", source);
}

static bool add_command(Match *match, char *text, Problem *problem) {
    ProgramSpec spec;
    if (!program_spec_read(text, &spec, problem)) return false;
    const char *level_text = spec.command;
    const bool is_computer = scan_literal(&level_text, "computer:");
    Level level = LEVEL_BEST;
    if (is_computer && !settings_read_level(level_text, &level, problem)) return false;
    const char *full_name = spec.name ? spec.name : spec.argument ? spec.argument : spec.command;
    Path name = path_join("", full_name == spec.argument ? path_name(full_name) : full_name);
    if (full_name == spec.argument) name.text[path_extension(name.text) - name.text] = '\0';
    Player *player = add_player(match, name.text, full_name, problem);
    if (!player) return false;
    player->spec = spec;
    player->is_computer = is_computer;
    player->level = level;
    return true;
}

static bool add_operand(Match *match, size_t index, Problem *problem) {
    char *text = match->options.operands[index];
    const size_t first = match->count;
    struct stat file;
    const bool exists = stat(text, &file) == 0;
    if (!exists && path_is_zip(text) && !strpbrk(text, "=:"))
        return FAIL(problem, "%s: %s", text, strerror(errno));
    const bool is_class = exists && (S_ISDIR(file.st_mode) || path_is_zip(text));
    if (!(is_class ? add_class(match, text, problem) : add_command(match, text, problem)))
        return false;
    for (size_t i = first; i < match->count; i++)
        match->players[i].is_reference = match->options.is_reference[index];
    return true;
}

static bool check_kinds(const Match *match, Problem *problem) {
    const Options *options = &match->options;
    Problem warning = {""};
    for (const Player *player = match->players; player < match->players + match->count; player++) {
        if (!program_kind_suits(player->spec.kind, options->settings.rules,
                                options->opening_moves > 0, problem))
            return false;
        if (problem->text[0]) warning = *problem;
    }
    if (warning.text[0]) fprintf(stderr, "ttt-match: %s\n", warning.text);
    return true;
}

// Those named by --against come last, so that the first of two players is the one being tested.
bool lineup_read(Match *match, Problem *problem) {
    const Options *options = &match->options;
    for (int is_reference = 0; is_reference < 2; is_reference++)
        for (size_t i = 0; i < options->operand_count; i++)
            if (options->is_reference[i] == is_reference && !add_operand(match, i, problem))
                return false;
    if (match->count < 2)
        return FAIL(
            problem,
            "a match needs two players, and '%.60s' gives %zu. Add another, such as computer:3.",
            options->operands[0], match->count);
    if (match->players[0].is_reference)
        return FAIL(problem, "give the players who are to meet those of --against.");
    if (options->has_sprt && match->count != 2)
        return FAIL(problem, "--sprt compares two players, and there are %zu.", match->count);
    if (options->course_file_count > 0 && !match->work.text[0])
        return FAIL(problem, "--with is for the submissions in a folder or a zip file.");
    return check_kinds(match, problem);
}
