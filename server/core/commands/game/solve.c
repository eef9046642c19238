// SOLVE and ANALYSE: they hand a position to the engine, and reply when the search comes back.

#include "common/engine/engine.h"
#include "server/core/commands/commands.h"

typedef struct {
    Job job;
    Question question;
    Bits legal;
    Analysis result; // for SOLVE, only its answer
} SolveJob;

static SolveJob *solve_of(Job *job) {
    return CONTAINER_OF(job, SolveJob, job);
}

static bool search(Job *job, JobTools *tools) {
    SolveJob *solve = solve_of(job);
    solve->result.answer = engine_solve(tools->engine, &solve->question, tools->budget);
    return solve->result.answer.value != VALUE_UNKNOWN;
}

static bool has_row(const SolveJob *solve, int cell) {
    return solve->result.answer.best != NO_CELL && bits_has(solve->legal, cell);
}

static bool search_cells(Job *job, JobTools *tools) {
    SolveJob *solve = solve_of(job);
    engine_analyse(tools->engine, &solve->question, tools->budget, &solve->result);
    for (int cell = 0; cell < solve->question.rules.n * solve->question.rules.n; cell++)
        if (has_row(solve, cell) && solve->result.cells[cell].value == VALUE_UNKNOWN) return false;
    return true;
}

bool call_needs_search_result(Call *call, const Job *job) {
    return !job->is_refused ||
           REFUSE(call, ERROR_BUSY, "Too many searches are waiting. Try again in a few seconds.");
}

static Buffer *start_reply(const Call *call, const SolveJob *solve) {
    Buffer *reply = call_reply(call);
    field_answer(reply, &solve->result.answer, solve->question.rules.n);
    return reply;
}

static void finish_solve(Call *call, Job *job) {
    if (!call_needs_search_result(call, job)) return;
    start_reply(call, solve_of(job));
    call_send(call);
}

static void finish_analyse(Call *call, Job *job) {
    if (!call_needs_search_result(call, job)) return;
    const SolveJob *solve = solve_of(job);
    const int n = solve->question.rules.n;
    uint64_t count = 0;
    for (int cell = 0; cell < n * n; cell++) {
        if (!has_row(solve, cell)) continue;
        Buffer *row = call_row(call, "* CELL");
        field_cell(row, "at", cell, n);
        field_outcome(row, solve->result.cells[cell]);
        call_send(call);
        count++;
    }
    field_number(start_reply(call, solve), "count", count);
    call_send(call);
}

static const CommandJobKind solve_job = {
    .kind = {.size = sizeof(SolveJob), .lane = LANE_SOLVE, .run = search},
    .command = &command_solve,
    .finish = finish_solve,
};

static const CommandJobKind analyse_job = {
    .kind = {.size = sizeof(SolveJob), .lane = LANE_SOLVE, .run = search_cells},
    .command = &command_analyse,
    .finish = finish_analyse,
};

static bool is_in_rated_or_tournament_round(const Call *call) {
    const Player *player = session_player(call->session);
    for (const Game *game = NULL; player && (game = player_next_game(player, game));) {
        context_charge(call->context, COST_OF_VISIT);
        if ((game->settings.is_rated || game_is_pairing(game)) &&
            game_series(game)->phase == PHASE_PLAYING)
            return true;
    }
    return false;
}

bool call_needs_solver(Call *call) {
    if (!call->context->config.allows_solve)
        return REFUSE(call, ERROR_DISABLED, "The operator has turned the solver off.");
    if (is_in_rated_or_tournament_round(call))
        return REFUSE(call, ERROR_IN_GAME,
                      "No help while you are in a rated round, or a tournament's.");
    const Game *game = session_game(call->session);
    if (!session_is_seated(call->session) || !game_is_between_people(game) ||
        game_series(game)->phase != PHASE_PLAYING)
        return true;
    return REFUSE(call, ERROR_IN_GAME,
                  "No help during a round against a person. Ask once it is over.");
}

static void start_search(Call *call, const CommandJobKind *kind) {
    Position position;
    if (!call_needs_solver(call) || !call_needs_position(call, &position)) return;
    if (position.judged.reachability != REACHABLE) {
        call_refuse(call, ERROR_IMPOSSIBLE_BOARD, "No game reaches that board, because %s.",
                    reachability_explained(position.judged.reachability));
        return;
    }
    Job *job = call_start_job(call, kind);
    if (!job) return;
    if (position.board->rules.n == MIN_SIZE) job->lane = LANE_QUICK;
    solve_of(job)->question = question_about(position.board);
    solve_of(job)->legal = question_legal_cells(&solve_of(job)->question);
}

static void run_solve(Call *call) {
    start_search(call, &solve_job);
}

const Command command_solve = {
    .verb = "SOLVE",
    .usage = "[marks] [k=K]",
    .summary = "who wins with best play, and by which move",
    .details = "The value is UNKNOWN if two seconds do not prove it.",
    .run = run_solve,
};

static void run_analyse(Call *call) {
    start_search(call, &analyse_job);
}

const Command command_analyse = {
    .verb = "ANALYSE",
    .alias = "ANALYZE",
    .usage = "[marks] [k=K]",
    .summary = "the same for every free cell",
    .details = "A win takes at most `plies` more moves, counting both sides'.",
    .run = run_analyse,
};
