// SOLVE and ANALYSE: they hand a position to the engine, and reply when the search comes back.

#include "common/engine/engine.h"
#include "server/core/commands/commands.h"

typedef struct {
    Job job;
    Question question;
    Bits legal;      // the cells that ANALYSE gives a row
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

static bool search_cells(Job *job, JobTools *tools) {
    SolveJob *solve = solve_of(job);
    engine_analyse(tools->engine, &solve->question, tools->budget, &solve->result);
    BITS_FOREACH (cell, solve->legal)
        if (solve->result.cells[cell].value == VALUE_UNKNOWN) return false;
    return true;
}

bool call_needs_search_result(Call *call, const Job *job) {
    return !job->is_refused ||
           REFUSE(call, ERROR_BUSY, "Too many searches are waiting. Try again in a few seconds.");
}

static void finish(Call *call, Job *job) {
    const SolveJob *solve = solve_of(job);
    const int n = solve->question.board.rules.n;
    if (!call_needs_search_result(call, job)) return;
    BITS_FOREACH (cell, solve->legal) {
        Buffer *row = call_row(call, "* CELL");
        field_cell(row, "at", cell, n);
        field_outcome(row, solve->result.cells[cell]);
        call_send(call);
    }
    Buffer *reply = call_reply(call);
    field_answer(reply, &solve->result.answer, n);
    if (call->command == &command_analyse)
        field_number(reply, "count", (uint64_t)bits_count(solve->legal));
    call_send(call);
}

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

static void start_search(Call *call) {
    static const CommandJobKind kinds[] = {
        {{sizeof(SolveJob), LANE_SOLVE, search, NULL}, &command_solve, finish},
        {{sizeof(SolveJob), LANE_SOLVE, search_cells, NULL}, &command_analyse, finish}};
    const bool has_rows = call->command == &command_analyse;
    Position position;
    if (!call_needs_solver(call) || !call_needs_position(call, &position)) return;
    if (position.judged.reachability != REACHABLE) {
        call_refuse(call, ERROR_IMPOSSIBLE_BOARD, "No game reaches that board, because %s.",
                    reachability_explained(position.judged.reachability));
        return;
    }
    Job *job = call_start_job(call, &kinds[has_rows]);
    if (!job) return;
    if (position.board->rules.n == MIN_SIZE) job->lane = LANE_QUICK;
    solve_of(job)->question = (Question){.board = board_copy(position.board)};
    if (has_rows && !status_is_final(position.judged.play_state.status))
        solve_of(job)->legal = question_legal_cells(&solve_of(job)->question);
}

const Command command_solve = {
    .verb = "SOLVE",
    .usage = "[marks] [k=K]",
    .summary = "who wins with best play, and by which move",
    .details = "The value is UNKNOWN if two seconds do not prove it.",
    .run = start_search,
};

const Command command_analyse = {
    .verb = "ANALYSE",
    .alias = "ANALYZE",
    .usage = "[marks] [k=K]",
    .summary = "the same for every free cell",
    .details = "A win takes at most `plies` more moves, counting both sides'.",
    .run = start_search,
};
