#include "common/os/alarm.h"
#include "tools/match/match.h"

enum {
    OWN_DESCRIPTORS = 40, // the results, and those for starting a program or walking a folder
    SEAT_DESCRIPTORS = 8,
    CHECK_EVERY_MS = 20,
    CHECK_MOVE_AFTER_MS =
        3, // no limit can be passed sooner, and a check costs more than a quick move
    BUILD_MS = 60000,
    MOST_ERROR_BYTES = 1 << 20,
};

static void fail_match(Seat *seat, const char *what, const char *cause) {
    if (!seat->match->failure.text[0])
        problem_describe(&seat->match->failure,
                         "%s %s%s. That is no fault of theirs, so the match has stopped.%s",
                         seat->player->name, what, cause,
                         strstr(cause, strerror(EBUSY)) ? " Under WSL, --no-sandbox may help."
                                                        : "");
}

static void take_errors(void *context, const char *bytes, size_t size) {
    Buffer *errors = &((Seat *)context)->errors;
    if (errors->length < MOST_ERROR_BYTES) buffer_add(errors, bytes, size);
}

static void take_listener(void *seat, int listener) {
    sandbox_listen(&((Seat *)seat)->sandbox, listener);
}

static void check_limits(Seat *seat) {
    Problem why;
    if (!seat->player || !seat->player->submission || !seat->program.child.keeper) return;
    if (!sandbox_check_limits(&seat->sandbox, seat->program.child.keeper, &why))
        program_kill(&seat->program, why.text);
    seat->checked_ms = monotonic_ms();
}

static void on_check_timer(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Match *match = context;
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        // Otherwise it could take the processor from the opponent whose turn it is.
        if (seat->player && seat->player->submission) program_pause(&seat->program);
        check_limits(seat);
    }
    alarm_set(match->check_timer, CHECK_EVERY_MS);
}

bool seats_have_language(Match *match, const Recipe *recipe, const char *player, Problem *problem) {
    for (LanguageId id = 0; id < LANGUAGE_COUNT; id++)
        if (recipe->needs[id] && !match->has_language[id])
            return FAIL(
                problem,
                "%s needs %s, which this machine lacks. Install it, and run the match again.",
                player, languages[id].name);
    return true;
}

// A version manager's script cannot run confined, so Python is named by the path that it gave.
static void locate_languages(Match *match) {
    for (LanguageId id = 0; id < LANGUAGE_COUNT; id++) {
        bool is_wanted = false;
        for (const Player *player = match->players; player < match->players + match->count;
             player++)
            is_wanted |= player->submission && (player->submission->recipe.needs[id] ||
                                                player->submission->recipe.may_need_any);
        match->has_language[id] = is_wanted && language_locate(&languages[id], &match->executables);
        if (id != LANGUAGE_PYTHON || !match->has_language[id]) continue;
        Path python;
        const char *found = buffer_text(&match->executables);
        snprintf(python.text, sizeof python, "%.*s", (int)strcspn(found, "\n"), found);
        setenv("TTT_PYTHON", python.text, 1);
    }
}

static void add_real_path(Buffer *lines, const char *path) {
    Path real;
    if (path && realpath(path, real.text)) buffer_printf(lines, "%s\n", real.text);
}

static bool confine(Match *match, Problem *problem) {
    const Options *options = &match->options;
    LOCAL Buffer hidden = {0};
    Problem cause = {"out of memory"};
    // These stay private even if they lie among the system's files, as in /usr/share.
    add_real_path(&hidden, match->work.text);
    add_real_path(&hidden, options->out);
    add_real_path(&hidden, options->db);
    for (size_t i = 0; i < options->operand_count; i++)
        add_real_path(&hidden, options->operands[i]);
    if (!hidden.failed)
        match->confinement =
            confinement_new(buffer_text(&match->executables), buffer_text(&hidden), &cause);
    return match->confinement ||
           FAIL(problem,
                "cannot confine the submissions: %s. --no-sandbox runs them with your own rights.",
                cause.text);
}

static bool can_run_programs_in(const char *folder) {
    const Path probe = path_join(folder, "probe");
    return tree_copy("/dev/null", probe.text) && access(probe.text, X_OK) == 0;
}

static bool prepare_for_submissions(Match *match, Problem *problem) {
    locate_languages(match);
    for (const Player *player = match->players; player < match->players + match->count; player++)
        if (player->submission &&
            !seats_have_language(match, &player->submission->recipe, player->name, problem))
            return false;
    if (!can_run_programs_in(match->work.text))
        return FAIL(problem, "no program can run in %s. Set TMPDIR to another folder.",
                    match->work.text);
    if (match->options.is_unconfined) return true;
    match->check_timer = evtimer_new(match->base, on_check_timer, match);
    return confine(match, problem) &&
           ((match->check_timer && alarm_set(match->check_timer, CHECK_EVERY_MS)) ||
            FAIL(problem, "out of memory"));
}

