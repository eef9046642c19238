// Before the match, each submission is built once, and each program is tried on an empty board. One
// that never makes a legal move there would keep its opponents waiting, and would win against its
// like.

#include "tools/match/match.h"

enum { MOST_TRIES = 3 };

static bool is_undecided(const Player *player) {
    return !player->is_computer && !player->has_passed_trial && !player->lasting_fault;
}

static bool needs_build(const Player *player) {
    return player->submission && player->submission->recipe.build.length > 0;
}

static void rule_out(Player *player, const char *why) {
    player->lasting_fault = FAULT_NO_START;
    log_fault(player, FAULT_NO_START, "Before the match", why, NULL);
}

// What the build has left becomes the submission's files. A `run` file or the sources may work
// although make has failed.
static void finish_build(Seat *seat) {
    Match *match = seat->match;
    Player *player = seat->player;
    Submission *submission = player->submission;
    Recipe *recipe = &submission->recipe;
    const CourseFiles course = {match->options.course_files, match->options.course_file_count};
    const bool is_make = strcmp(buffer_text(&recipe->build), languages[LANGUAGE_MAKE].build) == 0;
    const int status = seat->program.exit_status;
    const bool may_fail = is_make && status > 0;
    Problem why;
    struct stat folder;
    buffer_printf(&player->feedback.building, "Built with: %s\n", buffer_text(&recipe->build));
    log_add_text(&player->feedback.building, seat, &seat->errors);
    buffer_clear(&recipe->build);
    if (status != 0 && !may_fail) {
        problem_describe(&why, "did not build%s%s", status < 0 ? ": its build " : "",
                         status < 0 ? seat->program.why.text : "");
        rule_out(player, why.text);
    } else if (lstat(seat->folder.text, &folder) != 0 || !S_ISDIR(folder.st_mode)) {
        rule_out(player, "has a build that takes its own folder away");
    } else if (!recipe->run.length &&
               !recipe_after_make(seat->sandbox.folder.text, course, recipe, &why)) {
        rule_out(player, why.text);
    } else if (!tree_empty(submission->copy.text) ||
               !tree_copy(seat->sandbox.folder.text, submission->copy.text)) {
        problem_describe(&why, "has built %s",
                         errno == EFBIG ? tree_limits().text : "a file that cannot be read");
        if (errno == EFBIG || errno == EACCES)
            rule_out(player, why.text);
        else
            problem_describe(&match->failure, "cannot keep what %s has built: %s", player->name,
                             strerror(errno));
    } else if (!seats_have_language(match, recipe, player->name, &why)) {
        match->failure = why;
    }
}

// Returns true if the seat is free.
static bool take_outcome(Seat *seat) {
    Player *player = seat->player;
    Program *program = &seat->program;
    int cell = NO_CELL;
    if (!player || program->state == PROGRAM_STOPPING) return seat_release(seat);
    const ProgramState state = seat_poll(seat, &cell);
    if (state != PROGRAM_MOVED && state != PROGRAM_FAILED) return false;
    if (needs_build(player)) {
        finish_build(seat);
    } else if (state == PROGRAM_MOVED) {
        player->has_passed_trial = true;
    } else if (++player->tries == MOST_TRIES) {
        player->lasting_fault = program->fault;
        log_fault(player, program->fault, "On an empty board, three times before the match",
                  program->why.text, buffer_text(&program->told));
    }
    return seat_release(seat);
}

static bool start_next(Seat *seat, const Board *board) {
    Match *match = seat->match;
    for (Player *player = match->players; player < match->players + match->count; player++) {
        if (!is_undecided(player) || player->running) continue;
        seat_take(seat, player,
                  needs_build(player) ? buffer_text(&player->submission->recipe.build) : NULL);
        seat_ask(seat, &(Turn){.board = board,
                               .move_ms = match->options.move_ms,
                               .seed = match->options.settings.seed});
        return true;
    }
    return false;
}

void trial_run(Match *match) {
    const Board board = board_empty(match->options.settings.rules);
    for (Player *player = match->players; player < match->players + match->count; player++)
        if (player->submission && player->submission->fault.text[0])
            rule_out(player, player->submission->fault.text);
    while (match_goes_on(match)) {
        bool is_busy = false;
        // Only one program of a round thinks at a time, so only one seat of each job is used.
        for (size_t i = 0; i < match->seat_count; i += SEATS) {
            while (take_outcome(&match->seats[i]) && start_next(&match->seats[i], &board)) {
            }
            is_busy |= match->seats[i].player != NULL;
        }
        size_t done = 0;
        for (size_t i = 0; i < match->count; i++)
            if (!is_undecided(&match->players[i])) done++;
        report_progress(match, "Building and trying the programs", done, match->count);
        if (!is_busy || !match_goes_on(match)) break;
        event_base_loop(match->base, EVLOOP_ONCE);
    }
    for (const Player *player = match->players;
         match->options.has_sprt && player < match->players + 2; player++)
        if (player->lasting_fault)
            problem_describe(&match->failure, "%s %s So there is nothing to compare.", player->name,
                             player->feedback.first_fault.text);
}