bool seats_open(Match *match, Problem *problem) {
    const int limit = raise_descriptor_limit();
    const int possible = (limit - OWN_DESCRIPTORS) / (SEATS * SEAT_DESCRIPTORS);
    const int wanted = (int)smaller(match->options.jobs, (int64_t)match->count);
    if (possible < 1)
        return FAIL(problem,
                    "only %d files may be open, and a round needs %d. Raise that with ulimit -n.",
                    limit, OWN_DESCRIPTORS + SEATS * SEAT_DESCRIPTORS);
    if (possible < wanted)
        fprintf(stderr, "ttt-match: Only %d files may be open, so --jobs is lowered to %d.\n",
                limit, possible);
    if (match->work.text[0] && !prepare_for_submissions(match, problem)) return false;
    const int jobs = (int)smaller(wanted, possible);
    while (match->seat_count < SEATS * (size_t)jobs) {
        const Share share = {(int)match->seat_count / SEATS, jobs};
        Seat *seat = &match->seats[match->seat_count++];
        seat->match = match;
        if (match->work.text[0] &&
            !sandbox_init(&seat->sandbox, match->base, match->work.text, match->confinement, share,
                          buffer_text(&match->executables)))
            return FAIL(problem, "cannot make a folder for the submissions to run in: %s",
                        strerror(errno));
    }
    return true;
}

void seats_close(Match *match) {
    for (size_t i = 0; i < match->seat_count; i++)
        program_dismiss(&match->seats[i].program);
    for (size_t i = 0; i < match->seat_count; i++) {
        program_close(&match->seats[i].program);
        if (match->seats[i].computer) computer_stop(match->seats[i].computer);
    }
}

void seat_take(Seat *seat, Player *player, const char *command) {
    const Options *options = &seat->match->options;
    Submission *submission = player->submission;
    ProgramConfig *config = &seat->program.config;
    seat->player = player;
    player->running++;
    *config = (ProgramConfig){.spec = player->spec,
                              .base = seat->match->base,
                              .answer_ms = command ? BUILD_MS : options->move_ms,
                              .start_ms = command ? 0 : options->start_ms,
                              .take_descriptor = take_listener,
                              .log = take_errors,
                              .context = seat};
    if (player->is_computer && !seat->computer &&
        !(seat->computer = computer_new(config->base, options->think_ms)))
        fail_match(seat, "could not start: ", strerror(errno));
    if (!submission) return;
    if (!tree_copy(submission->copy.text, seat->sandbox.folder.text))
        fail_match(seat, "could not be copied: ", strerror(errno));
    buffer_clear(&seat->command);
    buffer_printf(&seat->command, command ? "exec %s </dev/null >&2" : "exec %s",
                  command ? command : buffer_text(&submission->recipe.run));
    if (seat->command.failed) fail_match(seat, "could not start: ", "out of memory");
    seat->folder = path_join(seat->sandbox.folder.text, submission->recipe.folder.text);
    config->spec.command = buffer_text(&seat->command);
    config->surroundings = sandbox_surroundings(&seat->sandbox, seat->folder.text);
    if (command) config->spec.kind = KIND_LINE;
    seat->checked_ms = monotonic_ms();
}

void seat_ask(Seat *seat, const Turn *turn) {
    if (!match_goes_on(seat->match) || seat->program.state == PROGRAM_FAILED) return;
    if (seat->player->is_computer)
        computer_ask(seat->computer, turn->board, seat->player->level,
                     moves_mix(&turn->moves, turn->seed));
    else
        program_ask(&seat->program, turn);
}

ProgramState seat_poll(Seat *seat, int *cell) {
    Program *program = &seat->program;
    if (!match_goes_on(seat->match)) return PROGRAM_THINKING;
    if (seat->player->is_computer) {
        *cell = computer_take_move(seat->computer);
        return *cell == NO_CELL ? PROGRAM_THINKING : PROGRAM_MOVED;
    }
    const ProgramState state = program_poll(program);
    *cell = program->cell;
    if (state == PROGRAM_MOVED && monotonic_ms() >= seat->checked_ms + CHECK_MOVE_AFTER_MS)
        check_limits(seat);
    if (program->state != PROGRAM_FAILED) return state;
    if (program->fault == FAULT_NONE) fail_match(seat, "", program->why.text);
    return program->fault == FAULT_NONE ? PROGRAM_THINKING : PROGRAM_FAILED;
}

bool seat_release(Seat *seat) {
    if (!seat->player) return true;
    if (seat->computer) computer_stop(seat->computer);
    program_dismiss(&seat->program);
    if (program_poll(&seat->program) != PROGRAM_STOPPED) return false;
    log_errors(seat);
    if (seat->player->submission && !sandbox_clear(&seat->sandbox))
        fail_match(seat, "left files that could not be deleted: ", strerror(errno));
    seat->player->running--;
    seat->player = NULL;
    return true;
}
